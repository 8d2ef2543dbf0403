//! Every route by which a cluster gets deleted, against `deletion-protection`.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::objects::{Namespace, RELEASE, install_kind, object};
use crate::answers::doctor;
use crate::kubewarden::Kubewarden;
use crate::rig::{PATIENCE, Ran, items, until};

const CLUSTER_API: &str = "cluster.x-k8s.io/v1beta1";
const PARTS: &str =
    "cluster/prod azurecluster/prod kubeadmcontrolplane/prod machinedeployment/prod";

/// A protected Cluster, its parts, and last a ConfigMap that nothing protects.
fn prod() -> [Value; 5] {
    let part = |api_version, kind| object(api_version, kind, "prod", json!({}));
    let network = part("infrastructure.cluster.x-k8s.io/v1beta1", "AzureCluster");
    let control_plane = part(
        "controlplane.cluster.x-k8s.io/v1beta1",
        "KubeadmControlPlane",
    );
    let reference = |object: &Value| json!({"apiVersion": object["apiVersion"], "kind": object["kind"], "name": "prod"});
    let spec = json!({"infrastructureRef": reference(&network), "controlPlaneRef": reference(&control_plane)});
    let mut cluster = object(CLUSTER_API, "Cluster", "prod", spec);
    cluster["metadata"]["labels"] = json!({"fleetwarden/protect": "true"});
    let pool = object(
        CLUSTER_API,
        "MachineDeployment",
        "prod",
        json!({"clusterName": "prod"}),
    );
    let notes = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "notes"}});
    [cluster, network, control_plane, pool, notes]
}

/// Waits for the server's lists to show the cluster.
fn settle(here: Namespace, cluster: &Kubewarden) -> Result<()> {
    until("the lists to catch up", || {
        let delete = format!("delete namespace/{} --dry-run=server", here.0);
        here.kubectl(cluster, &delete)?
            .is_denied_by("holds-protected")
    })
}

/// Runs the command that a denial gives.
fn lift(cluster: &Kubewarden, denial: &Ran) -> Result<()> {
    let command = denial
        .after("first run: ")
        .context("the denial has no command")?;
    cluster
        .plane
        .run(command, "")?
        .is_warned_of("protection-removed")
}

