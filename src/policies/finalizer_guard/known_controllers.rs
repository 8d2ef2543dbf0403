//! The controllers that the presets name, and the users that they run as.

pub const AZURE: &str = "azure";
pub const AWS: &str = "aws";
pub const CLUSTER_API: &str = "clusterApi";
pub const HYPERSHIFT: &str = "hypershift";
pub const CONTROL_PLANE_OPERATOR: &str = "controlPlaneOperator";
pub const NAMESPACE_CONTROLLER: &str = "namespace";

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
        name: NAMESPACE_CONTROLLER,
        users: &[
            "system:serviceaccount:kube-system:namespace-controller",
            "system:kube-controller-manager",
        ],
        accounts: &[],
    },
];
