//! The cluster as the scheduler sees it. Each index is made when a drain first needs it.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use fleetwarden_rules::kubernetes::Selector;

use super::resources::Resources;
use super::spec::AffinityTerm;
use super::spread::{Domains, Eligibility};
use super::surroundings::Surroundings;
use super::webhook::Webhook;
use crate::drain::node::Node;
use crate::drain::pod::Pod;
use crate::drain::selector_index::SelectorIndex;

/// The namespace under which the terms are indexed that may concern any namespace.
const ANY_NAMESPACE: &str = "";

/// A webhook, and the pods that serve it.
pub type Served<'a> = (&'a Webhook, Vec<&'a Pod>);

pub struct Cluster<'a> {
    pub surroundings: &'a Surroundings,
    /// The nodes in a scattered order, in which a search soon meets every pool and zone.
    pub nodes: Vec<&'a Node>,
    positions: HashMap<&'a str, usize>,
    /// The pods that have not finished.
    pods: Vec<&'a Pod>,
    namespaces: OnceCell<HashMap<&'a str, Namespace<'a>>>,
    anti_affinities: OnceCell<SelectorIndex<'a, (&'a Pod, &'a AffinityTerm)>>,
    webhooks: OnceCell<HashMap<&'a str, Vec<Served<'a>>>>,
    rooms: RefCell<HashMap<i32, Rc<[Resources]>>>,
    domains: RefCell<HashMap<Eligibility<'a>, Rc<Domains<'a>>>>,
}

/// The pods of one namespace.
#[derive(Default)]
struct Namespace<'a> {
    pods: Vec<&'a Pod>,
    by_label: OnceCell<HashMap<(&'a str, &'a str), Vec<&'a Pod>>>,
}

impl<'a> Cluster<'a> {
    pub fn new(nodes: &'a [Node], pods: &'a [Pod], surroundings: &'a Surroundings) -> Self {
        let mut nodes = Vec::from_iter(nodes);
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        nodes.sort_by_cached_key(|node| hasher.hash_one(&node.metadata.name));
        Self {
            surroundings,
            positions: (nodes.iter().map(|node| &*node.metadata.name).zip(0..)).collect(),
            nodes,
            pods: pods.iter().filter(|pod| !pod.is_finished()).collect(),
            namespaces: OnceCell::new(),
            anti_affinities: OnceCell::new(),
            webhooks: OnceCell::new(),
            rooms: RefCell::default(),
            domains: RefCell::default(),
        }
    }