pub fn a_protected_cluster_survives_every_route(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "survivor")?;
    install_kind(&cluster.plane, "owners.example.com", &["v1"], "Estate")?;
    cluster.deploy(&json!({
        "excludedNamespaces": [here.0],
        "policies": {"deletion-protection": {"watch": ["owners.example.com/Estate"]}},
    }))?;
    let run = |line: &str, input: &str| cluster.plane.run(line, input);
    let kubectl = |line: &str| here.kubectl(cluster, line);

    let chart = cluster.plane.folder.join("prod");
    fs::create_dir_all(chart.join("templates"))?;
    fs::write(
        chart.join("Chart.yaml"),
        "{apiVersion: v2, name: prod, version: 1.0.0}",
    )?;
    let manifests = prod().map(|object| object.to_string()).join("\n---\n");
    fs::write(chart.join("templates/all.yaml"), &manifests)?;
    run(
        &format!(
            "helm --namespace {} install prod {}",
            here.0,
            chart.display()
        ),
        "",
    )?
    .succeeds()?;
    here.apply(cluster, &prod())?.succeeds()?;
    let mut owner = object("owners.example.com/v1", "Estate", "europe", json!({}));
    owner["metadata"]["namespace"] = here.0.into();
    let uid = cluster.plane.api.create(&owner)?["metadata"]["uid"].take();
    let reference =
        json!({"apiVersion": owner["apiVersion"], "kind": "Estate", "name": "europe", "uid": uid});
    let owned = json!({"metadata": {"ownerReferences": [reference]}});
    kubectl(&format!("patch cluster/prod --type merge --patch {owned}"))?.is_accepted()?;
    until("the lists to show the owner", || {
        kubectl("delete estate/europe --dry-run=server")?.is_denied_by("holds-protected")
    })?;

    let collection = format!("/apis/{CLUSTER_API}/namespaces/{}/clusters", here.0);
    for (line, rule) in [
        ("delete clusters --all", "protected"),
        (
            "delete azureclusters,kubeadmcontrolplanes,machinedeployments --all",
            "part-of-protected",
        ),
        (&format!("delete --raw {collection}"), "protected"),
        ("delete namespace survivor", "holds-protected"),
        ("delete crd clusters.cluster.x-k8s.io", "holds-protected"),
        (
            "delete crd azureclusters.infrastructure.cluster.x-k8s.io",
            "holds-protected",
        ),
        ("delete estate/europe", "holds-protected"),
    ] {
        kubectl(line)?.is_denied_by(rule)?;
    }
    let with_input = |line: &str, input: &str| {
        run(
            &format!("kubectl --namespace {} {line} --filename -", here.0),
            input,
        )
    };
    let prune =
        format!("apply --validate=false --prune --all --prune-allowlist {CLUSTER_API}/Cluster");
    with_input(&prune, &prod()[4].to_string())?.is_denied_by("protected")?;
    with_input(
        "delete",
        &json!({"apiVersion": "v1", "kind": "List", "items": prod()}).to_string(),
    )?
    .is_denied_by("protected")?;
    // A refusal stops only that one request.
    kubectl("get configmap/notes")?.fails_with("not found")?;
    let uninstall = run(&format!("helm --namespace {} uninstall prod", here.0), "")?;
    ensure!(uninstall.succeeds().is_err(), "helm has deleted everything");

    kubectl("delete estate/europe --cascade=orphan")?.is_accepted()?;
    let stamps = kubectl(&format!(
        "get {PARTS} --output jsonpath={{..deletionTimestamp}}"
    ))?
    .succeeds()?;
    ensure!(stamps.is_empty(), "something is deleting: {stamps}");
    lift(cluster, &kubectl("delete cluster/prod")?)?;
    kubectl(&format!("delete {PARTS}"))?.is_accepted()?;
    cluster.judged_every_write()
}

pub fn honest_deletions_go_through(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "honest")?;
    // The lists never show that a label was removed, so the policy has to find that out with a get.
    cluster.withdraw()?;
    here.apply(cluster, &prod())?.succeeds()?;
    cluster.deploy_lagging(&json!({}), Duration::MAX)?;
    settle(here, cluster)?;
    let kubectl = |line: &str| here.kubectl(cluster, line);

    // A rolling upgrade's Machines have the labels of their pool's template.
    let mut machine = object(
        CLUSTER_API,
        "Machine",
        "old",
        json!({"clusterName": "prod"}),
    );
    machine["metadata"]["labels"] = json!({"fleetwarden/protect": "true"});
    let mut moved = prod()[0].take();
    moved["metadata"]["name"] = "moved".into();
    moved["metadata"]["finalizers"] = json!(["cluster.cluster.x-k8s.io"]);
    moved["spec"] = json!({});
    here.apply(cluster, &[machine, moved])?.is_accepted()?;
    kubectl("delete machine/old")?.is_accepted()?;
    kubectl("annotate cluster/moved clusterctl.cluster.x-k8s.io/delete-for-move=")?
        .is_accepted()?;
    kubectl("delete cluster/moved --wait=false")?.is_accepted()?;
    kubectl(&format!("patch cluster/moved {RELEASE}"))?.is_warned_of("removed-for-move")?;

    lift(cluster, &kubectl("delete namespace honest")?)?;
    kubectl(&format!(
        "delete namespace honest --timeout {}s",
        PATIENCE.as_secs()
    ))?
    .is_accepted()?;
    cluster.judged_every_write()
}

