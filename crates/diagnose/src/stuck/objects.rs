//! Reads what the deletions touch: first what is deleting, and then the namespaces of those.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use fleetwarden_rules::glob;
use fleetwarden_rules::kubernetes::kinds::{
    API_SERVICE, DEPLOYMENT, HOSTED_CLUSTER, HOSTED_CONTROL_PLANE, MACHINE, NAMESPACE, SECRET,
};
use fleetwarden_rules::kubernetes::{ObjectId, OwnedObject};
use fleetwarden_rules::upstream::{hypershift, is_fleet_group};
use serde::de::DeserializeOwned;

use super::Question;
use super::deployment::Deployment;
use super::event::Event;
use super::inventory::{Inventory, METRICS_GROUPS};
use super::item::{Item, is_custom};
use crate::metadata::PartialObjectMetadata;
use crate::{Coverage, Discovery, Extent, ObjectSource, Query, Resource, Unanswerable, Unread};

/// The most objects, or namespaces, that are requested one by one. More are read with one list.
const MAX_SINGLE_REQUESTS: usize = 5;

/// The result of looking up one object.
#[derive(Clone)]
pub(super) enum Found {
    Item(Rc<Item>),
    /// The object does not exist.
    Gone,
    /// The object's kind could not be read, or is not in the dump.
    Unseen,
}

/// A HostedCluster, as far as its metadata shows it.
pub(super) struct Host {
    pub id: ObjectId,
    pub is_deleting: bool,
}

pub(super) struct Objects<'s, S> {
    source: &'s S,
    discovery: &'s Discovery,
    inventory: Inventory,
    /// The objects that the question names, or else all that are deleting.
    pub roots: Vec<ObjectId>,
    pub items: BTreeMap<ObjectId, Rc<Item>>,
    /// The HostedClusters, by the namespace of their control planes.
    pub hosted: BTreeMap<String, Host>,
    /// The kinds of which `items` has all objects in a namespace, each as an id with no name.
    listed: BTreeSet<ObjectId>,
    fetched: RefCell<HashMap<ObjectId, Found>>,
    deployments: OnceCell<Option<Vec<Deployment>>>,
    api_services: OnceCell<Vec<Item>>,
    /// The Events of each namespace that was asked for.
    events: RefCell<HashMap<String, Rc<[Event]>>>,
    coverage: RefCell<Coverage>,
}

impl<'s, S: ObjectSource> Objects<'s, S> {
    pub fn read(source: &'s S, question: &Question<'_>) -> Result<Self, Unanswerable> {
        let discovery = source.discover()?;
        let mut objects = Self {
            source,
            discovery,
            inventory: Inventory::new(discovery),
            roots: Vec::new(),
            items: BTreeMap::new(),
            hosted: BTreeMap::new(),
            listed: BTreeSet::new(),
            fetched: RefCell::default(),
            deployments: OnceCell::new(),
            api_services: OnceCell::new(),
            events: RefCell::default(),
            coverage: RefCell::default(),
        };
        let unread = discovery.unread_of(|group| !glob(METRICS_GROUPS, group));
        objects.coverage.get_mut().add_unread(unread);
        objects.find_hosted(question.namespace);
        let mut waiting = match question.name {
            Some(name) => objects.start_from_name(name, question.namespace)?,
            None => objects.start_from_deleting(question.namespace),
        };
        let mut done = BTreeSet::new();
        while !waiting.is_empty() {
            objects.take_inventories(&waiting, question.namespace);
            objects.load(&waiting, question);
            done.append(&mut waiting);
            let roots = objects.roots.iter().filter_map(|id| objects.items.get(id));
            let deleting = objects.items.values().filter(|item| item.is_deleting());
            let hosted = roots
                .chain(deleting)
                .filter_map(|item| hypershift::control_plane_namespace_of(&item.id, item.object()));
            waiting.extend(hosted.filter(|namespace| !done.contains(namespace)));
        }
        Ok(objects)
    }

    pub fn into_coverage(self) -> Coverage {
        self.coverage.into_inner()
    }

    pub fn add_unread(&self, unread: Unread) {
        self.coverage.borrow_mut().add_unread([unread]);
    }

    fn list_each<T: DeserializeOwned>(&self, queries: &[Query]) -> Vec<Option<Vec<T>>> {
        let lists = self.source.list_each(queries).into_iter();
        lists
            .map(|list| self.coverage.borrow_mut().ok_or_record(list))
            .collect()
    }

    fn find_hosted(&mut self, namespace: Option<&str>) {
        let resource = self
            .discovery
            .find(HOSTED_CLUSTER.group, HOSTED_CLUSTER.name);
        let query = resource.map(|resource| resource.all().within(namespace).metadata_only());
        let lists = self.list_each::<PartialObjectMetadata>(query.as_slice());
        for PartialObjectMetadata { metadata } in lists.into_iter().flatten().flatten() {
            self.hosted.insert(
                hypershift::control_plane_namespace(&metadata.namespace, &metadata.name),
                Host {
                    id: ObjectId::new(&HOSTED_CLUSTER, &metadata.namespace, &metadata.name),
                    is_deleting: metadata.deletion_timestamp.is_some(),
                },
            );
        }
    }

