//! The requests of tools that strip finalizers, and the manual's way through for them.

use std::fs;

use anyhow::{Result, ensure};
use fleetwarden_tests::root;
use serde_json::{Value, json};

use super::objects::{HYPERSHIFT, Namespace, RELEASE, azure_machine, node_pool, object};
use crate::kubewarden::Kubewarden;

const CLUSTER_API: &str = "cluster.x-k8s.io/v1beta1";
const OPERATOR_FINALIZER: &str = "hypershift.openshift.io/finalizer";
const DESTROY_FINALIZER: &str = "openshift.io/destroy-cluster";

fn held(mut object: Value, finalizers: &[&str]) -> Value {
    object["metadata"]["finalizers"] = json!(finalizers);
    object
}

/// Sends what `forceRemoveAllFinalizers` sends, in HyperShift's `cmd/cluster/core/destroy.go`.
pub fn a_forced_destroy_passes_after_the_manuals_commands(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "forced")?;
    let hosted = Namespace::create(cluster, "forced-demo")?;
    cluster.deploy(&json!({}))?;
    let hosted_cluster = object(
        "hypershift.openshift.io/v1beta1",
        "HostedCluster",
        "demo",
        json!({}),
    );
    let owners = [
        held(hosted_cluster, &[OPERATOR_FINALIZER, DESTROY_FINALIZER]),
        held(node_pool("demo-workers"), &[OPERATOR_FINALIZER]),
    ];
    let parts = [
        azure_machine("worker"),
        held(
            object(
                "hypershift.openshift.io/v1beta1",
                "HostedControlPlane",
                "demo",
                json!({}),
            ),
            &[OPERATOR_FINALIZER],
        ),
        held(
            object(CLUSTER_API, "Machine", "worker", json!({})),
            &["machine.cluster.x-k8s.io"],
        ),
        held(
            object(CLUSTER_API, "Cluster", "demo", json!({})),
            &["cluster.cluster.x-k8s.io"],
        ),
    ];
    for (namespace, objects, kinds) in [
        (here, &owners[..], "hostedclusters,nodepools"),
        (
            hosted,
            &parts,
            "azuremachines,machines,clusters,hostedcontrolplanes",
        ),
    ] {
        namespace.apply(cluster, objects)?.is_accepted()?;
        let delete = format!("delete {kinds} --all --wait=false");
        namespace.kubectl(cluster, &delete)?.is_accepted()?;
    }

    let stripped = [
        (hosted, "azuremachine/worker"),
        (hosted, "machine/worker"),
        (hosted, "cluster/demo"),
        (here, "nodepool/demo-workers"),
    ];
    let patch = |namespace: Namespace, object: &str, patch: &str| {
        namespace.kubectl(
            cluster,
            &format!("patch {object} {patch} --field-manager hypershift"),
        )
    };
    for (namespace, object) in stripped {
        patch(namespace, object, RELEASE)?.is_denied_by("early-removal")?;
    }
    patch(hosted, "hostedcontrolplane/demo", RELEASE)?.is_denied_by("finalizer-stripped")?;
    // The match conditions tell a pipeline from a controller by its field manager alone.
    let as_account = format!("--as {HYPERSHIFT} patch hostedcontrolplane/demo {RELEASE}");
    (hosted.kubectl(cluster, &as_account)?).is_denied_by("finalizer-stripped")?;
    let manual = fs::read_to_string(root().join("policies/finalizer-guard/README.md"))?;
    let section = manual
        .split("\n## ")
        .find(|section| section.starts_with("Tools that strip"));
    let lines = section.unwrap_or_default().lines();
    let lines: Vec<_> = lines.filter(|line| line.starts_with("kubectl ")).collect();
    ensure!(!lines.is_empty(), "the manual has no commands");
    for line in lines {
        // Other tests have the manual's namespaces.
        let line = line
            .replace("clusters-demo", hosted.0)
            .replace("-n clusters", "-n forced");
        cluster.plane.run(&line, "")?.is_accepted()?;
    }
    for (namespace, object) in stripped {
        patch(namespace, object, RELEASE)?.is_warned_of("early-removal")?;
    }
    patch(hosted, "hostedcontrolplane/demo", RELEASE)?.is_warned_of("finalizer-stripped")?;
    let keep = json!({"metadata": {"finalizers": [DESTROY_FINALIZER]}});
    let keep = format!("--type merge --patch {keep}");
    here.kubectl(cluster, &format!("patch hostedcluster/demo {keep}"))?
        .is_denied_by("early-removal")?;
    patch(here, "hostedcluster/demo", &keep)?.is_warned_of("forced-destroy")?;
    patch(here, "hostedcluster/demo", RELEASE)?.is_accepted()?;
    here.holds_no(cluster, "hostedclusters,nodepools")?;
    hosted.holds_no(
        cluster,
        "azuremachines,machines,clusters,hostedcontrolplanes",
    )?;
    cluster.judged_every_write()
}

/// The last steps in the Azure provider's `docs/book/src/managed/asomanagedcluster.md`.
pub fn a_paused_cluster_can_be_handed_over(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "handover")?;
    cluster.deploy(&json!({}))?;
    let clusters = [("paused", true), ("running", false)].map(|(name, paused)| {
        let cluster = object(CLUSTER_API, "Cluster", name, json!({"paused": paused}));
        held(cluster, &["cluster.cluster.x-k8s.io"])
    });
    here.apply(cluster, &clusters)?.is_accepted()?;
    here.kubectl(cluster, "delete clusters --all --wait=false")?
        .is_accepted()?;
    let release = |name| here.kubectl(cluster, &format!("patch cluster/{name} {RELEASE}"));
    release("running")?.is_denied_by("early-removal")?;
    release("paused")?.is_warned_of("removed-while-paused")?;
    cluster.judged_every_write()
}