pub fn only_a_marked_object_is_held_in_an_outage(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "held")?;
    let by_setting = json!({"protect": [{"namespaces": [here.0], "names": ["listed"]}]});
    cluster.deploy(&json!({
        "rollout": "warn",
        "exempt": [{"namespaces": [here.0]}],
        "policies": {"deletion-protection": by_setting},
    }))?;
    let with = |name: &str, mut metadata: Value| {
        metadata["name"] = name.into();
        json!({"apiVersion": CLUSTER_API, "kind": "Cluster", "metadata": metadata})
    };
    let label = json!({"labels": {"fleetwarden/protect": "true"}});
    let objects = [
        with("labelled", label.clone()),
        with(
            "annotated",
            json!({"annotations": {"hive.openshift.io/protected-delete": "true"}}),
        ),
        with("listed", json!({})),
        with("unmarked", json!({})),
        with("moved", label.clone()),
        with("left", label),
    ];
    here.apply(cluster, &objects)?.is_accepted()?;
    let kubectl = |cluster: &Kubewarden, line: &str| here.kubectl(cluster, line);
    kubectl(cluster, "label cluster/unmarked fleetwarden/protect=True")?
        .is_denied_by("malformed-field")?;

    cluster.stop_webhook();
    for name in ["labelled", "annotated", "listed"] {
        let delete = format!("delete cluster/{name}");
        let denial = until("the guard to have its settings", || {
            let tried = kubectl(cluster, &format!("{delete} --dry-run=server"))?;
            tried.is_denied_by("protected").map(|()| tried)
        })?;
        let command = denial
            .after("first run: ")
            .context("the denial has no command")?;
        cluster.plane.run(command, "")?.is_accepted()?;
        kubectl(cluster, &delete)?.is_accepted()?;
    }
    for line in [
        "delete cluster/unmarked",
        "annotate cluster/moved clusterctl.cluster.x-k8s.io/delete-for-move=",
        "delete cluster/moved",
        // The webhook fails open, and the namespace controller must then be able to finish.
        &format!("delete namespace held --timeout {}s", PATIENCE.as_secs()),
    ] {
        kubectl(cluster, line)?.is_accepted()?;
    }
    Ok(())
}

/// `protected`, `doctor` and `report`, as the guards are taken away one by one.
pub fn the_answers_show_whether_marks_hold(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "watched")?;
    doctor::deploy(cluster, &json!({}))?;
    here.apply(cluster, &prod())?.succeeds()?;
    settle(here, cluster)?;
    let protected = |cluster: &Kubewarden| cluster.plane.ask("protected", "");
    let (code, listing) = protected(cluster)?;
    let rows = items(&listing["protected"])
        .iter()
        .filter(|row| row["namespace"] == here.0);
    let holds = Vec::from_iter(rows.map(|row| row["holdsInOutage"] == true));
    ensure!(
        code == 0 && holds == [true, false, false, false],
        "{listing:#}"
    );
    doctor::expect(
        cluster,
        "",
        &[],
        "The API server refused the deletion of Cluster watched/prod",
    )?;
    doctor::expect(
        cluster,
        "",
        &[],
        "deletion-protection refused the deletion of Namespace watched",
    )?;

    here.kubectl(cluster, "delete cluster/prod")?
        .is_denied_by("protected")?;
    let report = format!(
        "report -n watched --from {}",
        cluster.plane.folder.join("audit.log").display()
    );
    until("the audit log", || {
        let (_, answer) = cluster.plane.ask(&report, "")?;
        let loss = &answer["losses"][0];
        ensure!(
            loss["rule"] == "protected" && loss["happened"] == false,
            "{answer:#}"
        );
        Ok(())
    })?;

    here.kubectl(
        cluster,
        "delete validatingadmissionpolicybindings fleetwarden-deletion-protection",
    )?
    .succeeds()?;
    doctor::expect(cluster, "", &["marks-hold"], "can be deleted in an outage")?;
    doctor::deploy(
        cluster,
        &json!({"rolloutByPolicy": {"deletion-protection": "warn"}}),
    )?;
    doctor::expect(
        cluster,
        "",
        &["marks-hold"],
        "Cluster watched/prod would go through",
    )?;
    let (code, listing) = protected(cluster)?;
    ensure!(
        code == 1 && listing["notEnforced"].is_string(),
        "{listing:#}"
    );
    // The dry runs have deleted nothing.
    here.kubectl(cluster, &format!("delete {PARTS}"))?
        .succeeds()
        .map(drop)
}
