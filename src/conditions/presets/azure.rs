//! AzureMachine.
//!
//! Sources: cluster-api-provider-azure, `controllers/azuremachine_controller.go` and
//! `azure/scope/machine.go`; HyperShift, `hostedcluster/internal/platform/azure/azure.go`.

use super::{AZURE, BEFORE_DELETION, FOR_MOVE, NO_REVIVAL, ORPHANING, blank};
use crate::{
    conditions::model::{Alternative, Gate, Kind, Resource, State, Transitions},
    timestamp::Span,
};

pub const MACHINE: Resource = Resource {
    kind: Kind {
        group: text!("infrastructure.cluster.x-k8s.io"),
        name: text!("AzureMachine"),
    },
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
        State {
            name: text!("part-stuck"),
            types: names![
                "DisksReady",
                "NetworkInterfacesReady",
                "InboundNATRulesReady",
                "PublicIPsReady",
                "AvailabilitySetReady",
            ],
            reasons: names!["Deleting", "DeletionFailed"],
            ..blank::STATE
        },
    ],
    transitions: list![Transitions {
        fix: Some(text!(
            "Keep VMRunning False, with Deleting, DeletionFailed or Deleted."
        )),
        ..NO_REVIVAL
    }],
    held_by: names!["running", "deleting", "failed", "part-stuck"],
    gates: list![Gate {
        finalizer: text!("azuremachine.infrastructure.cluster.x-k8s.io"),
        leaks: Some(text!("the Azure VM, disks and NICs")),
        alternatives: list![
            // With the whole resource group going, it lets go while VMRunning is still Deleting.
            controller!(AZURE),
            FOR_MOVE,
            Alternative {
                exclusive: true,
                require: names!["tried"],
                min_age: Some(Span::minutes(10)),
                ..ORPHANING
            },
            BEFORE_DELETION,
            unverified!(AZURE),
            Alternative {
                require: names!["deleted"],
                forbid: names!["part-remains"],
                ..blank::ALTERNATIVE
            },
        ],
        ..blank::GATE
    }],
    ..blank::RESOURCE
};
