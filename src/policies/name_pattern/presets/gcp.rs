//! Names in Cluster API Provider GCP.

use super::*;

const CLUSTER: Texts = kinds![GCP_CLUSTER];
const NETWORK_OWNERS: Texts = kinds![GCP_CLUSTER, GCP_MANAGED_CLUSTER];

/// In a shared VPC the provider creates no firewall rule and no router.
const OWN_VPC: When = same!("spec.network.hostProject|spec.project", "spec.project");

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
        kinds: MACHINE_OWNERS,
        when: list![
            is!(MACHINE_TEMPLATE_KIND, "GCPMachineTemplate"),
            DEFAULT_MACHINE_NAMES
        ],
        template: text!("{name}-{random:5}"),
        shorten_name: MACHINE_PREFIX,
        max_length: None,
        becomes: text!("the instance name"),
        ..GCE_NAME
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
];
