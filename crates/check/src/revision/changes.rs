//! Works out the plan: which clusters and pools a change creates, deletes, resizes or upgrades.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::NAMESPACE;
use fleetwarden_rules::upstream::fleet::{Member, Size};
use semver::Version;

use super::placement::{Destination, Placed, Placement};
use super::removal::Trigger;
use super::transition::{Transition, Transitions};
use crate::Report;
use crate::report::{Change, ChangeKind, Measure};

/// Collects the changes, one cluster after another.
pub(super) struct Planner<'a> {
    old: &'a Placement,
    new: &'a Placement,
    /// The clusters and pools of the new revision that the change does not create.
    existing: BTreeSet<(&'a Destination, &'a ObjectId)>,
    /// The clusters and pools that the change deletes.
    deleted: HashSet<&'a ObjectId>,
    parts: Vec<Report>,
}

/// The plan's entries for one target.
struct Entries<'a> {
    target: &'a Option<String>,
    changes: Vec<Change>,
    notes: Vec<String>,
}

impl<'a> Planner<'a> {
    pub fn new(old: &'a Placement, new: &'a Placement) -> Self {
        Self {
            old,
            new,
            existing: BTreeSet::new(),
            deleted: HashSet::new(),
            parts: Vec::new(),
        }
    }

    /// Adds the transitions of one cluster's objects, of which the `deleted` ones surely go.
    pub fn add(
        &mut self,
        all: &Transitions<'a>,
        transitions: &[Transition<'a>],
        deleted: &HashSet<&ObjectId>,
    ) {
        let is_in_deleted_namespace =
            |id: &ObjectId| deleted.contains(&ObjectId::new(&NAMESPACE, "", &id.namespace));
        for transition in (transitions.iter()).filter(|one| Member::is_kind_of(one.old.id)) {
            let Transition { old, new, removal } = transition;
            let before = members(self.old, *old);
            let is_deleted = deleted.contains(old.id)
                || is_in_deleted_namespace(old.id)
                || (before.first().and_then(|member| member.cluster.as_ref()))
                    .is_some_and(|cluster| deleted.contains(cluster));
            let survivor = new.filter(|_| !is_deleted);
            let mut entries = Entries::new(match survivor {
                Some(new) => &new.cluster.target,
                None => &old.cluster.target,
            });
            if is_deleted {
                self.deleted.insert(old.id);
                (before.iter()).for_each(|member| entries.add_deleted(member));
            } else if let Some(new) = survivor {
                entries.compare(&before, &members(self.new, new));
            }
            let condition = removal.as_ref().and_then(|removal| removal.condition());
            let note = condition.map(|condition| format!("{} is deleted {condition}", old.id));
            entries.notes.extend(note.filter(|_| is_deleted));
            self.keep(entries, [*old].into_iter().chain(*new));

            // A deleted object is made again if it is still rendered, unless it is now a hook.
            let is_hook =
                (removal.as_ref()).is_some_and(|removal| matches!(removal.trigger, Trigger::Hook));
            let stays = new.filter(|_| !is_deleted || is_hook);
            let strays = new.is_none().then(|| all.old_object(*old).left_behind());
            let existing = stays.into_iter().chain(strays.into_iter().flatten());
            (self.existing).extend(existing.map(|placed| (placed.destination, placed.id)));
        }
    }

    /// The plan. `lists_creations` is false where the old revision was not read in full.
    pub fn finish(mut self, lists_creations: bool) -> Report {
        let (old, new) = (self.old, self.new);
        // A deployer that could not be rendered may have had the object all along.
        let may_have_existed = |placed: &Placed<'_>| {
            let owners = (new.inventories).listing_in(&placed.destination.target, placed.id);
            let mut earlier =
                (owners.iter()).flat_map(|owner| old.inventories.of_deployer(&owner.deployer.id));
            earlier.any(|inventory| !inventory.is_rendered)
        };
        for placed in new
            .all()
            .filter(|placed| lists_creations && Member::is_kind_of(placed.id))
        {
            if !self.existing.contains(&(placed.destination, placed.id))
                && (self.deleted.contains(placed.id) || !may_have_existed(&placed))
            {
                let mut entries = Entries::new(&placed.cluster.target);
                (members(new, placed).iter()).for_each(|member| entries.add_created(member));
                self.keep(entries, [placed]);
            }
        }
        let mut plan = Report {
            changes: Some(Vec::new()),
            ..Report::default()
        };
        plan.merge(self.parts);
        plan
    }

