//! `can-drain`: what becomes of each node if it alone is drained now, with
//! `kubectl drain --ignore-daemonsets --delete-emptydir-data --force`.

mod budget;
mod cause;
mod eviction;
mod node;
mod pod;
mod state;
#[cfg(test)]
mod tests;
mod text;

use std::sync::Arc;

use fleetwarden_rules::Timestamp;
use fleetwarden_rules::kubernetes::{ObjectId, Selector};
use serde::Serialize;

pub(super) use self::node::FIELDS as NODE_FIELDS;
use self::state::{Listing, State};
use super::{Answer, Coverage, ObjectSource, Unanswerable};

/// Which nodes, and when.
#[derive(Debug)]
pub struct Question<'a> {
    /// These nodes; with none, all.
    pub nodes: &'a [String],
    /// Only nodes with these labels.
    pub selector: Option<&'a Selector<'a>>,
    /// Only the pods of this namespace.
    pub namespace: Option<&'a str>,
    /// When the pods were as they are. Without it, none is known to be overdue.
    pub now: Option<Timestamp>,
}

impl Question<'_> {
    /// About every node.
    pub fn at(now: Timestamp) -> Self {
        Self {
            nodes: &[],
            selector: None,
            namespace: None,
            now: Some(now),
        }
    }
}

/// The answer.
#[derive(Debug, Serialize)]
pub struct Drains {
    /// By name.
    pub nodes: Vec<Drain>,
    #[serde(flatten)]
    coverage: Coverage,
}

/// The drain of one node.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Drain {
    /// The node.
    pub name: String,
    /// How it ends.
    pub outcome: Outcome,
    /// The pods that stay.
    pub blockers: Vec<Blocker>,
    /// The workloads that lose every ready replica at once.
    pub outages: Vec<ObjectId>,
    /// The pods that nothing brings back.
    pub unowned: Vec<ObjectId>,
}

/// How a drain ends, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    /// Every pod leaves.
    Drains,
    /// kubectl waits for ever.
    Hangs,
    /// An eviction is an error, which kubectl does not retry.
    Fails,
}

/// A pod that stays.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Blocker {
    /// Its namespace.
    pub namespace: String,
    /// Its name.
    pub pod: String,
    /// The budgets that select it.
    pub budgets: Vec<String>,
    /// Why. Many pods can share one.
    #[serde(flatten)]
    pub why: Arc<Cause>,
}

/// Why pods stay.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// What it does to the drain.
    #[serde(skip)]
    pub outcome: Outcome,
    /// Whether it lies with the pod's budgets.
    #[serde(skip)]
    pub is_of_budgets: bool,
    /// What is wrong, with the real numbers.
    pub cause: String,
    /// What to do.
    pub fix: String,
}

impl Drain {
    fn needs_attention(&self) -> bool {
        self.outcome != Outcome::Drains || !self.outages.is_empty() || !self.unowned.is_empty()
    }
}

impl Answer for Drains {
    fn has_findings(&self) -> bool {
        self.nodes.iter().any(Drain::needs_attention)
    }

    fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    fn body(&self) -> String {
        text::of(&self.nodes)
    }
}

/// Without the pods or the budgets, the answer is partial and has no node.
pub fn answer(source: &impl ObjectSource, question: &Question<'_>) -> Result<Drains, Unanswerable> {
    let mut coverage = Coverage::default();
    let nodes = match Listing::read(source, question, &mut coverage) {
        Some(listing) => {
            let state = State::new(&listing);
            let names = state.chosen_nodes(question)?;
            names
                .into_iter()
                .map(|name| state.drain(name, question.now))
                .collect()
        }
        None => Vec::new(),
    };
    Ok(Drains { nodes, coverage })
}
