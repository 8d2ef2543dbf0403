//! Names in Cluster API Provider Hetzner (CAPH).

use super::*;

const LABEL: NameRule = NameRule {
    source: text!("CAPH api/v1beta2/tags.go; hcloud-go hcloud/labels.go"),
    max_length: LABEL_LENGTH,
    ..BLANK
};

/// The key has the HetznerCluster's own name, and not its Cluster's.
const CLUSTER_LABEL: NameRule = NameRule {
    kinds: kinds![HETZNER_CLUSTER],
    template: text!("caph-cluster-{name}"),
    becomes: text!("the label key of its cloud resources"),
    ..LABEL
};

const HAS_LOAD_BALANCER: &str = "spec.controlPlaneLoadBalancer.enabled";

pub(super) const RULES: &[NameRule] = &[
    NameRule {
        id: Borrowed("hetzner-cluster-label"),
        when: list![PROVIDER_MANAGED, is_not!(HAS_LOAD_BALANCER, "false")],
        ..CLUSTER_LABEL
    },
    NameRule {
        id: Borrowed("hetzner-server-label"),
        level: Action::Warn,
        when: list![PROVIDER_MANAGED, is!(HAS_LOAD_BALANCER, "false")],
        hint: text!("Only a cluster of bare-metal servers, with no network, does without it."),
        ..CLUSTER_LABEL
    },
    NameRule {
        id: Borrowed("hetzner-machine-name"),
        kinds: kinds![HCLOUD_MACHINE],
        becomes: text!("a label value of the server"),
        ..LABEL
    },
];
