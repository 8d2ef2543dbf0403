//! `stuck` and the rule `stuck-deletion` give the same reason for an object that stands alone.

use fleetwarden_check::{Clock, Cluster, OfflineWorld};
use fleetwarden_rules::{Finding, PolicyName};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use super::*;
use crate::stuck::cause::Reason;

const OBJECTS: [&str; 7] = [
    "AzureMachine a/x",
    "Cluster a/x",
    "Database a/x",
    "HostedCluster a/x",
    "Machine a/x",
    "MachineSet a/x",
    "Namespace /x",
];

const ANNOTATIONS: [(&str, &str); 7] = [
    ("cluster.x-k8s.io/paused", ""),
    ("clusterctl.cluster.x-k8s.io/delete-for-move", ""),
    ("crossplane.io/paused", "false"),
    ("crossplane.io/paused", "true"),
    ("example.com/paused", "true"),
    ("pre-drain.delete.hook.machine.cluster.x-k8s.io/a", "b"),
    ("pre-terminate.delete.hook.machine.cluster.x-k8s.io/a", "b"),
];

/// The conditions, each as `Type=Status/Reason` or as the bare type of one of Argo CD's.
const CONDITIONS: [&str; 17] = [
    "CloudResourcesDestroyed=False/RemainingCloudResources",
    "ComparisonError",
    "Degraded=False/AsExpected",
    "Deleting=True/DrainingNode",
    "DeletionError",
    "DisksReady=False/Deleting",
    "DrainingSucceeded=False/Draining",
    "NamespaceContentRemaining=True/SomeResourcesRemain",
    "NamespaceDeletionDiscoveryFailure=True/DiscoveryFailed",
    "OrphanedResourceWarning",
    "Paused=True/Paused",
    "Ready=False/Deleting",
    "Synced=False/ReconcileError",
    "TopologyReconciled=False/LifecycleHookBlocking",
    "VMRunning=False/DeletionFailed",
    "ValidOIDCConfiguration=False/OIDCConfigurationInvalid",
    "VolumeDetachSucceeded=False/WaitingForVolumeDetach",
];

fn condition(written: &str) -> Value {
    let parts = Vec::from_iter(written.split(['=', '/']));
    json!({"type": parts[0], "status": parts.get(1), "reason": parts.get(2), "message": "BeforeClusterDelete, it says"})
}

fn answers(object: &Value) -> (Cause, Finding) {
    let cause = at(NOON, std::slice::from_ref(object)).stuck[0].causes[0].clone();
    let world = OfflineWorld {
        cluster: &Cluster::default(),
        clock: Clock::Present(NOON.parse().unwrap()),
    };
    let policy = PolicyName::DeletionConditions.load("{}").unwrap();
    let findings = policy.survey(&[&object.to_string()], &world).remove(0);
    let finding = findings
        .into_iter()
        .find(|finding| finding.rule == "stuck-deletion");
    (cause, finding.unwrap())
}

#[test]
fn a_machine_with_only_the_annotation_is_paused() {
    let paused = json!({"metadata": {"annotations": {"cluster.x-k8s.io/paused": ""}}, "spec": {"clusterName": "a"}});
    let (cause, finding) = answers(&object("Machine a/m", paused));
    assert_eq!(cause.reason, Reason::Paused);
    assert!(
        finding
            .cause
            .ends_with("with the annotation cluster.x-k8s.io/paused.")
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn both_give_the_same_reason(
        written in select(&OBJECTS[..]),
        annotations in subsequence(&ANNOTATIONS[..], 0..=1),
        has_paused_spec in proptest::bool::weighted(0.2),
        conditions in subsequence(&CONDITIONS[..], 0..=3).prop_shuffle(),
    ) {
        let (cause, finding) = answers(&object(written, json!({
            "metadata": {"annotations": Value::from_iter(annotations)},
            "spec": {"paused": has_paused_spec, "finalizers": ["kubernetes"]},
            "status": {"conditions": Value::from_iter(conditions.into_iter().map(condition))},
        })));
        let is_paused = [Reason::Paused, Reason::Condition("Paused".into())].contains(&cause.reason);
        prop_assert_eq!(finding.fix.contains("why it is paused"), is_paused, "{:?}\n{:?}", cause, finding);
        prop_assert_eq!(finding.fix.contains("clusterctl move"), cause.reason == Reason::Moved);
        let quoted = match &cause.reason {
            Reason::Condition(_) => cause.message.split(':').next().unwrap(),
            Reason::DrainingNode => "/Draining",
            Reason::VolumeAttached => "/WaitingForVolumeDetach",
            Reason::PreDrainHook => "the hook pre-drain.",
            Reason::PreTerminateHook => "the hook pre-terminate.",
            Reason::BeforeClusterDeleteHook => "/LifecycleHookBlocking",
            Reason::Unexplained => "no condition says why",
            Reason::Moved | Reason::Paused => return Ok(()),
            other => panic!("{other} needs more than one object"),
        };
        prop_assert!(finding.cause.contains(quoted), "{cause:?}\n{finding:?}");
    }
}
