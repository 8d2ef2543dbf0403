//! The kinds that have presets. Which presets each has is worked out by the compiler, so a request
//! pays nothing for those of other kinds.

use super::{Provider::*, *};
use crate::admission::request::GroupVersionKind;

/// A kind, as the API server serves it.
pub struct Kind {
    /// Who installs its CRD.
    pub provider: Provider,
    pub group: &'static str,
    pub name: &'static str,
    pub resource: &'static str,
    pub versions: &'static [&'static str],
    presets: [Option<Preset>; MOST_PRESETS],
}

type Preset = (Provider, &'static NameRule);

/// For one kind. More is an error at compile time.
const MOST_PRESETS: usize = 10;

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
pub fn for_kind(wanted: &GroupVersionKind<'_>) -> impl Iterator<Item = Preset> {
    let kind = KINDS.iter().find(|kind| wanted.is(kind.group, kind.name));
    listed(kind.map_or(&[], |kind| &kind.presets))
}

impl Kind {
    pub fn presets(&self) -> impl Iterator<Item = Preset> {
        listed(&self.presets)
    }
}

fn listed(presets: &[Option<Preset>]) -> impl Iterator<Item = Preset> {
    presets.iter().map_while(|preset| *preset)
}

const fn kind(
    provider: Provider,
    group: &'static str,
    name: &'static str,
    resource: &'static str,
    versions: &'static [&'static str],
) -> Kind {
    let (mut presets, mut count) = ([None; MOST_PRESETS], 0);
    let mut files = FILES.as_slice();
    while let [(provider, rules), others @ ..] = files {
        let mut rules = *rules;
        while let [rule, others @ ..] = rules {
            if is_for(rule, group, name) {
                presets[count] = Some((*provider, rule));
                count += 1;
            }
            rules = others;
        }
        files = others;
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

const fn is_for(rule: &NameRule, group: &str, name: &str) -> bool {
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
