//! `removed-before-deletion`: a finalizer taken off a live object.

use crate::conditions::blank;
use crate::conditions::model::{Alternative, Lifecycle};
use crate::policy::finding::{Action, Rule};

pub const RULE: Rule = Rule {
    id: "removed-before-deletion",
    default: Action::Warn,
    what: "A finalizer is removed from an object that is not being deleted.",
    why: "A delete that follows skips the clean-up. HyperShift's documented migration does this \
          on purpose and hides errors, so it only warns.",
    example: "`kubectl patch` empties the finalizers of a running Machine.",
    fix: "Unless this is a migration, put the finalizer back.",
};

pub const ALTERNATIVE: Alternative = Alternative {
    lifecycle: Some(Lifecycle::Live),
    id: Some(text!(RULE.id)),
    fix: Some(text!("Unless this is a migration, put it back.")),
    ..blank::WARNING
};
