//! The built-in kinds, with the rules that apply to each.

use super::rules::{
    deleting_without_timestamp, deletion_step_back, deletion_undone, running_after_delete,
};
use crate::conditions::model::{Resource, Transitions};
use crate::conditions::states;
use crate::kubernetes::kinds::{self, Kind};

pub const ALL: &[&Resource] = &[&AZURE_MACHINE, &AWS_MACHINE, &CLUSTER, &MACHINE];

/// The other kinds in which the audit scan looks for stuck deletions.
pub const AUDIT_ONLY: &[Kind] = &[kinds::HOSTED_CLUSTER, kinds::NAMESPACE, kinds::NODE_POOL];

const AZURE_MACHINE: Resource = Resource {
    transitions: list![Transitions {
        fix: Some(text!(
            "Keep VMRunning False, with Deleting, DeletionFailed or Deleted."
        )),
        ..running_after_delete::TRANSITIONS
    }],
    ..states::AZURE_MACHINE
};

const AWS_MACHINE: Resource = Resource {
    transitions: list![Transitions {
        fix: Some(text!(
            "Keep InstanceReady False, with Deleting, DeletingFailed or Deleted."
        )),
        ..running_after_delete::TRANSITIONS
    }],
    ..states::AWS_MACHINE
};

const CLUSTER: Resource = Resource {
    transitions: list![
        deletion_undone::TRANSITIONS,
        Transitions {
            order: names![
                "hook",
                "workers",
                "control-plane",
                "infrastructure",
                "completed",
            ],
            ..deletion_step_back::TRANSITIONS
        },
    ],
    invariants: list![deleting_without_timestamp::INVARIANT],
    ..states::CLUSTER
};

const MACHINE: Resource = Resource {
    transitions: list![
        deletion_undone::TRANSITIONS,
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
            ..deletion_step_back::TRANSITIONS
        },
    ],
    invariants: list![deleting_without_timestamp::INVARIANT],
    ..states::MACHINE
};
