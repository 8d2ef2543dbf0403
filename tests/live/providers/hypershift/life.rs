//! The life of one hosted cluster: blocked auto-repair, protection, pauses and a destroy.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use ureq::http::Method;

use super::cluster::{CLUSTER_API, CONTROL_PLANE_OPERATOR, HostedCluster, NAMESPACE};
use super::{advice, programs};
use crate::rig::{items, text, until};

/// The pool that stays until the cluster is destroyed, and the one that is deleted before.
pub const WORKERS: &str = "workers";
pub const SPARE: &str = "spare";

/// Makes the Machine of [`WORKERS`] unhealthy, which stops auto-repair, and gives the
/// MachineHealthCheck that then says so.
pub fn block_auto_repair(cluster: &HostedCluster<'_>) -> Result<Value> {
    let HostedCluster {
        plane, namespace, ..
    } = cluster;
    // The operator makes a health check once the ignition server has marked the pool's token.
    for secret in cluster.parts("v1", "Secret")? {
        if text(&secret["metadata"]["name"]).starts_with(&format!("token-{WORKERS}-")) {
            let annotations = json!({"hypershift.openshift.io/ignition-reached": "True"});
            let patch = json!({"metadata": {"annotations": annotations}});
            (plane.api).call(Method::PATCH, &plane.api.path_of(&secret)?, Some(&patch))?;
        }
    }
    cluster.waits_for("NodePool", WORKERS, "AutorepairEnabled", "True/")?;
    let mut machines = cluster.waits_for_machines(2)?.into_iter();
    let machine = machines.find(|name| name.starts_with(WORKERS));
    let machine = machine.context("the pool has no Machine")?;
    let annotate = format!(
        "kubectl -n {namespace} annotate machine {machine} cluster.x-k8s.io/remediate-machine="
    );
    cluster.person(&annotate)?.is_accepted()?;
    cluster.waits_for("NodePool", WORKERS, "Ready", "False/TooManyUnhealthy")?;
    let check = cluster.parts(CLUSTER_API, "MachineHealthCheck")?.pop();

    // An operator from before openshift/hypershift#9019 writes this.
    let pool = cluster.find("NodePool", WORKERS)?.context("it is gone")?;
    let mut conditions = items(&pool["status"]["conditions"]).iter();
    let index = conditions.position(|condition| condition["type"] == "Ready");
    let path = format!("/status/conditions/{}/status", index.context("no Ready")?);
    let patch = json!([{"op": "replace", "path": path, "value": "True"}]);
    let hide = format!(
        "kubectl -n {NAMESPACE} patch nodepool {WORKERS} --subresource status --type json -p '{patch}'"
    );
    (cluster.person(&hide)?).is_warned_of("ready-while-remediation-blocked")?;
    cluster.waits_for("NodePool", WORKERS, "Ready", "False/TooManyUnhealthy")?;
    check.context("the pool has no health check")
}

/// Marks the cluster, and requires that no way of deleting it works, while its pools still scale.
pub fn survive_while_protected(cluster: &HostedCluster<'_>) -> Result<()> {
    let HostedCluster {
        name, namespace, ..
    } = cluster;
    let label = format!("kubectl -n {NAMESPACE} label hostedcluster {name} fleetwarden/protect");
    cluster.person(&format!("{label}=true"))?.is_accepted()?;
    let before = cluster.remains()?;
    for options in ["", "--force --cluster-grace-period 1s"] {
        cluster.destroy(options)?.is_denied_by("protected")?;
    }
    let (part, holder) = ("part-of-protected", "holds-protected");
    for (target, rule) in [
        (format!("-n {NAMESPACE} nodepool {WORKERS}"), part),
        (format!("-n {namespace} hostedcontrolplane {name}"), part),
        (format!("-n {namespace} cluster {name}"), part),
        (format!("-n {namespace} openstackcluster {name}"), part),
        (format!("-n {namespace} machinedeployment {WORKERS}"), part),
        (format!("namespace {namespace}"), holder),
        (format!("namespace {NAMESPACE}"), holder),
        ("crd nodepools.hypershift.openshift.io".to_owned(), holder),
    ] {
        let delete = format!("kubectl delete --wait=false {target}");
        cluster.person(&delete)?.is_denied_by(rule)?;
    }
    for replicas in [2, 1] {
        let scale = format!("kubectl -n {NAMESPACE} scale nodepool {SPARE} --replicas {replicas}");
        cluster.person(&scale)?.is_accepted()?;
        cluster.waits_for_machines(1 + replicas)?;
    }
    let after = cluster.remains()?;
    ensure!(after == before, "only {after:?} are left of {before:?}");
    (cluster.person(&format!("{label}-"))?).is_warned_of("protection-removed")
}

/// Pauses the cluster and a pool, deletes that pool, and follows `stuck` past both pauses.
pub fn delete_a_paused_pool(cluster: &HostedCluster<'_>) -> Result<()> {
    let HostedCluster { plane, name, .. } = cluster;
    let pause = format!(
        r#"kubectl -n {NAMESPACE} patch hostedcluster/{name} nodepool/{SPARE} --type merge -p '{{"spec":{{"pausedUntil":"true"}}}}'"#
    );
    cluster.person(&pause)?.is_accepted()?;
    until("the operator to pass on both pauses", || {
        let is_paused = |object: &Value| {
            object["spec"]["paused"] == true
                || object["metadata"]["annotations"]["cluster.x-k8s.io/paused"].is_string()
        };
        for kind in ["Cluster", "MachineDeployment"] {
            let objects = cluster.parts(CLUSTER_API, kind)?;
            ensure!(objects.iter().any(is_paused), "no {kind} is paused");
        }
        Ok(())
    })?;
    let delete = format!("kubectl -n {NAMESPACE} delete nodepool {SPARE} --wait=false");
    cluster.person(&delete)?.is_accepted()?;
    for paused in [
        format!("Cluster/{name}"),
        format!("MachineDeployment/{SPARE}"),
    ] {
        let step = advice::names(
            plane,
            &format!("nodepool/{SPARE}"),
            &format!("{paused} Paused"),
        )?;
        advice::follow(plane, &step)?;
    }
    cluster.waits_until_gone("NodePool", SPARE)?;
    cluster.waits_for_machines(1).map(drop)
}

/// Lets a destroy give up while the control plane's operator is down, and follows `stuck` to the end.
pub fn finish_a_destroy_that_gave_up(cluster: &HostedCluster<'_>) -> Result<()> {
    let HostedCluster {
        plane,
        name,
        namespace,
        ..
    } = cluster;
    let object = format!("hostedcluster/{name}");
    (cluster.destroy("--cluster-grace-period 1s")?).fails_with("wasn't finalized")?;
    let down = format!("HostedControlPlane/{name} ControllerDown");
    let step = advice::names(plane, &object, &down)?;
    ensure!(step.contains(CONTROL_PLANE_OPERATOR), "{step}");
    let strip = format!(
        r#"kubectl -n {namespace} patch hostedcontrolplane {name} --type merge -p '{{"metadata":{{"finalizers":null}}}}'"#
    );
    cluster.person(&strip)?.is_denied_by("finalizer-stripped")?;
    programs::mark_ready(plane, namespace, CONTROL_PLANE_OPERATOR)?;
    cluster.release_control_plane()?;

    let unfinished = format!("HostedCluster/{name} DestroyUnfinished");
    advice::follow(plane, &advice::names(plane, &object, &unfinished)?)?;
    cluster.leaves(&[])
}
