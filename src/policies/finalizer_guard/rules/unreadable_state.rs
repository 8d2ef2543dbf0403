//! `unreadable-state`: a removal that could not be checked.

use crate::policy::finding::{Action, Rule};

pub const RULE: Rule = Rule {
    id: "unreadable-state",
    default: Action::Warn,
    what: "A finalizer is removed, and the condition or time that decides cannot be read.",
    why: "A broken object must stay deletable, so the removal goes through unchecked.",
    example: "An AzureMachine that lists `VMRunning` twice.",
    fix: "Check by hand that the resources are gone.",
};
