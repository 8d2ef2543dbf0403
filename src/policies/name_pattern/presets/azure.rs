//! Names in Cluster API Provider Azure's self-managed clusters and machines, but for the network's.

use super::*;

pub(super) const CLUSTER: Texts = kinds![AZURE_CLUSTER];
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

/// Azure's naming rules give 2 to 64 characters, and Terraform's provider 1 to 80.
pub(super) const PRIVATE_ENDPOINT_LENGTH: NameRule = NameRule {
    level: Action::Warn,
    becomes: text!("the private endpoint name"),
    source: NETWORK_RESOURCE.source,
    hint: text!("Azure may take up to 80."),
    min_length: Some(2),
    max_length: Some(64),
    ..BLANK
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

const ON_AZURE: When = is!(machines::TEMPLATE_KIND, "AzureMachineTemplate");

const MACHINE_DOTS: NameRule = NameRule {
    becomes: text!("the VM name"),
    hint: text!("Windows refuses a dot there, and Linux may."),
    ..LINUX_HOST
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
    // Azure takes 64 characters, but the kubelet could not register such a Node.
    NameRule {
        id: Borrowed("azure-vm-name"),
        kinds: MACHINE,
        when: list![NEW_VM, LINUX_VM],
        becomes: text!("the VM name and its Node's hostname label"),
        source: text!("CAPZ azure/scope/machine.go; Kubernetes' limit on label values"),
        max_length: LABEL_LENGTH,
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
    // Azure adds six characters to the prefix, and a Node's hostname label holds 63.
    NameRule {
        id: Borrowed("azure-scale-set-name"),
        kinds: MACHINE_POOL,
        when: list![LINUX_POOL],
        becomes: text!("the scale set's host name prefix"),
        source: text!("CAPZ azure/services/scalesets/spec.go; Kubernetes' limit on label values"),
        max_length: Some(57),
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
        kinds: machines::BY_OWNER.kinds,
        when: list![ON_AZURE, machines::DEFAULT_NAMES],
        template: machines::BY_OWNER.template,
        shorten_name: machines::PREFIX,
        ..MACHINE_DOTS
    },
    NameRule {
        id: Borrowed("azure-machine-template-dots"),
        kinds: machines::BY_TEMPLATE.kinds,
        when: list![ON_AZURE],
        field: machines::BY_TEMPLATE.field,
        template: machines::BY_TEMPLATE.template,
        ..MACHINE_DOTS
    },
    NameRule {
        id: Borrowed("azure-scale-set-disk-name"),
        level: Action::Warn,
        kinds: MACHINE_POOL,
        when: list![LINUX_POOL],
        field: texts!["spec.template.dataDisks[].nameSuffix"],
        source: text!("CAPZ azure/services/scalesets/spec.go; the limit is a managed disk's"),
        ..DATA_DISK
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
