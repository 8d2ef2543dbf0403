//! What the chart's rules reach: kinds that come later, system namespaces, and the audit scan.

use anyhow::{Result, ensure};
use serde_json::json;

use super::objects::{
    Namespace, RELEASE, aks_cluster, azure_machine, deployment, install_kind, node_pool, object,
};
use crate::kubewarden::Kubewarden;
use crate::rig::until;

pub fn a_provider_that_comes_later_is_judged(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "later")?;
    let rules = [
        json!({"id": "pinned", "kinds": ["later.example.com/Volume"], "versions": ["v1"], "maxLength": 4}),
        json!({"id": "globbed", "kinds": ["later.*/Back*"], "versions": ["v1"], "maxLength": 4}),
    ];
    cluster.deploy(&json!({"policies": {"name-pattern": {"rules": rules}}}))?;
    let azure = "infrastructure.cluster.x-k8s.io";
    // Each kind is written in its last version, which for a Volume is not the one that its rule
    // reads.
    for (group, versions, kind, rule) in [
        (
            azure,
            &["v1beta1"][..],
            "AzureManagedMachinePool",
            "aks-node-pool-name",
        ),
        ("later.example.com", &["v1", "v2"], "Volume", "pinned"),
        ("later.example.com", &["v1"], "Backup", "globbed"),
    ] {
        install_kind(&cluster.plane, group, versions, kind)?;
        let api_version = format!("{group}/{}", versions[versions.len() - 1]);
        let named = |name| [object(&api_version, kind, name, json!({}))];
        here.apply(cluster, &named("with-dashes"))?
            .is_denied_by(rule)?;
        here.apply(cluster, &named("good"))?.is_accepted()?;
    }
    cluster.judged_every_write()
}

pub fn machines_in_a_system_namespace_are_guarded(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "openshift-cluster-api")?;
    cluster.deploy(&json!({}))?;
    here.apply(cluster, &[deployment("bare", 2), azure_machine("worker")])?
        .is_accepted()?;
    here.kubectl(cluster, "delete azuremachine/worker --wait=false")?
        .is_accepted()?;
    let release = format!("patch azuremachine/worker {RELEASE}");
    here.kubectl(cluster, &release)?
        .is_denied_by("early-removal")?;
    cluster.judged_every_write()?;

    cluster.deploy(&json!({"excludedNamespaces": ["openshift-*"]}))?;
    here.kubectl(cluster, &release)?.is_accepted()?;
    here.apply(cluster, &[aks_cluster("test.cluster.name")])?
        .is_accepted()?;
    cluster.judged_every_write()
}

pub fn stuck_hosted_clusters_pools_and_namespaces_are_audited(
    cluster: &mut Kubewarden,
) -> Result<()> {
    let here = Namespace::create(cluster, "stuck")?;
    cluster.deploy(&json!({"policies": {"deletion-conditions": {"stuckAfter": "1s"}}}))?;
    let hosted = object(
        "hypershift.openshift.io/v1beta1",
        "HostedCluster",
        "demo",
        json!({}),
    );
    let held = [hosted, node_pool("workers")].map(|mut object| {
        object["metadata"]["finalizers"] = json!(["hypershift.openshift.io/finalizer"]);
        object
    });
    here.apply(cluster, &held)?.is_accepted()?;
    let failed = cluster.audit(here.0, |_| {})?;
    ensure!(failed.is_empty(), "{failed:?}");

    here.kubectl(cluster, "delete namespace stuck --wait=false")?
        .is_accepted()?;
    until("the scan to report them", || {
        let failed = [cluster.audit(here.0, |_| {})?, cluster.audit("", |_| {})?].concat();
        for object in ["HostedCluster/demo", "NodePool/workers", "Namespace/stuck"] {
            let finding = format!("{object} [stuck-deletion]");
            ensure!(failed.contains(&finding), "{failed:?}");
        }
        Ok(())
    })?;
    cluster.judged_every_write()
}
