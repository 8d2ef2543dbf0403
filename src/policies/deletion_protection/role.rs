//! What a kind is to a cluster.

use super::settings::ProtectionSettings;
use crate::{
    admission::request::GroupVersionKind,
    kinds::{self, Kind, providers},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Cluster,
    Infrastructure,
    ControlPlane,
    Pool,
    /// What a provider makes a MachinePool of.
    PoolInfrastructure,
    /// Machines come and go in every upgrade, so none is ever protected.
    Machine,
    Namespace,
    Definition,
    Other,
}

/// The kinds that are watched by name.
pub const KINDS: [(&Kind, Role); 9] = [
    (&kinds::CLUSTER, Role::Cluster),
    (&kinds::HOSTED_CLUSTER, Role::Cluster),
    (&kinds::CLUSTER_DEPLOYMENT, Role::Cluster),
    (&kinds::MACHINE_DEPLOYMENT, Role::Pool),
    (&kinds::MACHINE_POOL, Role::Pool),
    (&kinds::NODE_POOL, Role::Pool),
    (&kinds::HOSTED_CONTROL_PLANE, Role::ControlPlane),
    (&kinds::NAMESPACE, Role::Namespace),
    (&kinds::CUSTOM_RESOURCE_DEFINITION, Role::Definition),
];

/// Cluster API's contract gives the providers' kinds these endings.
pub const ENDINGS: [(&str, Role); 3] = [
    ("Cluster", Role::Infrastructure),
    ("ControlPlane", Role::ControlPlane),
    ("MachinePool", Role::PoolInfrastructure),
];

impl Role {
    pub fn of(group: &str, kind: &str) -> Self {
        let by_name = KINDS.iter().find(|(known, _)| known.is(group, kind));
        let by_ending = || {
            let found = ENDINGS.iter().find(|(ending, _)| kind.ends_with(ending));
            found.filter(|_| providers::has_group(group))
        };
        match (by_name.map(|it| it.1)).or_else(|| by_ending().map(|it| it.1)) {
            Some(role) => role,
            None if group.ends_with(kinds::MACHINE.group) && kind.ends_with("Machine") => {
                Self::Machine
            }
            None => Self::Other,
        }
    }

    pub fn is_watched(self, kind: &GroupVersionKind<'_>, settings: &ProtectionSettings) -> bool {
        match self {
            Self::Machine => false,
            Self::Other => settings.kinds().any(|it| it.is(&kind.group, &kind.name)),
            _ => true,
        }
    }

    /// Whether objects of such a kind are looked for with no setting. A provider's kinds cannot be
    /// granted in advance.
    pub fn is_listed(self) -> bool {
        matches!(self, Self::Cluster | Self::Pool)
    }

    /// What goes with such an object.
    pub fn destroys(self) -> &'static str {
        match self {
            Self::Cluster => "its control plane, machines and cloud resources",
            Self::Infrastructure => "its network and load balancers",
            Self::ControlPlane => "its API server and etcd",
            Self::Pool | Self::PoolInfrastructure => "its machines",
            Self::Namespace => "every object in it",
            Self::Definition => "every object of its kind",
            Self::Machine | Self::Other => "it and what it owns",
        }
    }
}
