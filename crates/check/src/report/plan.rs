//! The plan: what a change does to clusters and their pools.

use std::fmt;

use fleetwarden_manifests::text::table;
use fleetwarden_rules::kubernetes::ObjectId;
use serde::{Serialize, Serializer};

use super::Report;

/// How many changes the text format lists.
const CHANGES_SHOWN: usize = 30;

/// One change to a cluster or a pool.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Change {
    #[serde(flatten)]
    pub object: ObjectId,
    pub target: Option<String>,
    #[serde(rename = "change")]
    pub kind: ChangeKind,
    pub from: Option<Measure>,
    pub to: Option<Measure>,
}

/// The kinds of change, in the order in which a reviewer should see them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ChangeKind {
    Deleted,
    Downgraded,
    Resized,
    Upgraded,
    Created,
}

/// A size or a version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Measure {
    Replicas(i64),
    /// A version, or an autoscaler's bounds.
    Text(String),
}

impl fmt::Display for ChangeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Deleted => "deleted",
            Self::Downgraded => "downgraded",
            Self::Resized => "resized",
            Self::Upgraded => "upgraded",
            Self::Created => "created",
        })
    }
}

impl Serialize for ChangeKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Replicas(replicas) => write!(f, "{replicas}"),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl Change {
    /// The key that puts the most harmful changes first.
    pub(super) fn order(&self) -> (ChangeKind, [&str; 3], &Option<String>) {
        let object = &self.object;
        let names = [&object.namespace, &object.name, &object.kind];
        (self.kind, names.map(String::as_str), &self.target)
    }

    /// The texts that come from the input.
    pub(super) fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        let measures = self.from.iter_mut().chain(&mut self.to);
        let measures = measures.filter_map(|measure| match measure {
            Measure::Text(text) => Some(text),
            Measure::Replicas(_) => None,
        });
        measures.chain([&mut self.object.namespace, &mut self.object.name])
    }

    fn to_row(&self) -> [String; 3] {
        let measures = match (&self.from, &self.to) {
            (Some(from), Some(to)) => Some(format!("from {from} to {to}")),
            (from, to) => from.as_ref().or(to.as_ref()).map(|only| match only {
                Measure::Replicas(replicas) => format!("of size {replicas}"),
                Measure::Text(text) => format!("at {text}"),
            }),
        };
        let target = (self.target.as_ref()).map(|target| format!("in target {target}"));
        let parts = [measures, target];
        let details = Vec::from_iter(parts.into_iter().flatten()).join(" ");
        [self.kind.to_string(), self.object.to_string(), details]
    }
}

impl Report {
    /// Adds to the plan the deletions that only another report on the same change has.
    pub fn add_planned_deletions(&mut self, other: &Self) {
        let changes = self.changes.get_or_insert_default();
        for change in other.changes() {
            if change.kind == ChangeKind::Deleted && !changes.contains(change) {
                changes.push(change.clone());
            }
        }
        self.normalize();
    }

    /// The plan's changes. A report on one revision has none.
    pub(super) fn changes(&self) -> &[Change] {
        self.changes.as_deref().unwrap_or_default()
    }

    /// How many changes there are of each kind, such as `1 deleted, 2 resized`.
    pub(super) fn plan_summary(&self) -> String {
        let kinds = (self.changes()).chunk_by(|first, second| first.kind == second.kind);
        let counts = kinds.filter_map(|all| Some(format!("{} {}", all.len(), all.first()?.kind)));
        Vec::from_iter(counts).join(", ")
    }

    /// The plan for a person to read, or nothing if no cluster or pool changes.
    pub(super) fn plan_to_text(&self) -> String {
        let changes = self.changes();
        if changes.is_empty() {
            return String::new();
        }
        let rows = Vec::from_iter(changes.iter().take(CHANGES_SHOWN).map(Change::to_row));
        let mut text = format!("Plan: {}\n", self.plan_summary());
        text.extend(table(&rows).lines().map(|row| format!("  {}\n", row)));
        if let more @ 1.. = changes.len() - rows.len() {
            text += &format!("  and {more} more that the JSON report lists\n");
        }
        text + "\n"
    }
}
