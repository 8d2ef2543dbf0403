//! Cluster and Machine.
//!
//! Source: Cluster API, `cluster_controller.go`, `machine_controller.go` and the
//! `_controller_status.go` file beside each.

use super::{BEFORE_DELETION, CLUSTER_API, FOR_MOVE, blank, rules};
use crate::conditions::model::{
    Alternative, Edge, Gate, Invariant, Kind, List, Names, Resource, Scalar, Source, Stage, State,
    Transitions,
};

const GROUP: &str = "cluster.x-k8s.io";

/// `Deleting` is only in the metav1 list, which v1beta2 moved to `status.conditions`.
const SOURCES: List<Source> = list![Source {
    versions: names!["v1beta1"],
    path: text!("status.v1beta2.conditions"),
}];

const NOT_DELETING: State = state!("not-deleting": "Deleting" = False);
const DELETING: State = state!("deleting": "Deleting" = True);
const PAUSED: State = state!("paused": "Paused" = True);
const INFRASTRUCTURE: State =
    state!("infrastructure": "Deleting" = True / "WaitingForInfrastructureDeletion");
const COMPLETED: State = state!("completed": "Deleting" = True / "DeletionCompleted");

const NO_UNDOING: Transitions = Transitions {
    id: text!(rules::DELETION_UNDONE.id),
    level: Some(rules::DELETION_UNDONE.default),
    edges: list![Edge {
        from: names!["not-deleting"],
        to: names!["deleting", Edge::ANYWHERE],
    }],
    order: Names::NONE,
    fix: Some(text!(
        "Keep Deleting True: a deletion cannot be called off."
    )),
};

/// `InternalError`, and a Machine's plain `Deleting`, fit anywhere and so are in no order.
const STEPS: Transitions = Transitions {
    id: text!(rules::DELETION_STEP_BACK.id),
    level: Some(rules::DELETION_STEP_BACK.default),
    edges: list![],
    order: Names::NONE,
    fix: Some(text!("Look for a late hook or a new descendant.")),
};

const ONCE_COMPLETED: Alternative = Alternative {
    require: names!["completed"],
    ..blank::ALTERNATIVE
};

const SHARED: Resource = Resource {
    sources: SOURCES,
    held_by: names!["paused", "deleting", "not-deleting"],
    invariants: list![Invariant {
        id: text!(rules::DELETING_WITHOUT_TIMESTAMP.id),
        level: Some(rules::DELETING_WITHOUT_TIMESTAMP.default),
        stage: Some(Stage::Live),
        forbid: names!["deleting"],
        fix: Some(text!("Write Deleting=False until the object is deleted.")),
        ..blank::INVARIANT
    }],
    ..blank::RESOURCE
};

pub const CLUSTER: Resource = Resource {
    kind: Kind {
        group: text!(GROUP),
        name: text!("Cluster"),
    },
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
    transitions: list![
        NO_UNDOING,
        Transitions {
            order: names![
                "hook",
                "workers",
                "control-plane",
                "infrastructure",
                "completed",
            ],
            ..STEPS
        },
    ],
    gates: list![Gate {
        finalizer: text!("cluster.cluster.x-k8s.io"),
        leaks: Some(text!("its machines and infrastructure")),
        alternatives: list![
            controller!(CLUSTER_API),
            FOR_MOVE,
            BEFORE_DELETION,
            unverified!(CLUSTER_API),
            ONCE_COMPLETED,
            // The Azure provider's `docs/book/src/managed/asomanagedcluster.md`.
            Alternative {
                require: names!["spec-paused"],
                id: Some(text!(rules::REMOVED_WHILE_PAUSED.id)),
                fix: Some(text!("Check that something else now manages them.")),
                ..blank::WARNING
            },
        ],
        ..blank::GATE
    }],
    ..SHARED
};

pub const MACHINE: Resource = Resource {
    kind: Kind {
        group: text!(GROUP),
        name: text!("Machine"),
    },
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
    transitions: list![
        NO_UNDOING,
        Transitions {
            order: names![
                "pre-drain",
                "drain",
                "volumes",
                "pre-terminate",
                "infrastructure",
                "bootstrap",
                "node",
                "completed",
            ],
            ..STEPS
        },
    ],
    gates: list![Gate {
        finalizer: text!("machine.cluster.x-k8s.io"),
        leaks: Some(text!("its instance and its Node")),
        alternatives: list![
            controller!(CLUSTER_API),
            FOR_MOVE,
            BEFORE_DELETION,
            unverified!(CLUSTER_API),
            ONCE_COMPLETED,
        ],
        ..blank::GATE
    }],
    ..SHARED
};
