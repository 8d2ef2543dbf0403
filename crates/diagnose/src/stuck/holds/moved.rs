//! What `clusterctl move` leaves behind when it is stopped between its DELETE of an object and its
//! removal of the finalizers. By then the target cluster has a copy of every object.

use std::collections::HashSet;

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::CLUSTER;
use fleetwarden_rules::upstream::cluster_api::{MOVE_ANNOTATION, is_moved};
use fleetwarden_rules::upstream::{Hold, Pause, Weight};

use crate::ObjectSource;
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;
use crate::stuck::objects::{Found, Objects};

/// The objects that a move has deleted, and those of their Clusters that no longer run here.
pub struct Moves(HashSet<ObjectId>);

impl Moves {
    pub fn among<S: ObjectSource>(objects: &Objects<'_, S>) -> Self {
        let marked = (objects.items.values()).filter(|item| is_moved(item.object()));
        let mut ids = HashSet::new();
        for item in marked {
            if item.is_deleting() || (item.id.is(&CLUSTER) && has_stopped(&item.id, objects)) {
                ids.insert(item.id.clone());
                ids.extend(
                    item.cluster()
                        .filter(|cluster| has_stopped(cluster, objects)),
                );
            }
        }
        Self(ids)
    }

    pub fn include(&self, item: &Item) -> bool {
        self.0.contains(&item.id)
            || item
                .cluster()
                .is_some_and(|cluster| self.0.contains(&cluster))
    }
}

/// A move pauses a Cluster first, so on one that still runs the annotation is left from an abandoned move.
fn has_stopped<S: ObjectSource>(cluster: &ObjectId, objects: &Objects<'_, S>) -> bool {
    match objects.find(cluster) {
        Found::Item(cluster) => {
            cluster.is_deleting() || Pause::of(&cluster.id, cluster.object()) == Some(Pause::Spec)
        }
        Found::Gone => true,
        Found::Unseen => false,
    }
}

/// The conditions that are True are left out, since the move's own `Paused` outweighs a failure.
fn failure(item: &Item) -> Option<Hold> {
    Hold::of_unmet(item.object())
        .filter(|hold| !matches!(hold.weight, Weight::Summary | Weight::Progress))
}

pub fn cause(item: &Item) -> Cause {
    let bearer = match is_moved(item.object()) {
        true => "it",
        false => "another object of its cluster",
    };
    let says = failure(item).map_or(String::new(), |hold| format!(" It last reported {hold}."));
    let message = format!(
        "It was moved to another management cluster, which now runs what it stands for: {bearer} has the annotation {MOVE_ANNOTATION}.{says}"
    );
    let fix = format!(
        r#"Leave the cloud alone, and unpause nothing here. Check that the other cluster has this object, or else its resources leak. Then remove the finalizers here: kubectl patch {} --type merge -p '{{"metadata":{{"finalizers":null}}}}'"#,
        item.id.for_kubectl()
    );
    Cause::new(&item.id, Reason::Moved, message, fix)
}
