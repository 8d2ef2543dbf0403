//! Which kinds have objects in each namespace, and which of those objects are deleting.
//!
//! It takes one list of metadata for each kind, and saves asking each namespace for every kind.

use std::collections::{BTreeMap, BTreeSet};

use fleetwarden_rules::glob;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{NAMESPACE, Scope};

use crate::metadata::PartialObjectMetadata;
use crate::{Discovery, Query, Resource};

/// A glob for the API groups that serve only metrics, for which no deletion waits.
pub(super) const METRICS_GROUPS: &str = "*metrics.k8s.io";

/// Globs for the `group/Kind` of records and views, which are many and for which no deletion waits.
const IGNORED_KINDS: [&str; 9] = [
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
type DeletingByKind = BTreeMap<usize, Vec<String>>;

pub(super) struct Inventory {
    kinds: Vec<Resource>,
    /// The objects of each namespace. The cluster-scoped ones are under the empty name.
    by_namespace: BTreeMap<String, DeletingByKind>,
    /// The namespaces that were asked for. `None` stands for the whole cluster.
    asked: BTreeSet<Option<String>>,
}

impl Inventory {
    pub fn new(discovery: &Discovery) -> Self {
        let matters = |resource: &&Resource| {
            let kind = format!("{}/{}", resource.group(), resource.kind);
            !resource.is(&NAMESPACE)
                && !glob(METRICS_GROUPS, resource.group())
                && !IGNORED_KINDS.iter().any(|noise| glob(noise, &kind))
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
            Some(name) if kind.is(&NAMESPACE) => Some(kind.all().named(name)),
            Some(_) if kind.scope == Scope::Cluster => None,
            _ => Some(kind.all().within(namespace)),
        });
        queries.map(Query::metadata_only).collect()
    }

    /// The queries for a namespace, or none if they have been returned before.
    pub fn new_queries(&mut self, namespace: Option<&str>) -> Vec<Query> {
        let is_new = !self.asked.contains(&None) && self.asked.insert(namespace.map(String::from));
        if is_new {
            self.queries(namespace)
        } else {
            Vec::new()
        }
    }

    pub fn record(&mut self, resource: &Resource, objects: Vec<PartialObjectMetadata>) {
        let Some(kind) = self.kinds.iter().position(|kind| kind == resource) else {
            return;
        };
        for PartialObjectMetadata { metadata } in objects {
            let by_kind = self.by_namespace.entry(metadata.namespace).or_default();
            let deleting = by_kind.entry(kind).or_default();
            deleting.extend(metadata.deletion_timestamp.map(|_| metadata.name));
        }
    }

    /// Each kind that has objects in a namespace, with the names of those that are deleting.
    pub fn within(&self, namespace: &str) -> impl Iterator<Item = (&Resource, &[String])> {
        let by_kind = self.by_namespace.get(namespace).into_iter().flatten();
        by_kind.filter_map(|(kind, deleting)| Some((self.kinds.get(*kind)?, &**deleting)))
    }

    pub fn has_deleting(&self, namespace: &str) -> bool {
        self.within(namespace).any(|(_, names)| !names.is_empty())
    }

    pub fn deleting(&self) -> Vec<ObjectId> {
        let mut deleting = Vec::new();
        for namespace in self.by_namespace.keys() {
            for (resource, names) in self.within(namespace) {
                deleting.extend(names.iter().map(|name| resource.id(namespace, name)));
            }
        }
        deleting
    }
}
