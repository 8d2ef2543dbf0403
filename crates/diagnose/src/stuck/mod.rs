//! `stuck`: from each topmost deleting object down to what really holds it.

mod cause;
mod deployment;
mod event;
mod holds;
mod inventory;
mod item;
mod links;
mod objects;
#[cfg(test)]
mod tests;
mod text;
mod walk;

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::{Span, Timestamp};
use serde::Serialize;

pub use self::cause::Cause;
use self::objects::Objects;
use super::drain::Drain;
use super::{Answer, Coverage, ObjectSource, Unanswerable, Unread};

/// Gives the drain of a node of a workload cluster, or nothing if that node is gone. It takes the
/// Cluster and the node's name.
pub type Drainer<'a> = &'a dyn Fn(&ObjectId, &str) -> Result<Option<Drain>, Unread>;

/// How long a deletion counts as in progress, unless the question says otherwise.
pub const OLDER_THAN: Span = Span::minutes(10);

/// The deletions to ask about, and the time.
pub struct Question<'a> {
    /// A `NAME` or `KIND/NAME`, which limits the answer to those objects and their dependents.
    pub name: Option<&'a str>,
    /// The only namespace in which a reported deletion may start.
    pub namespace: Option<&'a str>,
    /// The present time.
    pub now: Timestamp,
    /// The age below which a deletion is in progress, and not stuck.
    pub older_than: Span,
    /// The function that predicts a drain in a workload cluster.
    pub drainer: Option<Drainer<'a>>,
}

impl Question<'_> {
    /// Asks about every deletion.
    pub fn at(now: Timestamp) -> Self {
        Self {
            name: None,
            namespace: None,
            now,
            older_than: OLDER_THAN,
            drainer: None,
        }
    }

    /// Whether something that began at `since` is old enough to be stuck.
    fn is_overdue(&self, since: Timestamp) -> bool {
        self.now.since(since) >= self.older_than
    }
}

/// The result of `stuck`.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Deletions {
    /// The deleting objects that no other one waits for.
    pub stuck: Vec<Deletion>,
    /// The topmost deletions in which no object is old enough to be stuck.
    pub in_progress: Vec<Deletion>,
    #[serde(flatten)]
    coverage: Coverage,
}

/// A deleting object, and what holds it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Deletion {
    /// The object.
    #[serde(flatten)]
    pub object: ObjectId,
    /// The object's `deletionTimestamp`.
    pub since: Timestamp,
    #[serde(skip)]
    age: Span,
    #[serde(skip)]
    is_stuck: bool,
    /// The root causes.
    pub causes: Vec<Cause>,
}

impl Answer for Deletions {
    fn has_findings(&self) -> bool {
        !self.stuck.is_empty()
    }

    fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    fn body(&self) -> String {
        text::of(self)
    }
}

/// Finds the causes of every deletion, of any kind.
pub fn answer(
    source: &impl ObjectSource,
    question: &Question<'_>,
) -> Result<Deletions, Unanswerable> {
    let objects = Objects::read(source, question)?;
    let deletions = walk::deletions(&objects, question).into_iter();
    let (stuck, in_progress) = deletions.partition(|deletion| deletion.is_stuck);
    let coverage = objects.into_coverage();
    Ok(Deletions {
        stuck,
        in_progress,
        coverage,
    })
}
