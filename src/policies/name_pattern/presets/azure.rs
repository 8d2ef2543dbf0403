//! Names in Cluster API Provider Azure's self-managed clusters and machines.

use super::*;

const CLUSTER: Texts = kinds![AZURE_CLUSTER];
const MACHINE: Texts = kinds![AZURE_MACHINE];
const MACHINE_POOL: Texts = kinds![AZURE_MACHINE_POOL];

pub(super) const RESOURCE_GROUP: NameRule = NameRule {
    becomes: text!("the resource group name"),
    source: text!("Azure resource naming rules"),
    max_length: Some(90),
    characters: CharSet::of(r"\p{Alnum}_().-"),
    forbidden_suffixes: texts!["."],
    ..BLANK
};

pub(super) const NETWORK_RESOURCE: NameRule = NameRule {
    source: text!("Azure resource naming rules"),
    max_length: Some(80),
    characters: CharSet::of("a-zA-Z0-9_.-"),
    first: ALPHANUMERIC,
    last: CharSet::of("a-zA-Z0-9_"),
    ..BLANK
};

pub(super) const VIRTUAL_NETWORK: NameRule = NameRule {
    becomes: text!("the virtual network name"),
    min_length: Some(2),
    max_length: Some(64),
    ..NETWORK_RESOURCE
};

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

/// A machine with a provider ID takes its VM's name from there.
const NEW_VM: When = is_not!("spec.providerID", "?*");
const LINUX_VM: When = is_not!("spec.osDisk.osType", "Windows");
const WINDOWS_VM: When = is!("spec.osDisk.osType", "Windows");
const LINUX_POOL: When = is_not!("spec.template.osDisk.osType", "Windows");

const WINDOWS_VM_NAME: Option<Shorten> = Some(Shorten {
    over: 15,
    keep_first: 9,
    insert: Borrowed("-"),
    keep_last: 5,
});

const WINDOWS_HOST: NameRule = NameRule {
    template: text!("{name}"),
    characters: CharSet::of("a-zA-Z0-9-"),
    forbidden_forms: list![Form::AllDigits],
    ..BLANK
};

const DATA_DISK: NameRule = NameRule {
    kinds: MACHINE,
    field: texts!["spec.dataDisks[].nameSuffix"],
    template: text!("{name}_{value}"),
    becomes: text!("the managed disk name"),
    source: text!("CAPZ azure/defaults.go; Azure resource naming rules"),
    ..NETWORK_RESOURCE
};

/// Azure's documentation and its tools disagree on dots in Linux host names, so these only warn.
const LINUX_HOST: NameRule = NameRule {
    level: Action::Warn,
    source: text!("Azure resource naming rules; unconfirmed"),
    hint: text!("Azure may refuse a dot there."),
    characters: CharSet::of("a-zA-Z0-9-"),
    ..BLANK
};

