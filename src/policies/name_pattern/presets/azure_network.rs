//! Names in the network of an AzureCluster.

use super::azure::{
    CLUSTER, NETWORK_RESOURCE, PRIVATE_ENDPOINT_LENGTH, RESOURCE_GROUP, VIRTUAL_NETWORK,
};
use super::*;

/// Only the first frontend of a public load balancer gets a DNS name.
const DNS_NAME: &str = "spec.networkSpec.apiServerLB.frontendIPs[0].publicIP.dnsName";
const HAS_CONTROL_PLANE: When = is_not!("spec.controlPlaneEnabled", "false");
const IS_PUBLIC: When = is_not!("spec.networkSpec.apiServerLB.type", "Internal");
const AZURES_DOMAINS: &str = "*.cloudapp.*";

const API_SERVER_LABEL: NameRule = NameRule {
    kinds: CLUSTER,
    when: list![
        PROVIDER_MANAGED,
        HAS_CONTROL_PLANE,
        IS_PUBLIC,
        is!(
            "spec.networkSpec.apiServerLB.frontendIPs[0].publicIP.dnsName|'default.cloudapp.azure.com'",
            AZURES_DOMAINS
        ),
    ],
    field: texts![DNS_NAME],
    first_label: true,
    default: text!("{cluster}-{random:8}"),
    becomes: text!("the public IP's DNS label"),
    ..BLANK
};

const DNS_LABEL_FORM: NameRule = NameRule {
    id: Borrowed("azure-dns-label"),
    source: text!("CAPZ azure/scope/cluster.go; cluster-api-provider-azure#1674"),
    min_length: Some(3),
    max_length: Some(63),
    characters: DNS_LABEL.characters,
    first: LOWERCASE,
    last: DNS_LABEL.last,
    ..API_SERVER_LABEL
};

const DNS_LABEL_WORDS: NameRule = NameRule {
    id: Borrowed("azure-dns-label-reserved"),
    source: text!("Azure's reserved resource names"),
    forbidden_words: texts!["microsoft", "windows"],
    forbidden_prefixes: texts!["login"],
    // Azure also reserves a few words with `_` in them, which no DNS label has.
    forbidden_names: texts![
        "access",
        "azure",
        "bing",
        "bizspark",
        "biztalk",
        "cortana",
        "directx",
        "dotnet",
        "dynamics",
        "excel",
        "exchange",
        "forefront",
        "groove",
        "hololens",
        "hyperv",
        "kinect",
        "lync",
        "msdn",
        "o365",
        "office",
        "office365",
        "onedrive",
        "onenote",
        "outlook",
        "powerpoint",
        "sharepoint",
        "skype",
        "visio",
        "visualstudio",
        "xbox",
    ],
    ..API_SERVER_LABEL
};

const VNET_NAME: &str = "spec.networkSpec.vnet.name|'{name}-vnet'";
const DEFAULT_VNET_NAME: &str = "'{name}-vnet'";

const SECURITY_RULE: NameRule = NameRule {
    kinds: CLUSTER,
    field: texts!["spec.networkSpec.subnets[].securityGroup.securityRules[].name"],
    becomes: text!("the security rule name"),
    ..NETWORK_RESOURCE
};

/// The naming rules do not list a load balancer's parts, but Azure's refusals state their limit.
const LOAD_BALANCER_PART: NameRule = NameRule {
    kinds: CLUSTER,
    becomes: text!("the frontend name"),
    source: text!("CAPZ's AzureCluster defaults; Azure error in kubernetes/kubernetes#95663"),
    first: NETWORK_RESOURCE.last,
    ..NETWORK_RESOURCE
};

/// The frontend that CAPZ names after its load balancer, whose own rule judges the characters.
const GENERATED_FRONTEND: NameRule = NameRule {
    template: text!("{value}-frontEnd"),
    characters: None,
    first: None,
    last: None,
    ..LOAD_BALANCER_PART
};

/// These parts probably have the limit of all the others, but we know no source that says so.
const UNLISTED_PART: NameRule = NameRule {
    level: Action::Warn,
    kinds: CLUSTER,
    when: list![PROVIDER_MANAGED],
    source: text!("CAPZ's AzureCluster defaults; the limit is unconfirmed"),
    max_length: NETWORK_RESOURCE.max_length,
    ..BLANK
};

