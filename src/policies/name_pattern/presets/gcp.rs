//! Names in Cluster API Provider GCP.

use super::*;

const CLUSTER: Texts = kinds![GCP_CLUSTER];
const NETWORK_OWNERS: Texts = kinds![GCP_CLUSTER, GCP_MANAGED_CLUSTER];

/// In a shared VPC the provider creates no firewall rule and no router.
const OWN_VPC: When = same!("spec.network.hostProject|spec.project", "spec.project");

const INSTANCES: Texts = kinds![GCP_MACHINE, GCP_MACHINE_POOL];
const ON_GCP: When = is!(machines::TEMPLATE_KIND, "GCPMachineTemplate");

/// A machine's own name is no guess at its Cluster's, and Cluster API labels each that it makes.
const HAS_CLUSTER: When = present!(r#"metadata.labels["cluster.x-k8s.io/cluster-name"]"#);

const GCE_LENGTH: NameRule = NameRule {
    source: text!("CAPG cloud/scope; Compute Engine errors in kubernetes/kops#13513"),
    max_length: Some(63),
    ..BLANK
};

pub(super) const GCE_NAME: NameRule = NameRule {
    characters: LETTER_FIRST_LABEL.characters,
    first: LETTER_FIRST_LABEL.first,
    last: LETTER_FIRST_LABEL.last,
    ..GCE_LENGTH
};

pub(super) const GKE_NAME: NameRule = NameRule {
    source: text!("CAPG exp/webhooks; GKE error in rancher/rancher#12734"),
    max_length: Some(40),
    ..LETTER_FIRST_LABEL
};

const NETWORK_TAG: NameRule = NameRule {
    becomes: text!("a network tag"),
    source: text!("CAPG cloud/scope; Compute API, Tags"),
    ..GCE_NAME
};

const SECONDARY_RANGE: NameRule = NameRule {
    becomes: text!("the secondary range name"),
    source: text!("CAPG cloud/scope; Compute API, SubnetworkSecondaryRange"),
    ..GCE_NAME
};

/// The Cluster's name is a network tag of each instance, and ends the label key
/// `capg-cluster-{cluster}`, which holds 63 characters.
pub(super) const CLUSTER_TAG: NameRule = NameRule {
    becomes: text!("its instances' network tag"),
    hint: text!("It also ends the label key capg-cluster-NAME, which holds 63 characters."),
    source: text!(
        "CAPG cloud/scope and api/v1beta1/labels.go; Compute API, Tags; Google Cloud's label rules"
    ),
    max_length: Some(50),
    ..GCE_NAME
};

const LOAD_BALANCER: NameRule = NameRule {
    template: text!("{cluster}-apiserver"),
    becomes: text!("the load balancer name"),
    ..GCE_NAME
};

pub(super) const RULES: &[NameRule] = &[
    NameRule {
        id: Borrowed("gke-cluster-name"),
        kinds: kinds![GCP_MANAGED_CONTROL_PLANE],
        field: texts!["spec.clusterName"],
        default: text!("{namespace}-{name}"),
        replace_dots: text!("-"),
        hashed_over: Some(39),
        becomes: text!("the GKE cluster name"),
        ..GKE_NAME
    },
    NameRule {
        id: Borrowed("gke-node-pool-name"),
        kinds: kinds![GCP_MANAGED_MACHINE_POOL],
        field: texts!["spec.nodePoolName"],
        default: text!("{name}"),
        becomes: text!("the GKE node pool name"),
        ..GKE_NAME
    },
    // HyperShift points its Clusters at a GCPCluster too, but makes the infrastructure itself.
    // The length is left to the GCPCluster, which tells whether the provider manages it.
    NameRule {
        id: Borrowed("gcp-cluster-name"),
        kinds: kinds![CLUSTER],
        when: list![
            is!("spec.infrastructureRef.kind", "GCPCluster"),
            is_not!("spec.controlPlaneRef.kind", "HostedControlPlane"),
        ],
        max_length: None,
        ..LOAD_BALANCER
    },
    NameRule {
        id: Borrowed("gcp-load-balancer-name"),
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED],
        ..LOAD_BALANCER
    },
    NameRule {
        id: Borrowed("gcp-firewall-rule-name"),
        kinds: CLUSTER,
        when: list![
            PROVIDER_MANAGED,
            OWN_VPC,
            is_not!("spec.network.firewall.defaultRulesManagement", "Unmanaged"),
        ],
        template: text!("allow-{cluster}-healthchecks"),
        becomes: text!("the firewall rule name"),
        ..GCE_LENGTH
    },
    // A zone's name is its region's and one letter.
    NameRule {
        id: Borrowed("gcp-instance-group-name"),
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED],
        template: text!(
            "{cluster}-{spec.loadBalancer.apiServerInstanceGroupTagOverride|'apiserver'}\
             -{spec.region}-a"
        ),
        becomes: text!("the instance group name"),
        hint: text!("A short spec.loadBalancer.apiServerInstanceGroupTagOverride also helps."),
        ..GCE_LENGTH
    },
    NameRule {
        id: Borrowed("gcp-instance-group-tag"),
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED],
        field: texts!["spec.loadBalancer.apiServerInstanceGroupTagOverride"],
        becomes: text!("a part of the instance group name"),
        source: GCE_LENGTH.source,
        characters: GCE_NAME.characters,
        ..BLANK
    },
    NameRule {
        id: Borrowed("gcp-network-name"),
        kinds: NETWORK_OWNERS,
        field: texts!["spec.network.name"],
        becomes: text!("the VPC network name"),
        ..GCE_NAME
    },
    NameRule {
        id: Borrowed("gcp-router-name"),
        level: Action::Warn,
        kinds: NETWORK_OWNERS,
        when: list![PROVIDER_MANAGED, OWN_VPC],
        field: texts!["spec.network.name"],
        template: text!("{value}-router"),
        becomes: text!("the router name"),
        hint: text!("An existing network gets no router."),
        ..GCE_LENGTH
    },
    NameRule {
        id: Borrowed("gcp-instance-name"),
        kinds: kinds![GCP_MACHINE],
        becomes: text!("the instance name"),
        ..GCE_NAME
    },
    NameRule {
        id: Borrowed("gcp-machine-prefix"),
        when: list![ON_GCP, machines::DEFAULT_NAMES],
        source: GCE_NAME.source,
        ..machines::LETTER_FIRST_BY_OWNER
    },
    NameRule {
        id: Borrowed("gcp-machine-template-name"),
        when: list![ON_GCP],
        source: GCE_NAME.source,
        ..machines::LETTER_FIRST_BY_TEMPLATE
    },
    NameRule {
        id: Borrowed("gcp-subnet-name"),
        kinds: NETWORK_OWNERS,
        field: texts!["spec.network.subnets[].name"],
        becomes: text!("the subnet name"),
        ..GCE_NAME
    },
    NameRule {
        id: Borrowed("gcp-internal-load-balancer-name"),
        kinds: CLUSTER,
        when: list![
            PROVIDER_MANAGED,
            is!(
                "spec.loadBalancer.loadBalancerType",
                "Internal",
                "InternalExternal"
            ),
        ],
        field: texts!["spec.loadBalancer.internalLoadBalancer.name"],
        default: text!("api-internal"),
        template: text!("{cluster}-{value}"),
        becomes: text!("the internal load balancer name"),
        ..GCE_NAME
    },
    NameRule {
        id: Borrowed("gcp-managed-instance-group-name"),
        kinds: kinds![GCP_MACHINE_POOL],
        template: text!("{cluster}-{name}"),
        becomes: text!("the managed instance group name"),
        ..GCE_NAME
    },
    // Compute Engine adds a dash and four characters.
    NameRule {
        id: Borrowed("gcp-base-instance-name"),
        kinds: kinds![GCP_MACHINE_POOL],
        becomes: text!("the start of its instances' names"),
        source: text!("CAPG cloud/scope/machinepool.go; Compute API, baseInstanceName"),
        max_length: Some(58),
        ..GCE_NAME
    },
    NameRule {
        id: Borrowed("gcp-network-tag"),
        kinds: INSTANCES,
        field: texts!["spec.additionalNetworkTags[]"],
        ..NETWORK_TAG
    },
    NameRule {
        id: Borrowed("gke-network-tag"),
        kinds: kinds![GCP_MANAGED_MACHINE_POOL],
        field: texts!["spec.nodeNetwork.tags[]"],
        ..NETWORK_TAG
    },
    NameRule {
        id: Borrowed("gcp-cluster-tag"),
        kinds: INSTANCES,
        when: list![HAS_CLUSTER],
        template: text!("{cluster}"),
        ..CLUSTER_TAG
    },
    NameRule {
        id: Borrowed("gcp-control-plane-tag"),
        kinds: kinds![GCP_MACHINE],
        when: list![
            HAS_CLUSTER,
            present!(r#"metadata.labels["cluster.x-k8s.io/control-plane"]"#)
        ],
        template: text!("{cluster}-control-plane"),
        becomes: NETWORK_TAG.becomes,
        source: NETWORK_TAG.source,
        ..GCE_LENGTH
    },
    NameRule {
        id: Borrowed("gcp-secondary-range-name"),
        kinds: NETWORK_OWNERS,
        when: list![PROVIDER_MANAGED, OWN_VPC],
        field: texts!["spec.network.subnets[].secondaryCidrBlocks"],
        keys: true,
        ..SECONDARY_RANGE
    },
    // CAPG sends the name only with both of the other fields.
    NameRule {
        id: Borrowed("gke-pod-range-name"),
        kinds: kinds![GCP_MANAGED_MACHINE_POOL],
        when: list![
            present!("spec.nodeNetwork.createPodRange"),
            present!("spec.nodeNetwork.podRangeCidrBlock")
        ],
        field: texts!["spec.nodeNetwork.podRangeName"],
        ..SECONDARY_RANGE
    },
    // CAPG cuts a longer name, which may lose its bad character.
    NameRule {
        id: Borrowed("gcp-custom-firewall-rule-name"),
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED, OWN_VPC],
        field: texts!["spec.network.firewall.firewallRules[].name"],
        template: text!("{cluster}-{value}"),
        hashed_over: Some(63),
        becomes: text!("the firewall rule name"),
        source: text!("CAPG cloud/scope/firewall.go; Compute API, Firewall"),
        characters: GCE_NAME.characters,
        ..BLANK
    },
];
