//! The built-in resources, as constants of the model. Each file names the source of its facts.

/// A `Text` in a constant.
macro_rules! text {
    ($text:expr) => {
        std::borrow::Cow::Borrowed($text)
    };
}

/// A `List` in a constant.
macro_rules! list {
    ($($item:expr),* $(,)?) => {
        std::borrow::Cow::Borrowed(const { &[$($item),*] })
    };
}

/// `Names` in a constant.
macro_rules! names {
    ($($name:expr),* $(,)?) => {
        $crate::conditions::model::Names(list![$(text!($name)),*])
    };
}

/// The state `name: types = status / reasons`.
macro_rules! state {
    ($name:literal: $($type_:literal)|+ = $status:ident $(/ $($reason:literal)|+)?) => {
        $crate::conditions::model::State {
            name: text!($name),
            types: names![$($type_),+],
            status: Some($crate::conditions::condition::Status::$status),
            reasons: names![$($($reason),+)?],
            ..$crate::conditions::presets::blank::STATE
        }
    };
}

/// The alternative that lets a controller through.
macro_rules! controller {
    ($name:expr) => {
        $crate::conditions::model::Alternative {
            controller: Some(text!($name)),
            ..$crate::conditions::presets::blank::ALTERNATIVE
        }
    };
}

/// The alternative that warns of whoever may be a controller, until the real one is configured.
macro_rules! unverified {
    ($controller:expr) => {
        $crate::conditions::model::Alternative {
            until_configured: Some(text!($controller)),
            ..$crate::conditions::presets::UNVERIFIED
        }
    };
}

mod aws;
mod azure;
mod blank;
mod cluster_api;
mod hypershift;
mod namespace;
pub mod rules;

use super::model::{Alternative, Edge, Names, Resource, Stage, Transitions};

pub const DELETION: &[&Resource] = &[
    &azure::MACHINE,
    &aws::MACHINE,
    &cluster_api::CLUSTER,
    &cluster_api::MACHINE,
    &hypershift::HOSTED_CLUSTER,
    &namespace::NAMESPACE,
];

pub const GUARD: &[&Resource] = &[
    &azure::MACHINE,
    &aws::MACHINE,
    &cluster_api::CLUSTER,
    &cluster_api::MACHINE,
    &hypershift::HOSTED_CLUSTER,
    &hypershift::NODE_POOL,
    &hypershift::ENDPOINT_SERVICE,
    &namespace::NAMESPACE,
];

pub const PROPAGATION: &[&Resource] = &[&hypershift::NODE_POOL];

const AZURE: &str = "azure";
const AWS: &str = "aws";
const CLUSTER_API: &str = "clusterApi";
const HYPERSHIFT: &str = "hypershift";
const CONTROL_PLANE_OPERATOR: &str = "controlPlaneOperator";
const NAMESPACE: &str = "namespace";

/// A controller that the presets know.
pub struct Controller {
    pub name: &'static str,
    /// Its users as upstream installs it. `{namespace}` is that of the object.
    pub users: &'static [&'static str],
    /// The names of its ServiceAccounts, which installers move to other namespaces. A tenant can
    /// make one of the same name, so that earns a warning in place of a denial, and no trust.
    pub accounts: &'static [&'static str],
}

/// HyperShift runs each provider under this one name, beside its objects.
const HOSTED_PROVIDER: &str = "system:serviceaccount:{namespace}:capi-provider";
/// OpenShift's cluster-capi-operator, `pkg/controllers/machinesync`: it strips the finalizers of
/// the machines that only mirror those of the Machine API.
const OPENSHIFT_MIRROR: &str = "system:serviceaccount:openshift-cluster-api:capi-controllers";

pub const CONTROLLERS: &[Controller] = &[
    Controller {
        name: AZURE,
        users: &[
            "system:serviceaccount:capz-system:capz-manager",
            HOSTED_PROVIDER,
            OPENSHIFT_MIRROR,
        ],
        accounts: &["capz-manager", "capi-provider"],
    },
    Controller {
        name: AWS,
        users: &[
            "system:serviceaccount:capa-system:capa-controller-manager",
            HOSTED_PROVIDER,
            OPENSHIFT_MIRROR,
        ],
        accounts: &["capa-controller-manager", "capi-provider"],
    },
    Controller {
        name: CLUSTER_API,
        users: &[
            "system:serviceaccount:capi-system:capi-manager",
            "system:serviceaccount:{namespace}:cluster-api",
            OPENSHIFT_MIRROR,
        ],
        accounts: &["capi-manager", "cluster-api"],
    },
    Controller {
        name: HYPERSHIFT,
        users: &["system:serviceaccount:hypershift:operator"],
        accounts: &[],
    },
    Controller {
        name: CONTROL_PLANE_OPERATOR,
        users: &["system:serviceaccount:{namespace}:control-plane-operator"],
        accounts: &["control-plane-operator"],
    },
    Controller {
        name: NAMESPACE,
        users: &[
            "system:serviceaccount:kube-system:namespace-controller",
            "system:kube-controller-manager",
        ],
        accounts: &[],
    },
];

/// The warning for a user who may be a controller: any of Kubernetes' `system:` users, but for
/// those that OpenShift, k3s and HyperShift give to people.
pub const UNVERIFIED: Alternative = Alternative {
    users: names!["system:*"],
    except_users: names!["system:admin", "system:*-break-glass:*"],
    id: Some(text!(rules::UNVERIFIED_REMOVER.id)),
    ..blank::WARNING
};

/// The machine that both providers follow, each in its own words. A pass starts by writing
/// `deleting`, so even `deleted` leads back to it.
const NO_REVIVAL: Transitions = Transitions {
    id: text!(rules::RUNNING_AFTER_DELETE.id),
    level: Some(rules::RUNNING_AFTER_DELETE.default),
    edges: list![
        Edge {
            from: names!["running"],
            to: names![Edge::ANYWHERE],
        },
        Edge {
            from: GOING,
            to: GOING,
        },
    ],
    order: Names::NONE,
    fix: None,
};
const GOING: Names = names!["deleting", "failed", "deleted"];

/// Cluster API, `cmd/clusterctl/client/cluster/mover.go`: annotates, deletes, and then empties
/// the finalizers, as the person who runs it.
const FOR_MOVE: Alternative = Alternative {
    annotation: Some(text!("clusterctl.cluster.x-k8s.io/delete-for-move")),
    id: Some(text!(rules::REMOVED_FOR_MOVE.id)),
    fix: Some(text!(
        "Check that the target of clusterctl move has the object."
    )),
    ..blank::WARNING
};

/// HyperShift's documented migration does this, and hides errors.
const BEFORE_DELETION: Alternative = Alternative {
    stage: Some(Stage::Live),
    id: Some(text!(rules::REMOVED_BEFORE_DELETION.id)),
    fix: Some(text!("Unless this is a migration, put it back.")),
    ..blank::WARNING
};

/// The base of the alternatives by which HyperShift's operator gives up on cloud resources.
const ORPHANING: Alternative = Alternative {
    controller: Some(text!(HYPERSHIFT)),
    id: Some(text!(rules::ORPHANED_RESOURCES.id)),
    ..blank::WARNING
};
