//! The objects that one deletion takes along, and those that lose a part because of it.

use std::collections::BTreeSet;

use super::summary::ObjectSummary;
use crate::admission::request::Request;
use crate::kubernetes::ObjectId;
use crate::upstream::links::{self, Definition};
use crate::upstream::role::Role;
use crate::value::json::Json;

pub struct Cascade<'a> {
    target: &'a ObjectSummary,
    /// The kind that the target defines, if it is a CRD.
    defined: Option<Definition>,
    /// Whether the garbage collector is told to leave what the target owns.
    orphans: bool,
    /// The objects that are deleted along with the target.
    deleted: BTreeSet<&'a ObjectId>,
    /// The namespaces that are deleted: the target, or those of the hosted control planes that are
    /// deleted.
    deleted_namespaces: BTreeSet<&'a str>,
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
    pub fn new(
        request: &Request<'_>,
        target: &'a ObjectSummary,
        others: &'a [ObjectSummary],
    ) -> Self {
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
            deleted_namespaces: namespace
                .into_iter()
                .chain(target.control_plane_namespace.as_deref())
                .collect(),
            damaged: BTreeSet::new(),
        };
        cascade.collect_deleted(others);
        // Any other target is itself the lost part, which `part-of-protected` reports.
        if matches!(
            target.role,
            Role::Namespace | Role::Definition | Role::Other
        ) {
            cascade.collect_damaged(others);
        }
        cascade
    }

    pub fn loss(&self, object: &ObjectSummary) -> Option<Loss<'_>> {
        if object.id == self.target.id {
            None
        } else if self.cascades_to(object) {
            Some(Loss::Deleted)
        } else if !self.damaged.contains(&object.id) {
            None
        } else if let Some(defined) = &self.defined {
            Some(Loss::Kind(&defined.kind))
        } else if object.is_hosted_in(&self.target.id.name) {
            Some(Loss::HostedControlPlane)
        } else {
            Some(Loss::Part)
        }
    }

    fn collect_deleted(&mut self, others: &'a [ObjectSummary]) {
        let mut remaining =
            Vec::from_iter(others.iter().filter(|object| object.id != self.target.id));
        loop {
            let taken = Vec::from_iter(remaining.extract_if(.., |object| self.cascades_to(object)));
            if taken.is_empty() {
                return;
            }
            for object in taken {
                self.deleted.insert(&object.id);
                self.deleted_namespaces
                    .extend(object.control_plane_namespace.as_deref());
            }
        }
    }

    fn collect_damaged(&mut self, others: &'a [ObjectSummary]) {
        // The namespaces in which a hosted control plane would lose something.
        let mut namespaces = self.deleted_namespaces.clone();
        let mut remaining = Vec::from_iter(others.iter().filter(|object| !object.is_deleting));
        let mut harmed = Vec::from_iter(remaining.extract_if(.., |object| {
            let needs =
                |defined| links::definitions(&object.id, &object.refers_to).contains(defined);
            self.deleted.contains(&object.id) || self.defined.as_ref().is_some_and(needs)
        }));
        // A pool cannot outlive the infrastructure of its cluster.
        let broken = BTreeSet::from_iter(harmed.iter().map(|object| &object.id));
        harmed.extend(remaining.extract_if(.., |object| {
            object.role == Role::Pool
                && object
                    .belongs_to
                    .iter()
                    .any(|cluster| broken.contains(cluster))
        }));
        loop {
            for object in harmed {
                self.damaged.insert(&object.id);
                if !object.is_expendable {
                    self.damaged.extend(&object.belongs_to);
                    namespaces.insert(&object.id.namespace);
                }
            }
            harmed = Vec::from_iter(remaining.extract_if(.., |object| {
                let hosted_in = object.control_plane_namespace.as_deref();
                self.damaged.contains(&object.id)
                    || hosted_in.is_some_and(|name| namespaces.contains(name))
            }));
            if harmed.is_empty() {
                return;
            }
        }
    }

    /// Whether `object` is deleted along with the target, or with another object that is known to
    /// be deleted.
    fn cascades_to(&self, object: &ObjectSummary) -> bool {
        let is_orphaned = |owner: &ObjectId| self.orphans && self.is_target(owner);
        let owner = object.owner.iter().filter(|owner| !is_orphaned(owner));
        self.is_in_deleted_namespace_or_crd(&object.id)
            || (owner.chain(&object.belongs_to)).any(|parent| {
                self.is_target(parent)
                    || self.is_in_deleted_namespace_or_crd(parent)
                    || self.is_deleted(parent)
            })
    }

    /// Whether the object is deleted with its Namespace or its CRD.
    fn is_in_deleted_namespace_or_crd(&self, id: &ObjectId) -> bool {
        self.deleted_namespaces.contains(&*id.namespace)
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

/// The owner without its namespace. An owner reference does not say whether its kind is namespaced.
fn cluster_scoped(owner: &ObjectId) -> ObjectId {
    ObjectId {
        namespace: String::new(),
        ..owner.clone()
    }
}