    /// A node's position in `nodes`.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    pub fn node(&self, name: &str) -> Option<&'a Node> {
        Some(self.nodes[self.position(name)?])
    }

    /// The value of a label on the pod's node.
    pub fn domain_of(&self, pod: &Pod, key: &str) -> Option<&'a str> {
        self.node(pod.node())?.metadata.labels.get(key)
    }

    /// What each of `nodes` has left once the terminating pods are gone, and those below `priority`.
    pub fn rooms(&self, priority: i32) -> Rc<[Resources]> {
        let mut rooms = self.rooms.borrow_mut();
        let rooms = rooms.entry(priority).or_insert_with(|| {
            let mut requests = vec![Vec::new(); self.nodes.len()];
            for pod in self.pods.iter().filter(|pod| pod.outlasts(priority)) {
                if let Some(position) = self.position(pod.node()) {
                    requests[position].push(&pod.spec.needs.requests);
                }
            }
            (self.nodes.iter().zip(requests))
                .map(|(node, requests)| node.allocatable().without(requests))
                .collect()
        });
        Rc::clone(rooms)
    }

    pub fn domains(&self, eligibility: &Eligibility<'a>) -> Rc<Domains<'a>> {
        let mut domains = self.domains.borrow_mut();
        let known = domains.entry(eligibility.clone());
        Rc::clone(known.or_insert_with(|| eligibility.domains(&self.nodes).into()))
    }

    fn namespaces(&self) -> &HashMap<&'a str, Namespace<'a>> {
        self.namespaces.get_or_init(|| {
            let mut namespaces: HashMap<_, Namespace<'_>> = HashMap::new();
            for pod in &self.pods {
                let namespace = namespaces.entry(&*pod.metadata.namespace).or_default();
                namespace.pods.push(pod);
            }
            namespaces
        })
    }

    /// The pods of a namespace that a selector matches.
    pub fn select(&self, namespace: &str, selector: &Selector<'_>) -> Vec<&'a Pod> {
        let Some(Namespace { pods, by_label }) = self.namespaces().get(namespace) else {
            return Vec::new();
        };
        let by_label = by_label.get_or_init(|| {
            let mut by_label: HashMap<_, Vec<_>> = HashMap::new();
            for pod in pods {
                for label in pod.metadata.labels.iter() {
                    by_label.entry(label).or_default().push(*pod);
                }
            }
            by_label
        });
        let lists = selector.requirements().iter().filter_map(|term| {
            let [value] = term.wanted() else { return None };
            let list = by_label.get(&(&*term.key, &**value));
            Some(list.map_or(&[][..], Vec::as_slice))
        });
        let shortest = lists.min_by_key(|list| list.len()).unwrap_or(pods);
        (shortest.iter().copied())
            .filter(|pod| pod.metadata.labels.are_selected_by(selector))
            .collect()
    }

    /// Whether a term of the pod `owner` concerns a namespace, if the input tells.
    fn concerns(&self, term: &AffinityTerm, owner: &Pod, namespace: &str) -> Option<bool> {
        match &term.namespace_selector {
            _ if term.namespaces.iter().any(|listed| listed == namespace) => Some(true),
            Some(selector) => self.surroundings.selects_namespace(&selector.0, namespace),
            None => Some(term.namespaces.is_empty() && owner.metadata.namespace == namespace),
        }
    }

    /// Whether the input shows that a term of `owner` matches a pod.
    pub fn matches(&self, term: &AffinityTerm, owner: &Pod, pod: &Pod) -> bool {
        pod.metadata.labels.are_selected_by(&term.label_selector.0)
            && self.concerns(term, owner, &pod.metadata.namespace) == Some(true)
    }

    /// The pods that a term of `owner` is known to match.
    pub fn matching(&self, term: &AffinityTerm, owner: &Pod) -> Vec<&'a Pod> {
        let mut namespaces = match term.namespace_selector {
            Some(_) => Vec::from_iter(self.namespaces().keys().copied()),
            None => listed_namespaces(term, owner),
        };
        namespaces.retain(|namespace| self.concerns(term, owner, namespace) == Some(true));
        (namespaces.into_iter())
            .flat_map(|namespace| self.select(namespace, &term.label_selector.0))
            .collect()
    }

    /// Whether the input has every pod that a term of `owner` matches.
    pub fn shows_all(&self, term: &AffinityTerm, owner: &Pod) -> bool {
        let (shown, has_all) = (self.namespaces(), self.surroundings.has_all_pods);
        if term.namespace_selector.is_some() {
            has_all && (shown.keys()).all(|name| self.concerns(term, owner, name).is_some())
        } else {
            has_all || (term.namespaces.iter()).all(|name| shown.contains_key(&**name))
        }
    }

    /// The anti-affinity terms of other pods that match a pod, each with its owner.
    pub fn repelling(&self, pod: &'a Pod) -> Vec<(&'a Pod, &'a AffinityTerm)> {
        let index = self.anti_affinities.get_or_init(|| {
            let mut entries = Vec::new();
            for &owner in &self.pods {
                for term in &owner.spec.needs.anti_affinity {
                    let namespaces = match term.namespace_selector {
                        Some(_) => vec![ANY_NAMESPACE],
                        None => listed_namespaces(term, owner),
                    };
                    let entry = |namespace| (namespace, &term.label_selector.0, (owner, term));
                    entries.extend(namespaces.into_iter().map(entry));
                }
            }
            SelectorIndex::new(&entries)
        });
        ([ANY_NAMESPACE, &pod.metadata.namespace].into_iter())
            .flat_map(|namespace| index.selecting(namespace, &pod.metadata.labels))
            .filter(|(owner, term)| self.matches(term, owner, pod))
            .collect()
    }

    /// The webhooks whose pods are all on this node, each with those pods.
    pub fn webhooks_on(&self, node: &str) -> &[Served<'a>] {
        let by_node = self.webhooks.get_or_init(|| {
            let mut by_node: HashMap<_, Vec<_>> = HashMap::new();
            for webhook in &self.surroundings.webhooks {
                let pods = self.select(&webhook.namespace, &webhook.backends);
                if let Some(&first) = pods.first()
                    && pods.iter().all(|pod| pod.node() == first.node())
                {
                    (by_node.entry(first.node()).or_default()).push((webhook, pods));
                }
            }
            by_node
        });
        by_node.get(node).map_or(&[], Vec::as_slice)
    }
}

/// The namespaces of a term that has no namespace selector.
fn listed_namespaces<'t>(term: &'t AffinityTerm, owner: &'t Pod) -> Vec<&'t str> {
    match &*term.namespaces {
        [] => vec![&owner.metadata.namespace],
        listed => listed.iter().map(String::as_str).collect(),
    }
}
