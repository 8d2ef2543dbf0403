//! Names in Cluster API Provider IBM Cloud (CAPIBM). A VPC's resources all have one rule for names.

use super::*;

const CLUSTER: Texts = kinds![IBM_VPC_CLUSTER];
const ON_IBM: When = is!(machines::TEMPLATE_KIND, "IBMVPCMachineTemplate");

/// CAPIBM has two controllers for an IBMVPCCluster, and this field picks the newer.
const NETWORK: &str = "spec.network";

const VPC_RESOURCE: NameRule = NameRule {
    source: text!("CAPIBM pkg/cloud/scope and its CRDs; IBM-Cloud/terraform-provider-ibm#1090"),
    max_length: Some(63),
    ..LETTER_FIRST_LABEL
};

pub(super) const RULES: &[NameRule] = &[
    NameRule {
        id: Borrowed("ibm-instance-name"),
        kinds: kinds![IBM_VPC_MACHINE],
        becomes: text!("the instance name"),
        ..VPC_RESOURCE
    },
    NameRule {
        id: Borrowed("ibm-machine-prefix"),
        when: list![ON_IBM, machines::DEFAULT_NAMES],
        source: VPC_RESOURCE.source,
        ..machines::LETTER_FIRST_BY_OWNER
    },
    NameRule {
        id: Borrowed("ibm-machine-template-name"),
        when: list![ON_IBM],
        source: VPC_RESOURCE.source,
        ..machines::LETTER_FIRST_BY_TEMPLATE
    },
    NameRule {
        id: Borrowed("ibm-vpc-name"),
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED, absent!(NETWORK)],
        field: texts!["spec.vpc"],
        becomes: text!("the VPC name"),
        ..VPC_RESOURCE
    },
    NameRule {
        id: Borrowed("ibm-subnet-name"),
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED, absent!(NETWORK)],
        template: text!("{name}-subnet"),
        becomes: text!("the subnet name"),
        ..VPC_RESOURCE
    },
    NameRule {
        id: Borrowed("ibm-backend-pool-name"),
        level: Action::Warn,
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED, absent!(NETWORK)],
        field: texts!["spec.controlPlaneLoadBalancer.name"],
        template: text!("{value}-pool"),
        becomes: text!("the backend pool name"),
        hint: text!("An existing load balancer gets no pool."),
        ..VPC_RESOURCE
    },
    NameRule {
        id: Borrowed("ibm-network-vpc-name"),
        kinds: CLUSTER,
        when: list![
            PROVIDER_MANAGED,
            present!(NETWORK),
            absent!("spec.network.vpc.id")
        ],
        field: texts!["spec.network.vpc.name"],
        default: text!("{cluster}-vpc"),
        becomes: text!("the VPC name"),
        ..VPC_RESOURCE
    },
    // This is the longest of the names that come with a subnet. A zone is its region and a digit.
    NameRule {
        id: Borrowed("ibm-public-gateway-name"),
        level: Action::Warn,
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED, present!(NETWORK)],
        template: text!("{name}-pgateway-{spec.region}-1"),
        becomes: text!("the public gateway name"),
        hint: text!("Existing subnets get no gateway."),
        ..VPC_RESOURCE
    },
    // CAPIBM cuts its other defaults for PowerVS to fit. Older releases name this one differently.
    NameRule {
        id: Borrowed("ibm-powervs-backend-pool-name"),
        level: Action::Warn,
        kinds: kinds![IBM_POWER_VS_CLUSTER],
        when: list![
            PROVIDER_MANAGED,
            is!("spec.topology", "LoadBalancer"),
            absent!("spec.loadBalancers[0]")
        ],
        template: text!("{name}-loadbalancer-public-pool-6443"),
        becomes: text!("the backend pool name"),
        hint: text!("A load balancer with a name under spec.loadBalancers also helps."),
        ..VPC_RESOURCE
    },
];
