//! `endpoint-orphaned-early`: an AWSEndpointService released before its clean-up had its time.

use crate::conditions::model::Gate;
use crate::policy::finding::{Action, Rule};

pub const RULE: Rule = Rule {
    id: "endpoint-orphaned-early",
    default: Action::Warn,
    what: "An AWSEndpointService loses its clean-up finalizer to HyperShift's operator within ten \
           minutes of its deletion, or to a person.",
    why: "The operator skips its wait whenever credentials are not known to be valid. The VPC \
          endpoint, its security group and its DNS records then leak.",
    example: "The operator removes the finalizer five seconds after the deletion starts.",
    fix: "Set this rule to `deny` under `levels` to enforce the ten minutes.",
};

pub const GATE: Gate = Gate {
    id: text!(RULE.id),
    level: Some(RULE.default),
    ..super::early_removal::GATE
};
