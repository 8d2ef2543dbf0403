//! The cluster's pods by node, budget and workload, and from these the drain of each node.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{JOB, NODE, POD, POD_DISRUPTION_BUDGET, REPLICA_SET};
use fleetwarden_rules::{Span, Timestamp};

use super::budget::{self, Budget};
use super::daemon_set;
use super::eviction::BudgetPods;
use super::node::Node;
use super::operators::{CustomResources, Operators};
use super::placement::{Cluster, Draining, Surroundings};
use super::pod::Pod;
use super::waiting::{self, Queue, Wait};
use super::{Blocker, BlockerCause, Drain, DrainOutcome, Drainer, Exempt, Question, cause};
use crate::metadata::PartialObjectMetadata;
use crate::{Coverage, Extent, ObjectSource, Query, Unanswerable};

/// The time past its grace period after which a terminating pod is taken to be stuck.
const OVERDUE: Span = Span::minutes(10);

/// The objects that were read from the cluster.
pub(super) struct Snapshot {
    nodes: Vec<Node>,
    pods: Vec<Pod>,
    budgets: Vec<Budget>,
    /// For each pod, the positions of the budgets that select it.
    selecting: Vec<Vec<usize>>,
    surroundings: Surroundings,
    custom_resources: CustomResources,
    /// The controllers of the ReplicaSets, where a pod's own labels do not tell them.
    owners: HashMap<ObjectId, ObjectId>,
}

impl Snapshot {
    pub fn read<S: ObjectSource>(
        source: &S,
        question: &Question<'_>,
        coverage: &mut Coverage,
    ) -> Option<Self> {
        let query = |kind| Query::all(kind).within(question.namespace);
        let mut pods: Vec<Pod> = coverage.ok_or_record(source.list(query(&POD)))?;
        // The budgets are listed after the pods, which take long, so that their statuses are fresh.
        let budgets: Vec<Budget> =
            coverage.ok_or_record(source.list(query(&POD_DISRUPTION_BUDGET)))?;
        let nodes = coverage.ok_or_record(source.list(query(&NODE)));
        if S::EXTENT == Extent::Dump && pods.is_empty() {
            coverage.add_unread([query(&POD)
                .unread("the dump has none; add `kubectl get nodes,pods,pdb -A -o yaml`")]);
            return None;
        }
        if S::EXTENT == Extent::Dump && budgets.is_empty() {
            coverage.note(
                "the dump has no PodDisruptionBudget, so this holds only if the cluster has none",
            );
        }
        if question.now.is_none() && pods.iter().any(Pod::is_terminating) {
            coverage.note("terminating pods are taken to end; --now, the time of the dump, tells which are overdue");
        }
        if let Some(namespace) = question.namespace {
            coverage.note(format!("only the pods in {namespace} were looked at"));
        }
        let is_unclear = |pod: &Pod| pod.is_owned_by(&REPLICA_SET) && pod.deployment().is_none();
        let sets = pods
            .iter()
            .any(is_unclear)
            .then(|| source.list(query(&REPLICA_SET).metadata_only()));
        let sets: Vec<PartialObjectMetadata> = sets
            .and_then(|list| coverage.ok_or_record(list))
            .unwrap_or_default();
        let owners = sets
            .iter()
            .filter_map(|PartialObjectMetadata { metadata: set }| {
                Some((
                    ObjectId::new(&REPLICA_SET, &set.namespace, &set.name),
                    set.controller()?.id(&set.namespace),
                ))
            });
        let selecting = budget::selecting_each(&budgets, &pods);
        daemon_set::disown_orphans(source, question.namespace, &mut pods, &selecting, coverage);
        let nodes: Vec<Node> = nodes.unwrap_or_default();
        let waiting = waiting::candidates(&pods, &selecting);
        let surroundings = Surroundings::read(
            source,
            question.namespace,
            &nodes,
            &pods,
            &waiting,
            coverage,
        );
        let custom_resources =
            CustomResources::read(source, &nodes, &pods, question.namespace, coverage);
        Some(Self {
            nodes,
            pods,
            budgets,
            selecting,
            surroundings,
            custom_resources,
            owners: owners.collect(),
        })
    }

    /// The workload that the pod serves as a ready replica of.
    fn workload(&self, pod: &Pod) -> Option<ObjectId> {
        let owner = pod
            .owner_id()
            .filter(|_| pod.is_healthy() && !pod.is_owned_by(&JOB))?;
        Some(
            pod.deployment()
                .or_else(|| self.owners.get(&owner).cloned())
                .unwrap_or(owner),
        )
    }
}

/// A node's object, and its pods with the positions of their budgets.
#[derive(Default)]
struct NodePods<'a> {
    node: Option<&'a Node>,
    pods: Vec<(&'a Pod, Vec<usize>)>,
}

