//! Finds the clusters that share resources among objects that stand together.

use std::collections::{BTreeMap, BTreeSet};

use super::super::lookups::creation_time;
use super::super::object_state::ObjectState;
use super::super::settings::NameSettings;
use super::super::survey::{Referrers, identity};
use super::conflict::{Conflict, Roles};
use super::{Claimant, Party};
use crate::admission::request::Request;
use crate::kubernetes::{GroupVersionKind, Object};
use crate::policy::finding::Fault;
use crate::policy::settings::Settings;
use crate::policy::world::World;

/// The fault of each object that claims what an earlier one has, with the object's position.
pub fn judge<'a>(
    objects: &'a [Object<'a>],
    clusters: &Referrers<'_>,
    settings: &Settings<NameSettings>,
    world: &dyn World,
) -> Vec<(usize, Fault)> {
    let party = |(position, object): (usize, &'a Object<'a>)| {
        let claimant = Claimant::of(&GroupVersionKind::of(object), object, settings);
        let claimant = claimant.filter(|_| !object.is_terminating())?;
        let referrer = clusters.get(&identity(object)).copied();
        Some((position, claimant.with_cluster(referrer)))
    };
    let mut parties: Vec<(usize, Party<'_>)> =
        objects.iter().enumerate().filter_map(party).collect();
    // An object that exists comes before a manifest, and manifests keep their order.
    parties.sort_by_cached_key(|(_, party)| {
        let created = creation_time(party.claimant.object);
        (created.is_none(), created)
    });

    let roles = Roles::new(world, None);
    let mut holders: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    let mut faults = Vec::new();
    for (rank, (position, party)) in parties.iter().enumerate() {
        let mut earlier = BTreeSet::new();
        for resource in &party.claim.resources {
            let ranks = holders.entry(&resource.text).or_default();
            earlier.extend(ranks.iter().copied());
            ranks.push(rank);
        }
        let conflict = (earlier.into_iter().filter_map(|rank| parties.get(rank)))
            .flat_map(|(_, holder)| Conflict::between(party, holder, &roles))
            .min_by_key(Conflict::uncertainty);
        let state = || ObjectState::of(&Request::offline(party.claimant.object));
        faults.extend(conflict.map(|conflict| (*position, conflict.fault(state()))));
    }
    faults
}