    /// Keeps some entries, without the values of Secrets that their objects were rendered with.
    fn keep(&mut self, entries: Entries<'_>, objects: impl IntoIterator<Item = Placed<'a>>) {
        if entries.changes.is_empty() && entries.notes.is_empty() {
            return;
        }
        let mut part = Report {
            changes: Some(entries.changes),
            notes: entries.notes,
            ..Report::default()
        };
        (objects.into_iter()).for_each(|placed| part.hide(&placed.cluster.secrets));
        self.parts.push(part);
    }
}

impl<'a> Entries<'a> {
    fn new(target: &'a Option<String>) -> Self {
        Self {
            target,
            changes: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Compares two versions of one object, each of which is followed by its topology's pools.
    fn compare(&mut self, before: &[Member], after: &[Member]) {
        let (Some((old, old_pools)), Some((new, new_pools))) =
            (before.split_first(), after.split_first())
        else {
            return;
        };
        self.add_differences(old, new);
        let is_same = |one: &Member, other: &Member| {
            (&one.id.kind, &one.id.name) == (&other.id.kind, &other.id.name)
        };
        for old in old_pools {
            match new_pools.iter().find(|new| is_same(old, new)) {
                Some(new) => self.add_differences(old, new),
                None => self.add_deleted(old),
            }
        }
        let added = (new_pools.iter()).filter(|new| !old_pools.iter().any(|old| is_same(old, new)));
        added.for_each(|new| self.add_created(new));
    }

    fn add_differences(&mut self, old: &Member, new: &Member) {
        if let (Some(from), Some(to)) = (old.size, new.size)
            && from != to
        {
            self.add(new, ChangeKind::Resized, Some(from.into()), Some(to.into()));
        }
        if let (Some(from), Some(to)) = (&old.version, &new.version)
            && from != to
        {
            let kind = match order_of_versions(from, to) {
                Some(Ordering::Less) => ChangeKind::Upgraded,
                Some(Ordering::Greater) => ChangeKind::Downgraded,
                Some(Ordering::Equal) => return,
                None => {
                    let id = &new.id;
                    return self.notes.push(format!(
                        "{id} changes from {from} to {to}, which may be an upgrade or a downgrade"
                    ));
                }
            };
            let [from, to] = [from, to].map(|version| Some(Measure::Text(version.clone())));
            self.add(new, kind, from, to);
        }
    }

    fn add_created(&mut self, member: &Member) {
        self.add(member, ChangeKind::Created, None, main_measure(member));
    }

    fn add_deleted(&mut self, member: &Member) {
        self.add(member, ChangeKind::Deleted, main_measure(member), None);
    }

    fn add(
        &mut self,
        member: &Member,
        kind: ChangeKind,
        from: Option<Measure>,
        to: Option<Measure>,
    ) {
        self.changes.push(Change {
            object: member.id.clone(),
            target: self.target.clone(),
            kind,
            from,
            to,
        });
    }
}

impl From<Size> for Measure {
    fn from(size: Size) -> Self {
        match size {
            Size::Fixed(replicas) => Self::Replicas(replicas),
            Size::Between(..) => Self::Text(size.to_string()),
        }
    }
}

fn members(revision: &Placement, placed: Placed<'_>) -> Vec<Member> {
    Member::all_in(&placed.object.json, |id| {
        Some(&*revision.object(placed.destination, id)?.json)
    })
}

/// A pool's size, or a cluster's version.
fn main_measure(member: &Member) -> Option<Measure> {
    match member.cluster {
        Some(_) => member.size.map(Measure::from),
        None => member.version.clone().map(Measure::Text),
    }
}

/// Compares two versions, with or without a `v` or a patch number. A distribution's build, as in
/// `+rke2r2`, counts too.
fn order_of_versions(first: &str, second: &str) -> Option<Ordering> {
    let parse = |version: &str| {
        let version = version.trim_start_matches('v');
        (Version::parse(version).or_else(|_| Version::parse(&format!("{version}.0")))).ok()
    };
    Some(parse(first)?.cmp(&parse(second)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_ordered_by_their_numbers() {
        for (first, second, order) in [
            ("v1.9.0", "v1.10.0", Some(Ordering::Less)),
            ("4.20.0", "4.20.0-rc.1", Some(Ordering::Greater)),
            ("v1.31.2+rke2r1", "v1.31.2+rke2r2", Some(Ordering::Less)),
            ("1.31", "v1.31.0", Some(Ordering::Equal)),
            ("4.19.3", "latest", None),
        ] {
            assert_eq!(order_of_versions(first, second), order, "{first} {second}");
        }
    }
}