    /// Makes every deleting object a root, and returns the namespaces to read.
    fn start_from_deleting(&mut self, namespace: Option<&str>) -> BTreeSet<String> {
        self.take_inventory(namespace);
        self.roots = self.inventory.deleting();
        let is_usual =
            |resource: &Resource| is_fleet_group(resource.group()) || resource.is(&NAMESPACE);
        if S::EXTENT == Extent::Dump
            && self.roots.is_empty()
            && !self.discovery.resources.iter().any(is_usual)
        {
            self.add_unread(Unread::new(
                "Namespaces, Clusters or HostedClusters",
                "the dump has none",
            ));
        }
        self.roots.iter().map(content_namespace).collect()
    }

    /// Makes the objects of this name the roots, deleting or not, and returns the namespaces to
    /// read.
    fn start_from_name(
        &mut self,
        wanted: &str,
        namespace: Option<&str>,
    ) -> Result<BTreeSet<String>, Unanswerable> {
        let (kind, name) = match wanted.split_once('/') {
            Some((kind, name)) => (Some(kind), name),
            None => (None, wanted),
        };
        let queries = self
            .inventory
            .queries(namespace)
            .into_iter()
            .filter(|query| {
                kind.is_none_or(|kind| query.resource.is_called(kind))
                    && query.name.as_ref().is_none_or(|only| only == name)
            });
        let queries = Vec::from_iter(queries.map(|query| query.named(name)));
        let mut found = Vec::new();
        for (query, list) in queries
            .iter()
            .zip(self.list_each::<PartialObjectMetadata>(&queries))
        {
            let ids = (list.into_iter().flatten()).map(|PartialObjectMetadata { metadata }| {
                query.resource.id(&metadata.namespace, &metadata.name)
            });
            found.extend(
                ids.filter(|id| id.name == name)
                    .map(|id| (&query.resource, id)),
            );
        }
        if found.is_empty() && !self.coverage.get_mut().is_partial() {
            return Err(Unanswerable::NotFound(format!("object named {wanted}")));
        }
        let has_machines = self.discovery.find(MACHINE.group, MACHINE.name).is_some();
        if S::EXTENT == Extent::Dump
            && !has_machines
            && found.iter().any(|(_, id)| is_fleet_group(&id.group))
        {
            let note = "the dump has no Machines, so one that is deleting would not show";
            self.coverage.get_mut().note(note);
        }
        let mut namespaces = BTreeSet::from_iter(found.iter().map(|(_, id)| content_namespace(id)));
        self.take_inventories(&namespaces, namespace);
        // A cluster-scoped object may own objects in any namespace.
        if namespaces.contains("") {
            namespaces.extend(self.inventory.deleting().iter().map(content_namespace));
        }
        // Only HyperShift's objects, and cluster-scoped ones, lead out of their namespace.
        found.retain(|(_, id)| {
            id.group == hypershift::GROUP
                || id.namespace.is_empty()
                || self.inventory.has_deleting(&id.namespace)
        });
        let whole = (found.iter()).map(|(resource, id)| query(resource, &id.namespace).named(name));
        self.add(&Vec::from_iter(whole));
        self.roots = found.into_iter().map(|(_, id)| id).collect();
        Ok(namespaces)
    }

    fn take_inventory(&mut self, namespace: Option<&str>) {
        let queries = self.inventory.new_queries(namespace);
        for (query, list) in queries.iter().zip(self.list_each(&queries)) {
            self.inventory
                .record(&query.resource, list.unwrap_or_default());
        }
    }

    /// Adds these namespaces to the inventory. Someone who asks about `only` one may have no
    /// permission to list the whole cluster.
    fn take_inventories(&mut self, namespaces: &BTreeSet<String>, only: Option<&str>) {
        if only.is_none() && (namespaces.len() > MAX_SINGLE_REQUESTS || namespaces.contains("")) {
            self.take_inventory(None);
        }
        for namespace in namespaces {
            self.take_inventory(Some(namespace));
        }
    }

