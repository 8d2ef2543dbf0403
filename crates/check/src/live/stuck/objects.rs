//! Reads what the deletions touch: first what is deleting, and then the namespaces of those.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use fleetwarden_rules::kinds::links::control_plane_namespace;
use fleetwarden_rules::kinds::{
    API_SERVICE, DEPLOYMENT, HOSTED_CLUSTER, HOSTED_CONTROL_PLANE, NAMESPACE, SECRET, Scope,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Question;
use super::holds::Deployment;
use super::item::{Item, is_cluster_api};
use super::links;
use crate::ObjectId;
use crate::live::metadata::Named;
use crate::live::{Coverage, Discovery, Extent, Query, Resource, Source, Unanswerable, Unread};

/// No deletion waits for these, and they are many.
const NOISE: [&str; 4] = ["Event", "PodMetrics", "PolicyReport", "Report"];

/// What a look for one object found.
#[derive(Clone)]
pub(super) enum Found {
    Item(Rc<Item>),
    /// It does not exist.
    Gone,
    /// Its kind could not be read, or is not in the dump.
    Unseen,
}

pub(super) struct Objects<'s, S> {
    source: &'s S,
    discovery: &'s Discovery,
    /// The deleting objects that were asked about.
    pub starts: Vec<ObjectId>,
    pub items: BTreeMap<ObjectId, Rc<Item>>,
    /// The namespaces of the hosted control planes, and whether the HostedCluster of each is deleting.
    pub hosted: BTreeMap<String, bool>,
    fetched: RefCell<HashMap<ObjectId, Found>>,
    deployments: OnceCell<Option<Vec<Deployment>>>,
    api_services: OnceCell<Vec<Item>>,
    coverage: RefCell<Coverage>,
}

fn is_fleet(group: &str) -> bool {
    is_cluster_api(group) || group == HOSTED_CLUSTER.group
}

impl<'s, S: Source> Objects<'s, S> {
    pub fn read(source: &'s S, question: &Question<'_>) -> Result<Self, Unanswerable> {
        let mut objects = Self {
            source,
            discovery: source.discover()?,
            starts: Vec::new(),
            items: BTreeMap::new(),
            hosted: BTreeMap::new(),
            fetched: RefCell::default(),
            deployments: OnceCell::new(),
            api_services: OnceCell::new(),
            coverage: RefCell::default(),
        };
        objects.find_starts(question)?;
        let home = |id: &ObjectId| {
            if id.is(&NAMESPACE) {
                id.name.clone()
            } else {
                id.namespace.clone()
            }
        };
        let mut waiting = BTreeSet::from_iter(objects.starts.iter().map(home));
        let mut done = BTreeSet::new();
        while !waiting.is_empty() {
            objects.load(&waiting);
            done.append(&mut waiting);
            let deleting = objects.items.values().filter(|it| it.is_deleting());
            waiting.extend(
                deleting
                    .filter_map(|it| links::hosted_in(it))
                    .filter(|it| !done.contains(it)),
            );
        }
        Ok(objects)
    }

    pub fn into_coverage(self) -> Coverage {
        self.coverage.into_inner()
    }

    pub fn miss(&self, unread: Unread) {
        self.coverage.borrow_mut().miss([unread]);
    }

    fn list_each<T: DeserializeOwned>(&self, queries: &[Query]) -> Vec<Option<Vec<T>>> {
        let lists = self.source.list_each(queries).into_iter();
        lists
            .map(|list| self.coverage.borrow_mut().keep(list))
            .collect()
    }

    fn find_starts(&mut self, question: &Question<'_>) -> Result<(), Unanswerable> {
        self.coverage
            .get_mut()
            .miss(self.discovery.unread_of(is_fleet));
        let fleet = self
            .discovery
            .preferred()
            .filter(|it| is_fleet(it.group()) && it.scope == Scope::Namespaced);
        let namespaces = question.namespace.map_or(Query::all(&NAMESPACE), |it| {
            Query::all(&NAMESPACE).named(it)
        });
        let queries = fleet
            .map(|it| it.all().within(question.namespace))
            .chain([namespaces]);
        let queries = Vec::from_iter(queries.map(Query::metadata_only));
        let can_start = |it: &Resource| is_fleet(it.group()) || NAMESPACE.is(it.group(), &it.kind);
        if S::EXTENT == Extent::Dump && !self.discovery.resources.iter().any(can_start) {
            self.miss(Unread::new(
                "Namespaces, Clusters or HostedClusters",
                "the dump has none",
            ));
        }
        let mut is_there = false;
        for (query, list) in queries.iter().zip(self.list_each::<Named>(&queries)) {
            for Named { metadata } in list.into_iter().flatten() {
                let id = query.resource.id(&metadata);
                if id.is(&HOSTED_CLUSTER) {
                    self.hosted.insert(
                        control_plane_namespace(&id.namespace, &id.name),
                        metadata.deletion_timestamp.is_some(),
                    );
                }
                if question
                    .name
                    .is_none_or(|it| is_named(&query.resource, &id.name, it))
                {
                    is_there = true;
                    self.starts.extend(metadata.deletion_timestamp.map(|_| id));
                }
            }
        }
        match question.name {
            Some(name) if !is_there && !self.coverage.get_mut().is_partial() => {
                Err(Unanswerable::NotFound(format!(
                    "Namespace or object of Cluster API or HyperShift named {name}"
                )))
            }
            _ => Ok(()),
        }
    }

