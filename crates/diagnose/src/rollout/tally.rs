//! Counts writes by policy, rule, outcome, namespace and writer.

use std::collections::BTreeMap;
use std::fmt;

use fleetwarden_rules::{PolicyName, shorten};
use serde::Serialize;

/// Past this many rows, new namespaces and writers count as [`OTHERS`], so that memory has a limit.
const MOST_ROWS: usize = 20_000;
const LONGEST_NAME: usize = 400;

pub(super) const OTHERS: &str = "*";

/// What became of a write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// It passed, and `enforce` would have denied it.
    WouldDeny,
    /// It was refused.
    Denied,
    /// A waiver let it pass.
    Waived,
    /// It passed unchecked: the webhook gave no answer, or a look-up failed.
    Unjudged,
}

/// Some writes that are alike.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Writes {
    /// What became of them.
    pub outcome: Outcome,
    /// Empty where the webhook gave no verdict.
    pub rule: String,
    /// Empty for an object that is in none.
    pub namespace: String,
    /// The user.
    pub writer: String,
    /// How many.
    pub count: usize,
}

#[derive(Debug, Default)]
pub(super) struct Tally {
    rows: BTreeMap<(PolicyName, Outcome, [String; 3]), usize>,
    /// Whether a part of a log could not be read.
    pub has_gaps: bool,
}

impl Tally {
    pub fn count(
        &mut self,
        policy: PolicyName,
        rule: &str,
        outcome: Outcome,
        namespace: &str,
        writer: &str,
    ) {
        let key = |names: [&str; 3]| {
            (
                policy,
                outcome,
                names.map(|it| shorten(it, LONGEST_NAME).into_owned()),
            )
        };
        let mut row = key([rule, namespace, writer]);
        if self.rows.len() >= MOST_ROWS && !self.rows.contains_key(&row) {
            row = key([rule, OTHERS, OTHERS]);
        }
        *self.rows.entry(row).or_default() += 1;
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Within a rule and an outcome, the most frequent first.
    pub fn of(&self, policy: PolicyName) -> Vec<Writes> {
        let rows =
            self.rows
                .iter()
                .filter(|it| it.0.0 == policy)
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
        rows.sort_by(|a, b| (a.outcome, &a.rule, b.count).cmp(&(b.outcome, &b.rule, a.count)));
        rows
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WouldDeny => "would deny",
            Self::Denied => "denied",
            Self::Waived => "waived",
            Self::Unjudged => "not judged",
        })
    }
}
