//! `deletion-step-back`: a deletion that returns to an earlier step.

use crate::conditions::model::{Names, Transitions};
use crate::policy::finding::{Action, Rule};

pub const RULE: Rule = Rule {
    id: "deletion-step-back",
    default: Action::Warn,
    what: "The `Deleting` reason of a Cluster or Machine returns to an earlier step.",
    why: "Each pass starts from the top, so this is legal, but something has added work to a \
          deletion that was under way. Skipping steps is silent, as is `InternalError`.",
    example: "`DrainingNode` becomes `WaitingForPreDrainHook`.",
    fix: "Look for a hook annotation that was added late, or a new descendant.",
};

/// Each preset supplies the `order`. `InternalError` and a Machine's plain `Deleting` may occur at
/// any step, so no order lists them.
pub const TRANSITIONS: Transitions = Transitions {
    id: text!(RULE.id),
    level: Some(RULE.default),
    edges: list![],
    order: Names::NONE,
    fix: Some(text!("Look for a late hook or a new descendant.")),
};
