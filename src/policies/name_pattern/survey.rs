//! Judges a set of files together, which shows the Cluster of each object and the names that
//! collide.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::derive::ObjectView;
use super::fields::ObjectFields;
use super::object_state::ObjectState;
use super::settings::{self, NameSettings};
use super::{judge, operators, report, shared, topology};
use crate::admission::request::Request;
use crate::kubernetes::Object;
use crate::kubernetes::kinds::CLUSTER;
use crate::policy::finding::Fault;
use crate::policy::settings::Settings;
use crate::policy::world::World;
use crate::upstream::cluster_api::CLUSTER_PARTS;
use crate::value::placeholder;

pub fn survey(
    objects: &[Object<'_>],
    settings: &Settings<NameSettings>,
    world: &dyn World,
) -> Vec<(usize, Fault)> {
    let clusters = referrers(objects);
    let mut taken: BTreeMap<(&str, String), &Object<'_>> = BTreeMap::new();
    let mut faults = shared::in_files::judge(objects, &clusters, settings, world);
    for (index, object) in objects.iter().enumerate() {
        let request = Request::offline(object);
        if object.is_terminating() {
            continue;
        }
        let derived = topology::judge(&request, settings, world);
        faults.extend(derived.into_iter().map(|fault| (index, fault)));
        let rules = settings::active(settings, &request);
        if rules.is_empty() {
            continue;
        }
        let state = ObjectState::of(&request);
        let cluster = clusters.get(&identity(object)).copied();
        let fields = ObjectFields::new(object, &request.kind, cluster);
        let mut found = judge(&fields, None, &rules, state);
        operators::imports::allow_for(&request, world, &mut found);
        faults.extend(found.into_iter().map(|fault| (index, fault)));

        // The API server makes each generated name unique.
        let is_named = !object.name.is_empty();
        for rule in rules
            .iter()
            .map(|active| active.rule)
            .filter(|rule| rule.unique && is_named)
        {
            ObjectView::of(&fields).names(rule, &mut |name| {
                let Some(name) = name
                    .ok()
                    .filter(|name| !name.text.is_empty() && !placeholder::is_open(name.text))
                else {
                    return;
                };
                let first = match taken.entry((&rule.id, name.text.to_string())) {
                    Entry::Vacant(free) => *free.insert(object),
                    Entry::Occupied(held) => *held.get(),
                };
                if identity(first) != identity(object) {
                    faults.push((index, report::taken(rule, name, &first.kind, first, state)));
                }
            });
        }
    }
    faults
}

/// An object's namespace, kind and name.
pub type Identity = [String; 3];

pub fn identity(object: &Object<'_>) -> Identity {
    [&object.namespace, &object.kind, &object.name].map(|part| part.to_string())
}

/// The name of the Cluster that refers to each infrastructure and control plane object.
pub type Referrers<'a> = BTreeMap<Identity, &'a str>;

fn referrers<'a>(objects: &'a [Object<'_>]) -> Referrers<'a> {
    let clusters = objects
        .iter()
        .filter(|object| object.is(&CLUSTER) && !object.name.is_empty());
    let references =
        clusters.flat_map(|cluster| references(cluster).map(|part| (part, &*cluster.name)));
    references.collect()
}

/// A Cluster's infrastructure and control plane objects.
pub fn references(cluster: &Object<'_>) -> impl Iterator<Item = Identity> {
    CLUSTER_PARTS.into_iter().filter_map(|path| {
        let part = cluster
            .reference(path)
            .filter(|part| !part.kind.is_empty())?
            .id("", &cluster.namespace);
        Some([part.namespace, part.kind, part.name])
    })
}
