//! The topology domains that other pods close to a replacement, or that it must be in.
//!
//! The source is Kubernetes, `pkg/scheduler/framework/plugins/interpodaffinity/filtering.go`.

use std::collections::{BTreeMap, HashSet};

use super::obstacle::Obstacle;
use super::search::Search;
use crate::drain::node::Node;
use crate::drain::pod::Pod;

/// Some values of each of some node labels.
type Domains<'a> = BTreeMap<&'a str, HashSet<&'a str>>;

pub struct Affinities<'a> {
    /// The domains that hold a pod which stays, and which repels the replacements or is repelled.
    closed: Domains<'a>,
    /// For each key of the affinity, the domains that allow a replacement. Where those are not
    /// known, any node with the key does.
    wanted: BTreeMap<&'a str, Option<HashSet<&'a str>>>,
    /// The keys by which the replacements repel each other.
    pub exclusive: Vec<&'a str>,
}

impl<'a> Affinities<'a> {
    pub fn of(search: &Search<'_, 'a>) -> Self {
        let (cluster, first) = (search.drain.cluster, search.first);
        let needs = &first.spec.needs;
        let matches_all =
            |term, owner| (search.pods.iter()).all(|pod| cluster.matches(term, owner, pod));
        let repelled = needs.anti_affinity.iter().flat_map(|term| {
            let pods = cluster.matching(term, first);
            pods.into_iter().map(move |pod| (pod, term))
        });
        let repelling = cluster.repelling(first).into_iter();
        let mut closed = Domains::new();
        for (pod, term) in repelled.chain(repelling.filter(|(pod, term)| matches_all(term, pod))) {
            let domain = cluster.domain_of(pod, &term.topology_key);
            (closed.entry(&term.topology_key).or_default())
                .extend(domain.filter(|_| search.stays(pod)));
        }
        // A drain waits for a replacement only as long as one of the budget's pods is on the node.
        for term in &needs.anti_affinity {
            if (search.of_budget.iter()).all(|pod| cluster.matches(term, first, pod)) {
                let domain = search.node.metadata.labels.get(&term.topology_key);
                closed.entry(&term.topology_key).or_default().extend(domain);
            }
        }
        let companions = companions(search);
        let wanted = needs.affinity.iter().map(|term| {
            let domain = |pod: &&Pod| cluster.domain_of(pod, &term.topology_key);
            let domains = (companions.as_ref()).map(|pods| pods.iter().filter_map(domain));
            (&*term.topology_key, domains.map(HashSet::from_iter))
        });
        let exclusive = (needs.anti_affinity.iter()).filter(|term| matches_all(term, first));
        Self {
            closed,
            wanted: wanted.collect(),
            exclusive: exclusive.map(|term| &*term.topology_key).collect(),
        }
    }

    pub fn obstacle(&self, node: &Node) -> Option<Obstacle<'a>> {
        let label = |key| node.metadata.labels.get(key);
        let unmet = self.wanted.iter().find(|(key, domains)| {
            !label(key).is_some_and(|value| {
                (domains.as_ref()).is_none_or(|domains| domains.contains(value))
            })
        });
        let closed = || {
            (self.closed.iter())
                .find(|(key, domains)| label(key).is_some_and(|value| domains.contains(value)))
        };
        (unmet.map(|(key, _)| Obstacle::Affinity(key)))
            .or_else(|| closed().map(|(key, _)| Obstacle::AntiAffinity(key)))
    }
}

/// The pods that match every term of the affinity, if a replacement must be beside one of them.
/// The replacements themselves add no domain, since each goes where a companion already is.
fn companions<'a>(search: &Search<'_, 'a>) -> Option<Vec<&'a Pod>> {
    let (cluster, first) = (search.drain.cluster, search.first);
    let terms = &first.spec.needs.affinity;
    let is_companion = |pod: &Pod| terms.iter().all(|term| cluster.matches(term, first, pod));
    let mut pods = cluster.matching(terms.first()?, first);
    pods.retain(|pod| is_companion(pod));
    // A pod that is its own companion may go anywhere while no other is in a domain. But a drain
    // waits for a replacement only as long as one of the budget's pods is still on the node.
    let is_in_domain =
        |pod: &Pod| (terms.iter()).any(|term| cluster.domain_of(pod, &term.topology_key).is_some());
    let has_anchor = (pods.iter()).any(|pod| search.stays(pod) && is_in_domain(pod))
        || (search.of_budget.iter()).all(|pod| is_companion(pod) && is_in_domain(pod));
    let is_known = terms.iter().all(|term| cluster.shows_all(term, first))
        && !pods.iter().any(|pod| search.may_turn_up_anywhere(pod))
        && (has_anchor || !search.pods.iter().any(|pod| is_companion(pod)));
    is_known.then_some(pods)
}
