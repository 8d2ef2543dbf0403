//! The chart's values: the stages of a rollout, a shared server, and users' own kinds.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::objects::{CAPZ, Namespace, azure_machine, budget, deployment};
use crate::kubewarden::Kubewarden;

pub fn the_audit_fails_at_every_stage(cluster: &mut Kubewarden) -> Result<()> {
    cluster.withdraw()?;
    let here = Namespace::create(cluster, "rollout")?;
    let objects = [
        deployment("bare", 2),
        budget("sound", "sound", 1),
        deployment("sound", 2),
        azure_machine("stuck"),
        azure_machine("running"),
    ];
    here.apply(cluster, &objects)?.is_accepted()?;
    here.kubectl(cluster, "delete azuremachine/stuck --wait=false")?
        .is_accepted()?;
    here.report(
        cluster,
        CAPZ,
        "azuremachine/stuck",
        &["VMRunning=False/DeletionFailed"],
    )?
    .is_accepted()?;

    for stage in ["monitor", "warn", "enforce"] {
        cluster.deploy(&json!({"rollout": stage}))?;
        let failed = cluster.audit(here.0, |_| {})?;
        ensure!(
            failed == ["Deployment/bare [missing-budget]"],
            "{stage}: {failed:?}"
        );
        let failed = cluster.audit(here.0, deleted_long_ago)?;
        let expected = [
            "AzureMachine/stuck [stuck-deletion]",
            "Deployment/bare [missing-budget]",
        ];
        ensure!(failed == expected, "{stage}: {failed:?}");

        let created = here.apply(cluster, &[deployment("new", 2)])?;
        match stage {
            "monitor" => created.is_accepted()?,
            "warn" => created.is_warned_of("missing-budget")?,
            _ => created.is_denied_by("missing-budget")?,
        }
        here.kubectl(cluster, "delete deployment/new --ignore-not-found")?
            .is_accepted()?;
        cluster.judged_every_write()?;
    }
    Ok(())
}

/// The API server lets no one set this time, so it is changed on the way to the policy.
fn deleted_long_ago(object: &mut Value) {
    if let Some(time) = object.pointer_mut("/metadata/deletionTimestamp") {
        *time = "2020-01-01T00:00:00Z".into();
    }
}

pub fn a_shared_server_runs_a_users_rule(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "shared")?;
    let rule = json!({"id": "stage-prefix", "kinds": ["ConfigMap"], "pattern": "^(dev|prod)-"});
    cluster.deploy(&json!({
        "kubewarden": {"policyServer": "default"},
        "policies": {"name-pattern": {"rules": [rule]}},
    }))?;
    here.kubectl(cluster, "create configmap flags")?
        .is_denied_by("stage-prefix")?;
    here.kubectl(cluster, "create configmap dev-flags")?
        .is_accepted()?;
    // That server's ServiceAccount must be able to look budgets up.
    here.apply(cluster, &[deployment("web", 2)])?
        .is_denied_by("missing-budget")?;
    cluster.judged_every_write()
}
