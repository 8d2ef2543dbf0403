//! Finds, by look-ups, the cluster whose resources a new or audited object would share.
//!
//! Clusters are seldom created, so `#[cold]` has this code built for size.

use super::super::lookups::{self, LookupResult, creation_order};
use super::super::object_state::ObjectState;
use super::super::settings::NameSettings;
use super::super::survey::references;
use super::conflict::{Conflict, Roles};
use super::{Claimant, Party, RULE};
use crate::admission::request::Request;
use crate::kubernetes::kinds::CLUSTER;
use crate::kubernetes::{GroupVersionKind, Object};
use crate::policy::finding::{Blame, Fault};
use crate::policy::settings::Settings;
use crate::policy::world::{Lookup, LookupError, World};
use crate::upstream::cluster_api::{CLUSTER_PARTS, CLUSTERCTL};

const CLUSTER_FIELDS: [&str; 5] = [
    "metadata.creationTimestamp",
    "metadata.name",
    "metadata.namespace",
    CLUSTER_PARTS[0],
    CLUSTER_PARTS[1],
];

/// One CREATE, or one object of an audit scan.
pub struct Search<'s> {
    pub request: &'s Request<'s>,
    pub settings: &'s Settings<NameSettings>,
    pub world: &'s dyn World,
}

impl Search<'_> {
    /// The faults of the request's own object.
    pub fn of_object(&self) -> Vec<Fault> {
        let object = &self.request.object;
        let claimant = Claimant::of(&self.request.kind, object, self.settings);
        // No Cluster can refer to a name that the API server has only just picked.
        let is_unique = |claimant: &Claimant<'_>| {
            !object.generate_name.is_empty()
                && object.name.starts_with(&*object.generate_name)
                && !self.request.is_end_state()
                && claimant.own_cluster().is_none()
        };
        let claimant = claimant.filter(|claimant| !is_unique(claimant));
        claimant.map_or_else(Vec::new, |claimant| self.judge(claimant, None))
    }

    /// The faults of a new Cluster, whose name settles what `part` claims. A part that has a
    /// finalizer has its resources already.
    pub fn of_part(&self, part: &Object<'_>) -> Vec<Fault> {
        let claimant = Claimant::of(&GroupVersionKind::of(part), part, self.settings);
        let claimant = claimant.filter(|claimant| {
            claimant.own_cluster().is_none() && part.finalizers().is_ok_and(|all| all.is_empty())
        });
        let cluster = Some(&*self.request.object.name);
        claimant.map_or_else(Vec::new, |claimant| self.judge(claimant, cluster))
    }

    #[cold]
    fn judge(&self, claimant: Claimant<'_>, new_cluster: Option<&str>) -> Vec<Fault> {
        let (request, world) = (self.request, self.world);
        if (self.settings.common).exempts(Some(RULE.id), &request.object, request, world) {
            return Vec::new();
        }
        let roles = Roles::new(world, self.user());
        let found = self.find(claimant, new_cluster, &roles);
        let mut faults = Vec::from_iter(found.unwrap_or_else(|fault| Some(*fault)));
        faults.extend(roles.failure());
        // clusterctl creates such an object only to move it, and a refusal would leave it half moved.
        if !faults.is_empty() && request.is_through(&[CLUSTERCTL]) {
            for fault in &mut faults {
                fault.blame = Blame::Tolerated;
            }
        }
        faults
    }

    fn user(&self) -> Option<&str> {
        self.settings.common.lookup_user.as_deref()
    }

    #[cold]
    fn find(
        &self,
        claimant: Claimant<'_>,
        new_cluster: Option<&str>,
        roles: &Roles<'_>,
    ) -> LookupResult<Option<Fault>> {
        let cloud = claimant.cloud;
        let mut replies = Vec::new();
        for kind in cloud.kinds {
            let list = Lookup::list(kind.api_version(), kind.name, cloud.fields);
            replies.push((kind, list, list.list_if_allowed(self.world, self.user())?));
        }
        let mut lists = Vec::new();
        for (kind, list, reply) in &replies {
            let objects =
                Object::parse_list(reply, None).map_err(|error| list.unreadable(error))?;
            lists.push((*kind, objects));
        }
        let others = lists.iter().flat_map(|(kind, objects)| {
            objects
                .iter()
                .filter_map(|object| Claimant::new(cloud, kind, object))
        });
        let others = Vec::from_iter(others.filter(|other| self.came_first(other, &claimant)));
        if others.is_empty() {
            return Ok(None);
        }

        let (party, holders) = self.with_clusters(claimant, new_cluster, others)?;
        let conflicts = holders
            .iter()
            .flat_map(|holder| Conflict::between(&party, holder, roles));
        // What does not depend on the Cluster's name was judged when the part was written.
        let is_new = |conflict: &Conflict<'_, '_>| {
            new_cluster.is_none() || conflict.resource.is_from_cluster
        };
        let mut conflicts = Vec::from_iter(conflicts.filter(is_new));
        while let Some(best) = conflicts
            .iter()
            .min_by_key(|conflict| conflict.uncertainty())
        {
            let holder = best.holder;
            if self.still_exists(holder.claimant)? {
                return Ok(Some(best.fault(ObjectState::of(self.request))));
            }
            conflicts.retain(|conflict| !std::ptr::eq(conflict.holder, holder));
        }
        Ok(None)
    }

    /// If both objects exist, an audit reports the newer one.
    fn came_first(&self, other: &Claimant<'_>, claimant: &Claimant<'_>) -> bool {
        if self.request.is_end_state() {
            !other.object.is_terminating()
                && creation_order(other.object) < creation_order(claimant.object)
        } else {
            !other.is(
                &claimant.object.namespace,
                claimant.kind.name,
                &claimant.object.name,
            )
        }
    }

    /// Finds each object's Cluster. The Clusters are listed only if an object does not tell its own.
    #[cold]
    fn with_clusters<'a, 'o>(
        &self,
        claimant: Claimant<'a>,
        new_cluster: Option<&str>,
        others: Vec<Claimant<'o>>,
    ) -> LookupResult<(Party<'a>, Vec<Party<'o>>)> {
        let mut party = claimant.with_cluster(new_cluster);
        let mut holders = Vec::from_iter(others.into_iter().map(|other| other.with_cluster(None)));
        if !party.assumes_cluster && !holders.iter().any(|holder| holder.assumes_cluster) {
            return Ok((party, holders));
        }
        let mut unsettled =
            Vec::from_iter(holders.iter_mut().filter(|holder| holder.assumes_cluster));
        self.each_cluster(&mut |cluster| {
            for part in references(cluster) {
                party.settle(&part, &cluster.name);
                for holder in &mut unsettled {
                    holder.settle(&part, &cluster.name);
                }
            }
        })?;
        // The list may not yet have a Cluster that was written a moment ago.
        if party.assumes_cluster
            && lookups::belongs_to_cluster_of_same_name(self.request, self.world)?
        {
            party.assumes_cluster = false;
        }
        Ok((party, holders))
    }

    /// Visits the Clusters of all namespaces.
    #[cold]
    pub(super) fn each_cluster(&self, visit: &mut dyn FnMut(&Object<'_>)) -> LookupResult<()> {
        for api_version in CLUSTER.api_versions.iter().rev() {
            let list = Lookup::list(api_version, CLUSTER.name, &CLUSTER_FIELDS);
            if let Some(reply) = list.list_if_served(self.world, self.user())? {
                let clusters =
                    Object::parse_list(&reply, None).map_err(|error| list.unreadable(error))?;
                clusters.iter().for_each(visit);
                break;
            }
        }
        Ok(())
    }

    /// The cached list may still hold an object that was just deleted.
    #[cold]
    fn still_exists(&self, holder: Claimant<'_>) -> LookupResult<bool> {
        let list = Lookup::list(
            holder.kind.api_version(),
            holder.kind.name,
            &["metadata.name"],
        );
        let get = list.get(&holder.object.namespace, &holder.object.name);
        match self.world.look_up(&get) {
            Ok(_) => Ok(true),
            Err(LookupError::NotFound) => Ok(false),
            Err(error) => Err(Fault::lookup_failed(&get, &error).into()),
        }
    }
}
