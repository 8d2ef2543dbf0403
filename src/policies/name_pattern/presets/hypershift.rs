//! Names in HyperShift.

use super::*;

const HOSTED_CLUSTER: Texts = kinds![HOSTED_CLUSTER];

pub(super) const RULES: &[NameRule] = &[
    NameRule {
        id: Borrowed("hypershift-namespace"),
        kinds: HOSTED_CLUSTER,
        template: text!("{namespace}-{name}"),
        replace_dots: text!("-"),
        becomes: text!("the control plane namespace"),
        source: text!("HyperShift hypershift-operator/controllers/manifests"),
        max_length: Some(63),
        unique: true,
        ..BLANK
    },
    NameRule {
        id: Borrowed("hypershift-cluster-name-dots"),
        level: Action::Warn,
        kinds: HOSTED_CLUSTER,
        becomes: text!("every NodePool's spec.clusterName"),
        source: text!("HyperShift api/hypershift/v1beta1/nodepool_types.go"),
        hint: text!("No NodePool could attach."),
        characters: DNS_LABEL.characters,
        ..BLANK
    },
    NameRule {
        id: Borrowed("hypershift-infra-id"),
        kinds: HOSTED_CLUSTER,
        field: texts!["spec.infraID"],
        becomes: text!("the name of a Cluster API Cluster"),
        source: text!("HyperShift hypershift-operator/controllers/manifests"),
        max_length: Some(63),
        ..DNS_LABEL
    },
    // The infraID is the name of the Cluster that CAPG sees. HyperShift's `support/infraid` derives
    // the default.
    NameRule {
        id: Borrowed("hypershift-gcp-infra-id"),
        kinds: HOSTED_CLUSTER,
        when: list![is!("spec.platform.type", "GCP")],
        field: texts!["spec.infraID"],
        default: text!("{name}-{random:5}"),
        shorten_name: Some(Shorten {
            over: 21,
            keep_first: 21,
            insert: Borrowed(""),
            keep_last: 0,
        }),
        replace_dots: text!("-"),
        ..gcp::CLUSTER_TAG
    },
    NameRule {
        id: Borrowed("hypershift-node-pool-name"),
        kinds: kinds![NODE_POOL],
        becomes: text!("a MachineDeployment's name and a label value"),
        source: text!("HyperShift hypershift-operator/controllers/nodepool/capi.go"),
        max_length: Some(63),
        ..BLANK
    },
    // The NodePool's name starts the names of the MachineDeployment, its Machines and their
    // instances.
    NameRule {
        id: Borrowed("hypershift-gcp-node-pool-name"),
        kinds: kinds![NODE_POOL],
        when: list![is!("spec.platform.type", "GCP")],
        template: text!("{name}-{random:5}"),
        shorten_name: machines::PREFIX,
        max_length: None,
        becomes: text!("the instance name"),
        ..gcp::GCE_NAME
    },
    // The operator turns the network's name into `iface1_{namespace}-{name}`.
    NameRule {
        id: Borrowed("hypershift-kubevirt-network"),
        kinds: kinds![NODE_POOL],
        field: texts!["spec.platform.kubevirt.additionalNetworks[].name"],
        becomes: text!("the name of a VM's network interface"),
        source: text!("HyperShift nodepool/kubevirt/kubevirt.go; kubevirt/kubevirt#4252"),
        hint: text!("The NetworkAttachmentDefinition needs that name too."),
        characters: CharSet::of("a-zA-Z0-9_/-"),
        ..BLANK
    },
];
