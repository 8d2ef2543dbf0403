//! The role that a kind plays in a cluster.

use super::{all, cluster_api};
use crate::kubernetes::kinds::Kind;

/// Where objects of several roles are listed, they come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Cluster,
    /// An object of Rancher or Hive whose controller deletes a cluster when it goes.
    ClusterHolder,
    Pool,
    /// A provider's infrastructure for a MachinePool.
    PoolInfrastructure,
    Infrastructure,
    ControlPlane,
    Namespace,
    Definition,
    Machine,
    MachineSet,
    Template,
    VolumeClaim,
    /// An object of Azure Service Operator.
    AzureResource,
    Other,
}

/// The role of all the kinds in an API group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupRole {
    /// A provider's kinds, which are known by their [endings](cluster_api::ENDINGS).
    Provider,
    /// A bootstrap provider's kinds, which stand for nothing in a cloud.
    Bootstrap,
    /// Kinds of Azure Service Operator.
    AzureResources,
}

impl Role {
    pub fn of(group: &str, kind: &str) -> Self {
        let mut named = all(|project| project.kinds);
        if let Some((_, role)) = named.find(|(known, _)| known.is(group, kind)) {
            return *role;
        }
        let by_ending = || {
            let mut endings = cluster_api::ENDINGS.iter();
            let found = endings.find(|(ending, _)| kind.ends_with(ending));
            found.map_or(Self::Other, |(_, role)| *role)
        };
        match GroupRole::of(group) {
            Some(GroupRole::Provider) => by_ending(),
            Some(GroupRole::Bootstrap) if by_ending() == Self::Template => Self::Template,
            Some(GroupRole::AzureResources) => Self::AzureResource,
            Some(GroupRole::Bootstrap) | None => Self::Other,
        }
    }
}

impl GroupRole {
    /// A group below a provider's counts as that provider's.
    pub fn of(group: &str) -> Option<Self> {
        let found = all(|project| project.groups).find(|(known, role)| match role {
            Self::Provider => (group.strip_suffix(known.group))
                .is_some_and(|prefix| prefix.is_empty() || prefix.ends_with('.')),
            Self::Bootstrap | Self::AzureResources => group == known.group,
        });
        found.map(|(_, role)| *role)
    }

    /// The groups that have this role.
    pub fn groups(self) -> impl Iterator<Item = &'static Kind> {
        let groups = all(|project| project.groups);
        groups.filter_map(move |(group, role)| (*role == self).then_some(group))
    }
}

/// The kinds that are known by name and whose role passes `is_wanted`, sorted by role.
pub fn kinds(is_wanted: impl Fn(Role) -> bool) -> Vec<(&'static Kind, Role)> {
    let wanted = all(|project| project.kinds).filter(|(_, role)| is_wanted(*role));
    let mut kinds = Vec::from_iter(wanted.copied());
    kinds.sort_by_key(|(_, role)| *role);
    kinds
}
