//! Names in Cluster API Provider Azure's two APIs for AKS: the managed kinds, and the kinds that
//! embed Azure Service Operator (ASO) resources.

use super::azure::{NETWORK_RESOURCE, PRIVATE_ENDPOINT_LENGTH, RESOURCE_GROUP, VIRTUAL_NETWORK};
use super::*;

const CONTROL_PLANE: Texts = kinds![AZURE_MANAGED_CONTROL_PLANE];
const POOL: Texts = kinds![AZURE_MANAGED_MACHINE_POOL];
const ASO_CONTROL_PLANE: Texts = kinds![AZURE_ASO_MANAGED_CONTROL_PLANE];
const ASO_POOL: Texts = kinds![AZURE_ASO_MANAGED_MACHINE_POOL];

const AKS_RESOURCE: When = is!("@.apiVersion", "containerservice.azure.com/*");
const MANAGED_CLUSTER: When = is!("@.kind", "ManagedCluster");
const AGENT_POOL: When = is!("@.kind", "ManagedClustersAgentPool");

const AZURE_NAME: Texts = texts!["spec.resources[].spec.azureName"];
const EMBEDDED_NAME: Option<Text> = text!("{@.metadata.name}");

pub(super) const CLUSTER_NAME: NameRule = NameRule {
    becomes: text!("the AKS cluster name"),
    source: text!("Azure resource naming rules; cluster-api-provider-azure#3874"),
    max_length: Some(63),
    characters: CharSet::of("a-zA-Z0-9_-"),
    first: ALPHANUMERIC,
    last: ALPHANUMERIC,
    ..BLANK
};

const DNS_PREFIX: NameRule = NameRule {
    becomes: text!("the AKS DNS prefix"),
    source: text!("CAPZ internal/webhooks/azuremanagedcontrolplane_validation.go"),
    max_length: Some(54),
    characters: CharSet::of("a-zA-Z0-9-"),
    first: ALPHANUMERIC,
    last: ALPHANUMERIC,
    ..BLANK
};

const NODE_RESOURCE_GROUP: NameRule = NameRule {
    becomes: text!("the AKS node resource group"),
    source: text!("AKS error in rancher/rancher#21264"),
    max_length: Some(80),
    ..RESOURCE_GROUP
};

const FLEET_MEMBER: NameRule = NameRule {
    becomes: text!("the fleet member name"),
    source: text!("Azure Service Operator's FleetsMember schema"),
    max_length: Some(50),
    ..DNS_LABEL
};

const VNET_GROUP: &str = "spec.virtualNetwork.resourceGroup";
const PRIVATE_ENDPOINT: &str = "spec.virtualNetwork.subnet.privateEndpoints[].name";

pub(super) const NODE_POOL: NameRule = NameRule {
    becomes: text!("the AKS node pool name"),
    source: text!("CAPZ internal/webhooks/azuremanagedmachinepool_validation.go"),
    max_length: Some(12),
    characters: CharSet::of("a-z0-9"),
    first: LOWERCASE,
    ..BLANK
};

pub(super) const WINDOWS_NODE_POOL: NameRule = NameRule {
    becomes: text!("the AKS Windows node pool name"),
    max_length: Some(6),
    ..NODE_POOL
};

