//! Legitimate work is never blocked: installs, deletions, and writes during a webhook outage.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;

use super::objects::{CAPZ, Namespace, RELEASE, aks_cluster, azure_machine, budget, deployment};
use crate::kubewarden::Kubewarden;
use crate::rig::{PATIENCE, until};

const PAIRS: usize = 400;

pub fn helm_installs_upgrades_and_uninstalls(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "shop")?;
    cluster.deploy(&json!({}))?;
    let helm = |line: &str| {
        cluster
            .plane
            .run(&format!("helm --namespace {} {line}", here.0), "")
    };
    let chart = "shop tests/live/admission/shop";
    helm(&format!("install {chart} --set budget=null"))?.is_denied_by("missing-budget")?;
    helm("uninstall shop")?.succeeds()?;

    helm(&format!("install {chart}"))?.succeeds()?;
    for change in [
        "replicas=5,budget.minAvailable=3",
        "replicas=2,budget.minAvailable=1",
        "budget.suffix=-pdb",
        "image=registry.example/app:2",
    ] {
        helm(&format!("upgrade {chart} --reuse-values --set {change}"))?.succeeds()?;
    }
    helm("rollback shop 1")?.succeeds()?;
    helm("uninstall shop")?.succeeds()?;
    here.holds_no(cluster, "deployments,statefulsets,pdb")?;
    cluster.judged_every_write()
}

pub fn a_namespace_of_violations_deletes(cluster: &mut Kubewarden) -> Result<()> {
    cluster.withdraw()?;
    let here = Namespace::create(cluster, "legacy")?;
    let violations = [
        deployment("bare", 2),
        deployment("pinned", 2),
        budget("pinned", "pinned", 0),
        budget("twin", "pinned", 1),
        aks_cluster("test.cluster.name"),
        azure_machine("worker"),
    ];
    here.apply(cluster, &violations)?.is_accepted()?;
    // Every rule that the deletion could trigger is set to its strictest level.
    let levels =
        json!({"missing-budget": "deny", "blocks-drain": "deny", "budget-removed": "deny"});
    cluster.deploy(&json!({"policies": {"ha-pdb": {"levels": levels}}}))?;
    let failed = cluster.audit(here.0, |_| {})?;
    let expected = [
        "AzureManagedControlPlane/test.cluster.name [aks-cluster-name]",
        "Deployment/bare [missing-budget]",
        "Deployment/pinned [overlapping-budgets]",
        "PodDisruptionBudget/pinned [blocks-drain]",
    ];
    ensure!(
        expected
            .iter()
            .all(|expected| failed.iter().any(|found| found == expected)),
        "{failed:?}"
    );

    here.kubectl(cluster, "delete namespace legacy --wait=false")?
        .is_accepted()?;
    let timeout = format!("--timeout {}s", PATIENCE.as_secs());
    for held in [
        "azuremanagedcontrolplane/test.cluster.name",
        "azuremachine/worker",
    ] {
        let deleting = "--for jsonpath={.metadata.deletionTimestamp}";
        here.kubectl(cluster, &format!("wait {held} {deleting} {timeout}"))?
            .succeeds()?;
        here.kubectl(
            cluster,
            &format!("--as {CAPZ} patch {held} --field-manager manager {RELEASE}"),
        )?
        .succeeds()?;
    }
    here.kubectl(
        cluster,
        &format!("wait namespace/legacy --for delete {timeout}"),
    )?
    .succeeds()?;
    cluster.judged_every_write()
}

pub fn an_outage_stops_only_creations(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "outage")?;
    cluster.deploy(&json!({}))?;
    cluster.stop_webhook();
    let objects = [
        deployment("web", 2),
        budget("web", "web", 1),
        azure_machine("worker"),
    ];
    here.apply(cluster, &objects)?.is_accepted()?;
    ensure!(
        cluster.judged_every_write().is_err(),
        "the outage left no trace"
    );

    cluster.deploy(&json!({"createFailurePolicy": "Fail"}))?;
    here.apply(cluster, &[deployment("bare", 2)])?
        .is_denied_by("missing-budget")?;
    cluster.stop_webhook();
    here.apply(cluster, &[deployment("single", 1)])?
        .fails_with("failed calling webhook")?;
    here.kubectl(cluster, "scale deployment/web --replicas 3")?
        .is_accepted()?;
    until("the Deployment's status", || {
        let web = cluster
            .plane
            .api
            .get("/apis/apps/v1/namespaces/outage/deployments/web")?;
        ensure!(web["status"]["replicas"] == 3, "{}", web["status"]);
        Ok(())
    })?;
    here.kubectl(
        cluster,
        "delete pdb/web deployment/web azuremachine/worker --wait=false",
    )?
    .is_accepted()?;
    here.report(
        cluster,
        CAPZ,
        "azuremachine/worker",
        &["VMRunning=False/Deleted"],
    )?
    .is_accepted()?;
    here.kubectl(
        cluster,
        &format!("--as {CAPZ} patch azuremachine/worker {RELEASE}"),
    )?
    .is_accepted()
}

pub fn a_lagging_list_denies_nothing(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "burst")?;
    // The lag outlasts the test, so that no list ever has the budget.
    cluster.deploy_lagging(&json!({}), Duration::MAX)?;
    let create_pair = |name: &str, budget_name: &str| -> Result<()> {
        let mut workload = deployment(name, 2);
        // A paused Deployment spares the controllers 800 pods.
        workload["spec"]["paused"] = true.into();
        for mut object in [budget(budget_name, name, 1), workload] {
            object["metadata"]["namespace"] = here.0.into();
            cluster.plane.api.create(&object)?;
        }
        Ok(())
    };
    for number in 0..PAIRS {
        let name = format!("app-{number}");
        let suffix = if number % 2 == 0 { "" } else { "-pdb" };
        create_pair(&name, &format!("{name}{suffix}"))?;
    }
    here.apply(cluster, &[deployment("bare", 2)])?
        .is_denied_by("missing-budget")?;
    if Kubewarden::is_test_host() {
        // The policy never waits as long as the lag. This also proves that the lists were behind.
        let outcome = create_pair("odd", "unguessable");
        ensure!(
            format!("{outcome:?}").contains("[missing-budget]"),
            "{outcome:?}"
        );
    }
    cluster.judged_every_write()
}

pub fn a_budget_of_any_name_is_waited_for(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "any-name")?;
    cluster.deploy(&json!({}))?;
    for number in 0..5 {
        let name = format!("app-{number}");
        let pair = [
            budget(&format!("keep-{number}"), &name, 1),
            deployment(&name, 2),
        ];
        here.apply(cluster, &pair)?.is_accepted()?;
    }
    cluster.judged_every_write()
}
