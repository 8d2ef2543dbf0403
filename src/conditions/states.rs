//! The states that the built-in kinds can be in. Each policy's presets add their rules to these.

use super::{
    blank,
    model::{ConditionsPath, List, Resource, Scalar, State},
};

/// cluster-api-provider-azure, `controllers/azuremachine_controller.go` and
/// `azure/scope/machine.go`.
pub const AZURE_MACHINE: Resource = Resource {
    kind: kind!(AZURE_MACHINE),
    states: list![
        state!("running": "VMRunning" = True),
        // Only releases before 1.1 write VMDeleting.
        state!("deleting": "VMRunning" = False / "Deleting" | "VMDeleting"),
        state!("failed": "VMRunning" = False / "DeletionFailed"),
        state!("deleted": "VMRunning" = False / "Deleted"),
        state!("tried": "VMRunning" = False / "Deleting" | "DeletionFailed" | "Deleted" | "VMDeleting"),
        State {
            name: text!("part-remains"),
            types: names![
                "DisksReady",
                "NetworkInterfacesReady",
                "InboundNATRulesReady",
                "PublicIPsReady",
            ],
            except_reasons: names!["Deleted"],
            ..blank::STATE
        },
    ],
    ..blank::RESOURCE
};

/// cluster-api-provider-aws, `controllers/awsmachine_controller.go`.
pub const AWS_MACHINE: Resource = Resource {
    kind: kind!(AWS_MACHINE),
    states: list![
        state!("running": "InstanceReady" = True),
        state!("deleting": "InstanceReady" = False / "Deleting"),
        state!("failed": "InstanceReady" = False / "DeletingFailed"),
        state!("deleted": "InstanceReady" = False / "Deleted"),
    ],
    ..blank::RESOURCE
};

/// `Deleting` is only in the metav1 list, which v1beta2 moved to `status.conditions`.
const SOURCES: List<ConditionsPath> = list![ConditionsPath {
    versions: names!["v1beta1"],
    path: text!("status.v1beta2.conditions"),
}];

const NOT_DELETING: State = state!("not-deleting": "Deleting" = False);
const DELETING: State = state!("deleting": "Deleting" = True);
const PAUSED: State = state!("paused": "Paused" = True);
const INFRASTRUCTURE: State =
    state!("infrastructure": "Deleting" = True / "WaitingForInfrastructureDeletion");
const COMPLETED: State = state!("completed": "Deleting" = True / "DeletionCompleted");

/// Cluster API, `cluster_controller.go` and `cluster_controller_status.go`.
pub const CLUSTER: Resource = Resource {
    kind: kind!(CLUSTER),
    sources: SOURCES,
    states: list![
        NOT_DELETING,
        DELETING,
        state!("hook": "Deleting" = True / "WaitingForBeforeDeleteHook"),
        state!("workers": "Deleting" = True / "WaitingForWorkersDeletion"),
        state!("control-plane": "Deleting" = True / "WaitingForControlPlaneDeletion"),
        INFRASTRUCTURE,
        COMPLETED,
        PAUSED,
        State {
            name: text!("spec-paused"),
            field: Some(text!("spec.paused")),
            equals: Some(Scalar::Bool(true)),
            ..blank::STATE
        },
    ],
    ..blank::RESOURCE
};

/// Cluster API, `machine_controller.go` and `machine_controller_status.go`.
pub const MACHINE: Resource = Resource {
    kind: kind!(MACHINE),
    sources: SOURCES,
    states: list![
        NOT_DELETING,
        DELETING,
        state!("pre-drain": "Deleting" = True / "WaitingForPreDrainHook"),
        state!("drain": "Deleting" = True / "DrainingNode"),
        state!("volumes": "Deleting" = True / "WaitingForVolumeDetach"),
        state!("pre-terminate": "Deleting" = True / "WaitingForPreTerminateHook"),
        INFRASTRUCTURE,
        state!("bootstrap": "Deleting" = True / "WaitingForBootstrapDeletion"),
        state!("node": "Deleting" = True / "DeletingNode"),
        COMPLETED,
        PAUSED,
    ],
    ..blank::RESOURCE
};

/// HyperShift, `hypershift-operator/controllers/hostedcluster/hostedcluster_controller.go`.
pub const HOSTED_CLUSTER: Resource = Resource {
    kind: kind!(HOSTED_CLUSTER),
    states: list![state!("resources-remain": "CloudResourcesDestroyed" = False)],
    ..blank::RESOURCE
};

/// HyperShift, `hypershift-operator/controllers/nodepool/capi.go`.
pub const NODE_POOL: Resource = Resource {
    kind: kind!(NODE_POOL),
    states: list![
        state!("ready": "Ready" = True),
        state!("not-ready": "Ready" = False),
        // Until both hold, the operator keeps no health check.
        state!("ignited": "ReachedIgnitionEndpoint" = True),
        State {
            name: text!("auto-repair"),
            field: Some(text!("spec.management.autoRepair")),
            equals: Some(Scalar::Bool(true)),
            ..blank::STATE
        },
    ],
    ..blank::RESOURCE
};

pub const AWS_ENDPOINT_SERVICE: Resource = Resource {
    kind: kind!(AWS_ENDPOINT_SERVICE),
    ..blank::RESOURCE
};

/// Kubernetes, `pkg/controller/namespace/deletion/status_condition_utils.go`.
pub const NAMESPACE: Resource = Resource {
    kind: kind!(NAMESPACE),
    states: list![state!("blocked":
        "NamespaceDeletionDiscoveryFailure"
        | "NamespaceDeletionGroupVersionParsingFailure"
        | "NamespaceDeletionContentFailure"
        | "NamespaceFinalizersRemaining"
        | "NamespaceContentRemaining" = True
    )],
    ..blank::RESOURCE
};
