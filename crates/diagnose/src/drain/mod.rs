//! `can-drain`: what becomes of each node if it alone is drained now, with
//! `kubectl drain --ignore-daemonsets --delete-emptydir-data --force`.

mod budget;
mod cause;
mod daemon_set;
mod eviction;
mod node;
mod operators;
mod placement;
mod pod;
mod selector_index;
mod state;
#[cfg(test)]
mod tests;
mod text;
mod waiting;

use std::collections::BTreeSet;
use std::sync::Arc;

use fleetwarden_rules::Timestamp;
use fleetwarden_rules::kubernetes::{ObjectId, Selector};
use serde::Serialize;

pub(super) use self::node::FIELDS as NODE_FIELDS;
use self::state::{Snapshot, State};
use super::{Answer, Coverage, ObjectSource, Unanswerable};

/// The nodes and pods to ask about, and the time.
#[derive(Debug)]
pub struct Question<'a> {
    /// The names of the nodes. An empty list means all nodes.
    pub nodes: &'a [String],
    /// A label selector that the nodes must match.
    pub selector: Option<&'a Selector<'a>>,
    /// The only namespace whose pods are read.
    pub namespace: Option<&'a str>,
    /// The time at which the pods were listed. Without it, no terminating pod is known to be
    /// overdue.
    pub now: Option<Timestamp>,
    /// The nodes for which a like node is added before the drain.
    pub surge: Surge<'a>,
}

/// The nodes for which a like node is added before the drain, as in a rolling upgrade.
#[derive(Clone, Copy, Debug)]
pub enum Surge<'a> {
    /// No node is added.
    Never,
    /// A node is added before each drain.
    Always,
    /// A node is added before the drain of each node with one of these names.
    Nodes(&'a BTreeSet<String>),
}

impl Surge<'_> {
    /// Whether a node is added before this one is drained.
    pub fn precedes(self, node: &str) -> bool {
        match self {
            Self::Never => false,
            Self::Always => true,
            Self::Nodes(names) => names.contains(node),
        }
    }
}

impl Question<'_> {
    /// Asks about every node.
    pub fn at(now: Timestamp) -> Self {
        Self {
            nodes: &[],
            selector: None,
            namespace: None,
            now: Some(now),
            surge: Surge::Never,
        }
    }
}

/// The result of `can-drain`.
#[derive(Debug, Serialize)]
pub struct Drains {
    /// The drain of each node, sorted by name.
    pub nodes: Vec<Drain>,
    #[serde(flatten)]
    coverage: Coverage,
}

/// The drain of one node.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Drain {
    /// The node's name.
    pub name: String,
    /// How the drain ends.
    pub outcome: DrainOutcome,
    /// The pods that cannot be evicted, or do not terminate.
    pub blockers: Vec<Blocker>,
    /// The workloads that lose every ready replica at once.
    pub outages: Vec<ObjectId>,
    /// The pods that no controller recreates.
    pub unowned: Vec<ObjectId>,
    /// What the drain waits for or depends on, in whole sentences. A note does not fail the run.
    pub notes: Vec<String>,
}

/// How a drain ends, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum DrainOutcome {
    /// Every pod leaves.
    Drains,
    /// An eviction is an error, which kubectl does not retry.
    Fails,
    /// kubectl waits for ever. It reports a failed eviction only once every other one has ended.
    Hangs,
}

/// A pod that blocks a drain.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Blocker {
    /// The pod's namespace.
    pub namespace: String,
    /// The pod's name.
    pub pod: String,
    /// The PodDisruptionBudgets that select the pod.
    pub budgets: Vec<String>,
    /// The cause, which many pods can share.
    #[serde(flatten)]
    pub why: Arc<BlockerCause>,
}

/// The reason why pods block a drain.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct BlockerCause {
    /// Whether something is broken, or the cluster is set up to block the drain.
    pub urgency: Urgency,
    /// The effect on the drain.
    #[serde(skip)]
    pub outcome: DrainOutcome,
    /// Whether the pod's PodDisruptionBudgets are the cause.
    #[serde(skip)]
    pub is_due_to_budget: bool,
    /// What is wrong, with the real numbers.
    pub cause: String,
    /// What to do.
    pub fix: String,
}

/// How soon a cause needs someone, from the most urgent to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Urgency {
    /// A pod, a node or a controller is failing, and its repair lets the drain go on.
    BrokenNow,
    /// The drain is blocked even when everything is healthy.
    ByDesign,
}

impl Drain {
    fn needs_attention(&self) -> bool {
        self.outcome != DrainOutcome::Drains || !self.outages.is_empty() || !self.unowned.is_empty()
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

/// Predicts each drain. If the pods or the budgets cannot be read, the answer is partial and has no
/// node.
pub fn answer(source: &impl ObjectSource, question: &Question<'_>) -> Result<Drains, Unanswerable> {
    let mut coverage = Coverage::default();
    let nodes = match Snapshot::read(source, question, &mut coverage) {
        Some(snapshot) => {
            let state = State::new(&snapshot);
            let names = state.chosen_nodes(question)?;
            names
                .into_iter()
                .map(|name| state.drain(name, question))
                .collect()
        }
        None => Vec::new(),
    };
    Ok(Drains { nodes, coverage })
}
