//! `forced-destroy`: `hypershift destroy cluster --force`.

use crate::conditions::blank;
use crate::conditions::model::Alternative;
use crate::policy::finding::{Action, Rule};
use crate::upstream::{deployers, hypershift};

pub const RULE: Rule = Rule {
    id: "forced-destroy",
    default: Action::Warn,
    what: "A tool other than kubectl takes the operator's finalizer off a deleting HostedCluster, \
           and leaves `openshift.io/destroy-cluster`.",
    why: "`hypershift destroy cluster --force` does this once its grace period is over, and then \
          deletes the cloud resources that it can find.",
    example: "`hypershift destroy cluster aws --force`.",
    fix: "Delete what this cluster left in the cloud account, once you have seen that nothing else uses it.",
};

/// The source is HyperShift's `cmd/cluster/core/destroy.go`. That command names no field manager,
/// whereas kubectl always does.
pub const ALTERNATIVE: Alternative = Alternative {
    keeps: Some(text!(hypershift::DESTROY_FINALIZER)),
    except_field_managers: names![deployers::KUBECTL],
    id: Some(text!(RULE.id)),
    ..blank::WARNING
};
