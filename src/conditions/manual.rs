//! Manual entries for the rules that users define.

use crate::policy::finding::{Action, Explanation};

/// The model has no prose but `fix`, so `what` is worded from the rule itself.
pub fn explain_custom_rule(
    id: &str,
    level: Option<Action>,
    what: String,
    fix: &str,
) -> Explanation {
    Explanation {
        rule: id.into(),
        default: level.unwrap_or(Action::Deny),
        what,
        why: "It is defined under `resources` in the settings.".into(),
        example: String::new(),
        fix: fix.into(),
        diagram: None,
    }
}
