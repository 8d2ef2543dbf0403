//! Which kinds have objects in each namespace, and which of those objects are deleting.
//!
//! It takes one list of metadata for each kind, and saves asking each namespace for every kind.

use std::collections::{BTreeMap, BTreeSet};

use fleetwarden_rules::glob;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{NAMESPACE, Scope};

use crate::metadata::Named;
use crate::{Discovery, Query, Resource};

/// No deletion waits for an object of these groups, which only measure.
pub(super) const METRICS_GROUPS: &str = "*metrics.k8s.io";

/// Globs for the `group/Kind` of records and views, which are many and for which no deletion waits.
const NOISE: [&str; 9] = [
    "/ComponentStatus",
    "/Event",
    "events.k8s.io/Event",
    "image.openshift.io/Image*Tag",
    "openreports.io/*",
    "packages.operators.coreos.com/*",
    "project.openshift.io/*",
    "reports.x-k8s.io/*",
    "wgpolicyk8s.io/*",
];

/// The names of the deleting objects, by the position of each kind that has any object.
type Counts = BTreeMap<usize, Vec<String>>;

pub(super) struct Census {
    kinds: Vec<Resource>,
    /// The cluster-scoped objects are under the empty name.
    by_namespace: BTreeMap<String, Counts>,
    /// The namespaces that were asked for. `None` stands for the whole cluster.
    asked: BTreeSet<Option<String>>,
}

impl Census {
    pub fn new(discovery: &Discovery) -> Self {
        let matters = |resource: &&Resource| {
            let kind = format!("{}/{}", resource.group(), resource.kind);
            !NAMESPACE.is(resource.group(), &resource.kind)
                && !glob(METRICS_GROUPS, resource.group())
                && !NOISE.iter().any(|noise| glob(noise, &kind))
        };
        let served = discovery.preferred().filter(matters).cloned();
        Self {
            kinds: served.chain([Resource::from(&NAMESPACE)]).collect(),
            by_namespace: BTreeMap::new(),
            asked: BTreeSet::new(),
        }
    }

    /// The queries for the metadata of a Namespace and all in it, or of the whole cluster.
    pub fn queries(&self, namespace: Option<&str>) -> Vec<Query> {
        let queries = self.kinds.iter().filter_map(|kind| match namespace {
            Some(name) if NAMESPACE.is(kind.group(), &kind.kind) => Some(kind.all().named(name)),
            Some(_) if kind.scope == Scope::Cluster => None,
            _ => Some(kind.all().within(namespace)),
        });
        queries.map(Query::metadata_only).collect()
    }

    /// Those of the queries that have not been given out before.
    pub fn ask(&mut self, namespace: Option<&str>) -> Vec<Query> {
        let is_new = !self.asked.contains(&None) && self.asked.insert(namespace.map(String::from));
        if is_new {
            self.queries(namespace)
        } else {
            Vec::new()
        }
    }

    pub fn record(&mut self, resource: &Resource, objects: Vec<Named>) {
        let Some(kind) = self.kinds.iter().position(|kind| kind == resource) else {
            return;
        };
        for Named { metadata } in objects {
            let counts = self.by_namespace.entry(metadata.namespace).or_default();
            let deleting = counts.entry(kind).or_default();
            deleting.extend(metadata.deletion_timestamp.map(|_| metadata.name));
        }
    }

    /// Each kind that has objects in a namespace, with the names of those that are deleting.
    pub fn within(&self, namespace: &str) -> impl Iterator<Item = (&Resource, &[String])> {
        let counts = self.by_namespace.get(namespace).into_iter().flatten();
        counts.filter_map(|(kind, deleting)| Some((self.kinds.get(*kind)?, &**deleting)))
    }

    pub fn has_deleting(&self, namespace: &str) -> bool {
        self.within(namespace).any(|(_, names)| !names.is_empty())
    }

    pub fn deleting(&self) -> Vec<ObjectId> {
        let mut deleting = Vec::new();
        for namespace in self.by_namespace.keys() {
            for (resource, names) in self.within(namespace) {
                deleting.extend(names.iter().map(|name| ObjectId {
                    group: resource.group().to_owned(),
                    namespace: namespace.clone(),
                    ..ObjectId::named(&resource.kind, name)
                }));
            }
        }
        deleting
    }
}
