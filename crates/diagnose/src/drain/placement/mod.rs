//! Proofs that the replacement of an evicted pod will not start.
//!
//! This is no scheduler: it never picks a node. It bounds from above how many replacements can have
//! a place, and whatever the input leaves open counts in favour of a place. A replacement is taken
//! to have the spec and the labels of its pod.

mod affinity;
mod cluster;
mod node_rules;
mod obstacle;
mod resources;
mod search;
mod spec;
mod spread;
mod surroundings;
mod webhook;

use std::ptr;

use fleetwarden_manifests::text::some_of;
use fleetwarden_rules::upstream::node_autoscalers::NodeAutoscaler;

pub(super) use self::cluster::Cluster;
use self::cluster::Served;
pub(super) use self::node_rules::Taint;
pub(super) use self::resources::Resources;
use self::search::{NO_PREEMPTION, Search};
pub(super) use self::spec::PodSpec;
pub(super) use self::surroundings::{Surroundings, find_autoscaler, has_all_nodes};
use self::webhook::Webhook;
use super::node::Node;
use super::pod::Pod;

/// One node while it is drained.
pub(super) struct Draining<'c, 'a> {
    cluster: &'c Cluster<'a>,
    name: &'c str,
    /// The node that a surge adds.
    added: Option<Node>,
    /// The pods that may be evicted at some point.
    evicted: Vec<&'a Pod>,
    /// The evicted pods that nothing holds back for a moment.
    at_once: Vec<&'a Pod>,
    /// The pods that stay because every node runs one.
    per_node: Vec<&'a Pod>,
}

/// Some pods whose replacements will not start, and why.
#[derive(Clone)]
pub(super) struct Stranded<'a> {
    pub pods: Vec<&'a Pod>,
    /// Those of `pods` whose replacements do not start even if they are the first to be evicted.
    pub hopeless: Vec<&'a Pod>,
    /// What the input does not show, and may let them start after all.
    pub hope: Option<Hope>,
    /// The cause, as a clause.
    pub cause: String,
    pub fix: String,
}

#[derive(Clone, Copy)]
pub(super) enum Hope {
    Autoscaler(NodeAutoscaler),
    /// Another pod's replacement preempts, and may free more than it needs.
    Preemption,
}

impl<'c, 'a> Draining<'c, 'a> {
    /// `pods` are all of the node's pods, of which `at_once` are evicted without waiting.
    pub fn new(
        cluster: &'c Cluster<'a>,
        name: &'c str,
        has_surge: bool,
        pods: impl Iterator<Item = &'a Pod>,
        at_once: Vec<&'a Pod>,
    ) -> Self {
        let (per_node, evicted) = pods.partition(|pod| pod.is_skipped_by_drain());
        Self {
            cluster,
            name,
            added: cluster.node(name).filter(|_| has_surge).map(Node::twin),
            evicted,
            at_once,
            per_node,
        }
    }

