//! The Secret in which a management cluster keeps the kubeconfig of each of its clusters.

use crate::kubernetes::Object;
use crate::kubernetes::kinds::HOSTED_CLUSTER;

/// The place of a cluster's kubeconfig, in the cluster's own namespace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KubeconfigSecret {
    /// The Secret's name.
    pub name: String,
    /// The key of the Secret's data.
    pub key: &'static str,
}

impl KubeconfigSecret {
    /// The Secret of a Cluster or a HostedCluster. Cluster API, `util/secret`; HyperShift,
    /// `manifests/manifests.go` and `hostedcluster/hostedcluster_controller.go`.
    pub fn of(cluster: &Object<'_>) -> Self {
        if !cluster.is(&HOSTED_CLUSTER) {
            return Self {
                name: format!("{}-kubeconfig", cluster.name),
                key: "value",
            };
        }
        let published = cluster.str_at("status.kubeconfig.name").map(String::from);
        Self {
            name: published.unwrap_or_else(|| format!("{}-admin-kubeconfig", cluster.name)),
            key: "kubeconfig",
        }
    }
}
