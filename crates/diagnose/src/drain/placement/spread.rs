//! How many replacements a required topology spread lets in, at most.
//!
//! The scheduler allows a domain while its count, with the new pod, exceeds the least count by no
//! more than `maxSkew`: Kubernetes, `pkg/scheduler/framework/plugins/podtopologyspread/filtering.go`.
//! So the bound takes the fewest pods that the domain can have, and the highest least count.

use std::collections::HashMap;

use fleetwarden_rules::kubernetes::{LabelTest, Requirement, Selector};

use super::node_rules::{NodeSelection, Tolerations};
use super::search::{Opening, Search};
use super::spec::{InclusionPolicy, Needs, SpreadConstraint};
use crate::drain::node::Node;
use crate::drain::pod::Pod;

/// The number of eligible nodes in each domain.
pub type Domains<'a> = HashMap<&'a str, usize>;

/// Which nodes a constraint counts. Many workloads have the same.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Eligibility<'a> {
    key: &'a str,
    /// The keys of all the pod's constraints, which a node must have.
    all_keys: Vec<&'a str>,
    selection: Option<&'a NodeSelection>,
    tolerations: Option<&'a Tolerations>,
}

impl<'a> Eligibility<'a> {
    fn new(constraint: &'a SpreadConstraint, needs: &'a Needs) -> Self {
        Self {
            key: &constraint.topology_key,
            all_keys: (needs.spread.iter().map(|other| &*other.topology_key)).collect(),
            selection: (constraint.node_affinity_policy != Some(InclusionPolicy::Ignore))
                .then_some(&needs.nodes),
            tolerations: (constraint.node_taints_policy == Some(InclusionPolicy::Honor))
                .then_some(&needs.tolerations),
        }
    }

    /// The node's domain, if the node is counted.
    fn domain<'n>(&self, node: &'n Node) -> Option<&'n str> {
        let labels = &node.metadata.labels;
        let is_counted = self.all_keys.iter().all(|key| labels.get(key).is_some())
            && (self.selection).is_none_or(|selection| selection.matches(node))
            && (self.tolerations).is_none_or(|tolerations| tolerations.allow_node(node));
        labels.get(self.key).filter(|_| is_counted)
    }

    pub fn domains(&self, nodes: &[&'a Node]) -> Domains<'a> {
        let mut domains = Domains::new();
        for domain in nodes.iter().filter_map(|node| self.domain(node)) {
            *domains.entry(domain).or_default() += 1;
        }
        domains
    }
}

/// One constraint, with what is known of its counts during the drain.
pub struct Spread<'a> {
    constraint: &'a SpreadConstraint,
    domains: usize,
    /// The counts of the domains that have any matching pod.
    counts: HashMap<&'a str, Count>,
    /// The number of matching pods that may yet turn up in any domain.
    roaming: usize,
    /// The domain whose count falls with each eviction.
    drained: Option<&'a str>,
    counts_itself: bool,
}

#[derive(Clone, Copy, Default)]
struct Count {
    now: usize,
    staying: usize,
}

impl<'a> Spread<'a> {
    /// There is no bound if the selector counts only some of the replacements, or is empty, which
    /// the scheduler takes to count none.
    pub fn new(constraint: &'a SpreadConstraint, search: &Search<'_, 'a>) -> Option<Self> {
        let (drain, first) = (search.drain, search.first);
        let selector = selector(constraint, first);
        let is_counted = |pod: &&Pod| pod.metadata.labels.are_selected_by(&selector);
        let counts_itself = is_counted(&first);
        if selector.requirements().is_empty()
            || (search.pods.iter()).any(|pod| is_counted(pod) != counts_itself)
        {
            return None;
        }
        let eligibility = Eligibility::new(constraint, &first.spec.needs);
        let (mut counts, mut roaming) = (HashMap::<_, Count>::new(), 0);
        let was_in = eligibility.domain(search.node);
        let is_in = was_in.filter(|_| {
            eligibility
                .tolerations
                .is_none_or(Tolerations::allow_cordon)
        });
        for pod in drain.cluster.select(&first.metadata.namespace, &selector) {
            roaming += usize::from(search.may_turn_up_anywhere(pod));
            let domain = match drain.cluster.node(pod.node()) {
                _ if pod.node() == drain.name => is_in,
                node => node.and_then(|node| eligibility.domain(node)),
            };
            if let Some(domain) = domain.filter(|_| !pod.is_terminating()) {
                let count = counts.entry(domain).or_default();
                count.now += 1;
                count.staying += usize::from(search.stays(pod));
            }
        }

        // A drain waits for a replacement only as long as one of the budget's pods is on the node.
        if let Some(domain) = is_in.filter(|_| search.of_budget.iter().all(is_counted)) {
            counts.entry(domain).or_default().staying += 1;
        }

        // The cordon can take a domain away, and the added node can bring one.
        let before = drain.cluster.domains(&eligibility);
        let lost = was_in.filter(|domain| is_in.is_none() && before.get(domain) == Some(&1));
        let gained = (drain.added.as_ref())
            .and_then(|node| eligibility.domain(node))
            .filter(|domain| !before.contains_key(domain) || lost == Some(domain));
        Some(Self {
            constraint,
            domains: before.len() + usize::from(gained.is_some()) - usize::from(lost.is_some()),
            counts,
            roaming,
            drained: is_in.filter(|_| counts_itself),
            counts_itself,
        })
    }

