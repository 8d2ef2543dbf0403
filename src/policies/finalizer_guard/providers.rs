//! The finalizers that `finalizer-stripped` guards, and what each kind's removal leaks.

use crate::{
    admission::request::GroupVersionKind,
    kinds::{self, Kind, providers},
    value::text,
};

/// The endings and starts of the finalizers on a Cluster API provider's kinds. None can be derived
/// from its kind: some take the plural, and some another kind's name.
pub const ENDING: &str = ".cluster.x-k8s.io";
pub const START: &str = "infrastructure.cluster.x-k8s.io/";

/// A kind outside those groups, its finalizer, and what leaks.
pub const ROWS: [(&Kind, &str, &str); 6] = [
    (
        &kinds::HOSTED_CONTROL_PLANE,
        "hypershift.openshift.io/finalizer",
        "the cloud resources of the hosted cluster",
    ),
    (
        &kinds::CLUSTER_DEPLOYMENT,
        "hive.openshift.io/deprovision",
        "the whole cluster",
    ),
    (
        &kinds::NODE_CLAIM,
        "karpenter.sh/termination",
        "the instance",
    ),
    (
        &kinds::NODE,
        "karpenter.sh/termination",
        "the instance, with its pods undrained",
    ),
    (
        &kinds::EC2_NODE_CLASS,
        "karpenter.k8s.aws/termination",
        "the instance profile",
    ),
    (
        &kinds::BARE_METAL_HOST,
        "baremetalhost.metal3.io",
        "a host that is not wiped",
    ),
];

/// Globs for the providers' kinds. The first that fits counts.
const LEAKS: [(&str, &str); 18] = [
    ("AWSManagedControlPlane", "the EKS cluster"),
    ("Azure*ManagedControlPlane", "the AKS cluster"),
    ("GCPManagedControlPlane", "the GKE cluster"),
    ("ROSAControlPlane", "the ROSA cluster"),
    ("*ControlPlane", "the control plane's machines"),
    ("AWSCluster", "the VPC and load balancers"),
    ("AzureCluster", "the resource group"),
    ("AWSFargateProfile", "the Fargate profile"),
    ("ROSANetwork", "the VPC"),
    ("ROSARoleConfig", "the IAM roles"),
    ("AzureMachinePool", "the scale set"),
    ("*MachinePool", "the pool's instances"),
    ("Metal3Machine", "the claim on its host"),
    ("Hetzner*Host", "the server"),
    ("OpenStackServer", "the server"),
    ("*Machine", "the instance"),
    ("VSphereVM", "the VM"),
    ("*Cluster", "the cluster's network and load balancers"),
];

/// What may leak, if `finalizer` is guarded on this kind.
pub fn leaks(kind: &GroupVersionKind<'_>, finalizer: &str) -> Option<&'static str> {
    if !providers::has_group(&kind.group) {
        let row = ROWS.iter().find(|it| kind.is(it.0) && it.1 == finalizer);
        return row.map(|it| it.2);
    }
    let known = LEAKS.iter().find(|(glob, _)| text::glob(glob, &kind.name));
    (finalizer.ends_with(ENDING) || finalizer.starts_with(START))
        .then(|| known.map_or("what its provider has made", |it| it.1))
}
