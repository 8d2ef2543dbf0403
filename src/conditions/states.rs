//! The states that the built-in kinds can be in. Each policy's presets add their rules to these.

use super::blank;
use super::model::{ConditionsPath, List, Resource, Scalar, State};
use crate::upstream::azure::{DELETION_FAILED, VM_RUNNING};
use crate::upstream::cluster_api::{self, DELETING, PAUSED, WAITING_FOR_HOOK, machine};
use crate::upstream::controller_manager::{
    CONTENT_FAILURE, CONTENT_REMAINING, DISCOVERY_FAILURE, FINALIZERS_REMAINING, PARSING_FAILURE,
};
use crate::upstream::hypershift::RESOURCES_DESTROYED;

/// cluster-api-provider-azure, `controllers/azuremachine_controller.go` and
/// `azure/scope/machine.go`.
pub const AZURE_MACHINE: Resource = Resource {
    kind: kind!(AZURE_MACHINE),
    states: list![
        state!("running": VM_RUNNING = True),
        // Only releases before 1.1 write VMDeleting.
        state!("deleting": VM_RUNNING = False / "Deleting" | "VMDeleting"),
        state!("failed": VM_RUNNING = False / DELETION_FAILED),
        state!("deleted": VM_RUNNING = False / "Deleted"),
        state!("tried": VM_RUNNING = False / "Deleting" | DELETION_FAILED | "Deleted" | "VMDeleting"),
        state!("ready-failed": "Ready" = False / DELETION_FAILED),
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
    path: text!(cluster_api::V1BETA1_CONDITIONS),
}];

const NOT_DELETING: State = state!("not-deleting": DELETING = False);
const IS_DELETING: State = state!("deleting": DELETING = True);
const IS_PAUSED: State = state!("paused": PAUSED = True);
const INFRASTRUCTURE: State =
    state!("infrastructure": DELETING = True / "WaitingForInfrastructureDeletion");
const COMPLETED: State = state!("completed": DELETING = True / "DeletionCompleted");

/// Cluster API, `cluster_controller.go` and `cluster_controller_status.go`.
pub const CLUSTER: Resource = Resource {
    kind: kind!(CLUSTER),
    sources: SOURCES,
    states: list![
        NOT_DELETING,
        IS_DELETING,
        state!("hook": DELETING = True / WAITING_FOR_HOOK),
        state!("workers": DELETING = True / "WaitingForWorkersDeletion"),
        state!("control-plane": DELETING = True / "WaitingForControlPlaneDeletion"),
        INFRASTRUCTURE,
        COMPLETED,
        IS_PAUSED,
        State {
            name: text!("spec-paused"),
            field: Some(text!(cluster_api::PAUSED_FIELD)),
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
        IS_DELETING,
        state!("pre-drain": DELETING = True / (machine::PRE_DRAIN.step.reason)),
        state!("drain": DELETING = True / (machine::DRAIN.step.reason)),
        state!("volumes": DELETING = True / (machine::DETACH.step.reason)),
        state!("pre-terminate": DELETING = True / (machine::PRE_TERMINATE.step.reason)),
        INFRASTRUCTURE,
        state!("bootstrap": DELETING = True / "WaitingForBootstrapDeletion"),
        state!("node": DELETING = True / "DeletingNode"),
        COMPLETED,
        IS_PAUSED,
    ],
    ..blank::RESOURCE
};

/// HyperShift, `hypershift-operator/controllers/hostedcluster/hostedcluster_controller.go`.
pub const HOSTED_CLUSTER: Resource = Resource {
    kind: kind!(HOSTED_CLUSTER),
    states: list![state!("resources-remain": RESOURCES_DESTROYED = False)],
    ..blank::RESOURCE
};

/// HyperShift, `hypershift-operator/controllers/nodepool/capi.go`.
pub const NODE_POOL: Resource = Resource {
    kind: kind!(NODE_POOL),
    states: list![
        state!("ready": "Ready" = True),
        state!("not-ready": "Ready" = False),
        // The operator keeps a MachineHealthCheck only once this state and the next both hold.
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
        DISCOVERY_FAILURE
        | PARSING_FAILURE
        | CONTENT_FAILURE
        | FINALIZERS_REMAINING
        | CONTENT_REMAINING = True
    )],
    ..blank::RESOURCE
};
