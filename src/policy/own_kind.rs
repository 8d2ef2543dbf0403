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
}

impl OwnKind {
    pub(crate) fn new(setting: String, group: &str, kind: &str) -> Self {
        let pattern = match group {
            "" => kind.to_owned(),
            _ => format!("{group}/{kind}"),
        };
        Self { setting, pattern }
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
