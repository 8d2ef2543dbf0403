//! The writes that destroyed something protected, or would have.

use std::fmt;

use fleetwarden_rules::{DESTROYING_RULES, PolicyName, Timestamp};
use serde::Serialize;

use super::Outcome;
use super::event::Event;

/// How many losses are kept of each sort, so that memory has a limit. The writes' counts have them all.
pub(super) const MOST_LOSSES: usize = 1000;

/// A write that `deletion-protection` objected to, for what it destroys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// Whether the write went through.
    pub happened: bool,
    /// The rule that it broke.
    pub rule: String,
    /// As the audit log has it, such as `delete`.
    pub verb: String,
    /// As kubectl names it, such as `clusters.cluster.x-k8s.io`.
    pub resource: String,
    /// Empty for an object that is in none.
    pub namespace: String,
    /// Empty where a whole collection was deleted.
    pub name: String,
    /// The user.
    pub writer: String,
    /// When it was asked for.
    pub time: Option<Timestamp>,
}

impl Loss {
    pub(super) fn of(
        event: &Event<'_>,
        policy: PolicyName,
        rule: &str,
        outcome: Outcome,
    ) -> Option<Self> {
        let destroys = policy == PolicyName::DeletionProtection && DESTROYING_RULES.contains(&rule);
        (destroys && !event.is_dry_run()).then(|| Self {
            happened: outcome != Outcome::Denied && event.has_succeeded(),
            rule: rule.to_owned(),
            verb: event.verb.to_string(),
            resource: event.resource(),
            namespace: event.namespace().to_owned(),
            name: event.name().to_owned(),
            writer: event.writer().to_owned(),
            time: event.time,
        })
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            rule,
            resource,
            writer,
            ..
        } = self;
        let [own_mark, holds, _] = DESTROYING_RULES;
        let place = [&*self.namespace, &*self.name].join("/");
        let object = format!("{resource} {}", place.trim_matches('/'));
        let is_deletion = self.verb.starts_with("delete");
        let did = match (self.happened, is_deletion) {
            (true, true) => "deleted",
            (true, false) => "changed",
            (false, true) => "tried to delete",
            (false, false) => "tried to change",
        };
        let destroyed = if self.happened {
            "destroyed"
        } else {
            "would have destroyed"
        };
        let lost = match &**rule {
            rule if rule == own_mark => "a protected object",
            rule if rule == holds => "something protected along with it",
            _ => "a part of a protected cluster",
        };
        if let Some(time) = self.time {
            write!(f, "{time}: ")?;
        }
        write!(
            f,
            "{writer} {did} {}, which {destroyed} {lost}.",
            object.trim_end()
        )
    }
}