/// A snapshot, indexed by node, budget and workload.
pub(super) struct State<'a> {
    snapshot: &'a Snapshot,
    hosts: BTreeMap<&'a str, NodePods<'a>>,
    budget_pods: Vec<BudgetPods<'a>>,
    ready_replicas: HashMap<ObjectId, usize>,
    cluster: OnceCell<Cluster<'a>>,
    operators: Operators<'a>,
}

impl<'a> State<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        let mut state = Self {
            snapshot,
            hosts: BTreeMap::new(),
            budget_pods: snapshot.budgets.iter().map(BudgetPods::new).collect(),
            ready_replicas: HashMap::new(),
            cluster: OnceCell::new(),
            operators: Operators::new(&snapshot.custom_resources, &snapshot.nodes, &snapshot.pods),
        };
        for node in &snapshot.nodes {
            state.hosts.entry(&node.metadata.name).or_default().node = Some(node);
        }
        for (pod, budgets) in snapshot.pods.iter().zip(snapshot.selecting.iter().cloned()) {
            for &position in &budgets {
                state.budget_pods[position].add(pod);
            }
            if let Some(workload) = snapshot.workload(pod) {
                *state.ready_replicas.entry(workload).or_default() += 1;
            }
            if !pod.node().is_empty() {
                state
                    .hosts
                    .entry(pod.node())
                    .or_default()
                    .pods
                    .push((pod, budgets));
            }
        }
        state
    }

    pub fn chosen_nodes(&self, question: &Question<'_>) -> Result<Vec<&'a str>, Unanswerable> {
        let named = BTreeSet::from_iter(
            question
                .nodes
                .iter()
                .map(|name| name.strip_prefix("node/").unwrap_or(name)),
        );
        if let Some(name) = named.iter().find(|name| !self.hosts.contains_key(**name)) {
            return Err(Unanswerable::NotFound(format!("node named {name}")));
        }
        let chosen = self.hosts.iter().filter(|(name, host)| {
            let fits = |selector| {
                host.node
                    .is_some_and(|node| node.metadata.labels.are_selected_by(selector))
            };
            (named.is_empty() || named.contains(**name)) && question.selector.is_none_or(fits)
        });
        match Vec::from_iter(chosen.map(|(name, _)| *name)) {
            names if !names.is_empty() => Ok(names),
            _ if question.selector.is_some() => {
                Err(Unanswerable::NotFound("node with those labels".into()))
            }
            _ => Err(Unanswerable::NotFound("node".into())),
        }
    }

    /// The Node of this name, unless only pods name it.
    pub fn node(&self, name: &str) -> Option<&'a Node> {
        self.hosts[name].node
    }

    /// The pods that kubectl evicts from a node, with the positions of their budgets.
    pub fn evictable(&self, name: &str) -> impl Iterator<Item = &(&'a Pod, Vec<usize>)> {
        (self.hosts[name].pods.iter()).filter(|(pod, _)| !pod.is_skipped_by_drain())
    }

    pub fn budget_pods(&self, position: usize) -> &BudgetPods<'a> {
        &self.budget_pods[position]
    }

    pub fn workload(&self, pod: &Pod) -> Option<ObjectId> {
        self.snapshot.workload(pod)
    }

    /// Drains a node as kubectl does.
    pub fn drain(&self, name: &str, question: &Question<'_>) -> Drain {
        self.drain_of(name, question, Drainer::Kubectl, &|_| true)
    }

    /// Evicts only those of a node's evictable pods that `is_due` picks.
    pub fn drain_of(
        &self,
        name: &str,
        question: &Question<'_>,
        drainer: Drainer,
        is_due: &dyn Fn(&Pod) -> bool,
    ) -> Drain {
        let host = &self.hosts[name];
        let evicted = Vec::from_iter(self.evictable(name).filter(|(pod, _)| is_due(pod)));
        let has_surge = question.surge.precedes(name);
        let moves = (self.operators).moves(&evicted, &self.snapshot.budgets, has_surge);
        let mut ordinary = evicted.clone();
        ordinary.retain(|(pod, _)| !moves.include(pod));
        let (mut causes, mut notes) = (moves.causes, moves.notes);
        // Each budget maps to the pods whose eviction it limits, and to those that bypass it.
        let mut pods_by_budget: BTreeMap<usize, (Vec<&Pod>, Vec<&Pod>)> = BTreeMap::new();
        for (pod, budgets) in &ordinary {
            match **budgets {
                _ if pod.ignores_budgets() => budgets
                    .iter()
                    .for_each(|position| pods_by_budget.entry(*position).or_default().1.push(pod)),
                [] => {}
                [only] => pods_by_budget.entry(only).or_default().0.push(pod),
                _ => drop(causes.insert(
                    pod.id(),
                    cause::overlap(&pod.metadata.namespace, &self.budgets(budgets)).into(),
                )),
            }
        }
        let (mut at_once, mut queues) = (HashMap::new(), Vec::new());
        for (position, (pods, exempt)) in pods_by_budget {
            let selected = &self.budget_pods[position];
            let evictions = selected.evict(name, pods.clone(), &exempt);
            at_once.insert(position, evictions.at_once);
            if !evictions.staying.is_empty() {
                let why = Arc::new(cause::budget(selected, name, &evictions));
                causes.extend(evictions.staying.iter().map(|pod| (pod.id(), why.clone())));
            } else {
                queues.push(Queue {
                    budget: selected,
                    node: name,
                    pods,
                    exempt,
                });
            }
        }
        let leaving =
            (ordinary.iter().map(|(pod, _)| *pod)).filter(|pod| !causes.contains_key(&pod.id()));
        for wait in self.waits(name, question, queues, leaving) {
            match wait {
                Wait::Endless(staying, why) => {
                    let why = Arc::new(why);
                    causes.extend(staying.iter().map(|pod| (pod.id(), why.clone())));
                }
                Wait::Doubtful(note) => notes.push(note),
            }
        }

        let unreachable = host
            .node
            .filter(|node| node.is_unreachable() && drainer == Drainer::Kubectl)
            .map(|_| Arc::new(cause::unreachable_node()));
        let blockers = evicted.iter().filter_map(|(pod, budgets)| {
            let stays_terminating = || {
                (unreachable.clone().filter(|_| !pod.is_finished()))
                    .or_else(|| overdue(pod, question.now?, drainer))
            };
            Some(Blocker {
                why: causes.remove(&pod.id()).or_else(stays_terminating)?,
                namespace: pod.metadata.namespace.clone(),
                pod: pod.metadata.name.clone(),
                budgets: self.names(budgets),
            })
        });
        let blockers = Vec::from_iter(blockers);
        let is_unowned =
            |pod: &&Pod| pod.owner().is_none() && !pod.is_finished() && !pod.is_terminating();
        Drain {
            name: name.to_owned(),
            outcome: blockers
                .iter()
                .map(|blocker| blocker.why.outcome)
                .max()
                .unwrap_or(DrainOutcome::Drains),
            blockers,
            outages: self.outages(&ordinary, &at_once),
            unowned: evicted
                .iter()
                .map(|(pod, _)| *pod)
                .filter(is_unowned)
                .map(Pod::id)
                .collect(),
            notes,
            exempt: Exempt::default(),
            machine: None,
            timeout: None,
        }
    }

    /// What the budgets wait for in vain. `leaving` are the pods that no other cause holds.
    fn waits(
        &self,
        name: &str,
        question: &Question<'_>,
        mut queues: Vec<Queue<'_, 'a>>,
        leaving: impl Iterator<Item = &'a Pod>,
    ) -> Vec<Wait<'a>> {
        queues.retain(Queue::needs_replacement);
        if queues.is_empty() {
            return Vec::new();
        }
        let Snapshot {
            nodes,
            pods,
            surroundings,
            ..
        } = self.snapshot;
        let drain = Draining::new(
            self.cluster
                .get_or_init(|| Cluster::new(nodes, pods, surroundings)),
            name,
            question.surge.precedes(name),
            self.hosts[name].pods.iter().map(|(pod, _)| *pod),
            leaving
                .filter(|pod| !queues.iter().any(|queue| queue.holds(pod)))
                .collect(),
        );
        queues
            .iter()
            .filter_map(|queue| queue.wait(&drain))
            .collect()
    }

    /// The workloads whose ready replicas are all on this node, and may all be evicted before any
    /// is replaced.
    fn outages(
        &self,
        evicted: &[&(&Pod, Vec<usize>)],
        at_once: &HashMap<usize, i64>,
    ) -> Vec<ObjectId> {
        let mut replicas: BTreeMap<ObjectId, Vec<&[usize]>> = BTreeMap::new();
        for (pod, budgets) in evicted {
            if let Some(workload) = self.snapshot.workload(pod) {
                replicas.entry(workload).or_default().push(budgets);
            }
        }
        replicas.retain(|workload, here| {
            let mut left = HashMap::new();
            let mut goes = |budgets: &&[usize]| match **budgets {
                [] => true,
                [only] => {
                    let left = left
                        .entry(only)
                        .or_insert(at_once.get(&only).copied().unwrap_or(0));
                    *left -= 1;
                    *left >= 0
                }
                _ => false,
            };
            self.ready_replicas.get(workload) == Some(&here.len()) && here.iter().all(&mut goes)
        });
        replicas.into_keys().collect()
    }

    fn budgets(&self, positions: &[usize]) -> Vec<&Budget> {
        let budgets = &self.snapshot.budgets;
        positions
            .iter()
            .map(|position| &budgets[*position])
            .collect()
    }

    fn names(&self, budgets: &[usize]) -> Vec<String> {
        budgets
            .iter()
            .map(|position| self.budget_pods[*position].budget.metadata.name.clone())
            .collect()
    }
}

fn overdue(pod: &Pod, now: Timestamp, drainer: Drainer) -> Option<Arc<BlockerCause>> {
    let overdue = now.since(pod.metadata.deletion_timestamp?);
    (overdue >= OVERDUE).then(|| cause::overdue(pod, overdue, drainer).into())
}
