//! Names in Rancher. Its operators for AKS, EKS and GKE send the cloud each name as it is.

use super::{aks, aws, gcp, *};

const CLUSTER: Texts = kinds![RANCHER_CLUSTER];
const MANAGEMENT_CLUSTER: Texts = kinds![RANCHER_MANAGEMENT_CLUSTER];

const CREATES_AKS: When = is_not!("spec.aksConfig.imported", "true");
const CREATES_EKS: When = is_not!("spec.eksConfig.imported", "true");
const CREATES_GKE: When = is_not!("spec.gkeConfig.imported", "true");

/// Some versions of Rancher make nothing for a pool without machines.
const MACHINE_POOL: NameRule = NameRule {
    kinds: CLUSTER,
    when: list![is_not!("@.quantity", "0")],
    field: texts!["spec.rkeConfig.machinePools[].name"],
    source: text!("Rancher pkg/controllers/provisioningv2/provisioningcluster/template.go"),
    ..BLANK
};

pub(super) const RULES: &[NameRule] = &[
    NameRule {
        id: Borrowed("rancher-cluster-name"),
        kinds: CLUSTER,
        becomes: text!("the name of a Fleet cluster and a label value"),
        source: text!("rancher/webhook pkg/resources/provisioning.cattle.io/v1/cluster"),
        min_length: Some(2),
        max_length: Some(63),
        ..DNS_LABEL
    },
    NameRule {
        id: Borrowed("rancher-pool-label"),
        becomes: text!("a label value"),
        max_length: LABEL_LENGTH,
        first: ALPHANUMERIC,
        last: ALPHANUMERIC,
        ..MACHINE_POOL
    },
    NameRule {
        id: Borrowed("rancher-pool-name"),
        template: text!("{name}-{value}"),
        hashed_over: Some(63),
        becomes: text!("the MachineDeployment's name"),
        characters: CharSet::of("a-z0-9.-"),
        ..MACHINE_POOL
    },
    NameRule {
        id: Borrowed("rancher-aks-cluster-name"),
        kinds: MANAGEMENT_CLUSTER,
        when: list![CREATES_AKS],
        field: texts!["spec.aksConfig.clusterName"],
        ..aks::CLUSTER_NAME
    },
    NameRule {
        id: Borrowed("rancher-aks-node-pool-name"),
        kinds: MANAGEMENT_CLUSTER,
        when: list![CREATES_AKS],
        field: texts!["spec.aksConfig.nodePools[].name"],
        ..aks::NODE_POOL
    },
    NameRule {
        id: Borrowed("rancher-eks-cluster-name"),
        kinds: MANAGEMENT_CLUSTER,
        when: list![CREATES_EKS],
        field: texts!["spec.eksConfig.displayName"],
        ..aws::EKS_CLUSTER
    },
    NameRule {
        id: Borrowed("rancher-eks-node-group-name"),
        kinds: MANAGEMENT_CLUSTER,
        when: list![CREATES_EKS],
        field: texts!["spec.eksConfig.nodeGroups[].nodegroupName"],
        ..aws::EKS_NODE_GROUP
    },
    NameRule {
        id: Borrowed("rancher-gke-cluster-name"),
        kinds: MANAGEMENT_CLUSTER,
        when: list![CREATES_GKE],
        field: texts!["spec.gkeConfig.clusterName"],
        becomes: text!("the GKE cluster name"),
        ..gcp::GKE_NAME
    },
    NameRule {
        id: Borrowed("rancher-gke-node-pool-name"),
        kinds: MANAGEMENT_CLUSTER,
        when: list![CREATES_GKE],
        field: texts!["spec.gkeConfig.nodePools[].name"],
        becomes: text!("the GKE node pool name"),
        ..gcp::GKE_NAME
    },
];
