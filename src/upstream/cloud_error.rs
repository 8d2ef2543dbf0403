//! The errors of a cloud's API that call for advice of their own.

use super::project::Project;
use super::{all, is_fleet_group};
use crate::kubernetes::ObjectId;
use crate::value::text;

/// Why a cloud did not carry out a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloudError {
    /// The cloud refuses the caller's credentials, or their rights.
    Refused,
    /// The account has made too many calls.
    Throttled,
    /// Another resource depends on the one that is being deleted.
    InUse,
}

impl CloudError {
    /// The error that a controller's message quotes.
    ///
    /// ```
    /// use fleetwarden_rules::upstream::CloudError;
    ///
    /// let message = "api error RequestLimitExceeded: Request limit exceeded.";
    /// assert_eq!(CloudError::quoted_in(message), Some(CloudError::Throttled));
    /// assert_eq!(CloudError::quoted_in("3 of 8 completed"), None);
    /// ```
    pub fn quoted_in(message: &str) -> Option<Self> {
        let message = message.to_ascii_lowercase();
        let has = |phrases: fn(&Project) -> &'static [&'static str]| {
            all(phrases).any(|phrase| message.contains(phrase))
        };
        if has(|project| project.refusals) {
            Some(Self::Refused)
        } else if has(|project| project.throttles) {
            Some(Self::Throttled)
        } else {
            has(|project| project.in_use).then_some(Self::InUse)
        }
    }

    /// Whether the object's controller reports some of these errors in Events alone.
    pub fn may_be_only_in_events(id: &ObjectId) -> bool {
        is_fleet_group(&id.group)
            && all(|project| project.reports_in_events).any(|kinds| text::glob(kinds, &id.kind))
    }
}
