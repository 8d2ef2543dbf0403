//! The kinds that a user's settings name.

use crate::kubernetes::kinds;

/// One place in a policy's settings that names kinds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OwnKind {
    /// The setting, such as `rules[0].kinds[1]`.
    pub setting: String,
    /// `group/Kind`, or a glob for that. A core kind has no group.
    pub pattern: String,
    /// Whether the policy only looks the kind up, and checks none of its objects.
    pub is_only_looked_up: bool,
}

impl OwnKind {
    pub(crate) fn new(setting: String, group: &str, kind: &str) -> Self {
        let pattern = match group {
            "" => kind.to_owned(),
            _ => format!("{group}/{kind}"),
        };
        Self {
            setting,
            pattern,
            is_only_looked_up: false,
        }
    }

    /// A kind that the policy compares other objects with.
    pub(crate) fn looked_up(setting: String, group: &str, kind: &str) -> Self {
        Self {
            is_only_looked_up: true,
            ..Self::new(setting, group, kind)
        }
    }

    /// Whether the setting names this kind.
    pub fn matches(&self, group: &str, kind: &str) -> bool {
        kinds::matches(&self.pattern, group, kind)
    }

    /// Whether the setting may name a kind of this group.
    pub fn matches_group(&self, group: &str) -> bool {
        self.matches(group, kinds::group_and_version(&self.pattern).1)
    }
}
