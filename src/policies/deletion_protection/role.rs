//! What the policy makes of each [`Role`].

use crate::policy::cel::{self, Cel};
use crate::upstream::cluster_api::ENDINGS;
use crate::upstream::role::{self, Role};

impl Role {
    /// The roles on which a mark counts with no setting. Machines come and go in every upgrade.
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

    /// CEL that is true if [`Self::of`] gives this role to the request's kind. It works only for a
    /// Machine and the [`Self::MARKED`] roles.
    pub fn in_cel(self) -> Cel {
        let named = role::kinds(|role| role == self).into_iter();
        let named = Vec::from_iter(named.map(|(kind, _)| kind.group_kind));
        let by_name = Cel::test(cel::is_one_of("variables.groupKind", named.clone()));
        let endings = ENDINGS.iter().filter(|(_, role)| *role == self);
        let by_ending = endings.map(|(ending, _)| {
            Cel::all([Cel::test("variables.isProviders"), kind_ends_with(ending)])
        });
        Cel::any(by_ending.chain((!named.is_empty()).then_some(by_name)))
    }

    /// Whether objects with this role are listed by default. A provider's kinds are not, because
    /// access to them cannot be granted in advance.
    pub fn is_listed(self) -> bool {
        matches!(self, Self::Cluster | Self::ClusterHolder | Self::Pool)
    }

    /// What the deletion of an object with this role destroys.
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
