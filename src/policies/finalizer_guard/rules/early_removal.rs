//! `early-removal`: the refusal of every gate that names no other.

use crate::conditions::model::Gate;
use crate::policy::finding::{Action, Rule};

pub const RULE: Rule = Rule {
    id: "early-removal",
    default: Action::Deny,
    what: "Someone other than its controller removes a finalizer before the clean-up is done.",
    why: "The object vanishes, and with it the only record of cloud resources that still exist.",
    example: "`kubectl patch` empties the finalizers of an AzureMachine with \
              `VMRunning=False/DeletionFailed`.",
    fix: "Wait for what the message names. To accept the leak, annotate the object with \
          `fleetwarden/waive=finalizer-guard`.",
};

/// The base of a gate that refuses under this rule.
pub const GATE: Gate = Gate {
    id: text!(RULE.id),
    level: Some(RULE.default),
    finalizer: text!(""),
    field: None,
    leaks: None,
    alternatives: list![],
};
