//! Saved objects, in place of their cluster.

use std::collections::BTreeMap;
use std::sync::Arc;

use fleetwarden_check::Report;
use fleetwarden_manifests::object::text;
use fleetwarden_manifests::{
    Inputs, Manifest, Mask, POD_FIELDS, Problem, Reader, drop_managed_fields,
};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{NODE, POD, Scope, plural};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::drain::NODE_FIELDS;
use super::{Discovery, Extent, ObjectSource, Query, Resource, Unread};

/// What `kubectl get -o yaml` printed, or the API's own lists. A Secret's values are not kept.
#[derive(Debug, Default)]
pub struct Dump {
    objects: BTreeMap<ObjectId, Arc<str>>,
    discovery: Discovery,
    problems: Vec<Problem>,
}

impl Dump {
    /// Adds a file that must hold objects. The limits on size hold for each file alone.
    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        self.add_inputs(&Reader::new("default").read(name, bytes));
    }

    /// Adds the objects that were read. Of two objects with one name, the later counts.
    pub fn add_inputs(&mut self, inputs: &Inputs) {
        self.problems.extend_from_slice(&inputs.problems);
        for manifest in inputs
            .manifests
            .iter()
            .filter(|manifest| manifest.cluster.is_none())
        {
            self.insert(manifest);
        }
        for event in &inputs.events {
            self.insert(&event.version);
            if event.deleted {
                self.objects.remove(&event.version.id);
            }
        }
    }

    /// Whether the dump has no object.
    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    /// What could not be read, if anything. An answer from the rest could be a false all-clear.
    pub fn problems(&self) -> Option<Report> {
        let mut report = Report::default();
        report.problems.clone_from(&self.problems);
        (!self.problems.is_empty()).then_some(report)
    }

    fn insert(&mut self, Manifest { id, json, .. }: &Manifest) {
        let parse = || serde_json::from_str::<Value>(json).unwrap_or_default();
        if self.discovery.find(&id.group, &id.kind).is_none() {
            self.discovery.resources.push(Resource {
                api_version: text(&parse(), "/apiVersion").to_owned(),
                kind: id.kind.clone(),
                plural: plural(&id.kind),
                scope: if id.namespace.is_empty() {
                    Scope::Cluster
                } else {
                    Scope::Namespaced
                },
            });
        }
        // There may be 150,000 pods, so only the fields that are read are kept.
        let fields = [(POD, POD_FIELDS), (NODE, NODE_FIELDS)];
        let json = match fields.into_iter().find(|(kind, _)| id.is(kind)) {
            Some((_, fields)) => {
                let mut object = parse();
                Mask::new(fields.iter().copied()).prune(&mut object);
                drop_managed_fields(&mut object);
                object.to_string().into()
            }
            None => json.clone(),
        };
        self.objects.insert(id.clone(), json);
    }

    fn matching(&self, query: &Query) -> impl Iterator<Item = (&ObjectId, &Arc<str>)> {
        let is_placed = query.namespace.is_some() || query.resource.scope == Scope::Cluster;
        let first = ObjectId {
            group: query.resource.group().to_owned(),
            kind: query.resource.kind.clone(),
            namespace: query.namespace.clone().unwrap_or_default(),
            name: query.name.clone().filter(|_| is_placed).unwrap_or_default(),
        };
        let is_named = |id: &ObjectId| query.name.as_ref().is_none_or(|name| *name == id.name);
        (self.objects.range(first.clone()..))
            .take_while(move |(id, _)| id.group == first.group && id.kind == first.kind)
            .take_while(move |(id, _)| {
                !is_placed || (id.namespace == first.namespace && is_named(id))
            })
            .filter(move |(id, _)| is_named(id))
    }

    fn find<T: DeserializeOwned>(&self, query: &Query) -> Result<Vec<T>, Unread> {
        let parsed = self.matching(query).map(|(id, json)| {
            serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(
                |error| {
                    let cause = fleetwarden_manifests::read::json_cause(error.inner());
                    query.unread(format!("{id}: {}: {cause}", error.path()))
                },
            )
        });
        parsed.collect()
    }
}

impl ObjectSource for Dump {
    const EXTENT: Extent = Extent::Dump;

    fn discover(&self) -> Result<&Discovery, Unread> {
        Ok(&self.discovery)
    }

    /// People dump a kind from one namespace as often as from all.
    fn has_all(&self, resource: &Resource, namespace: &str) -> bool {
        self.matching(&resource.all().within(Some(namespace)))
            .next()
            .is_some()
    }

    fn list_each<T: DeserializeOwned>(&self, queries: &[Query]) -> Vec<Result<Vec<T>, Unread>> {
        queries.iter().map(|query| self.find(query)).collect()
    }
}