pub(super) const RULES: &[NameRule] = &[
    NameRule {
        id: Borrowed("aks-cluster-name"),
        kinds: CONTROL_PLANE,
        ..CLUSTER_NAME
    },
    NameRule {
        id: Borrowed("aks-cluster-name-reserved"),
        kinds: CONTROL_PLANE,
        becomes: text!("the AKS cluster name"),
        source: text!("CAPZ internal/webhooks/azuremanagedcontrolplane_validation.go"),
        forbidden_words: texts!["microsoft", "windows"],
        ..BLANK
    },
    // Azure takes one character; CAPZ's webhook demands two.
    NameRule {
        id: Borrowed("aks-dns-prefix"),
        kinds: CONTROL_PLANE,
        field: texts!["spec.dnsPrefix"],
        default: text!("{name}"),
        min_length: Some(2),
        ..DNS_PREFIX
    },
    NameRule {
        id: Borrowed("aks-node-resource-group"),
        kinds: CONTROL_PLANE,
        field: texts!["spec.nodeResourceGroupName"],
        default: text!("MC_{spec.resourceGroupName|cluster}_{name}_{spec.location}"),
        ..NODE_RESOURCE_GROUP
    },
    NameRule {
        id: Borrowed("aks-resource-group"),
        kinds: CONTROL_PLANE,
        field: texts!["spec.resourceGroupName"],
        default: text!("{cluster}"),
        ..RESOURCE_GROUP
    },
    NameRule {
        id: Borrowed("aks-vnet-name"),
        kinds: CONTROL_PLANE,
        field: texts!["spec.virtualNetwork.name"],
        default: text!("{name}"),
        ..VIRTUAL_NETWORK
    },
    NameRule {
        id: Borrowed("aks-subnet-name"),
        kinds: CONTROL_PLANE,
        field: texts!["spec.virtualNetwork.subnet.name"],
        default: text!("{name}"),
        becomes: text!("the subnet name"),
        ..NETWORK_RESOURCE
    },
    NameRule {
        id: Borrowed("aks-fleet-member-name"),
        kinds: CONTROL_PLANE,
        when: list![present!("spec.fleetsMember")],
        field: texts!["spec.fleetsMember.name"],
        default: text!("{cluster}"),
        ..FLEET_MEMBER
    },
    NameRule {
        id: Borrowed("aks-fleet-group-name"),
        kinds: CONTROL_PLANE,
        field: texts!["spec.fleetsMember.group"],
        becomes: text!("the fleet's update group"),
        ..FLEET_MEMBER
    },
    // CAPZ's webhook copies the cluster's own group into this field, which is judged already.
    NameRule {
        id: Borrowed("aks-vnet-resource-group"),
        kinds: CONTROL_PLANE,
        when: list![differs!(VNET_GROUP, "spec.resourceGroupName")],
        field: texts![VNET_GROUP],
        ..RESOURCE_GROUP
    },
    NameRule {
        id: Borrowed("aks-private-endpoint-name"),
        kinds: CONTROL_PLANE,
        field: texts![
            PRIVATE_ENDPOINT,
            "spec.virtualNetwork.subnet.privateEndpoints[].customNetworkInterfaceName"
        ],
        becomes: text!("the name of a network resource"),
        ..NETWORK_RESOURCE
    },
    NameRule {
        id: Borrowed("aks-private-endpoint-length"),
        kinds: CONTROL_PLANE,
        field: texts![PRIVATE_ENDPOINT],
        ..PRIVATE_ENDPOINT_LENGTH
    },
    NameRule {
        id: Borrowed("aks-node-pool-name"),
        kinds: POOL,
        when: list![is_not!("spec.osType", "Windows")],
        field: texts!["spec.name"],
        default: text!("{name}"),
        ..NODE_POOL
    },
    NameRule {
        id: Borrowed("aks-windows-node-pool-name"),
        kinds: POOL,
        when: list![is!("spec.osType", "Windows")],
        field: texts!["spec.name"],
        default: text!("{name}"),
        ..WINDOWS_NODE_POOL
    },
    NameRule {
        id: Borrowed("aso-cluster-name"),
        kinds: ASO_CONTROL_PLANE,
        when: list![MANAGED_CLUSTER, AKS_RESOURCE],
        field: AZURE_NAME,
        default: EMBEDDED_NAME,
        ..CLUSTER_NAME
    },
    NameRule {
        id: Borrowed("aso-dns-prefix"),
        kinds: ASO_CONTROL_PLANE,
        when: list![MANAGED_CLUSTER, AKS_RESOURCE],
        field: texts!["spec.resources[].spec.dnsPrefix"],
        ..DNS_PREFIX
    },
    NameRule {
        id: Borrowed("aso-node-resource-group"),
        kinds: ASO_CONTROL_PLANE,
        when: list![MANAGED_CLUSTER, AKS_RESOURCE],
        field: texts!["spec.resources[].spec.nodeResourceGroup"],
        ..NODE_RESOURCE_GROUP
    },
    // The owner is a Kubernetes object, whose name in Azure may be shorter.
    NameRule {
        id: Borrowed("aso-default-node-resource-group"),
        level: Action::Warn,
        kinds: ASO_CONTROL_PLANE,
        when: list![
            MANAGED_CLUSTER,
            AKS_RESOURCE,
            absent!("@.spec.nodeResourceGroup")
        ],
        field: texts!["spec.resources[].spec.nodeResourceGroup"],
        default: text!(
            "MC_{@.spec.owner.name}_{@.spec.azureName|@.metadata.name}_{@.spec.location}"
        ),
        hint: text!("The owner's azureName may differ."),
        ..NODE_RESOURCE_GROUP
    },
    NameRule {
        id: Borrowed("aso-node-pool-name"),
        kinds: ASO_POOL,
        when: list![
            AGENT_POOL,
            AKS_RESOURCE,
            is_not!("@.spec.osType", "Windows")
        ],
        field: AZURE_NAME,
        default: EMBEDDED_NAME,
        ..NODE_POOL
    },
    NameRule {
        id: Borrowed("aso-windows-node-pool-name"),
        kinds: ASO_POOL,
        when: list![AGENT_POOL, AKS_RESOURCE, is!("@.spec.osType", "Windows")],
        field: AZURE_NAME,
        default: EMBEDDED_NAME,
        ..WINDOWS_NODE_POOL
    },
    NameRule {
        id: Borrowed("aso-resource-group"),
        kinds: kinds![AZURE_ASO_MANAGED_CLUSTER],
        when: list![
            is!("@.kind", "ResourceGroup"),
            is!("@.apiVersion", "resources.azure.com/*")
        ],
        field: AZURE_NAME,
        default: EMBEDDED_NAME,
        ..RESOURCE_GROUP
    },
];
