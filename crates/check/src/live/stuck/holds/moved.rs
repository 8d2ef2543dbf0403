//! What `clusterctl move` leaves behind when it is stopped between its DELETE of an object and its
//! removal of the finalizers. By then the target cluster has a copy of every object.
//!
//! Cluster API, `cmd/clusterctl/client/cluster/mover.go`.

use std::collections::HashSet;

use fleetwarden_rules::kinds::CLUSTER;
use fleetwarden_rules::kinds::links::MOVE_ANNOTATION;

use crate::ObjectId;
use crate::live::stuck::cause::{Cause, Reason};
use crate::live::stuck::item::Item;
use crate::live::stuck::objects::Objects;

/// The objects that a move has deleted, and their Clusters.
pub struct Moves(HashSet<ObjectId>);

impl Moves {
    pub fn among<S>(objects: &Objects<'_, S>) -> Self {
        let moved = objects.items.values().filter(|item| {
            item.annotation(MOVE_ANNOTATION).is_some()
                && (item.is_deleting() || item.id.is(&CLUSTER))
        });
        let ids = moved.flat_map(|item| [Some(item.id.clone()), item.cluster()]);
        Self(ids.flatten().collect())
    }

    pub fn include(&self, item: &Item) -> bool {
        self.0.contains(&item.id)
            || item
                .cluster()
                .is_some_and(|cluster| self.0.contains(&cluster))
    }
}

pub fn cause(item: &Item) -> Cause {
    let bearer = match item.annotation(MOVE_ANNOTATION) {
        Some(_) => "it",
        None => "another object of its cluster",
    };
    let message = format!(
        "It was moved to another management cluster, which now runs what it stands for: {bearer} has the annotation {MOVE_ANNOTATION}."
    );
    let fix = format!(
        r#"Leave the cloud alone, and unpause nothing here. Check that the other cluster has this object, or else its resources leak. Then remove the finalizers here: kubectl patch {} --type merge -p '{{"metadata":{{"finalizers":null}}}}'"#,
        item.id.for_kubectl()
    );
    Cause::new(&item.id, Reason::Moved, message, fix)
}
