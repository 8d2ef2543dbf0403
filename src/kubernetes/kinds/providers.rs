//! The API groups of Cluster API's providers, whose kinds nobody can list.

use super::{Kind, Scope};

/// The name of a [`Kind`] that stands for every kind of its group, and of its resource.
pub const ANY: &str = "*";

macro_rules! any_kind_of {
    ($group:literal) => {
        Kind {
            group: $group,
            name: ANY,
            group_kind: concat!($group, "/*"),
            api_versions: &[concat!($group, "/*")],
            scope: Scope::Namespaced,
            subresources: &[],
        }
    };
}

/// A webhook's rule takes no glob for a group, so each is named.
pub const GROUPS: &[Kind] = &[
    any_kind_of!("controlplane.cluster.x-k8s.io"),
    any_kind_of!("infrastructure.cluster.x-k8s.io"),
    any_kind_of!("vmware.infrastructure.cluster.x-k8s.io"),
];

/// Rancher is a provider too, with a group of its own.
pub const RANCHER_GROUP: Kind = any_kind_of!("rke.cattle.io");

/// The group of the machines that Rancher's node drivers make.
pub const RANCHER_MACHINE_GROUP: Kind = any_kind_of!("rke-machine.cattle.io");

/// The group of the bootstrap providers, whose objects stand for nothing in a cloud.
pub const BOOTSTRAP_GROUP: Kind = any_kind_of!("bootstrap.cluster.x-k8s.io");

/// The groups of Azure Service Operator in which CAPZ makes objects.
pub const SERVICE_OPERATOR_GROUPS: &[Kind] = &[
    any_kind_of!("containerservice.azure.com"),
    any_kind_of!("kubernetesconfiguration.azure.com"),
    any_kind_of!("network.azure.com"),
    any_kind_of!("resources.azure.com"),
];

/// Whether this is one of the [`GROUPS`], or a group below one.
pub fn has_group(group: &str) -> bool {
    GROUPS.iter().any(|it| group.ends_with(it.group))
}
