//! The pods that an operator holds back from a drain until it has moved them, or their work.
//!
//! Such a pod's budget is a signal to the operator, and says nothing of how the drain ends. So the
//! drain is taken to wait, unless the input shows that the operator cannot act.

mod cloudnative_pg;
mod custom_resources;
mod kubevirt;
mod longhorn;
mod rook;
mod strimzi;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::upstream::operators::strimzi::DRAIN_CLEANER;
use fleetwarden_rules::upstream::operators::{Label, Operator, rook::OSD};

pub(super) use self::custom_resources::CustomResources;
use super::budget::Budget;
use super::node::Node;
use super::pod::Pod;
use super::{BlockerCause, Culprit, DrainOutcome, Urgency};

/// The number of objects that a message names.
const SHOWN: usize = 3;

/// What the operators do in the drain of one node.
#[derive(Default)]
pub(super) struct Moves {
    /// The pods whose way out an operator decides, and not their budgets.
    pods: HashSet<ObjectId>,
    /// Those of the pods that stay, each with its cause.
    pub causes: HashMap<ObjectId, Arc<BlockerCause>>,
    /// What the drain waits for.
    pub notes: Vec<String>,
}

impl Moves {
    pub fn include(&self, pod: &Pod) -> bool {
        !self.pods.is_empty() && self.pods.contains(&pod.id())
    }
}

/// What becomes of a pod that an operator holds back.
enum Move {
    /// The operator lets the pod go. The sentences say what the drain waits for.
    Awaited(String),
    /// The operator cannot act.
    Blocked(BlockerCause),
}

/// A pod on the node that is drained.
struct Leaving<'a> {
    pod: &'a Pod,
    /// The budgets that select the pod.
    budgets: Vec<&'a Budget>,
    /// Whether a new node may come, by a surge or from an autoscaler.
    may_get_node: bool,
}

/// What the operators would see of the cluster.
pub(super) struct Operators<'a> {
    resources: &'a CustomResources,
    /// Whether each node is cordoned.
    cordoned: HashMap<&'a str, bool>,
    /// The pods that have each label of an operator, of the Drain Cleaner or of an OSD.
    labelled: HashMap<Label, Vec<&'a Pod>>,
    /// The instances of each PostgreSQL cluster.
    instances: HashMap<ObjectId, Vec<&'a Pod>>,
}

impl<'a> Operators<'a> {
    pub fn new(resources: &'a CustomResources, nodes: &'a [Node], pods: &'a [Pod]) -> Self {
        let cordoned = (nodes.iter()).map(|node| (&*node.metadata.name, node.spec.unschedulable));
        let mut operators = Self {
            resources,
            cordoned: cordoned.collect(),
            labelled: HashMap::new(),
            instances: HashMap::new(),
        };
        if resources.operators.is_empty() {
            return operators;
        }
        let own = resources.operators.iter().map(|found| found.own_pods());
        let labels = Vec::from_iter(own.chain([DRAIN_CLEANER, OSD]));
        for pod in pods.iter().filter(|pod| !pod.is_finished()) {
            for label in labels.iter().filter(|label| has_label(pod, **label)) {
                operators.labelled.entry(*label).or_default().push(pod);
            }
            if let Some(cluster) = cloudnative_pg::cluster_of(pod) {
                operators.instances.entry(cluster).or_default().push(pod);
            }
        }
        operators
    }

    /// `evicted` are the pods of one node, each with the positions of its budgets in `budgets`.
    pub fn moves(
        &self,
        evicted: &[&(&Pod, Vec<usize>)],
        budgets: &[Budget],
        has_surge: bool,
    ) -> Moves {
        let mut moves = Moves::default();
        for (pod, positions) in evicted.iter().filter(|(pod, _)| !pod.ignores_budgets()) {
            let mut present = self.resources.operators.iter();
            let Some(operator) = present.find(|operator| has_label(pod, operator.held_pods()))
            else {
                continue;
            };
            let leaving = Leaving {
                pod,
                budgets: positions
                    .iter()
                    .map(|position| &budgets[*position])
                    .collect(),
                may_get_node: has_surge || self.resources.has_autoscaler,
            };
            match self.move_of(*operator, &leaving) {
                None => continue,
                Some(Move::Awaited(note)) if moves.notes.contains(&note) => {}
                Some(Move::Awaited(note)) => moves.notes.push(note),
                Some(Move::Blocked(why)) => drop(moves.causes.insert(pod.id(), why.into())),
            }
            moves.pods.insert(pod.id());
        }
        moves
    }

