//! The finalizers that `finalizer-stripped` guards, and what each kind's removal leaks.

use super::presets::{self, HYPERSHIFT_FINALIZER};
use crate::{
    kubernetes::kinds::{self, Kind, providers},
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
        HYPERSHIFT_FINALIZER,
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

/// What may leak when a finalizer is removed by hand, if that is known.
///
/// ```
/// use fleetwarden_rules::leaked_by_removal;
///
/// let leak = leaked_by_removal("cluster.x-k8s.io", "Machine", "machine.cluster.x-k8s.io");
/// assert_eq!(leak, Some("its instance and its Node"));
/// ```
pub fn leaked_by_removal(group: &str, kind: &str, finalizer: &str) -> Option<&'static str> {
    let described = presets::ALL
        .iter()
        .filter(|it| it.kind.group == group && it.kind.name == kind);
    let gate = described
        .flat_map(|it| it.gates.iter())
        .find(|it| it.finalizer == finalizer);
    gate.and_then(|it| it.leaks.as_deref())
        .or(leaks(group, kind, finalizer))
}

/// What may leak, if `finalizer-stripped` guards `finalizer` on this kind.
pub fn leaks(group: &str, kind: &str, finalizer: &str) -> Option<&'static str> {
    if !providers::has_group(group) {
        let row = ROWS
            .iter()
            .find(|it| it.0.is(group, kind) && it.1 == finalizer);
        return row.map(|it| it.2);
    }
    let known = LEAKS.iter().find(|(glob, _)| text::glob(glob, kind));
    (finalizer.ends_with(ENDING) || finalizer.starts_with(START))
        .then(|| known.map_or("what its provider has made", |it| it.1))
}
