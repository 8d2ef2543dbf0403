//! Counts writes by policy, rule, outcome, namespace and writer.

use std::collections::BTreeMap;

use fleetwarden_rules::{PolicyName, shorten};
use serde::Serialize;

/// Past this many rows, new namespaces and writers count as [`OTHERS`], so that memory has a limit.
const MAX_ROWS: usize = 20_000;
const LONGEST_NAME: usize = 400;

pub(super) const OTHERS: &str = "*";

/// What became of a write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum WriteOutcome {
    /// The write passed, and `enforce` would have denied it.
    #[strum(to_string = "would deny")]
    WouldDeny,
    /// The write was refused.
    Denied,
    /// A waiver let the write pass.
    Waived,
    /// The write passed unchecked: the webhook gave no answer, or a look-up failed.
    #[strum(to_string = "not checked")]
    Unjudged,
}

/// The writes that share a rule, an outcome, a namespace and a writer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Writes {
    /// The outcome of the writes.
    pub outcome: WriteOutcome,
    /// The rule, which is empty if the webhook gave no verdict.
    pub rule: String,
    /// The namespace, which is empty for a cluster-scoped object.
    pub namespace: String,
    /// The user who made the writes.
    pub writer: String,
    /// The number of writes.
    pub count: usize,
}

#[derive(Debug, Default)]
pub(super) struct Tally {
    rows: BTreeMap<(PolicyName, WriteOutcome, [String; 3]), usize>,
    /// Whether a part of a log could not be read.
    pub has_gaps: bool,
}

impl Tally {
    pub fn count(
        &mut self,
        policy: PolicyName,
        rule: &str,
        outcome: WriteOutcome,
        namespace: &str,
        writer: &str,
    ) {
        let key = |names: [&str; 3]| {
            (
                policy,
                outcome,
                names.map(|name| shorten(name, LONGEST_NAME).into_owned()),
            )
        };
        let mut row = key([rule, namespace, writer]);
        if self.rows.len() >= MAX_ROWS && !self.rows.contains_key(&row) {
            row = key([rule, OTHERS, OTHERS]);
        }
        *self.rows.entry(row).or_default() += 1;
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// A policy's rows. Within a rule and an outcome, the most frequent comes first.
    pub fn of(&self, policy: PolicyName) -> Vec<Writes> {
        let rows = self
            .rows
            .iter()
            .filter(|((owner, ..), _)| *owner == policy)
            .map(|((_, outcome, names), &count)| {
                let [rule, namespace, writer] = names.clone();
                Writes {
                    outcome: *outcome,
                    rule,
                    namespace,
                    writer,
                    count,
                }
            });
        let mut rows = Vec::from_iter(rows);
        rows.sort_by(|left, right| {
            (left.outcome, &left.rule, right.count).cmp(&(right.outcome, &right.rule, left.count))
        });
        rows
    }
}
