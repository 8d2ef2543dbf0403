//! What a change does to each object of the old revision.
//!
//! An object is deleted when its deployer would delete it, even if another deployer makes it again.
//! Where the files name no deployer, [`OldObject`] decides by where the object is now.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use fleetwarden_manifests::{Reason, Unjudged};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::upstream::pruning::{DeployerKind, Effect, Hook, Retention};

use super::placement::{Destination, Placed, Placement};
use super::removal::{Removal, Trigger};
use super::successor::OldObject;
use crate::Inventory;

/// What becomes of one object.
pub(super) struct Transition<'a> {
    pub old: Placed<'a>,
    /// The object that stands for it in the new revision. Beside a removal, it is made anew.
    pub new: Option<Placed<'a>>,
    pub removal: Option<Removal<'a>>,
}

/// A deployer, by its target and its id.
type DeployerKey<'a> = (&'a Option<String>, &'a ObjectId);

/// Works out the transitions from one revision to the next.
pub(super) struct Transitions<'a> {
    old: &'a Placement,
    new: &'a Placement,
    /// The removal of each deployer that has been asked about, if it is removed.
    removals: RefCell<HashMap<DeployerKey<'a>, Option<Rc<Removal<'a>>>>>,
}

impl<'a> Transitions<'a> {
    pub fn new(old: &'a Placement, new: &'a Placement) -> Self {
        let removals = RefCell::default();
        Self { old, new, removals }
    }

    pub fn of(&self, old: Placed<'a>) -> Transition<'a> {
        let Placed {
            destination, id, ..
        } = old;
        let moved = || self.old_object(old).successor();
        // An inventory lists a wrapper, and not what that sends to another cluster.
        let mut owners = self.old.inventories.listing_in(&destination.target, id);
        owners.retain(|_| destination.remote.is_none());
        let Some(first) = owners.first() else {
            let new = moved();
            let removal = match new {
                None => Some(Removal::gone(id)),
                Some(new) => becomes_helm_hook(old, new),
            };
            return Transition { old, new, removal };
        };
        let stayed = owners.iter().find_map(|owner| {
            let next = self.successor(owner)?;
            let destination = Destination {
                target: next.target.clone(),
                remote: None,
            };
            self.new.placed(&destination, id)
        });
        // A copy in another cluster is another object.
        let is_in_same_cluster = |new: &Placed<'_>| {
            let owners = self.new.inventories.listing_in(&new.destination.target, id);
            (owners.first()).is_none_or(|owner| owner.remote_cluster == first.remote_cluster)
        };
        Transition {
            old,
            new: stayed.or_else(moved).filter(is_in_same_cluster),
            removal: self.surest_removal(&owners, id),
        }
    }

