//! `orphaned-resources`: HyperShift's operator gives up on cloud resources.

use crate::conditions::blank;
use crate::conditions::model::Alternative;
use crate::policy::finding::{Action, Rule};
use crate::upstream::hypershift;

pub const RULE: Rule = Rule {
    id: "orphaned-resources",
    default: Action::Warn,
    what: "HyperShift's operator gives up on the cloud resources of a machine, an endpoint \
           service or a hosted cluster.",
    why: "It does so on purpose, so that a deletion ends when credentials are gone. The warning's \
          audit annotation is the record of what may remain.",
    example: "The operator releases an AzureMachine that has been `DeletionFailed` for 15 minutes.",
    fix: "Delete what this cluster left in the cloud account, once you have seen that nothing else uses it.",
};

/// Presets add the state or the age in which the operator does so.
pub const ALTERNATIVE: Alternative = Alternative {
    controller: Some(text!(hypershift::OPERATOR)),
    id: Some(text!(RULE.id)),
    ..blank::WARNING
};
