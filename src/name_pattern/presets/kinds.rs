//! The kinds that have presets. Which presets each has is worked out by the compiler, so a request
//! pays nothing for those of other kinds.

use super::{Provider::*, *};
use crate::request::Qualified;

/// A kind, as the API server serves it.
pub struct Kind {
    /// Who installs its CRD.
    pub provider: Provider,
    pub group: &'static str,
    pub name: &'static str,
    pub resource: &'static str,
    pub versions: &'static [&'static str],
    /// For each of [`FILES`], a bit for each of its rules that names this kind.
    presets: [u32; FILES.len()],
}

const INFRASTRUCTURE: &str = "infrastructure.cluster.x-k8s.io";
const CONTROL_PLANE: &str = "controlplane.cluster.x-k8s.io";
const CORE: &str = "cluster.x-k8s.io";
const HYPERSHIFT: &str = "hypershift.openshift.io";

const BETA1: &[&str] = &["v1beta1"];
const BETA2: &[&str] = &["v1beta2"];
const BETAS: &[&str] = &["v1beta1", "v1beta2"];
const ASO: &[&str] = &["v1alpha1", "v1beta1"];

#[rustfmt::skip]
pub static KINDS: &[Kind] = &[
    kind(Azure, INFRASTRUCTURE, "AzureManagedControlPlane", "azuremanagedcontrolplanes", BETA1),
    kind(Azure, INFRASTRUCTURE, "AzureManagedMachinePool", "azuremanagedmachinepools", BETA1),
    kind(Azure, INFRASTRUCTURE, "AzureASOManagedControlPlane", "azureasomanagedcontrolplanes", ASO),
    kind(Azure, INFRASTRUCTURE, "AzureASOManagedMachinePool", "azureasomanagedmachinepools", ASO),
    kind(Azure, INFRASTRUCTURE, "AzureASOManagedCluster", "azureasomanagedclusters", ASO),
    kind(Azure, INFRASTRUCTURE, "AzureCluster", "azureclusters", BETA1),
    kind(Azure, INFRASTRUCTURE, "AzureMachine", "azuremachines", BETA1),
    kind(Azure, INFRASTRUCTURE, "AzureMachinePool", "azuremachinepools", BETA1),
    kind(Aws, CONTROL_PLANE, "AWSManagedControlPlane", "awsmanagedcontrolplanes", BETA2),
    kind(Aws, CONTROL_PLANE, "ROSAControlPlane", "rosacontrolplanes", BETA2),
    kind(Aws, INFRASTRUCTURE, "AWSManagedMachinePool", "awsmanagedmachinepools", BETA2),
    kind(Aws, INFRASTRUCTURE, "AWSFargateProfile", "awsfargateprofiles", BETA2),
    kind(Aws, INFRASTRUCTURE, "AWSCluster", "awsclusters", BETA2),
    kind(Aws, INFRASTRUCTURE, "ROSAMachinePool", "rosamachinepools", BETA2),
    kind(Gcp, INFRASTRUCTURE, "GCPManagedControlPlane", "gcpmanagedcontrolplanes", BETA1),
    kind(Gcp, INFRASTRUCTURE, "GCPManagedMachinePool", "gcpmanagedmachinepools", BETA1),
    kind(Gcp, INFRASTRUCTURE, "GCPManagedCluster", "gcpmanagedclusters", BETA1),
    kind(Gcp, INFRASTRUCTURE, "GCPCluster", "gcpclusters", BETA1),
    kind(Gcp, INFRASTRUCTURE, "GCPMachine", "gcpmachines", BETA1),
    kind(Hypershift, HYPERSHIFT, "HostedCluster", "hostedclusters", BETA1),
    kind(Hypershift, HYPERSHIFT, "NodePool", "nodepools", BETA1),
    kind(ClusterApi, CORE, "Cluster", "clusters", BETAS),
    kind(ClusterApi, CORE, "MachineDeployment", "machinedeployments", BETAS),
    kind(ClusterApi, CONTROL_PLANE, "KubeadmControlPlane", "kubeadmcontrolplanes", BETAS),
    kind(Kubernetes, "apps", "StatefulSet", "statefulsets", &["v1"]),
    kind(Kubernetes, "batch", "CronJob", "cronjobs", &["v1"]),
    kind(Kubernetes, "batch", "Job", "jobs", &["v1"]),
    kind(Kubernetes, "", "Service", "services", &["v1"]),
];

/// The presets for a kind, in any version.
pub fn for_kind(wanted: &Qualified<'_>) -> impl Iterator<Item = (Provider, &'static Rule)> {
    let kind = KINDS.iter().find(|kind| wanted.is(kind.group, kind.name));
    kind.into_iter().flat_map(Kind::presets)
}

impl Kind {
    pub fn presets(&self) -> impl Iterator<Item = (Provider, &'static Rule)> {
        FILES
            .iter()
            .zip(self.presets)
            .flat_map(|(&(provider, rules), mut bits)| {
                std::iter::from_fn(move || {
                    let rule = rules.get(bits.trailing_zeros() as usize)?;
                    bits &= bits.wrapping_sub(1);
                    Some((provider, rule))
                })
            })
    }
}

/// Runs at compile time, where a file with too many rules for its bits is an error.
const fn kind(
    provider: Provider,
    group: &'static str,
    name: &'static str,
    resource: &'static str,
    versions: &'static [&'static str],
) -> Kind {
    let mut presets = [0; FILES.len()];
    let mut file = 0;
    while file < FILES.len() {
        let rules = FILES[file].1;
        assert!(rules.len() <= u32::BITS as usize);
        let mut position = 0;
        while position < rules.len() {
            if is_for(&rules[position], group, name) {
                presets[file] |= 1 << position;
            }
            position += 1;
        }
        file += 1;
    }
    Kind {
        provider,
        group,
        name,
        resource,
        versions,
        presets,
    }
}

const fn is_for(rule: &Rule, group: &str, name: &str) -> bool {
    let Borrowed(mut kinds) = rule.kinds else {
        return false;
    };
    while let [Borrowed(kind), others @ ..] = kinds {
        let slash = if group.is_empty() { 0 } else { 1 };
        if kind.len() == group.len() + slash + name.len()
            && kind.split_at(group.len()).0.eq_ignore_ascii_case(group)
            && kind
                .split_at(group.len() + slash)
                .1
                .eq_ignore_ascii_case(name)
        {
            return true;
        }
        kinds = others;
    }
    false
}
