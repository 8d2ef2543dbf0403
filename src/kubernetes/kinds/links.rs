//! How objects of one kind lead to those of another.

use super::{
    APPLICATION, APPLICATION_SET, HELM_CHART_PROXY, HELM_RELEASE, KUSTOMIZATION, Kind, RESOURCE_SET,
};

/// The kinds that stand for other manifests, which their controllers render and apply.
pub const DEPLOYERS: [Kind; 6] = [
    APPLICATION,
    APPLICATION_SET,
    HELM_CHART_PROXY,
    HELM_RELEASE,
    KUSTOMIZATION,
    RESOURCE_SET,
];

/// Where a Cluster names its infrastructure and its control plane.
pub const CLUSTER_PARTS: [&str; 2] = ["spec.infrastructureRef", "spec.controlPlaneRef"];

/// Whether a Cluster can name this kind there. Cluster API's contract gives such kinds their endings.
pub(crate) fn is_cluster_part(kind: &Kind) -> bool {
    kind.group.ends_with(".cluster.x-k8s.io")
        && (kind.name.ends_with("Cluster") || kind.name.ends_with("ControlPlane"))
}

/// The label by which an object names its Cluster.
pub const CLUSTER_LABEL: &str = "cluster.x-k8s.io/cluster-name";

/// The field that does so, in the kinds that have it.
pub const CLUSTER_FIELD: &str = "spec.clusterName";

/// The namespace of a NodePool's MachineHealthCheck, which has the pool's name, as a template.
/// HyperShift, `manifests/manifests.go`.
pub(crate) const CONTROL_PLANE_NAMESPACE: &str = "{metadata.namespace}-{spec.clusterName|dashed}";

/// That namespace, for a HostedCluster.
pub fn control_plane_namespace(namespace: &str, name: &str) -> String {
    format!("{namespace}-{}", name.replace('.', "-"))
}

/// Where a Cluster's topology lists its worker pools.
pub(crate) const TOPOLOGY_POOLS: [&str; 2] = [
    "spec.topology.workers.machineDeployments",
    "spec.topology.workers.machinePools",
];

/// `clusterctl move` sets it on each object that it has copied, and then deletes that.
/// Cluster API, `cmd/clusterctl/client/cluster/mover.go`.
pub const MOVE_ANNOTATION: &str = "clusterctl.cluster.x-k8s.io/delete-for-move";
