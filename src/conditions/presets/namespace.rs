//! Namespace.
//!
//! Source: Kubernetes, `pkg/controller/namespace/deletion/status_condition_utils.go`.

use super::{BEFORE_DELETION, NAMESPACE as CONTROLLER, blank};
use crate::conditions::model::{Alternative, Gate, Kind, Resource};

pub const NAMESPACE: Resource = Resource {
    kind: Kind {
        group: text!(""),
        name: text!("Namespace"),
    },
    states: list![state!("blocked":
        "NamespaceDeletionDiscoveryFailure"
        | "NamespaceDeletionGroupVersionParsingFailure"
        | "NamespaceDeletionContentFailure"
        | "NamespaceFinalizersRemaining"
        | "NamespaceContentRemaining" = True
    )],
    held_by: names!["blocked"],
    // It is removed through `namespaces/finalize`.
    gates: list![Gate {
        finalizer: text!("kubernetes"),
        field: Some(text!("spec.finalizers")),
        leaks: Some(text!("the objects still in the namespace")),
        alternatives: list![
            controller!(CONTROLLER),
            BEFORE_DELETION,
            unverified!(CONTROLLER),
            Alternative {
                forbid: names!["blocked"],
                ..blank::ALTERNATIVE
            },
        ],
        ..blank::GATE
    }],
    ..blank::RESOURCE
};
