//! Finds an object in the new revision: it has stayed, it has moved, or it is gone.
//!
//! A move that is mistaken for a deletion is a false denial, and a deletion that is mistaken for a
//! move is a false "safe". So an object counts as moved only where the new copy stands for the same
//! cluster.

use fleetwarden_manifests::Role;
use fleetwarden_rules::kubernetes::ObjectId;

use super::placement::{Destination, Placed, Placement};

/// One object of the old revision, with both revisions to look in.
pub(super) struct OldObject<'a> {
    pub old: &'a Placement,
    pub new: &'a Placement,
    /// The cluster that the old revision deploys it to.
    pub source: &'a Destination,
    pub id: &'a ObjectId,
}

impl<'a> OldObject<'a> {
    /// The same object in the new revision, or `None` if it is gone.
    pub fn successor(&self) -> Option<Placed<'a>> {
        if let Some(stayed) = self.new.placed(self.source, self.id) {
            Some(stayed)
        } else if self.source.target.is_some() {
            self.in_another_target()
        } else {
            // A file that no target uses is no cluster of its own, so any copy will do.
            match self.new_destinations().next() {
                Some(destination) => self.new.placed(destination, self.id),
                None => self.in_another_namespace(),
            }
        }
    }

    /// The copies that seem to be new only because nothing brings in the object's file any more.
    pub fn left_behind(&self) -> Vec<Placed<'a>> {
        let strays = self
            .new_destinations()
            .filter(|destination| self.is_left_behind_in(destination));
        Vec::from_iter(strays.filter_map(|destination| self.new.placed(destination, self.id)))
    }

    /// The new revision's destinations of the object, except for those in other remote clusters.
    fn new_destinations(&self) -> impl Iterator<Item = &'a Destination> {
        let destinations = self.new.destinations_of(self.id);
        destinations.filter(|destination| destination.remote == self.source.remote)
    }

    /// Pairs the targets that lose the object with those that gain it, in order. A target that had
    /// the object all along has a copy for another cluster, and so gains nothing.
    fn in_another_target(&self) -> Option<Placed<'a>> {
        let mut losers = self.old.destinations_of(self.id).filter(|destination| {
            destination.target.is_some()
                && destination.remote == self.source.remote
                && self.new.object(destination, self.id).is_none()
        });
        // Targets for one cluster often each have its Namespaces and CRDs, so one copy serves all.
        let is_cluster_scoped = self.id.namespace.is_empty();
        let turn = losers.position(|loser| is_cluster_scoped || loser == self.source)?;
        let mut gainers = self.new_destinations().filter(|destination| {
            self.old.object(destination, self.id).is_none() && !self.is_left_behind_in(destination)
        });
        self.new.placed(gainers.nth(turn)?, self.id)
    }

    /// Whether the object seems to go to this destination only because the source no longer brings
    /// in its file. A base that nothing names any more shows up as a new target, but nothing deploys
    /// it.
    fn is_left_behind_in(&self, destination: &Destination) -> bool {
        if destination.target.is_none() {
            return true;
        }
        let is_new_and_unsynced =
            !is_synced(self.new, destination) && self.old.cluster(destination).is_none();
        // Otherwise the source itself may have been renamed to this destination.
        let is_source_real =
            is_synced(self.old, self.source) || self.new.cluster(self.source).is_some();
        is_new_and_unsynced
            && is_source_real
            && self.file_in(self.new, destination) == self.file_in(self.old, self.source)
    }

    /// The name of the object's file and of that file's folder. The two revisions are in different
    /// folders, so only the end of a path can be compared.
    fn file_in(&self, revision: &Placement, destination: &Destination) -> Option<Vec<String>> {
        let file = revision
            .object(destination, self.id)?
            .written
            .locate("")
            .file;
        Some(file.rsplit('/').take(2).map(String::from).collect())
    }

    /// A new object of the same kind and name. Where nothing is rendered, a kustomization may put
    /// the two into the same namespace.
    fn in_another_namespace(&self) -> Option<Placed<'a>> {
        if self.old.object(self.source, self.id)?.role == Role::Plain {
            return None;
        }
        let mut new_namesakes = self.new.namesakes(self.id).filter(|id| !self.old.has(id));
        new_namesakes.find_map(|id| self.new.placed(self.source, &id))
    }
}

/// Whether Flux or Argo CD is known to deploy to this destination.
fn is_synced(revision: &Placement, destination: &Destination) -> bool {
    (revision.cluster(destination)).is_some_and(|cluster| cluster.is_synced)
}