pub(super) const RULES: &[NameRule] = &[
    NameRule {
        id: Borrowed("azure-cluster-name"),
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED],
        becomes: text!("the stem of the cluster's network resource names"),
        source: text!("CAPZ internal/webhooks/azurecluster_validation.go"),
        min_length: Some(2),
        max_length: Some(44),
        ..DNS_LABEL
    },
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
            "spec.networkSpec.apiServerLB.name",
            "spec.networkSpec.apiServerLB.frontendIPs[].publicIP.name",
            "spec.networkSpec.nodeOutboundLB.name",
            "spec.networkSpec.nodeOutboundLB.frontendIPs[].publicIP.name",
            "spec.networkSpec.controlPlaneOutboundLB.name",
            "spec.networkSpec.controlPlaneOutboundLB.frontendIPs[].publicIP.name",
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
        level: Action::Warn,
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED],
        field: texts!["spec.networkSpec.apiServerLB.backendPool.name"],
        default: text!("{spec.networkSpec.apiServerLB.name}-backendPool"),
        becomes: text!("the backend pool name"),
        source: text!("CAPZ's AzureCluster defaults; the limit is unconfirmed"),
        max_length: Some(80),
        ..BLANK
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
    NameRule {
        id: Borrowed("azure-vm-name"),
        kinds: MACHINE,
        when: list![NEW_VM, LINUX_VM],
        becomes: text!("the VM and host name"),
        source: text!("CAPZ azure/scope/machine.go; Azure resource naming rules"),
        max_length: Some(64),
        ..BLANK
    },
    NameRule {
        id: Borrowed("azure-vm-name-dots"),
        kinds: MACHINE,
        when: list![NEW_VM, LINUX_VM],
        becomes: text!("the VM and host name"),
        ..LINUX_HOST
    },
    NameRule {
        id: Borrowed("azure-windows-vm-name"),
        kinds: MACHINE,
        when: list![NEW_VM, WINDOWS_VM],
        shorten_name: WINDOWS_VM_NAME,
        becomes: text!("the Windows computer name"),
        source: text!("CAPZ azure/scope/machine.go; Azure/azure-xplat-cli#2761"),
        ..WINDOWS_HOST
    },
    NameRule {
        id: Borrowed("azure-data-disk-name"),
        when: list![NEW_VM, LINUX_VM],
        ..DATA_DISK
    },
    NameRule {
        id: Borrowed("azure-windows-data-disk-name"),
        when: list![NEW_VM, WINDOWS_VM],
        shorten_name: WINDOWS_VM_NAME,
        ..DATA_DISK
    },
    // Azure adds six characters to the prefix, and a Linux host name holds 64.
    NameRule {
        id: Borrowed("azure-scale-set-name"),
        kinds: MACHINE_POOL,
        when: list![LINUX_POOL],
        becomes: text!("the scale set's host name prefix"),
        source: text!("CAPZ azure/services/scalesets/spec.go; Terraform's azurerm validator"),
        max_length: Some(58),
        ..BLANK
    },
    NameRule {
        id: Borrowed("azure-scale-set-name-dots"),
        kinds: MACHINE_POOL,
        when: list![LINUX_POOL],
        becomes: text!("the scale set's host name prefix"),
        ..LINUX_HOST
    },
    NameRule {
        id: Borrowed("azure-windows-scale-set-name"),
        kinds: MACHINE_POOL,
        when: list![is!("spec.template.osDisk.osType", "Windows")],
        shorten_name: Some(Shorten {
            over: 9,
            keep_first: 0,
            insert: Borrowed("win-"),
            keep_last: 5,
        }),
        becomes: text!("the Windows computer name prefix"),
        source: text!("CAPZ azure/scope/machinepool.go; Azure/azure-xplat-cli#2761"),
        ..WINDOWS_HOST
    },
    NameRule {
        id: Borrowed("azure-machine-prefix-dots"),
        kinds: MACHINE_OWNERS,
        when: list![
            is!(MACHINE_TEMPLATE_KIND, "AzureMachineTemplate"),
            DEFAULT_MACHINE_NAMES
        ],
        template: text!("{name}-{random:5}"),
        shorten_name: MACHINE_PREFIX,
        becomes: text!("the VM name"),
        hint: text!("Windows refuses a dot there, and Linux may."),
        ..LINUX_HOST
    },
    NameRule {
        id: Borrowed("azure-availability-set-name"),
        level: Action::Warn,
        kinds: kinds![MACHINE_DEPLOYMENT],
        when: list![
            is!(
                "spec.template.spec.infrastructureRef.kind",
                "AzureMachineTemplate"
            ),
            absent!("spec.template.spec.failureDomain"),
        ],
        template: text!("{cluster}_{name}-as"),
        becomes: text!("the availability set name"),
        source: text!("CAPZ azure/scope/machine.go; Azure resource naming rules"),
        hint: text!("Zones and spot VMs need no availability set."),
        max_length: Some(80),
        ..BLANK
    },
];
