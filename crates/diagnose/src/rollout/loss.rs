//! The writes that destroyed something protected, or would have.

use std::fmt;

use fleetwarden_rules::{DESTROYING_RULES, PolicyName, Timestamp};
use serde::Serialize;

use super::WriteOutcome;
use super::event::Event;

/// The number of losses that are kept of each sort, so that memory has a limit. The counts of
/// writes include them all.
pub(super) const MAX_LOSSES: usize = 1000;

/// A write that `deletion-protection` objected to, for what it destroys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// Whether the write went through.
    pub happened: bool,
    /// The rule that the write broke.
    pub rule: String,
    /// The verb in the audit log, such as `delete`.
    pub verb: String,
    /// The resource as kubectl names it, such as `clusters.cluster.x-k8s.io`.
    pub resource: String,
    /// The object's namespace, which is empty for a cluster-scoped object.
    pub namespace: String,
    /// The object's name, which is empty if a whole collection was deleted.
    pub name: String,
    /// The user who made the request.
    pub writer: String,
    /// The time of the request.
    pub time: Option<Timestamp>,
}

impl Loss {
    pub(super) fn of(
        event: &Event<'_>,
        policy: PolicyName,
        rule: &str,
        outcome: WriteOutcome,
    ) -> Option<Self> {
        let destroys = policy == PolicyName::DeletionProtection && DESTROYING_RULES.contains(&rule);
        (destroys && !event.is_dry_run()).then(|| Self {
            happened: outcome != WriteOutcome::Denied && event.has_succeeded(),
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
