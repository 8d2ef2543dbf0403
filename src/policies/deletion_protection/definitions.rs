//! The CRDs that a cluster or a pool cannot do without.

use super::{item::Item, role::Role};
use crate::kubernetes::kinds::{self, Kind, providers::RANCHER_GROUP};

/// The kinds of Azure Service Operator that CAPZ makes for every cluster that it manages.
/// CAPZ, `azure/services/*/spec.go`.
const AZURE_NETWORK: [(&str, &str); 6] = [
    ("resources.azure.com", "ResourceGroup"),
    ("network.azure.com", "BastionHost"),
    ("network.azure.com", "NatGateway"),
    ("network.azure.com", "PrivateEndpoint"),
    ("network.azure.com", "VirtualNetwork"),
    ("network.azure.com", "VirtualNetworksSubnet"),
];

/// The further kinds that it makes for AKS.
const AKS: [(&str, &str); 4] = [
    ("containerservice.azure.com", "FleetsMember"),
    ("containerservice.azure.com", "ManagedCluster"),
    ("containerservice.azure.com", "ManagedClustersAgentPool"),
    ("kubernetesconfiguration.azure.com", "Extension"),
];

/// What Rancher's Machines refer to, beside the kinds of its node drivers.
const RANCHER_MACHINES: [(&str, &str); 2] = [
    (RANCHER_GROUP.group, "CustomMachine"),
    (RANCHER_GROUP.group, "RKEBootstrap"),
];

/// What a CRD defines.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GroupKind {
    pub group: String,
    pub kind: String,
}

/// The kinds that `item` is made of, its own first.
pub fn needed_by(item: &Item) -> Vec<GroupKind> {
    let mut needed = Vec::new();
    let mut add = |(group, kind): (&str, &str)| {
        needed.push(GroupKind {
            group: group.into(),
            kind: kind.into(),
        });
    };
    let row = |kind: Kind| (kind.group, kind.name);
    let refers_to = |kind: Kind| item.refers_to.iter().any(|part| part.is(&kind));
    let is_hosted = refers_to(kinds::HOSTED_CONTROL_PLANE);
    // Unless a cloud runs it, a control plane has machines of the cluster's provider.
    let has_machines = item.refers_to.iter().any(|part| {
        Role::of(&part.group, &part.kind) == Role::ControlPlane && !part.kind.contains("Managed")
    });
    let is_machine_pool = item.id.is(&kinds::MACHINE_POOL);
    let is_aks = refers_to(kinds::AZURE_MANAGED_CONTROL_PLANE)
        || refers_to(kinds::AZURE_ASO_MANAGED_CONTROL_PLANE);

    add((&item.id.group, &item.id.kind));
    for part in &item.refers_to {
        // A template stands for the machines that are made from it.
        add((&part.group, part.kind.trim_end_matches("Template")));
        if let Some(provider) = part.kind.strip_suffix("Cluster").filter(|_| has_machines) {
            add((&part.group, &format!("{provider}Machine")));
        }
        if is_machine_pool {
            add((&part.group, &format!("{}Machine", part.kind)));
        }
    }
    let is_ranchers = (item.refers_to.iter()).any(|part| part.group == RANCHER_GROUP.group);
    let has_machine_sets = item.id.is(&kinds::MACHINE_DEPLOYMENT) || item.id.is(&kinds::NODE_POOL);
    // HyperShift's AzureCluster is managed by someone else, so CAPZ makes nothing for it.
    let has_azure_network = is_aks || (refers_to(kinds::AZURE_CLUSTER) && !is_hosted);
    let further: [(bool, &[(&str, &str)]); 6] = [
        (has_machine_sets, &[row(kinds::MACHINE_SET)]),
        (
            has_machine_sets || has_machines || is_machine_pool,
            &[row(kinds::MACHINE)],
        ),
        (item.hosts.is_some(), &[row(kinds::HOSTED_CONTROL_PLANE)]),
        (has_azure_network, &AZURE_NETWORK),
        (is_aks, &AKS),
        (is_ranchers, &RANCHER_MACHINES),
    ];
    let further = further.into_iter().filter(|(applies, _)| *applies);
    further.flat_map(|(_, kinds)| kinds).copied().for_each(add);
    needed
}
