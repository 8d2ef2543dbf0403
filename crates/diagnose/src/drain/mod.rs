//! `can-drain`: what becomes of each node if it alone is drained now, with
//! `kubectl drain --ignore-daemonsets --delete-emptydir-data --force`. The module [`fleet`] asks the
//! same of each cluster of a management cluster, by Cluster API's rules.

mod budget;
mod cause;
mod daemon_set;
mod eviction;
mod exempt;
pub mod fleet;
mod fold;
mod machine;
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

pub use self::exempt::{Exempt, Exemptions};
pub(super) use self::node::FIELDS as NODE_FIELDS;
use self::state::{Snapshot, State};
use super::{Answer, Coverage, ObjectSource, Unanswerable, Unread};

/// The nodes and pods to ask about, and the time.
#[derive(Clone, Copy, Debug)]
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
    /// The findings that do not fail the run.
    pub exemptions: Option<&'a Exemptions>,
    /// What fails the run.
    pub fail_on: FailOn,
}

/// What fails the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FailOn {
    /// A drain that does not end.
    #[default]
    Hang,
    /// That, and a drain that ends but stops a workload.
    Outage,
}

/// The program that drains a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Drainer {
    Kubectl,
    ClusterApi,
    /// HyperShift, in an upgrade in place.
    HyperShift,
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
            exemptions: None,
            fail_on: FailOn::Hang,
        }
    }

    fn add_notes_to(&self, coverage: &mut Coverage) {
        for note in self
            .exemptions
            .iter()
            .flat_map(|exemptions| &exemptions.notes)
        {
            coverage.note(note);
        }
    }
}

/// The result of `can-drain`.
#[derive(Debug, Default, Serialize)]
pub struct Drains {
    /// The drain of each node, sorted by name.
    pub nodes: Vec<Drain>,
    #[serde(flatten)]
    coverage: Coverage,
    #[serde(skip)]
    fail_on: FailOn,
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
    /// The findings that an exemption covers, which are in none of the lists above.
    #[serde(skip_serializing_if = "Exempt::is_empty")]
    pub exempt: Exempt,
    /// The node's Machine, if the management cluster was asked and has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machine: Option<ObjectId>,
    /// That Machine's timeout for the drain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout: Option<String>,
}

/// How a drain ends, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum DrainOutcome {
    /// Every pod leaves.
    Drains,
    /// Pods stay until the Machine's timeout, and are then killed with it.
    TimesOut,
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
    /// What is at fault.
    #[serde(skip)]
    pub culprit: Culprit,
    /// What is wrong, with the real numbers.
    pub cause: String,
    /// What to do.
    pub fix: String,
}

/// What is at fault when a pod stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Culprit {
    /// The pod's PodDisruptionBudgets, or the health of their pods, as `ha-pdb` would report.
    Budget,
    /// An operator that cannot move the pod, or a replacement that cannot start. The budget only
    /// waits for that.
    Awaited,
    /// The pod itself, which does not end.
    Pod,
}

/// How soon a cause needs someone, from the most urgent to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Urgency {
    /// A pod, a node or a controller is failing, and its repair lets the drain go on.
    BrokenNow,
    /// The drain is blocked even when everything is healthy.
    ByDesign,
}

impl Blocker {
    fn is_same_pod(&self, other: &Self) -> bool {
        (&self.namespace, &self.pod) == (&other.namespace, &other.pod)
    }
}

impl Drain {
    /// Whether a pod that is not exempt keeps the drain from ever ending.
    fn is_held(&self) -> bool {
        self.outcome > DrainOutcome::TimesOut && !self.blockers.is_empty()
    }

    /// Whether the drain is blocked or loses anything, apart from what is exempt.
    fn has_findings(&self) -> bool {
        !(self.blockers.is_empty() && self.outages.is_empty() && self.unowned.is_empty())
    }

    /// The urgency of the most urgent blocker.
    fn urgency(&self) -> Option<Urgency> {
        (self.blockers.iter().map(|blocker| blocker.why.urgency)).min()
    }
}

impl Drains {
    /// The answer for a cluster of which nothing could be read.
    fn unread(unread: Unread) -> Self {
        let mut drains = Self::default();
        drains.coverage.add_unread([unread]);
        drains
    }
}

impl Answer for Drains {
    fn has_findings(&self) -> bool {
        self.nodes.iter().any(|drain| match self.fail_on {
            FailOn::Hang => drain.is_held() || !drain.unowned.is_empty(),
            FailOn::Outage => drain.has_findings(),
        })
    }

    fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    fn body(&self) -> String {
        text::of(&self.nodes, self.fail_on)
    }
}

/// Predicts each drain. If the pods or the budgets cannot be read, the answer is partial and has no
/// node.
pub fn answer(source: &impl ObjectSource, question: &Question<'_>) -> Result<Drains, Unanswerable> {
    let mut drains = predict(source, question, |state, node| {
        Some(state.drain(node, question))
    })?;
    question.add_notes_to(&mut drains.coverage);
    Ok(drains)
}

/// Reads the cluster, and calls `drain` with the name of each chosen node. It may leave a node out.
fn predict(
    source: &impl ObjectSource,
    question: &Question<'_>,
    drain: impl Fn(&State<'_>, &str) -> Option<Drain>,
) -> Result<Drains, Unanswerable> {
    let mut drains = Drains {
        fail_on: question.fail_on,
        ..Drains::default()
    };
    if let Some(snapshot) = Snapshot::read(source, question, &mut drains.coverage) {
        let state = State::new(&snapshot);
        let names = state.chosen_nodes(question)?.into_iter();
        for mut drain in names.filter_map(|name| drain(&state, name)) {
            if let Some(exemptions) = question.exemptions {
                exemptions.apply(&mut drain, &state);
            }
            drains.nodes.push(drain);
        }
    }
    Ok(drains)
}