    /// Reads the deleting objects whole, and the kinds that may link them to each other or to a root.
    fn load(&mut self, namespaces: &BTreeSet<String>, question: &Question<'_>) {
        let terminating = self
            .inventory
            .within("")
            .filter(|(resource, _)| resource.is(&NAMESPACE));
        let terminating = terminating
            .flat_map(|(_, names)| names)
            .filter(|name| namespaces.contains(*name));
        let mut queries =
            Vec::from_iter(terminating.map(|name| Query::all(&NAMESPACE).named(name)));
        if !queries.is_empty() {
            // A Namespace waits even for the metrics APIs.
            self.coverage
                .get_mut()
                .add_unread(self.discovery.unread.iter().cloned());
        }
        for namespace in namespaces
            .iter()
            .filter(|namespace| self.inventory.has_deleting(namespace))
        {
            let kinds = || self.inventory.within(namespace);
            let has_custom =
                kinds().any(|(kind, names)| is_custom(kind.group()) && !names.is_empty());
            let may_link = |kind: &Resource| match (question.name, namespace.is_empty()) {
                (Some(_), false) => true,
                (Some(_), true) => is_custom(kind.group()),
                (None, false) => has_custom && is_custom(kind.group()),
                (None, true) => false,
            };
            for (kind, deleting) in kinds().filter(|(kind, _)| !kind.is(&NAMESPACE)) {
                if may_link(kind) || deleting.len() > MAX_SINGLE_REQUESTS {
                    queries.push(query(kind, namespace));
                } else {
                    queries.extend(
                        deleting
                            .iter()
                            .map(|name| query(kind, namespace).named(name)),
                    );
                }
            }
        }
        self.add(&queries);
    }

    fn add(&mut self, queries: &[Query]) {
        for query in queries.iter().filter(|query| query.name.is_none()) {
            let namespace = query.namespace.as_deref().unwrap_or_default();
            self.listed.insert(query.resource.id(namespace, ""));
        }
        let items = self.items_of(queries).into_iter().flatten().flatten();
        self.items
            .extend(items.map(|item| (item.id.clone(), Rc::new(item))));
    }

    fn items_of(&self, queries: &[Query]) -> Vec<Option<Vec<Item>>> {
        let lists = queries
            .iter()
            .zip(self.list_each::<OwnedObject>(queries))
            .map(|(query, list)| {
                let items = list?.into_iter().map(|object| Item::new(query, object));
                self.coverage.borrow_mut().ok_or_record(items.collect())
            });
        lists.collect()
    }

    /// Looks up one object, and fetches it if it was not listed. The id of a cluster-scoped object
    /// may have a namespace.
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
                && self
                    .discovery
                    .unread_of(|group| group == id.group)
                    .is_empty();
            return if is_known { Found::Gone } else { Found::Unseen };
        };
        match self
            .items_of(&[query(resource, &id.namespace).named(&id.name)])
            .pop()
            .flatten()
            .map(|mut items| items.pop())
        {
            Some(Some(item)) => Found::Item(item.into()),
            Some(None) if self.source.has_all(resource, &id.namespace) => Found::Gone,
            _ => Found::Unseen,
        }
    }

    /// Whether an object is known not to exist.
    pub fn is_gone(&self, id: &ObjectId) -> bool {
        matches!(self.find(id), Found::Gone)
    }

    /// The objects of a kind in a namespace, deleting or not. They are listed if they have not been.
    pub fn all_in(&self, group: &str, kind: &str, namespace: &str) -> Vec<Rc<Item>> {
        let mut present = self
            .inventory
            .within(namespace)
            .map(|(resource, _)| resource);
        let Some(resource) = present.find(|found| found.group() == group && found.kind == kind)
        else {
            return Vec::new();
        };
        let first = resource.id(namespace, "");
        if !self.listed.contains(&first) {
            let lists = self.items_of(&[query(resource, namespace)]).into_iter();
            return lists.flatten().flatten().map(Rc::new).collect();
        }
        (self.items.range(first..))
            .take_while(|(id, _)| id.group == group && id.kind == kind && id.namespace == namespace)
            .map(|(_, item)| Rc::clone(item))
            .collect()
    }

    pub fn serves(&self, id: &ObjectId) -> bool {
        self.discovery.find(&id.group, &id.kind).is_some()
    }

    /// The Deployments of all namespaces, if they can be read.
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

    /// The Events of a namespace. They only add to a cause, so the answer is whole without them.
    pub fn events(&self, namespace: &str) -> Rc<[Event]> {
        let list = || {
            let listed = match self.discovery.find("", "Event") {
                Some(resource) => (self.source.list(query(resource, namespace)))
                    .map_err(|unread| unread.to_string()),
                None => Err("the dump has no Events".to_owned()),
            };
            let events = listed.inspect_err(|why| {
                let note = format!("{why}, and a controller may report a failed call only there");
                self.coverage.borrow_mut().note(note);
            });
            events.unwrap_or_default().into()
        };
        let mut known = self.events.borrow_mut();
        Rc::clone(known.entry(namespace.to_owned()).or_insert_with(list))
    }

    pub fn has_hosted_control_plane(&self, namespace: &str) -> bool {
        let next = self
            .items
            .range(ObjectId::new(&HOSTED_CONTROL_PLANE, namespace, "")..)
            .next();
        next.is_some_and(|(id, _)| id.is(&HOSTED_CONTROL_PLANE) && id.namespace == namespace)
    }
}

/// The query for a resource in one namespace. It never asks for the data of a Secret or a
/// ConfigMap.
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

/// The namespace in which the parts of an object are.
fn content_namespace(id: &ObjectId) -> String {
    if id.is(&NAMESPACE) {
        id.name.clone()
    } else {
        id.namespace.clone()
    }
}