    /// Lists the deployers that stay in the files and still delete all their objects, where those
    /// were not rendered.
    pub fn unseen_deletions(&self) -> Vec<Unjudged> {
        let starts_anew = |owner: &&'a Inventory| {
            self.successor(owner).is_some_and(|next| {
                let on_deletion = self.on_deletion(owner, Retention::default());
                on_deletion.is_some_and(|(effect, _)| effect != Effect::Keeps)
                    || (owner.deployer.release_change(&next.deployer, [None; 2])).is_some()
            })
        };
        let reason = "the change makes it delete its objects, which were not rendered";
        let owners = self.old.inventories.unrendered().filter(starts_anew);
        Vec::from_iter(owners.map(|owner| Unjudged {
            object: owner.deployer.id.clone(),
            location: owner.location.clone(),
            reason: Reason::Other(reason.to_owned()),
        }))
    }

    pub fn old_object(&self, placed: Placed<'a>) -> OldObject<'a> {
        OldObject {
            old: self.old,
            new: self.new,
            source: placed.destination,
            id: placed.id,
        }
    }

    fn successor(&self, inventory: &Inventory) -> Option<&'a Inventory> {
        (self.old.inventories).successor(inventory, &self.new.inventories)
    }

    /// Two deployers take a shared object from each other at every run, so either may delete it.
    fn surest_removal(&self, owners: &[&'a Inventory], id: &'a ObjectId) -> Option<Removal<'a>> {
        let removals = owners.iter().flat_map(|owner| {
            let retention = owner.objects.get(id).copied().unwrap_or_default();
            let on_update = self.on_update(owner, id, retention);
            on_update
                .into_iter()
                .chain(self.on_deletion(owner, retention))
        });
        removals
            .filter(|(effect, _)| *effect != Effect::Keeps)
            .map(|(effect, trigger)| Removal {
                id,
                effect,
                trigger,
            })
            .max_by_key(Removal::certainty)
    }

    /// What a deployer that is deleted does to its object. It is deleted with its old settings.
    fn on_deletion(
        &self,
        owner: &'a Inventory,
        retention: Retention,
    ) -> Option<(Effect, Trigger<'a>)> {
        let cause = self.removal_of_deployer(owner)?;
        let effect = cause.effect.min(owner.deployer.on_deletion(retention));
        let trigger = Trigger::Finalized {
            deployer: &owner.deployer,
            cause,
            returns: self.successor(owner).is_some(),
        };
        Some((effect, trigger))
    }

    /// What a deployer does to its object when it runs on the new files.
    fn on_update(
        &self,
        owner: &'a Inventory,
        id: &ObjectId,
        retention: Retention,
    ) -> Option<(Effect, Trigger<'a>)> {
        let Some(next) = self.successor(owner) else {
            return self.as_orphan(owner, id, retention);
        };
        let (old, new) = (&owner.deployer, &next.deployer);
        let charts = [owner, next].map(|inventory| inventory.chart.as_deref());
        if let Some(part) = old.release_change(new, charts) {
            return Some((new.on_reinstall(retention), Trigger::Reinstalled(old, part)));
        }
        let is_empty = next.is_rendered && next.objects.is_empty();
        let mut pruning = new.on_prune(retention, is_empty);
        if old.reads_repository() {
            // The deployer may see the new files before it sees its own new settings.
            let early = old.on_prune(retention, is_empty);
            if early == Effect::Deletes {
                pruning = early;
            }
        }
        match next.objects.get(id) {
            None if next.is_rendered => Some((pruning, Trigger::Pruned(old))),
            None => Some((pruning, Trigger::Unrendered(old))),
            Some(now) => {
                let hook = now.hook.filter(|_| retention.hook.is_none())?;
                Some((pruning.max(new.on_hook(hook)), Trigger::Hook))
            }
        }
    }

    /// What a deployer does that has left the files, and that its parent does not delete. It runs on
    /// with its old settings. Nothing renders it any more, so the files of its objects must tell.
    fn as_orphan(
        &self,
        owner: &'a Inventory,
        id: &ObjectId,
        retention: Retention,
    ) -> Option<(Effect, Trigger<'a>)> {
        let removal = self.removal_of_deployer(owner);
        if owner.chart.is_some() || removal.is_some_and(|removal| removal.effect == Effect::Deletes)
        {
            return None;
        }
        let files = |revision: &Placement, id: &ObjectId| {
            Vec::from_iter(
                revision
                    .copies_of(id)
                    .map(|copy| copy.object.written.locate("").file),
            )
        };
        let is_read = |revision, id| files(revision, id).iter().any(|file| owner.reads(file));
        // A deployer whose whole folder is gone fails, and prunes nothing.
        let is_dropped = is_read(self.old, id)
            && !is_read(self.new, id)
            && owner.objects.keys().any(|other| is_read(self.new, other));
        let effect = owner.deployer.on_prune(retention, false);
        is_dropped.then_some((effect, Trigger::Pruned(&owner.deployer)))
    }

    fn removal_of_deployer(&self, inventory: &'a Inventory) -> Option<Rc<Removal<'a>>> {
        let id = &inventory.deployer.id;
        let key = (&inventory.target, id);
        if let Some(known) = self.removals.borrow().get(&key) {
            return known.clone();
        }
        // This entry ends the recursion where deployers apply each other.
        self.removals.borrow_mut().insert(key, None);
        let removal = match self.parents(inventory).as_slice() {
            [] => self.has_left_files(inventory).then(|| Removal::gone(id)),
            parents => self.surest_removal(parents, id),
        };
        let removal = removal.map(Rc::new);
        self.removals.borrow_mut().insert(key, removal.clone());
        removal
    }

    /// The other deployers that apply this one.
    fn parents(&self, child: &'a Inventory) -> Vec<&'a Inventory> {
        let id = &child.deployer.id;
        let others = || {
            let listing = self.old.inventories.listing(id);
            listing.filter(|parent| parent.deployer.id != *id)
        };
        let holders = others().filter(|parent| holds(&parent.target, child));
        let holders = Vec::from_iter(holders);
        if !holders.is_empty() {
            return holders;
        }
        // An Application is rendered once, though it may be found both in its file and in a parent.
        let has_same_file = |parent: &&Inventory| {
            let mut copies = self.old.copies_of(id);
            copies.any(|copy| {
                copy.destination.target == parent.target
                    && copy.object.written.locate("").file == child.location.file
            })
        };
        others().filter(has_same_file).collect()
    }

    /// Whether a deployer that no other applies is gone. Whatever applies it is taken to prune it.
    fn has_left_files(&self, inventory: &'a Inventory) -> bool {
        let deployer = &inventory.deployer;
        // A second copy of an Application is most often the one that has bootstrapped the first.
        let mut namesakes = self.new.inventories.of_deployer(&deployer.id);
        if self.successor(inventory).is_none()
            && deployer.kind == DeployerKind::Application
            && namesakes.any(|other| other.deployer.has_spec_of(deployer))
        {
            return false;
        }
        let mut copies = self.old.copies_of(&deployer.id);
        let held = copies.find(|copy| holds(&copy.destination.target, inventory));
        self.successor(inventory).is_none()
            || held.is_some_and(|held| self.old_object(held).successor().is_none())
    }
}

/// Whether a target holds a deployer's own manifest. A deployer that starts a target of its own
/// names that after its holder.
fn holds(target: &Option<String>, inventory: &Inventory) -> bool {
    let holder = (inventory.target.as_deref()).and_then(|own| {
        own.strip_suffix(&inventory.deployer.id.name)?
            .strip_suffix('#')
    });
    *target == inventory.target || holder.is_some_and(|holder| target.as_deref() == Some(holder))
}

/// Helm and Argo CD both delete a chart's object that turns into a hook.
fn becomes_helm_hook<'a>(old: Placed<'a>, new: Placed<'a>) -> Option<Removal<'a>> {
    let is_hook = |placed: Placed<'_>| Hook::for_helm(&placed.object.value()).is_some();
    let becomes_one = old.object.json != new.object.json
        && new.object.written.template().is_some()
        && is_hook(new)
        && !is_hook(old);
    becomes_one.then(|| Removal {
        trigger: Trigger::Hook,
        ..Removal::gone(old.id)
    })
}