pub(super) const RULES: &[NameRule] = &[
    DNS_LABEL_FORM,
    DNS_LABEL_WORDS,
    // A name in another domain hints at an IP that exists, which the provider leaves alone.
    NameRule {
        id: Borrowed("azure-dns-label-own-domain"),
        level: Action::Warn,
        when: list![
            PROVIDER_MANAGED,
            HAS_CONTROL_PLANE,
            IS_PUBLIC,
            is_not!(DNS_NAME, AZURES_DOMAINS),
        ],
        default: None,
        source: text!("CAPZ azure/services/publicips/spec.go"),
        hint: text!("If the public IP exists, Azure never sees it."),
        forbidden_words: DNS_LABEL_WORDS.forbidden_words,
        forbidden_prefixes: DNS_LABEL_WORDS.forbidden_prefixes,
        forbidden_names: DNS_LABEL_WORDS.forbidden_names,
        ..DNS_LABEL_FORM
    },
    NameRule {
        id: Borrowed("azure-resource-group"),
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED],
        field: texts!["spec.resourceGroup", "spec.networkSpec.vnet.resourceGroup"],
        ..RESOURCE_GROUP
    },
    NameRule {
        id: Borrowed("azure-vnet-name"),
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED],
        field: texts!["spec.networkSpec.vnet.name"],
        ..VIRTUAL_NETWORK
    },
    NameRule {
        id: Borrowed("azure-network-resource-name"),
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED],
        field: texts![
            "spec.networkSpec.subnets[].name",
            "spec.networkSpec.subnets[].securityGroup.name",
            "spec.networkSpec.subnets[].routeTable.name",
            "spec.networkSpec.subnets[].natGateway.ip.name",
            "spec.networkSpec.subnets[].privateEndpoints[].name",
            "spec.networkSpec.subnets[].privateEndpoints[].customNetworkInterfaceName",
            "spec.networkSpec.nodeOutboundLB.name",
            "spec.networkSpec.controlPlaneOutboundLB.name",
            "spec.bastionSpec.azureBastion.name",
            "spec.bastionSpec.azureBastion.publicIP.name",
            "spec.bastionSpec.azureBastion.subnet.securityGroup.name",
            "spec.bastionSpec.azureBastion.subnet.routeTable.name",
        ],
        becomes: text!("the name of a network resource"),
        ..NETWORK_RESOURCE
    },
    // The provider's other defaults come from the AzureCluster's name, and stay short enough.
    NameRule {
        id: Borrowed("azure-nat-gateway-ip-name"),
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED, is_not!("@.natGateway.ip.name", "?*")],
        field: texts!["spec.networkSpec.subnets[].natGateway.name"],
        level: Action::Warn,
        template: text!("pip-{value}"),
        becomes: text!("the name of the NAT gateway's public IP"),
        source: text!("CAPZ's AzureCluster defaults; Azure resource naming rules"),
        hint: text!("An existing virtual network gets no gateway."),
        ..NETWORK_RESOURCE
    },
    NameRule {
        id: Borrowed("azure-backend-pool-name"),
        when: list![PROVIDER_MANAGED, HAS_CONTROL_PLANE],
        field: texts!["spec.networkSpec.apiServerLB.backendPool.name"],
        default: text!("{spec.networkSpec.apiServerLB.name}-backendPool"),
        becomes: text!("the backend pool name"),
        ..UNLISTED_PART
    },
    // The reverse peering's name has the same parts, and so the same length.
    NameRule {
        id: Borrowed("azure-vnet-peering-name"),
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED],
        field: texts!["spec.networkSpec.vnet.peerings[].remoteVnetName"],
        reference: true,
        template: text!("{spec.networkSpec.vnet.name|'{name}-vnet'}-To-{value}"),
        becomes: text!("the peering name"),
        source: text!("CAPZ azure/defaults.go; Azure resource naming rules"),
        hint: text!("A shorter spec.networkSpec.vnet.name helps."),
        ..NETWORK_RESOURCE
    },
    // Without a control plane, CAPZ's defaulting discards the whole of `apiServerLB`.
    NameRule {
        id: Borrowed("azure-api-load-balancer-name"),
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED, HAS_CONTROL_PLANE],
        field: texts![
            "spec.networkSpec.apiServerLB.name",
            "spec.networkSpec.apiServerLB.frontendIPs[].publicIP.name",
        ],
        becomes: text!("the name of a network resource"),
        ..NETWORK_RESOURCE
    },
    NameRule {
        id: Borrowed("azure-frontend-name"),
        when: list![
            PROVIDER_MANAGED,
            HAS_CONTROL_PLANE,
            present!("spec.networkSpec.apiServerLB.frontendIPs[0]")
        ],
        field: texts!["spec.networkSpec.apiServerLB.frontendIPs[0].name"],
        ..LOAD_BALANCER_PART
    },
    NameRule {
        id: Borrowed("azure-default-frontend-name"),
        when: list![
            PROVIDER_MANAGED,
            HAS_CONTROL_PLANE,
            absent!("spec.networkSpec.apiServerLB.frontendIPs[0]")
        ],
        field: texts!["spec.networkSpec.apiServerLB.name"],
        ..GENERATED_FRONTEND
    },
    // CAPZ replaces the frontends of an outbound load balancer with its own, whatever they were.
    NameRule {
        id: Borrowed("azure-node-frontend-name"),
        when: list![
            PROVIDER_MANAGED,
            is_not!("spec.networkSpec.nodeOutboundLB.frontendIPsCount", "0")
        ],
        field: texts!["spec.networkSpec.nodeOutboundLB.name"],
        ..GENERATED_FRONTEND
    },
    NameRule {
        id: Borrowed("azure-control-plane-frontend-name"),
        when: list![
            PROVIDER_MANAGED,
            HAS_CONTROL_PLANE,
            is_not!(
                "spec.networkSpec.controlPlaneOutboundLB.frontendIPsCount",
                "0"
            )
        ],
        field: texts!["spec.networkSpec.controlPlaneOutboundLB.name"],
        ..GENERATED_FRONTEND
    },
    NameRule {
        id: Borrowed("azure-load-balancing-rule-name"),
        when: list![PROVIDER_MANAGED, HAS_CONTROL_PLANE],
        field: texts!["spec.networkSpec.additionalAPIServerLBPorts[].name"],
        becomes: text!("the load balancing rule name"),
        source: text!(
            "CAPZ azure/services/loadbalancers; Azure error in kubernetes/cloud-provider#41"
        ),
        ..LOAD_BALANCER_PART
    },
    NameRule {
        id: Borrowed("azure-outbound-backend-pool-name"),
        field: texts!["spec.networkSpec.nodeOutboundLB.backendPool.name"],
        default: text!("{spec.networkSpec.nodeOutboundLB.name}-outboundBackendPool"),
        becomes: text!("the backend pool name"),
        ..UNLISTED_PART
    },
    NameRule {
        id: Borrowed("azure-nat-gateway-name"),
        when: list![PROVIDER_MANAGED, is!("@.natGateway.ip.name", "?*")],
        field: texts!["spec.networkSpec.subnets[].natGateway.name"],
        becomes: text!("the NAT gateway name"),
        characters: NETWORK_RESOURCE.characters,
        ..UNLISTED_PART
    },
    NameRule {
        id: Borrowed("azure-bastion-ip-configuration"),
        field: texts!["spec.bastionSpec.azureBastion.name"],
        template: text!("{value}-bastionIP"),
        becomes: text!("the name of the bastion's IP configuration"),
        source: text!("CAPZ azure/services/bastionhosts; the limit is unconfirmed"),
        ..UNLISTED_PART
    },
    NameRule {
        id: Borrowed("azure-public-ip-dns-label"),
        level: Action::Warn,
        when: list![PROVIDER_MANAGED],
        field: texts![
            "spec.networkSpec.subnets[].natGateway.ip.dnsName",
            "spec.bastionSpec.azureBastion.publicIP.dnsName",
        ],
        default: None,
        source: text!("CAPZ azure/services/publicips/spec.go"),
        hint: text!("If the public IP exists, Azure never sees it."),
        ..DNS_LABEL_FORM
    },
    NameRule {
        id: Borrowed("azure-security-rule-name"),
        when: list![PROVIDER_MANAGED, same!(VNET_NAME, DEFAULT_VNET_NAME)],
        ..SECURITY_RULE
    },
    // A virtual network with another name may exist, and then CAPZ writes no security group.
    NameRule {
        id: Borrowed("azure-security-rule-name-own-vnet"),
        level: Action::Warn,
        when: list![PROVIDER_MANAGED, differs!(VNET_NAME, DEFAULT_VNET_NAME)],
        hint: text!("An existing virtual network gets no security rules."),
        ..SECURITY_RULE
    },
    NameRule {
        id: Borrowed("azure-private-endpoint-length"),
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED],
        field: texts!["spec.networkSpec.subnets[].privateEndpoints[].name"],
        ..PRIVATE_ENDPOINT_LENGTH
    },
    NameRule {
        id: Borrowed("azure-private-dns-resource-group"),
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED, HAS_CONTROL_PLANE],
        field: texts!["spec.networkSpec.privateDNSZoneResourceGroup"],
        ..RESOURCE_GROUP
    },
];
