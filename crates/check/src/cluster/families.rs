//! Which objects can matter to `deletion-protection` when one is written.
//!
//! The policy lists whole kinds, and then follows the links by which objects name each other. Many
//! deletions would each read every cluster, so each gets lists of its own family alone. A family
//! errs on the large side: any string in an object counts as a link, whatever its field.

use std::collections::{BTreeSet, HashMap, HashSet};

use fleetwarden_rules::Protection;
use fleetwarden_rules::kubernetes::kinds::links::control_plane_namespace;
use fleetwarden_rules::kubernetes::kinds::{CUSTOM_RESOURCE_DEFINITION, HOSTED_CLUSTER, NAMESPACE};
use serde_json::Value;

use super::Cluster;
use crate::object::{ObjectId, text};

/// The objects that can carry a mark, and the links between them.
#[derive(Default)]
pub(crate) struct Families {
    members: Vec<Member>,
    /// The first member of each name, by namespace. It is linked to the others of that name.
    names: HashMap<String, HashMap<String, usize>>,
    /// For each namespace, the members that are in it, name it or run a control plane in it.
    tenants: HashMap<String, Vec<usize>>,
    /// The HostedClusters, by the namespace of their control plane.
    hosts: HashMap<String, Vec<usize>>,
}

struct Member {
    id: ObjectId,
    links: Vec<usize>,
}

impl Families {
    /// Later changes to the cluster must add no object and no link.
    pub fn of(cluster: &Cluster, protection: &Protection) -> Self {
        let mut families = Self::default();
        for (id, _) in cluster.iter() {
            // As members, these two would join all the families that they hold into one.
            if id.is(&NAMESPACE) {
                families.tenants.entry(id.name.clone()).or_default();
            } else if !id.is(&CUSTOM_RESOURCE_DEFINITION)
                && protection.honours_marks_on(&id.group, &id.kind)
            {
                families.add(id);
            }
        }
        let ids = Vec::from_iter(families.members.iter().map(|member| member.id.clone()));
        for (member, id) in ids.iter().enumerate() {
            families.link(member, &cluster.object(id).unwrap_or_default());
        }
        families
    }

    /// The objects that a write of these versions of one object can concern, or `None` if any can.
    /// The cluster must hold one of the versions.
    pub fn around(&self, versions: &[&Value]) -> Option<Vec<&ObjectId>> {
        let mut pending = Vec::new();
        for object in versions {
            let id = ObjectId::of(object);
            if id.is(&CUSTOM_RESOURCE_DEFINITION) || self.has_unknown_owner(object) {
                return None;
            } else if id.is(&NAMESPACE) {
                pending.extend(self.tenants.get(&id.name)?);
            }
            pending.extend(self.named_by(&words(object), &id.namespace));
        }
        let mut seen = HashSet::new();
        let mut family = Vec::new();
        while let Some(next) = pending.pop() {
            if let Some(member) = self.members.get(next).filter(|_| seen.insert(next)) {
                family.push(&member.id);
                pending.extend(&member.links);
            }
        }
        Some(family)
    }

    fn add(&mut self, id: &ObjectId) {
        let member = self.members.len();
        let names = self.names.entry(id.namespace.clone()).or_default();
        names.entry(id.name.clone()).or_insert(member);
        if id.is(&HOSTED_CLUSTER) {
            let namespace = control_plane_namespace(&id.namespace, &id.name);
            self.hosts
                .entry(namespace.clone())
                .or_default()
                .push(member);
            self.tenants.entry(namespace).or_default().push(member);
        }
        self.members.push(Member {
            id: id.clone(),
            links: Vec::new(),
        });
    }

    fn link(&mut self, member: usize, object: &Value) {
        let words = words(object);
        for other in self.named_by(&words, text(object, "/metadata/namespace")) {
            for (from, to) in [(member, other), (other, member)] {
                if let Some(from) = self.members.get_mut(from) {
                    from.links.push(to);
                }
            }
        }
        for word in words {
            if let Some(tenants) = self.tenants.get_mut(word) {
                tenants.push(member);
            }
        }
    }

    /// The members that the words of an object in `namespace` may stand for.
    fn named_by(&self, words: &BTreeSet<&str>, namespace: &str) -> Vec<usize> {
        let mut named = Vec::new();
        for namespace in words.iter().copied().chain([namespace, ""]) {
            named.extend(self.hosts.get(namespace).into_iter().flatten());
            if let Some(names) = self.names.get(namespace) {
                named.extend(words.iter().filter_map(|word| names.get(*word)));
            }
        }
        named.sort_unstable();
        named.dedup();
        named
    }

    /// Any member may name the same owner, and no link shows that unless the owner is a member.
    fn has_unknown_owner(&self, object: &Value) -> bool {
        let owners = object.pointer("/metadata/ownerReferences");
        let names = self.names.get(text(object, "/metadata/namespace"));
        let mut owners = owners.and_then(Value::as_array).into_iter().flatten();
        owners.any(|owner| !names.is_some_and(|names| names.contains_key(text(owner, "/name"))))
    }
}

/// Each string in an object, and both halves of one such as `namespace/name`.
fn words(object: &Value) -> BTreeSet<&str> {
    let (mut words, mut pending) = (BTreeSet::new(), vec![object]);
    while let Some(value) = pending.pop() {
        match value {
            Value::String(word) => {
                words.insert(word.as_str());
                words.extend(word.split_once('/').into_iter().flat_map(<[_; 2]>::from));
            }
            Value::Array(items) => pending.extend(items),
            Value::Object(fields) => pending.extend(fields.values()),
            _ => {}
        }
    }
    words
}
