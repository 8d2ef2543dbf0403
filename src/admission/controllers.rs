//! The users that Cluster API's and HyperShift's controllers run as.

use super::request::Request;

pub const SERVICE_ACCOUNT: &str = "system:serviceaccount:";

/// Those that serve a whole management cluster. Installers move the providers to other namespaces.
pub const FLEET_CONTROLLERS: [&str; 6] = [
    "system:serviceaccount:*:cap?-manager",
    "system:serviceaccount:*:cap?-controller-manager",
    "system:serviceaccount:*:capi-kubeadm-control-plane-manager",
    "system:serviceaccount:*:capi-controllers",
    "system:serviceaccount:*:azureserviceoperator-default",
    "system:serviceaccount:hypershift:operator",
];

/// The accounts of those in a hosted control plane, which write only in its namespace.
/// HyperShift, `hostedcontrolplane/v2/assets/*/role.yaml` and `manifests/etcdrecovery`.
pub const HOSTED_CONTROLLERS: [&str; 4] = [
    "capi-provider",
    "cluster-api",
    "control-plane-operator",
    "etcd-recovery-sa",
];

impl Request<'_> {
    /// Whether the user is one of Cluster API's or HyperShift's controllers.
    pub fn is_by_fleet_controller(&self) -> bool {
        let namespace = &self.object.namespace;
        let hosted = HOSTED_CONTROLLERS.map(|name| format!("{SERVICE_ACCOUNT}{namespace}:{name}"));
        self.is_by(&FLEET_CONTROLLERS) || self.is_by(&hosted)
    }
}