    /// What becomes of a pod, unless its budgets decide that as for any other.
    fn move_of(&self, operator: Operator, leaving: &Leaving<'_>) -> Option<Move> {
        // Without a webhook in front of it, the eviction API fails on anyone else's second budget.
        let has_only_its_budgets = !leaving.budgets.is_empty()
            && (leaving.budgets.iter()).all(|budget| budget.operator() == Some(operator));
        let planned = match operator {
            Operator::KubeVirt => kubevirt::migration(self, leaving),
            Operator::Strimzi => strimzi::roll(self, leaving),
            _ if !has_only_its_budgets => None,
            Operator::CloudNativePg => cloudnative_pg::switchover(self, leaving),
            Operator::Longhorn => Some(longhorn::release(self, leaving)),
            Operator::Rook => rook::release(self, leaving),
        };
        Some(match planned? {
            Move::Awaited(note) => self.if_running(operator, note),
            blocked => blocked,
        })
    }

    /// The drain waits only if the operator runs. Its pods may have other labels, or be left out of
    /// the input, so their absence proves nothing.
    fn if_running(&self, operator: Operator, note: String) -> Move {
        let (name, own) = (operator.name(), self.with_label(operator.own_pods()));
        match own.first() {
            None => Move::Awaited(format!(
                "{note} No pod of {name}'s operator was seen, so check that it runs."
            )),
            Some(_) if own.iter().any(|pod| pod.is_healthy()) => Move::Awaited(note),
            Some(down) => Move::broken(
                format!(
                    "{name} lets the pod go only while its operator runs, and {}.",
                    down.unready_reason()
                ),
                down,
            ),
        }
    }

    fn with_label(&self, label: Label) -> &[&'a Pod] {
        self.labelled.get(&label).map_or(&[], Vec::as_slice)
    }

    /// Whether a node other than the drained one is open to pods, as far as the input shows.
    fn is_open(&self, node: &str, leaving: &Leaving<'_>) -> bool {
        !node.is_empty() && node != leaving.pod.node() && self.cordoned.get(node) != Some(&true)
    }

    /// Whether the input shows that there is no other node to move anything to.
    fn lacks_other_node(&self, leaving: &Leaving<'_>) -> bool {
        !leaving.may_get_node
            && self.resources.has_all_nodes
            && self.cordoned.contains_key(leaving.pod.node())
            && !self.cordoned.keys().any(|node| self.is_open(node, leaving))
    }
}

impl Move {
    /// The operator cannot act even when everything is healthy.
    fn by_design(cause: String, fix: impl Into<String>) -> Self {
        Self::blocked(Urgency::ByDesign, Culprit::Awaited, cause, fix.into())
    }

    /// The budget keeps the only replica, which `ha-pdb` reports too.
    fn only_replica(cause: String, fix: String) -> Self {
        Self::blocked(Urgency::ByDesign, Culprit::Budget, cause, fix)
    }

    /// The operator cannot act until `unhealthy` is repaired.
    fn broken(cause: String, unhealthy: &Pod) -> Self {
        let pod = unhealthy.id().for_kubectl();
        let fix = format!("Repair that first: kubectl describe {pod}");
        Self::blocked(Urgency::BrokenNow, Culprit::Awaited, cause, fix)
    }

    fn blocked(urgency: Urgency, culprit: Culprit, cause: String, fix: String) -> Self {
        Self::Blocked(BlockerCause {
            urgency,
            outcome: DrainOutcome::Hangs,
            culprit,
            cause,
            fix,
        })
    }
}

fn has_label(pod: &Pod, (key, value): Label) -> bool {
    pod.metadata.labels.get(key) == Some(value)
}
