//! All that one deletion takes along, and all that loses a part by it.

use std::collections::BTreeSet;

use super::item::Item;
use crate::admission::request::Request;
use crate::kubernetes::ObjectId;
use crate::upstream::links::{self, Definition};
use crate::upstream::role::Role;
use crate::value::json::Json;

pub struct Cascade<'a> {
    target: &'a Item,
    /// For a CRD, what it defines.
    defined: Option<Definition>,
    /// Whether the garbage collector is told to leave what the target owns.
    orphans: bool,
    /// The objects that go, beside the target.
    deleted: BTreeSet<&'a ObjectId>,
    /// The namespaces that go: the target, or those of the hosted control planes that go.
    emptied: BTreeSet<&'a str>,
    /// The objects that lose a part.
    damaged: BTreeSet<&'a ObjectId>,
}

/// What becomes of an object.
pub enum Loss<'a> {
    Deleted,
    /// It loses each object of this kind.
    Kind(&'a str),
    HostedControlPlane,
    Part,
}

impl<'a> Cascade<'a> {
    /// Follows the deletion of `target` through `others`.
    pub fn new(request: &Request<'_>, target: &'a Item, others: &'a [Item]) -> Self {
        let field = |path| request.object.str_at(path).map(String::from);
        let defined = (target.role == Role::Definition).then(|| {
            Some(Definition {
                group: field("spec.group")?,
                kind: field("spec.names.kind")?,
            })
        });
        let propagation = request.options.read("propagationPolicy", Json::str);
        let namespace = (target.role == Role::Namespace).then_some(&*target.id.name);
        let mut cascade = Self {
            target,
            defined: defined.flatten(),
            orphans: propagation.is_ok_and(|policy| policy.as_deref() == Some("Orphan")),
            deleted: BTreeSet::new(),
            emptied: namespace
                .into_iter()
                .chain(target.hosts.as_deref())
                .collect(),
            damaged: BTreeSet::new(),
        };
        cascade.follow_down(others);
        // Any other target is itself the part that is lost, which `part-of-protected` says.
        if matches!(
            target.role,
            Role::Namespace | Role::Definition | Role::Other
        ) {
            cascade.follow_up(others);
        }
        cascade
    }

    pub fn loss(&self, item: &Item) -> Option<Loss<'_>> {
        if item.id == self.target.id {
            None
        } else if self.takes(item) {
            Some(Loss::Deleted)
        } else if !self.damaged.contains(&item.id) {
            None
        } else if let Some(defined) = &self.defined {
            Some(Loss::Kind(&defined.kind))
        } else if item.is_hosted_in(&self.target.id.name) {
            Some(Loss::HostedControlPlane)
        } else {
            Some(Loss::Part)
        }
    }

    fn follow_down(&mut self, others: &'a [Item]) {
        let mut left = Vec::from_iter(others.iter().filter(|item| item.id != self.target.id));
        loop {
            let taken = Vec::from_iter(left.extract_if(.., |item| self.takes(item)));
            if taken.is_empty() {
                return;
            }
            for item in taken {
                self.deleted.insert(&item.id);
                self.emptied.extend(item.hosts.as_deref());
            }
        }
    }

    fn follow_up(&mut self, others: &'a [Item]) {
        // The namespaces in which a hosted control plane would lose something.
        let mut namespaces = self.emptied.clone();
        let mut left = Vec::from_iter(others.iter().filter(|item| !item.is_deleting));
        let mut harmed = Vec::from_iter(left.extract_if(.., |item| {
            let needs = |defined| links::definitions(&item.id, &item.refers_to).contains(defined);
            self.deleted.contains(&item.id) || self.defined.as_ref().is_some_and(needs)
        }));
        // A pool cannot outlive the infrastructure of its cluster.
        let broken = BTreeSet::from_iter(harmed.iter().map(|item| &item.id));
        harmed.extend(left.extract_if(.., |item| {
            item.role == Role::Pool
                && item
                    .belongs_to
                    .iter()
                    .any(|cluster| broken.contains(cluster))
        }));
        loop {
            for item in harmed {
                self.damaged.insert(&item.id);
                if !item.is_released {
                    self.damaged.extend(&item.belongs_to);
                    namespaces.insert(&item.id.namespace);
                }
            }
            harmed = Vec::from_iter(left.extract_if(.., |item| {
                let hosts = item.hosts.as_deref();
                self.damaged.contains(&item.id)
                    || hosts.is_some_and(|name| namespaces.contains(name))
            }));
            if harmed.is_empty() {
                return;
            }
        }
    }

    /// Whether `item` goes, by itself or with what is known to go.
    fn takes(&self, item: &Item) -> bool {
        let is_orphaned = |owner: &ObjectId| self.orphans && self.is_target(owner);
        let owner = item.owner.iter().filter(|owner| !is_orphaned(owner));
        self.is_swept(&item.id)
            || (owner.chain(&item.belongs_to)).any(|whole| {
                self.is_target(whole) || self.is_swept(whole) || self.is_deleted(whole)
            })
    }

    /// Whether the object goes with its Namespace or its CRD.
    fn is_swept(&self, id: &ObjectId) -> bool {
        self.emptied.contains(&*id.namespace)
            || (self.defined.as_ref())
                .is_some_and(|defined| defined.kind == id.kind && defined.group == id.group)
    }

    fn is_target(&self, id: &ObjectId) -> bool {
        let target = &self.target.id;
        id == target || (target.namespace.is_empty() && cluster_scoped(id) == *target)
    }

    fn is_deleted(&self, id: &ObjectId) -> bool {
        !self.deleted.is_empty()
            && (self.deleted.contains(id) || self.deleted.contains(&cluster_scoped(id)))
    }
}

/// An owner reference does not say whether its kind has namespaces.
fn cluster_scoped(owner: &ObjectId) -> ObjectId {
    ObjectId {
        namespace: String::new(),
        ..owner.clone()
    }
}
