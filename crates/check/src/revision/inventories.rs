//! The deployers of one revision, and which of them applies which object.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::upstream::pruning::DeployerKind;

use crate::Inventory;

/// The inventories of one revision. Their targets and homes have relative names.
#[derive(Debug)]
pub(super) struct Inventories {
    /// The inventories, sorted by target.
    all: Vec<Inventory>,
    /// The positions of the inventories that each deployer has.
    by_deployer: HashMap<ObjectId, Vec<usize>>,
    /// The positions of the inventories that list each object.
    by_object: HashMap<ObjectId, Vec<usize>>,
}

impl Inventories {
    pub fn new(mut all: Vec<Inventory>) -> Self {
        all.sort_by(|first, second| first.target.cmp(&second.target));
        let (mut by_deployer, mut by_object) = (HashMap::new(), HashMap::new());
        for (position, inventory) in all.iter().enumerate() {
            let add_to = |index: &mut HashMap<_, Vec<_>>, id: &ObjectId| {
                index.entry(id.clone()).or_default().push(position);
            };
            add_to(&mut by_deployer, &inventory.deployer.id);
            (inventory.objects.keys()).for_each(|id| add_to(&mut by_object, id));
        }
        Self {
            all,
            by_deployer,
            by_object,
        }
    }

    /// The inventories of the deployers whose objects are not known.
    pub fn unrendered(&self) -> impl Iterator<Item = &Inventory> {
        self.all.iter().filter(|inventory| !inventory.is_rendered)
    }

    /// The inventories that list an object, in any target.
    pub fn listing(&self, id: &ObjectId) -> impl Iterator<Item = &Inventory> + use<'_> {
        self.at(self.by_object.get(id).map_or(&[], Vec::as_slice))
    }

    /// The inventories that list an object of this target.
    pub fn listing_in(&self, target: &Option<String>, id: &ObjectId) -> Vec<&Inventory> {
        self.in_target(self.by_object.get(id), target)
    }

    /// The inventories of the deployers that have this id, in any target.
    pub fn of_deployer(&self, id: &ObjectId) -> impl Iterator<Item = &Inventory> + use<'_> {
        self.at(self.by_deployer.get(id).map_or(&[], Vec::as_slice))
    }

    /// The inventory in `new` of the very object in the very cluster that `old` belongs to.
    pub fn successor<'a>(&self, old: &Inventory, new: &'a Self) -> Option<&'a Inventory> {
        if let Some(stayed) = new.counterpart(old) {
            return Some(stayed);
        }
        let arrivals = new.of_deployer(&old.deployer.id).filter(|candidate| {
            let is_redirected = candidate.home == old.home
                && candidate.deployer.remote_cluster() != old.deployer.remote_cluster();
            // A deployer that its target had all along is another cluster's.
            self.counterpart(candidate).is_none()
                && (candidate.remote_cluster == old.remote_cluster || is_redirected)
                && !self.is_for_another_flux(old, candidate, new)
        });
        // Where the folders of several clusters are renamed at once, each has such a deployer.
        let distance = |candidate: &Inventory| {
            let lacking = (old.objects.keys()).filter(|id| !candidate.objects.contains_key(id));
            let [from, to] = [old, candidate].map(|one| one.home.rsplit('/'));
            let same_ending = from.zip(to).take_while(|(from, to)| from == to).count();
            (
                candidate.home != old.home,
                lacking.count(),
                Reverse(same_ending),
            )
        };
        arrivals.min_by(|first, second| distance(first).cmp(&distance(second)))
    }

    /// The inventory here that has the same deployer and target as another revision's.
    fn counterpart(&self, other: &Inventory) -> Option<&Inventory> {
        let positions = self.by_deployer.get(&other.deployer.id);
        self.in_target(positions, &other.target).pop()
    }

    /// Whether a Flux object has moved to another cluster's folder. A folder that disappears while
    /// another appears has only been renamed.
    fn is_for_another_flux(&self, old: &Inventory, candidate: &Inventory, new: &Self) -> bool {
        let is_of_argo_cd = matches!(
            old.deployer.kind,
            DeployerKind::Application | DeployerKind::ApplicationSet
        );
        let (from, to) = (Path::new(&old.home), Path::new(&candidate.home));
        !is_of_argo_cd
            && old.target.is_some()
            && !from.starts_with(to)
            && !to.starts_with(from)
            && self.has_flux_in(&old.home)
            && (new.has_flux_in(&old.home) || self.has_flux_in(&candidate.home))
    }

    fn has_flux_in(&self, home: &str) -> bool {
        self.all.iter().any(|inventory| {
            inventory.home == home && inventory.deployer.kind == DeployerKind::Kustomization
        })
    }

    fn in_target<'a>(
        &'a self,
        positions: Option<&'a Vec<usize>>,
        target: &Option<String>,
    ) -> Vec<&'a Inventory> {
        let positions = positions.map_or(&[][..], Vec::as_slice);
        let first = positions.partition_point(|position| {
            (self.all.get(*position)).is_some_and(|inventory| inventory.target < *target)
        });
        let from_first = self.at(positions.split_at(first).1);
        Vec::from_iter(from_first.take_while(|inventory| inventory.target == *target))
    }

    fn at<'a>(&'a self, positions: &'a [usize]) -> impl Iterator<Item = &'a Inventory> {
        (positions.iter()).filter_map(|position| self.all.get(*position))
    }
}
