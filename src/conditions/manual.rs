//! Manual entries for the rules that users define.

use crate::policy::finding::{Action, Explanation};

/// The entry for a user's rule. Settings have no prose but `fix`, so the caller derives `what` from
/// the rule itself.
pub fn explain_custom_rule(
    id: &str,
    level: Option<Action>,
    what: String,
    fix: &str,
) -> Explanation {
    Explanation {
        what,
        why: "It is defined under `resources` in the settings.".into(),
        fix: fix.into(),
        ..Explanation::new(id, level.unwrap_or(Action::Deny))
    }
}
