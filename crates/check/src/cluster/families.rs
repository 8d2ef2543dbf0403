//! Finds the objects that can affect the verdict of a policy that follows [`Links`].
//!
//! Such a policy lists whole kinds, and then follows the references between objects. With many
//! deletions, each would read every cluster. So each gets lists of its own family alone: the
//! objects that are linked to it, directly or through others. A family errs on the large side,
//! since any string in an object counts as a link, whatever its field.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::iter;

use fleetwarden_manifests::object::text;
use fleetwarden_rules::Links;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{CUSTOM_RESOURCE_DEFINITION, HOSTED_CLUSTER, NAMESPACE};
use fleetwarden_rules::upstream::hypershift::control_plane_namespace;
use serde_json::Value;

use super::Cluster;

/// The objects that the policy follows, and the links between them.
#[derive(Default)]
pub(crate) struct Families {
    members: Vec<Member>,
    /// The first member of each name, by namespace. It is linked to the others of that name.
    names: HashMap<String, HashMap<String, usize>>,
    /// For the name of each Namespace and CRD, the members that are in it, name it or run a control
    /// plane in it.
    contents: HashMap<String, Vec<usize>>,
    /// For each group and kind, the members that cannot do without its CRD.
    dependents: HashMap<(String, String), Vec<usize>>,
    /// For each namespace and name, the members whose spec refers to it. No such object need exist.
    referrers: HashMap<(String, String), Vec<usize>>,
    /// The HostedClusters, by the namespace of their control plane.
    hosted_clusters: HashMap<String, Vec<usize>>,
}

struct Member {
    id: ObjectId,
    links: Vec<usize>,
}

impl Families {
    /// Indexes a cluster. No object and no link may be added to the cluster afterwards.
    pub fn of(cluster: &Cluster, links: &dyn Links) -> Self {
        let mut families = Self::default();
        let mut texts = Vec::new();
        for (id, json) in cluster.iter() {
            // As members, these two would join all the families that they hold into one.
            if id.is(&NAMESPACE) || id.is(&CUSTOM_RESOURCE_DEFINITION) {
                families.contents.entry(id.name.clone()).or_default();
            } else if links.follows(&id.group, &id.kind) {
                families.add(id, links.kinds_needed_by(json));
                texts.push(json);
            }
        }
        for (member, json) in texts.into_iter().enumerate() {
            families.link(member, &serde_json::from_str(json).unwrap_or_default());
        }
        families
    }

    /// The objects that a write of these versions of one object can concern. The cluster must hold
    /// one of the versions.
    pub fn around(&self, versions: &[&Value]) -> Vec<&ObjectId> {
        let mut pending = Vec::new();
        for object in versions {
            let id = ObjectId::of(object);
            if id.is(&NAMESPACE) || id.is(&CUSTOM_RESOURCE_DEFINITION) {
                pending.extend(self.contents.get(&id.name).into_iter().flatten());
            }
            if id.is(&CUSTOM_RESOURCE_DEFINITION) {
                let defined = ["/spec/group", "/spec/names/kind"];
                let defined = defined.map(|path| text(object, path).to_owned());
                pending.extend(self.dependents.get(&defined.into()).into_iter().flatten());
            }
            pending.extend(self.referrers_to_owners_of(object));
            pending.extend(self.named_by(&strings(object), &id.namespace));
        }
        let mut seen = HashSet::new();
        let mut family = Vec::new();
        while let Some(next) = pending.pop() {
            if let Some(member) = self.members.get(next).filter(|_| seen.insert(next)) {
                family.push(&member.id);
                pending.extend(&member.links);
            }
        }
        family
    }

    fn add(&mut self, id: &ObjectId, needed_kinds: Vec<(String, String)>) {
        let member = self.members.len();
        for kind in needed_kinds {
            self.dependents.entry(kind).or_default().push(member);
        }
        let names = self.names.entry(id.namespace.clone()).or_default();
        names.entry(id.name.clone()).or_insert(member);
        if id.is(&HOSTED_CLUSTER) {
            let namespace = control_plane_namespace(&id.namespace, &id.name);
            self.hosted_clusters
                .entry(namespace.clone())
                .or_default()
                .push(member);
            self.contents.entry(namespace).or_default().push(member);
        }
        self.members.push(Member {
            id: id.clone(),
            links: Vec::new(),
        });
    }

    fn link(&mut self, member: usize, object: &Value) {
        let (strings, namespace) = (strings(object), text(object, "/metadata/namespace"));
        let spec = object.get("spec").into_iter().flat_map(values_within);
        for name in spec.filter_map(|reference| reference.get("name")?.as_str()) {
            let referred = (namespace.to_owned(), name.to_owned());
            self.referrers.entry(referred).or_default().push(member);
        }
        for other in self.named_by(&strings, namespace) {
            for (from, to) in [(member, other), (other, member)] {
                if let Some(from) = self.members.get_mut(from) {
                    from.links.push(to);
                }
            }
        }
        for string in strings {
            if let Some(contents) = self.contents.get_mut(string) {
                contents.push(member);
            }
        }
    }

    /// The members that the strings of an object in `namespace` may name.
    fn named_by(&self, strings: &BTreeSet<&str>, namespace: &str) -> Vec<usize> {
        let mut named = Vec::new();
        for namespace in strings.iter().copied().chain([namespace, ""]) {
            named.extend(self.hosted_clusters.get(namespace).into_iter().flatten());
            if let Some(names) = self.names.get(namespace) {
                named.extend(strings.iter().filter_map(|string| names.get(*string)));
            }
        }
        named.sort_unstable();
        named.dedup();
        named
    }

    /// A resource in Azure leads to its Cluster through an owner that the input may lack.
    fn referrers_to_owners_of(&self, object: &Value) -> impl Iterator<Item = &usize> {
        let namespace = text(object, "/metadata/namespace");
        let owners = object.pointer("/metadata/ownerReferences");
        let owners = owners.and_then(Value::as_array).into_iter().flatten();
        let names = owners.map(|owner| (namespace.to_owned(), text(owner, "/name").to_owned()));
        names.filter_map(|name| self.referrers.get(&name)).flatten()
    }
}

/// Each string in an object, and both halves of one such as `namespace/name`.
pub(crate) fn strings(object: &Value) -> BTreeSet<&str> {
    let strings = values_within(object).filter_map(Value::as_str);
    let with_halves = strings.flat_map(|string| {
        let halves = string.split_once('/').into_iter().flat_map(<[_; 2]>::from);
        halves.chain([string])
    });
    with_halves.collect()
}

/// A value, and all those in it at any depth.
fn values_within(root: &Value) -> impl Iterator<Item = &Value> {
    let mut pending = vec![root];
    iter::from_fn(move || {
        let value = pending.pop()?;
        match value {
            Value::Array(items) => pending.extend(items),
            Value::Object(fields) => pending.extend(fields.values()),
            _ => {}
        }
        Some(value)
    })
}