    pub fn key(&self) -> &'a str {
        &self.constraint.topology_key
    }

    /// The highest that the least count can be when the replacement with this number, from one, is
    /// scheduled.
    fn least(&self, openings: &[Opening<'_>], turn: usize) -> usize {
        if self.domains < self.constraint.min_domains.unwrap_or(1) {
            return 0;
        }
        let mut seats = Opening::by_domain(openings, self.key());
        for domain in self.counts.keys() {
            seats.entry(Some(domain)).or_default();
        }
        let has_empty_domain = seats.len() < self.domains;
        let highest = seats.into_iter().map(|(domain, seats)| {
            let left = if domain == self.drained { turn } else { 0 };
            let come = if self.counts_itself { turn - 1 } else { 0 };
            self.count(domain).now.saturating_sub(left) + come.min(seats)
        });
        highest.min().filter(|_| !has_empty_domain).unwrap_or(0) + self.roaming
    }

    /// How many replacements a domain can take in all, if the least count never exceeds `least`.
    fn allowance(&self, domain: Option<&str>, least: usize) -> usize {
        let most = least.saturating_add(self.constraint.max_skew as usize);
        match most.checked_sub(self.count(domain).staying) {
            None => 0,
            Some(spare) if self.counts_itself => spare,
            Some(_) => usize::MAX,
        }
    }

    fn count(&self, domain: Option<&str>) -> Count {
        let count = domain.and_then(|domain| self.counts.get(domain));
        count.copied().unwrap_or_default()
    }
}

fn selector<'a>(constraint: &'a SpreadConstraint, pod: &'a Pod) -> Selector<'a> {
    let mut selector: Selector<'a> = constraint.label_selector.0.clone();
    if let Selector::All(requirements) = &mut selector {
        requirements.extend(constraint.match_label_keys.iter().filter_map(|key| {
            let test = LabelTest::Equals(pod.metadata.labels.get(key)?.into());
            let key = key.into();
            Some(Requirement { key, test })
        }));
    }
    selector
}

/// The most of `wanted` replacements that the constraints let into these openings.
pub fn capacity(spreads: &[Spread<'_>], openings: &[Opening<'_>], wanted: usize) -> usize {
    if spreads.is_empty() {
        return wanted;
    }
    let narrowed = |leasts: &[usize]| {
        Vec::from_iter(openings.iter().map(|&Opening { node, seats }| {
            let allowances = spreads.iter().zip(leasts).map(|(spread, least)| {
                spread.allowance(node.metadata.labels.get(spread.key()), *least)
            });
            let seats = allowances.fold(seats, usize::min);
            Opening { node, seats }
        }))
    };
    let mut highest = vec![0; spreads.len()];
    let is_possible = |&turn: &usize| {
        let leasts = Vec::from_iter(spreads.iter().map(|spread| spread.least(openings, turn)));
        for (highest, least) in highest.iter_mut().zip(&leasts) {
            *highest = (*highest).max(*least);
        }
        // This replacement needs a node now, and all so far need seats together.
        let so_far = narrowed(&highest);
        narrowed(&leasts).iter().any(|opening| opening.seats > 0)
            && spreads.iter().zip(&highest).all(|(spread, least)| {
                let domains = Opening::by_domain(&so_far, spread.key()).into_iter();
                let seats = domains.map(|(name, seats)| seats.min(spread.allowance(name, *least)));
                seats.sum::<usize>() >= turn
            })
    };
    (1..=wanted).take_while(is_possible).count()
}
