//! What the audit log of the whole run must show, and the cases that are recorded from it.

use anyhow::Result;
use fleetwarden_rules::PolicyName;
use serde_json::{Value, json};

use super::cluster::condition;
use super::install::INSTALLER;
use crate::management::tally;
use crate::providers::history::{self, Update};
use crate::providers::recording::Recording;
use crate::providers::transitions;
use crate::rig::ControlPlane;
use crate::rig::audit_log::Finding;

/// The rules that deny a person's writes in the run, and those that warn of them.
const DENIED: [&str; 6] = [
    "early-removal",
    "finalizer-stripped",
    "holds-protected",
    "hypershift-namespace",
    "part-of-protected",
    "protected",
];
const WARNED: [&str; 6] = [
    "early-removal",
    "forced-destroy",
    "hypershift-cluster-name-dots",
    "protection-removed",
    "ready-while-remediation-blocked",
    "removed-before-deletion",
];

/// Judges the run. `health_check` is the MachineHealthCheck that stopped auto-repair.
pub fn check(plane: &ControlPlane, health_check: &Value) -> Result<()> {
    let denied = DENIED.map(|rule| Finding::Denied { rule: rule.into() });
    let warned = WARNED.map(|rule| Finding::Warned { rule: rule.into() });
    let planted = Vec::from_iter(denied.into_iter().chain(warned));
    // The operator has two replicas and, in this checkout, no budget.
    tally::check(plane, &planted, &[(INSTALLER, "missing-budget")])?;
    record(plane, health_check)
}

/// Checks the controllers' transitions, and records the updates for three policies.
fn record(plane: &ControlPlane, health_check: &Value) -> Result<()> {
    let mut updates = history::read(plane)?;
    updates.iter_mut().for_each(put_in_one_version);
    for kind in ["Cluster", "Machine"] {
        transitions::check(&updates, kind, "Deleting")?;
    }
    let finalizers = Recording {
        name: "hypershift",
        title: "HyperShift's operator, its Cluster API and `hypershift destroy cluster` remove finalizers",
        policy: PolicyName::FinalizerGuard,
        kinds: &[
            "Cluster",
            "HostedCluster",
            "HostedControlPlane",
            "Machine",
            "NodePool",
        ],
        conditions: &["Deleting", "CloudResourcesDestroyed"],
        fields: &[],
        cluster: &[],
    };
    finalizers.check(plane, &updates)?;
    let deletions = Recording {
        title: "The Cluster API of a hosted control plane deletes Machines and Clusters",
        policy: PolicyName::DeletionConditions,
        kinds: &["Cluster", "Machine"],
        conditions: &["Deleting"],
        ..finalizers
    };
    deletions.check(plane, &updates)?;

    // The health check is blocked only from the first of these updates on.
    updates.retain(|update| condition(&update.new, "Ready").ends_with("/TooManyUnhealthy"));
    let auto_repair = Recording {
        title: "HyperShift's operator reports on a NodePool that auto-repair has stopped",
        policy: PolicyName::ConditionPropagation,
        kinds: &["NodePool"],
        conditions: &["Ready", "ReachedIgnitionEndpoint"],
        fields: &["/spec/clusterName", "/spec/management/autoRepair"],
        cluster: &[cut(health_check)],
        ..finalizers
    };
    auto_repair.check(plane, &updates)
}

/// HyperShift writes Cluster API's objects as v1beta1, and Cluster API as v1beta2, so the log may
/// have an old object in the other version. A policy gets both in one. Only the metadata is the
/// same in each, and the first write in another version changes no condition.
fn put_in_one_version(update: &mut Update) {
    if update.old["apiVersion"] != update.new["apiVersion"] {
        let metadata = update.old["metadata"].take();
        update.old.clone_from(&update.new);
        update.old["metadata"] = metadata;
    }
}

/// The part of a MachineHealthCheck that `condition-propagation` reads.
fn cut(health_check: &Value) -> Value {
    let (type_, metadata) = ("RemediationAllowed", &health_check["metadata"]);
    let state = condition(health_check, type_);
    let (status, reason) = state.split_once('/').unwrap_or_default();
    json!({
        "apiVersion": health_check["apiVersion"], "kind": health_check["kind"],
        "metadata": {"name": metadata["name"], "namespace": metadata["namespace"]},
        "status": {"conditions": [{"type": type_, "status": status, "reason": reason}]},
    })
}
