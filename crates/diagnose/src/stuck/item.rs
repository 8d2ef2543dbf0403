//! A listed object of any kind, with its identity.

use std::borrow::Cow;

use fleetwarden_rules::Timestamp;
use fleetwarden_rules::kubernetes::{Object, ObjectId, OwnedObject};
use fleetwarden_rules::upstream::{Hold, cluster_api, finalizers};

use crate::{Query, Unread};

#[derive(Debug)]
pub(super) struct Item {
    pub id: ObjectId,
    pub deletion_timestamp: Option<Timestamp>,
    object: OwnedObject,
}

impl Item {
    /// Fails for an object whose deletion, finalizers or owners cannot be read.
    pub fn new(query: &Query, listed: OwnedObject) -> Result<Self, Unread> {
        let owned = listed.with_type(&query.resource.api_version, &query.resource.kind);
        let object = owned.get();
        let deletion_timestamp = (object.finalizers())
            .and(object.owners())
            .and(object.deletion_timestamp());
        Ok(Self {
            // The inventory names an object by the namespace that it is listed with, whatever its
            // kind.
            id: ObjectId {
                namespace: object.namespace.to_string(),
                ..object.id()
            },
            deletion_timestamp: deletion_timestamp
                .map_err(|error| query.unread(format!("{}: {error}", object.name)))?,
            object: owned,
        })
    }

    pub fn object(&self) -> &Object<'_> {
        self.object.get()
    }

    pub fn is_deleting(&self) -> bool {
        self.deletion_timestamp.is_some()
    }

    pub fn finalizers(&self) -> Vec<Cow<'_, str>> {
        finalizers::of(&self.id, self.object())
    }

    pub fn hold(&self) -> Option<Hold> {
        Hold::of(self.object())
    }

    /// The Cluster that the object is a part of.
    pub fn cluster(&self) -> Option<ObjectId> {
        cluster_api::cluster_of(&self.id, self.object())
    }

    /// The objects that this one refers to, deletes and waits for.
    pub fn parts(&self) -> Vec<ObjectId> {
        cluster_api::deleted_parts(&self.id, self.object())
    }
}

/// Whether a group is not one of Kubernetes' own.
pub(super) fn is_custom(group: &str) -> bool {
    group.contains('.') && !group.ends_with(".k8s.io")
}
