//! What a kind is to a cluster.

use crate::{
    kubernetes::kinds::{self, Kind, providers},
    policy::cel::{self, Cel},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Cluster,
    /// An object of Rancher or Hive whose controller deletes a cluster when it goes.
    ClusterHolder,
    Infrastructure,
    ControlPlane,
    Pool,
    /// What a provider makes a MachinePool of.
    PoolInfrastructure,
    Namespace,
    Definition,
    /// Machines come and go in every upgrade, so a mark on one never counts.
    Machine,
    MachineSet,
    Template,
    VolumeClaim,
    /// An object of Azure Service Operator.
    AzureResource,
    Other,
}

/// The kinds that are watched by name.
pub const KINDS: [(&Kind, Role); 17] = [
    (&kinds::CLUSTER, Role::Cluster),
    (&kinds::HOSTED_CLUSTER, Role::Cluster),
    (&kinds::CLUSTER_DEPLOYMENT, Role::Cluster),
    (&kinds::RANCHER_CLUSTER, Role::ClusterHolder),
    (&kinds::RANCHER_MANAGEMENT_CLUSTER, Role::ClusterHolder),
    (&kinds::CLUSTER_CLAIM, Role::ClusterHolder),
    (&kinds::CLUSTER_POOL, Role::ClusterHolder),
    (&kinds::MACHINE_DEPLOYMENT, Role::Pool),
    (&kinds::MACHINE_POOL, Role::Pool),
    (&kinds::NODE_POOL, Role::Pool),
    (&kinds::HIVE_MACHINE_POOL, Role::Pool),
    (&kinds::HOSTED_CONTROL_PLANE, Role::ControlPlane),
    (&kinds::NAMESPACE, Role::Namespace),
    (&kinds::CUSTOM_RESOURCE_DEFINITION, Role::Definition),
    (&kinds::MACHINE, Role::Machine),
    (&kinds::MACHINE_SET, Role::MachineSet),
    (&kinds::PERSISTENT_VOLUME_CLAIM, Role::VolumeClaim),
];

pub const TEMPLATE: &str = "Template";

/// Cluster API's contract gives the providers' kinds these endings.
pub const ENDINGS: [(&str, Role); 5] = [
    ("Cluster", Role::Infrastructure),
    ("ControlPlane", Role::ControlPlane),
    ("MachinePool", Role::PoolInfrastructure),
    ("Machine", Role::Machine),
    (TEMPLATE, Role::Template),
];

/// The groups whose kinds are known by their [`ENDINGS`].
pub fn provider_groups() -> impl Iterator<Item = &'static Kind> {
    providers::GROUPS
        .iter()
        .chain([&providers::RANCHER_GROUP, &providers::RANCHER_MACHINE_GROUP])
}

impl Role {
    /// The roles on which a mark counts with no setting.
    pub const MARKED: [Self; 8] = [
        Self::Cluster,
        Self::ClusterHolder,
        Self::Infrastructure,
        Self::ControlPlane,
        Self::Pool,
        Self::PoolInfrastructure,
        Self::Namespace,
        Self::Definition,
    ];

    pub fn of(group: &str, kind: &str) -> Self {
        let mut azure_groups = providers::SERVICE_OPERATOR_GROUPS.iter();
        if let Some((_, role)) = KINDS.iter().find(|(known, _)| known.is(group, kind)) {
            *role
        } else if provider_groups().any(|provider| group.ends_with(provider.group)) {
            let found = ENDINGS.iter().find(|(ending, _)| kind.ends_with(ending));
            found.map_or(Self::Other, |(_, role)| *role)
        } else if group == providers::BOOTSTRAP_GROUP.group && kind.ends_with(TEMPLATE) {
            Self::Template
        } else if azure_groups.any(|azure| azure.group == group) {
            Self::AzureResource
        } else {
            Self::Other
        }
    }

    /// The test, in CEL, that [`Self::of`] gives this role to a request's kind. It is for a Machine
    /// and the [`Self::MARKED`] roles.
    pub fn in_cel(self) -> Cel {
        let named = KINDS.iter().filter(|(_, role)| *role == self);
        let named = Vec::from_iter(named.map(|(kind, _)| kind.group_kind));
        let by_name = Cel::test(cel::is_one_of("variables.groupKind", named.clone()));
        let endings = ENDINGS.iter().filter(|(_, role)| *role == self);
        let by_ending = endings.map(|(ending, _)| {
            Cel::all([Cel::test("variables.isProviders"), kind_ends_with(ending)])
        });
        Cel::any(by_ending.chain((!named.is_empty()).then_some(by_name)))
    }

    /// Whether objects of such a kind are looked for with no setting. A provider's kinds cannot be
    /// granted in advance.
    pub fn is_listed(self) -> bool {
        matches!(self, Self::Cluster | Self::ClusterHolder | Self::Pool)
    }

    /// What goes with such an object.
    pub fn destroys(self) -> &'static str {
        match self {
            Self::Cluster => "its control plane, machines and cloud resources",
            Self::ClusterHolder => "every cluster that it stands for",
            Self::Infrastructure => "its network and load balancers",
            Self::ControlPlane => "its API server and etcd",
            Self::Pool | Self::PoolInfrastructure => "its machines",
            Self::Namespace => "every object in it",
            Self::Definition => "every object of its kind",
            _ => "it and what it owns",
        }
    }
}

pub fn kind_ends_with(ending: &str) -> Cel {
    Cel::test(format!("request.kind.kind.endsWith('{ending}')"))
}
