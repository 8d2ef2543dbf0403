//! `stuck`: from each topmost deleting object down to what really holds it.

mod cause;
mod holds;
mod item;
mod links;
mod objects;
#[cfg(test)]
mod tests;
mod text;
mod walk;

use fleetwarden_rules::{Span, Timestamp};
use serde::Serialize;

pub use self::cause::Cause;
use self::objects::Objects;
use super::drain::Drain;
use super::{Answer, Coverage, Source, Unanswerable, Unread};
use crate::ObjectId;

/// Gives the drain of a node of a workload cluster. It takes the Cluster and the node's name.
pub type Drainer<'a> = &'a dyn Fn(&ObjectId, &str) -> Result<Drain, Unread>;

/// Which deletions, and when.
pub struct Question<'a> {
    /// Only the objects of this `NAME` or `KIND/NAME`.
    pub name: Option<&'a str>,
    /// Only those that start in this namespace.
    pub namespace: Option<&'a str>,
    /// The time.
    pub now: Timestamp,
    /// A way into the workload clusters.
    pub drainer: Option<Drainer<'a>>,
}

impl Question<'_> {
    /// About every deletion.
    pub fn at(now: Timestamp) -> Self {
        Self {
            name: None,
            namespace: None,
            now,
            drainer: None,
        }
    }
}

/// The answer.
#[derive(Debug, Serialize)]
pub struct Deletions {
    /// The deleting objects that no other one waits for.
    pub stuck: Vec<Deletion>,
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
    /// Its `deletionTimestamp`.
    pub since: Timestamp,
    #[serde(skip)]
    age: Span,
    /// The ends of its chains.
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
        text::of(&self.stuck, self.coverage.is_partial())
    }
}

/// Starts from each deleting Namespace, and each deleting object of Cluster API, its providers or HyperShift.
pub fn answer(source: &impl Source, question: &Question<'_>) -> Result<Deletions, Unanswerable> {
    let objects = Objects::read(source, question)?;
    let stuck = walk::deletions(&objects, question);
    let coverage = objects.into_coverage();
    Ok(Deletions { stuck, coverage })
}
