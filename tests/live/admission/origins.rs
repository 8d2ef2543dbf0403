//! The failures that the policies exist for, each with its repair.

use std::time::SystemTime;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::objects::{
    CAPZ, HYPERSHIFT, Namespace, RELEASE, aks_cluster, azure_machine, budget, deployment,
    health_check, node_pool,
};
use crate::kubewarden::Kubewarden;
use crate::rig::text;

pub fn a_dotted_aks_name_is_denied(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "aks")?;
    cluster.deploy(&json!({}))?;
    here.apply(cluster, &[aks_cluster("test.cluster.name")])?
        .is_denied_by("aks-cluster-name")?;
    here.apply(cluster, &[aks_cluster("test-cluster-name")])?
        .is_accepted()?;
    cluster.judged_every_write()
}

/// `statefulset-name-dots` denies in files only, because the API server answers before a webhook.
pub fn the_api_server_refuses_a_dotted_stateful_set(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "dotted")?;
    let mut set = deployment("data.base", 1);
    set["kind"] = "StatefulSet".into();
    here.apply(cluster, &[set])?
        .fails_with("must not contain dots")
}

pub fn an_operator_without_a_budget_is_denied(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "operator")?;
    let system = Namespace::create(cluster, "openshift-console")?;
    cluster.deploy(&json!({}))?;
    let operator = || deployment("operator", 2);
    here.apply(cluster, &[operator()])?
        .is_denied_by("missing-budget")?;
    here.apply(cluster, &[budget("operator", "operator", 0)])?
        .is_denied_by("blocks-drain")?;
    here.apply(cluster, &[budget("operator", "operator", 1), operator()])?
        .is_accepted()?;
    // The same write passes in a namespace that the chart excludes.
    system.apply(cluster, &[operator()])?.is_accepted()?;
    cluster.judged_every_write()
}

pub fn a_deleted_vm_may_not_run_again(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "conditions")?;
    cluster.deploy(&json!({}))?;
    let report = |condition| here.report(cluster, CAPZ, "azuremachine/worker", &[condition]);
    here.apply(cluster, &[azure_machine("worker")])?
        .is_accepted()?;
    report("VMRunning=True")?.is_accepted()?;
    here.kubectl(cluster, "delete azuremachine/worker --wait=false")?
        .is_accepted()?;
    report("VMRunning=False/Deleting")?.is_accepted()?;
    report("VMRunning=False/DeletionFailed")?.is_accepted()?;
    report("VMRunning=True")?.is_denied_by("running-after-delete")?;
    report("VMRunning=False/Deleting")?.is_accepted()?;
    cluster.judged_every_write()
}

pub fn a_running_vm_may_not_be_orphaned(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "finalizers")?;
    cluster.deploy(&json!({}))?;
    let release = |name, user| {
        here.kubectl(
            cluster,
            &format!("patch azuremachine/{name} {RELEASE} {user}"),
        )
    };
    here.apply(cluster, &[azure_machine("worker"), azure_machine("lost")])?
        .is_accepted()?;
    here.kubectl(cluster, "delete azuremachines --all --wait=false")?
        .is_accepted()?;
    let misleading = ["Ready=False/DeletionFailed", "VMRunning=True"];
    here.report(cluster, CAPZ, "azuremachine/worker", &misleading)?
        .is_accepted()?;
    let operator = format!("--as {HYPERSHIFT}");
    release("worker", operator.as_str())?.is_denied_by("early-removal")?;
    release("worker", "")?.is_denied_by("early-removal")?;

    here.report(
        cluster,
        CAPZ,
        "azuremachine/worker",
        &["VMRunning=False/Deleted"],
    )?
    .is_accepted()?;
    release("worker", "")?.is_accepted()?;
    here.kubectl(
        cluster,
        "annotate azuremachine/lost fleetwarden/waive=finalizer-guard",
    )?
    .is_accepted()?;
    release("lost", "")?.is_warned_of("early-removal")?;
    here.holds_no(cluster, "azuremachines")?;
    cluster.judged_every_write()
}

pub fn a_ready_pool_that_cannot_repair_is_warned_of(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "clusters")?;
    let hosted = Namespace::create(cluster, "clusters-demo")?;
    cluster.deploy(&json!({}))?;
    hosted
        .apply(cluster, &[health_check("workers")])?
        .is_accepted()?;
    let blocked = ["RemediationAllowed=False/TooManyUnhealthy"];
    hosted
        .report(cluster, HYPERSHIFT, "machinehealthcheck/workers", &blocked)?
        .is_accepted()?;
    here.apply(cluster, &[node_pool("workers")])?
        .is_accepted()?;
    let report = |ready| {
        here.report(
            cluster,
            HYPERSHIFT,
            "nodepool/workers",
            &["ReachedIgnitionEndpoint=True", ready],
        )
    };
    report("Ready=True")?.is_warned_of("ready-while-remediation-blocked")?;
    let failed = cluster.audit(here.0, |_| {})?;
    ensure!(
        failed == ["NodePool/workers [ready-while-remediation-blocked]"],
        "{failed:?}"
    );
    report("Ready=False/TooManyUnhealthy")?.is_accepted()?;
    cluster.judged_every_write()
}

/// These reports never pass through admission, so a stand-alone server judges them.
pub fn an_adapter_may_not_finalize_a_live_resource(cluster: &mut Kubewarden) -> Result<()> {
    cluster.serve_raw("adapter-status")?;
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let conditions = [
        ("Applied", "False"),
        ("Available", "False"),
        ("Health", "True"),
        ("Finalized", "True"),
    ];
    let conditions = conditions.map(|(name, status)| json!({"type": name, "status": status}));
    let report = json!({"adapter": "dns", "observed_generation": 7, "observed_time": now, "conditions": conditions});
    let ask = |resource: Value| {
        cluster.ask(
            "/validate_raw/adapter-status",
            &json!({"request": {"resource": resource, "report": report}}),
        )
    };
    let live = ask(json!({"generation": 7}))?;
    ensure!(
        text(&live["status"]["message"]).starts_with("[finalized-without-deletion]"),
        "{live}"
    );
    let deleting = ask(json!({"generation": 7, "deleted_time": now}))?;
    ensure!(deleting["allowed"] == true, "{deleting}");
    Ok(())
}
