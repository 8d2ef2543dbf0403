//! AWSMachine.
//!
//! Sources: cluster-api-provider-aws, `controllers/awsmachine_controller.go`; HyperShift,
//! `hostedcluster/internal/platform/aws/aws.go`.

use super::{AWS, BEFORE_DELETION, FOR_MOVE, NO_REVIVAL, ORPHANING, blank};
use crate::conditions::model::{Gate, Kind, Resource, Transitions};

pub const MACHINE: Resource = Resource {
    kind: Kind {
        group: text!("infrastructure.cluster.x-k8s.io"),
        name: text!("AWSMachine"),
    },
    states: list![
        state!("running": "InstanceReady" = True),
        state!("deleting": "InstanceReady" = False / "Deleting"),
        state!("failed": "InstanceReady" = False / "DeletingFailed"),
        state!("deleted": "InstanceReady" = False / "Deleted"),
    ],
    transitions: list![Transitions {
        fix: Some(text!(
            "Keep InstanceReady False, with Deleting, DeletingFailed or Deleted."
        )),
        ..NO_REVIVAL
    }],
    held_by: names!["running", "deleting", "failed", "deleted"],
    // Deleted means only that termination was asked for, so no condition opens this gate.
    gates: list![Gate {
        finalizer: text!("awsmachine.infrastructure.cluster.x-k8s.io"),
        leaks: Some(text!("the EC2 instance")),
        alternatives: list![
            controller!(AWS),
            FOR_MOVE,
            // Without valid credentials the operator lets go at once, and means to.
            ORPHANING,
            BEFORE_DELETION,
            unverified!(AWS),
        ],
        ..blank::GATE
    }],
    ..blank::RESOURCE
};
