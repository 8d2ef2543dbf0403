//! The signs that a program adds nodes to a cluster when a pod has no room.
//!
//! The sources are kubernetes/autoscaler (`cluster-autoscaler/utils/taints/taints.go`, and the flag
//! `--status-config-map-name`), kubernetes-sigs/karpenter (`pkg/apis/v1`) and
//! openshift/hypershift (`support/controlplane-component/defaults.go`).

/// The namespace and the name of the ConfigMap in which Cluster Autoscaler reports by default. It is
/// the only sign of one that runs outside the cluster.
pub const STATUS_CONFIG_MAP: (&str, &str) = ("kube-system", "cluster-autoscaler-status");

/// The label of a hosted control plane's pods. An autoscaler among them adds nodes to the hosted
/// cluster, not to the one in which it runs.
pub const HOSTED_LABEL: &str = "hypershift.openshift.io/hosted-control-plane";

/// A program that adds nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum NodeAutoscaler {
    /// Kubernetes' Cluster Autoscaler.
    #[strum(to_string = "Cluster Autoscaler")]
    ClusterAutoscaler,
    /// Karpenter.
    Karpenter,
}

impl NodeAutoscaler {
    /// The autoscaler that gives a Node a label or a taint with this key.
    pub fn of_node_key(key: &str) -> Option<Self> {
        match key {
            "ToBeDeletedByClusterAutoscaler" | "DeletionCandidateOfClusterAutoscaler" => {
                Some(Self::ClusterAutoscaler)
            }
            "karpenter.sh/nodepool" | "karpenter.sh/disrupted" => Some(Self::Karpenter),
            _ => None,
        }
    }

    /// The autoscaler that runs in a pod of this name. A chart puts its release's name in front.
    pub fn of_pod(name: &str) -> Option<Self> {
        if name.contains("cluster-autoscaler") {
            // OpenShift always runs this operator, which starts an autoscaler only when asked to.
            (!name.contains("cluster-autoscaler-operator")).then_some(Self::ClusterAutoscaler)
        } else {
            name.contains("karpenter").then_some(Self::Karpenter)
        }
    }
}
