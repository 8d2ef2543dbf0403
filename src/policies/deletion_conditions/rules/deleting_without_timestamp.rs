//! `deleting-without-timestamp`: a live object whose status says that it is going.

use crate::conditions::blank;
use crate::conditions::model::{Invariant, Lifecycle};
use crate::policy::finding::{Action, Rule};

pub const RULE: Rule = Rule {
    id: "deleting-without-timestamp",
    default: Action::Warn,
    what: "A Cluster or Machine says `Deleting=True`, and has no `deletionTimestamp`.",
    why: "Whatever watches the condition takes a live object for one that is going away.",
    example: "A status restored from a backup that was taken during a deletion.",
    fix: "Write `Deleting=False` until the object is deleted.",
};

pub const INVARIANT: Invariant = Invariant {
    id: text!(RULE.id),
    level: Some(RULE.default),
    lifecycle: Some(Lifecycle::Live),
    forbid: names!["deleting"],
    fix: Some(text!("Write Deleting=False until the object is deleted.")),
    ..blank::INVARIANT
};