    /// A deleting namespace waits for every kind. Elsewhere only custom kinds have finalizers that matter.
    fn load(&mut self, namespaces: &BTreeSet<String>) {
        self.add(&Vec::from_iter(
            namespaces.iter().map(|it| Query::all(&NAMESPACE).named(it)),
        ));
        let mut queries = Vec::new();
        for namespace in namespaces {
            let own = self.items.get(&ObjectId::new(&NAMESPACE, "", namespace));
            let is_deleting = own.is_some_and(|it| it.is_deleting());
            if is_deleting {
                self.coverage
                    .get_mut()
                    .miss(self.discovery.unread.iter().cloned());
            }
            let kinds = self.discovery.preferred().filter(|it| {
                let is_custom = it.group().contains('.') && !it.group().ends_with(".k8s.io");
                it.scope == Scope::Namespaced
                    && !NOISE.contains(&&*it.kind)
                    && (is_deleting || is_custom)
            });
            queries.extend(kinds.map(|it| query(it, namespace)));
        }
        self.add(&queries);
    }

    fn add(&mut self, queries: &[Query]) {
        let items = self.items_of(queries).into_iter().flatten().flatten();
        self.items
            .extend(items.map(|it| (it.id.clone(), Rc::new(it))));
    }

    fn items_of(&self, queries: &[Query]) -> Vec<Option<Vec<Item>>> {
        let lists = queries
            .iter()
            .zip(self.list_each::<Value>(queries))
            .map(|(query, list)| {
                let items = list?.into_iter().map(|value| Item::new(query, value));
                self.coverage.borrow_mut().keep(items.collect())
            });
        lists.collect()
    }

    /// One object, wherever it is. A cluster-scoped one may be given a namespace.
    pub fn find(&self, id: &ObjectId) -> Found {
        if let Some(item) = self.items.get(id) {
            return Found::Item(item.clone());
        }
        self.fetched
            .borrow_mut()
            .entry(id.clone())
            .or_insert_with(|| self.fetch(id))
            .clone()
    }

    fn fetch(&self, id: &ObjectId) -> Found {
        let Some(resource) = self.discovery.find(&id.group, &id.kind) else {
            let is_known = S::EXTENT == Extent::Cluster
                && self.discovery.unread_of(|it| it == id.group).is_empty();
            return if is_known { Found::Gone } else { Found::Unseen };
        };
        match self
            .items_of(&[query(resource, &id.namespace).named(&id.name)])
            .pop()
            .flatten()
            .map(|mut it| it.pop())
        {
            Some(Some(item)) => Found::Item(item.into()),
            Some(None) if self.source.has_all(resource, &id.namespace) => Found::Gone,
            _ => Found::Unseen,
        }
    }

    /// Those of all namespaces, if they can be read.
    pub fn deployments(&self) -> Option<&[Deployment]> {
        let list = || self.list_each(&[Query::all(&DEPLOYMENT)]).pop().flatten();
        self.deployments.get_or_init(list).as_deref()
    }

    pub fn api_services(&self) -> &[Item] {
        let list = || {
            self.items_of(&[Query::all(&API_SERVICE)])
                .pop()
                .flatten()
                .unwrap_or_default()
        };
        self.api_services.get_or_init(list)
    }

    pub fn has_hosted_control_plane(&self, namespace: &str) -> bool {
        let next = self
            .items
            .range(ObjectId::new(&HOSTED_CONTROL_PLANE, namespace, "")..)
            .next();
        next.is_some_and(|(id, _)| id.is(&HOSTED_CONTROL_PLANE) && id.namespace == namespace)
    }
}

/// A Secret's data is never asked for.
fn query(resource: &Resource, namespace: &str) -> Query {
    let query = resource.all().within(Some(namespace));
    let holds_data =
        resource.group().is_empty() && [SECRET.name, "ConfigMap"].contains(&&*resource.kind);
    if holds_data {
        query.metadata_only()
    } else {
        query
    }
}

/// Whether `NAME` or `KIND/NAME` means this object. As for kubectl, KIND may be a plural or have a group.
fn is_named(resource: &Resource, name: &str, wanted: &str) -> bool {
    let Some((kind, wanted)) = wanted.split_once('/') else {
        return name == wanted;
    };
    let kind = kind.split('.').next().unwrap_or(kind);
    name == wanted
        && [&resource.kind, &resource.plural]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(kind))
}
