//! The incident of openshift/hypershift#9383: a cluster is deleted after its identity has lost its
//! rights, so `VMRunning` flips between `Deleting` and `DeletionFailed` until they return.

use anyhow::{Result, ensure};
use serde_json::json;

use super::WORKERS;
use super::cloud::Fault;
use super::cluster::{Cluster, reason};
use super::diagnosis::Diagnosis;
use super::objects::{CLUSTER, Pool};
use crate::providers::PERSON;
use crate::rig::audit_log::Finding;
use crate::rig::{text, until};

/// kubectl's options for a dry run as each controller.
const OPERATOR: &str =
    "--as system:serviceaccount:hypershift:operator --as-group system:masters --dry-run=server";
const PROVIDER: &str = "--as system:serviceaccount:capz-system:capz-manager --dry-run=server";

const TEN_MINUTES: i64 = 600;

/// Deletes the cluster, and returns the findings that it planted.
pub fn rights_are_lost_for_ten_minutes(cluster: Cluster<'_>) -> Result<Vec<Finding>> {
    cluster.cloud.inject(Fault::RightsLost);
    // A pass that fails before the deletion leaves a `Failed` condition. `Ready` then repeats that
    // one, and never says `DeletionFailed`, which is all that HyperShift looks for.
    let resync = "annotate azuremachines --all example.com/resync=now";
    cluster.kubectl(resync)?.is_accepted()?;
    until("a pass to fail", || {
        for machine in cluster.machines(WORKERS)? {
            ensure!(reason(&machine, "Ready") == "Failed", "{machine}");
        }
        Ok(())
    })?;
    cluster.delete(&format!("cluster/{CLUSTER}"))?;

    let young = Diagnosis {
        reason: "DeletionFailed",
        says: &["AuthorizationFailed"],
        next: "restore their identity and its rights",
    };
    young.holds(cluster, WORKERS, "--older-than 0s")?;
    let (code, answer) = cluster.plane.ask("stuck", "")?;
    ensure!(code == 0, "it should still be in progress: {answer:#}");

    let mut planted = only_the_operator_may_give_up(cluster, WORKERS)?;
    planted.push(vm_may_not_run_again(cluster)?);
    let old = Diagnosis {
        says: &["AuthorizationFailed", "It waits for ever"],
        ..young
    };
    old.holds(cluster, WORKERS, "")?;

    cluster.cloud.repair();
    cluster.loses("Cluster", CLUSTER)?;
    cluster.has_nothing_in_azure("")?;
    Ok(planted)
}

/// Makes a pool's deleting AzureMachines ten minutes older. HyperShift's operator must be denied
/// their finalizer before, and only warned after. A person must still be denied.
pub fn only_the_operator_may_give_up(cluster: Cluster<'_>, pool: Pool) -> Result<Vec<Finding>> {
    let (early, orphaned) = ("early-removal", "orphaned-resources");
    for machine in cluster.machines(pool)? {
        cluster.strip(&machine, OPERATOR)?.is_denied_by(early)?;
        cluster.plane.age(&machine, TEN_MINUTES)?;
        cluster.strip(&machine, OPERATOR)?.is_warned_of(orphaned)?;
        let person = format!("{PERSON} --dry-run=server");
        cluster.strip(&machine, &person)?.is_denied_by(early)?;
    }
    Ok(vec![
        Finding::Denied { rule: early.into() },
        Finding::Warned {
            rule: orphaned.into(),
        },
    ])
}

/// Plants the one move that the table denies.
fn vm_may_not_run_again(cluster: Cluster<'_>) -> Result<Finding> {
    let machine = cluster.machine(WORKERS)?;
    let running = json!({
        "type": "VMRunning", "status": "True", "lastTransitionTime": "2020-01-01T00:00:00Z",
    });
    let (name, patch) = (
        text(&machine["metadata"]["name"]),
        json!({"status": {"conditions": [running]}}),
    );
    let options = format!("--subresource status --type merge --patch {patch} {PROVIDER}");
    let rule = "running-after-delete";
    (cluster.kubectl(&format!("patch azuremachine/{name} {options}"))?).is_denied_by(rule)?;
    Ok(Finding::Denied { rule: rule.into() })
}