    /// Of the pods that one budget has on the node, those whose replacements will not start. Where
    /// only some of several alike pods are stranded, they are the last in `of_budget`.
    pub fn stranded(&self, of_budget: &[&'a Pod]) -> Vec<Stranded<'a>> {
        let mut pods = of_budget.to_vec();
        pods.retain(|pod| pod.comes_back_healthy());
        let mut stranded = Vec::new();
        for (webhook, backends) in self.lost_webhooks() {
            let refused;
            (refused, pods) = (pods.into_iter())
                .partition(|pod| webhook.is_asked_about(pod, self.cluster.surroundings));
            stranded.push(refused_by(webhook, backends, refused));
        }
        for alike in alike(&pods) {
            // Nothing waits for the replacement of the budget's last pod.
            let wanted = alike.len() - usize::from(alike.len() == of_budget.len());
            stranded.extend(self.without_place(&alike, of_budget, wanted));
        }
        stranded.retain(|found| !found.pods.is_empty());
        stranded
    }

    fn evicts(&self, pod: &Pod) -> bool {
        pod.node() == self.name && !pod.is_skipped_by_drain()
    }

    /// The search for alike pods, if the input allows a proof about them.
    fn search<'s>(
        &'s self,
        pods: &'s [&'a Pod],
        of_budget: &'s [&'a Pod],
    ) -> Option<Search<'s, 'a>> {
        let first = *pods.first()?;
        let needs = &first.spec.needs;
        let is_provable = self.cluster.surroundings.has_all_nodes
            && first.is_made_from_template()
            && !needs.has_other_scheduler;
        Some(Search {
            drain: self,
            node: self.cluster.node(self.name).filter(|_| is_provable)?,
            pods,
            first,
            of_budget,
            priority: if needs.never_preempts {
                NO_PREEMPTION
            } else {
                needs.priority
            },
        })
    }

    fn without_place(
        &self,
        pods: &[&'a Pod],
        of_budget: &[&'a Pod],
        wanted: usize,
    ) -> Vec<Stranded<'a>> {
        let Some(search) = self.search(pods, of_budget) else {
            return Vec::new();
        };
        let Some(mut found) = stranded(&search, wanted) else {
            return Vec::new();
        };
        // What follows narrows the proof. The pods that drop out of it have only a hope.
        let mut proven = match self.preemptor_above(search.priority) {
            Some(priority) => {
                found.hope = Some(Hope::Preemption);
                stranded(&Search { priority, ..search }, wanted)
            }
            None => Some(found.clone()),
        };
        if let Some(autoscaler) = self.cluster.surroundings.autoscaler {
            found.hope = Some(Hope::Autoscaler(autoscaler));
            if let Some(proven) = &mut proven {
                proven
                    .hopeless
                    .retain(|pod| self.is_pinned(pod, search.node));
                proven.pods.clone_from(&proven.hopeless);
            }
        }
        (proven.into_iter())
            .chain(found.hope.is_some().then_some(found))
            .collect()
    }

    /// Whether a pod or its volume names its nodes, so that no autoscaler can add one for it.
    fn is_pinned(&self, pod: &Pod, node: &Node) -> bool {
        let volumes = self.cluster.surroundings.volumes_of(pod);
        pod.spec.needs.nodes.names_nodes(node)
            || volumes.iter().any(|(_, reach)| reach.names_nodes(node))
    }

    /// The highest priority of a replacement that gets a place only by preempting. The scheduler
    /// takes higher priorities first, so one that has a place now is taken to get it.
    fn preemptor_above(&self, floor: i32) -> Option<i32> {
        let mut pods = self.evicted.clone();
        pods.retain(|pod| pod.spec.needs.priority > floor && !pod.is_finished());
        let priorities = alike(&pods).into_iter().filter_map(|pods| {
            let search = self.search(&pods, &self.evicted)?;
            let placed = |priority| {
                let shortage = Search { priority, ..search }.shortage(pods.len());
                shortage.map_or(pods.len(), |shortage| shortage.placed)
            };
            let peacefully = placed(NO_PREEMPTION);
            (peacefully < pods.len() && placed(search.priority) > peacefully)
                .then_some(search.priority)
        });
        priorities.max()
    }

    /// The webhooks that lose all their pods at once, and get none back.
    fn lost_webhooks(&self) -> impl Iterator<Item = &Served<'a>> {
        let webhooks = self.cluster.webhooks_on(self.name).iter();
        webhooks.filter(|(webhook, backends)| {
            let is_lost = |&pod: &&'a Pod| {
                let has_no_place = || {
                    let found = self.without_place(&[pod], &self.evicted, 1);
                    (found.iter()).any(|found| found.hope.is_none() && !found.pods.is_empty())
                };
                pod.owner().is_none()
                    || webhook.is_asked_about(pod, self.cluster.surroundings)
                    || has_no_place()
            };
            backends.iter().all(|pod| is_among(pod, &self.at_once)) && backends.iter().all(is_lost)
        })
    }
}

pub(super) fn is_among(pod: &Pod, pods: &[&Pod]) -> bool {
    pods.iter().any(|other| ptr::eq(*other, pod))
}

/// Groups the pods that have one owner and the same needs, and keeps their order.
fn alike<'a>(pods: &[&'a Pod]) -> Vec<Vec<&'a Pod>> {
    let mut groups: Vec<Vec<&Pod>> = Vec::new();
    for &pod in pods {
        let is_alike = |other: &&Pod| {
            other.owner() == pod.owner()
                && other.metadata.namespace == pod.metadata.namespace
                && other.spec.needs == pod.spec.needs
        };
        match (groups.iter_mut()).find(|group| group.first().is_some_and(is_alike)) {
            Some(group) => group.push(pod),
            None => groups.push(vec![pod]),
        }
    }
    groups
}

fn stranded<'a>(search: &Search<'_, 'a>, wanted: usize) -> Option<Stranded<'a>> {
    let shortage = search.shortage(wanted)?;
    let others = (search.pods.iter()).filter(|pod| !is_among(pod, &shortage.hopeless));
    let pods = others.skip(shortage.placed).chain(&shortage.hopeless);
    let workload = (search.first.deployment()).or_else(|| search.first.owner_id())?;
    let workload = format!("{} {}", workload.kind, workload.name);
    let lack = match shortage.placed {
        0 => format!("no node can take a new pod of {workload}"),
        placed => format!("the nodes can take only {placed} of the new pods of {workload}"),
    };
    Some(Stranded {
        pods: pods.copied().collect(),
        hopeless: shortage.hopeless,
        hope: None,
        cause: format!("{lack}: {}", shortage.obstacles.describe()),
        fix: shortage.obstacles.fix().into(),
    })
}

fn refused_by<'a>(webhook: &Webhook, backends: &[&Pod], pods: Vec<&'a Pod>) -> Stranded<'a> {
    let names = backends.iter().map(|pod| &pod.metadata.name);
    Stranded {
        hopeless: pods.clone(),
        pods,
        hope: None,
        cause: format!(
            "webhook {} refuses new pods once its own are evicted, and those cannot come back: {} in {}",
            webhook.name(),
            some_of(names, 3),
            webhook.namespace
        ),
        fix: "Run a pod of the webhook on another node first, and leave its own namespace out with a namespaceSelector.".into(),
    }
}
