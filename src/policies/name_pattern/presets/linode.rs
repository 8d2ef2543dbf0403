//! Names in Cluster API Provider Linode (CAPL). Its webhooks hold every name to 32 characters only
//! since v0.9.8, so that limit warns, unless older CRDs or Linode's API have it too.

use super::*;

const ON_LINODE: When = is!(machines::TEMPLATE_KIND, "LinodeMachineTemplate");

const LABEL: NameRule = NameRule {
    offline_only: true,
    becomes: text!("the Linode label"),
    source: text!("CAPL v0.9.7 config/crd/patches"),
    ..BLANK
};

const MACHINE: NameRule = NameRule {
    level: Action::Warn,
    becomes: text!("the LinodeMachine's name in CAPL v0.9.8 and later"),
    source: text!("CAPL v0.9.8 internal/webhook/v1alpha2"),
    max_length: Some(32),
    ..BLANK
};

const VPC_LABEL: NameRule = NameRule {
    kinds: kinds![LINODE_VPC],
    source: text!("CAPL internal/webhook/v1alpha2/linodevpc_webhook.go"),
    characters: CharSet::of("a-zA-Z0-9-"),
    forbidden_words: texts!["--"],
    ..BLANK
};

pub(super) const RULES: &[NameRule] = &[
    NameRule {
        id: Borrowed("linode-label"),
        kinds: kinds![LINODE_CLUSTER, LINODE_FIREWALL],
        when: list![absent!("spec.firewallID")],
        source: text!("CAPL's CRD patches and webhooks; linode/cluster-api-provider-linode#637"),
        min_length: Some(3),
        max_length: Some(32),
        ..LABEL
    },
    NameRule {
        id: Borrowed("linode-instance-label"),
        kinds: kinds![LINODE_MACHINE],
        min_length: Some(3),
        max_length: Some(64),
        ..LABEL
    },
    NameRule {
        id: Borrowed("linode-long-label"),
        kinds: kinds![LINODE_VPC, LINODE_PLACEMENT_GROUP],
        max_length: Some(64),
        ..LABEL
    },
    NameRule {
        id: Borrowed("linode-webhook-label"),
        kinds: kinds![
            LINODE_MACHINE,
            LINODE_VPC,
            LINODE_PLACEMENT_GROUP,
            LINODE_BUCKET,
            LINODE_BUCKET_KEY
        ],
        offline_only: true,
        becomes: text!("the Linode label in CAPL v0.9.8 and later"),
        min_length: Some(3),
        ..MACHINE
    },
    // The MachineSet adds one random part, and the Machine another.
    NameRule {
        id: Borrowed("linode-worker-name"),
        kinds: kinds![MACHINE_DEPLOYMENT],
        when: list![ON_LINODE, machines::DEFAULT_NAMES],
        template: text!("{name}-{random:5}-{random:5}"),
        ..MACHINE
    },
    NameRule {
        id: Borrowed("linode-control-plane-name"),
        kinds: kinds![KUBEADM_CONTROL_PLANE],
        when: list![ON_LINODE, machines::DEFAULT_NAMES],
        template: machines::BY_OWNER.template,
        ..MACHINE
    },
    NameRule {
        id: Borrowed("linode-machine-template-name"),
        when: list![ON_LINODE],
        level: MACHINE.level,
        becomes: MACHINE.becomes,
        source: MACHINE.source,
        max_length: MACHINE.max_length,
        ..machines::BY_TEMPLATE
    },
    NameRule {
        id: Borrowed("linode-vpc-name"),
        when: list![absent!("spec.vpcID")],
        becomes: text!("the VPC's label"),
        ..VPC_LABEL
    },
    NameRule {
        id: Borrowed("linode-subnet-label"),
        offline_only: true,
        field: texts!["spec.subnets[].label"],
        becomes: text!("the subnet's label"),
        max_length: Some(64),
        ..VPC_LABEL
    },
];
