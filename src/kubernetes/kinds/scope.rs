//! Which kinds live in namespaces.

use super::Kind;

/// Where a kind's objects live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Each object is in a namespace.
    Namespaced,
    /// The objects are cluster-scoped.
    Cluster,
}

/// Whether a kind of the table, or another well-known one, lives outside namespaces.
pub fn is_cluster_scoped(group: &str, kind: &str) -> bool {
    if let Some(known) = Kind::find(group, kind) {
        return known.scope == Scope::Cluster;
    }
    match group {
        "" => matches!(kind, "PersistentVolume" | "ComponentStatus"),
        "rbac.authorization.k8s.io" | "policies.kubewarden.io" | "cert-manager.io" => {
            kind.starts_with("Cluster") || kind == "PolicyServer"
        }
        "storage.k8s.io" => kind != "CSIStorageCapacity",
        "networking.k8s.io" => matches!(kind, "IngressClass" | "IPAddress" | "ServiceCIDR"),
        "certificates.k8s.io" => matches!(kind, "CertificateSigningRequest" | "ClusterTrustBundle"),
        "resource.k8s.io" => matches!(kind, "DeviceClass" | "ResourceSlice"),
        "policy" => kind == "PodSecurityPolicy",
        "admissionregistration.k8s.io"
        | "apiregistration.k8s.io"
        | "flowcontrol.apiserver.k8s.io"
        | "node.k8s.io" => true,
        "scheduling.k8s.io" => kind == "PriorityClass",
        _ => (CROSSPLANE_DOMAINS.iter()).any(|domain| group.ends_with(domain)),
    }
}

/// The groups of Crossplane's cluster-scoped managed resources end with these.
const CROSSPLANE_DOMAINS: [&str; 6] = [
    "aws.upbound.io",
    "azure.upbound.io",
    "gcp.upbound.io",
    "aws.crossplane.io",
    "azure.crossplane.io",
    "gcp.crossplane.io",
];
