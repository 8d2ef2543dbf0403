//! Names in Crossplane's providers for GKE, EKS and AKS. Each sends the cloud the external name as
//! it is (`config/externalname.go`), so the cloud's rule applies. As with the table of cloud
//! operators, no rule applies to an object that `operators::imports` recognises.

use super::{aks, aws, gcp, *};

const EXTERNAL_NAME: Texts = texts![r#"metadata.annotations["crossplane.io/external-name"]"#];
const OWN: Option<Text> = text!("{name}");
const OS_TYPE: &str = "spec.forProvider.osType|spec.initProvider.osType";

/// Only this version has a list of one pool where the others have the pool.
const WITH_POOL_LIST: &str = "containerservice.azure.upbound.io/v1beta1";

const AKS_CLUSTERS: Texts = kinds![AKS_CLUSTER, GLOBAL_AKS_CLUSTER];

pub(super) const RULES: &[NameRule] = &[
    NameRule {
        id: Borrowed("crossplane-gke-cluster-name"),
        kinds: kinds![GKE_CLUSTER, GLOBAL_GKE_CLUSTER],
        becomes: text!("the GKE cluster name"),
        field: EXTERNAL_NAME,
        default: OWN,
        ..gcp::GKE_NAME
    },
    NameRule {
        id: Borrowed("crossplane-gke-node-pool-name"),
        kinds: kinds![GKE_NODE_POOL, GLOBAL_GKE_NODE_POOL],
        becomes: text!("the GKE node pool name"),
        field: EXTERNAL_NAME,
        default: OWN,
        ..gcp::GKE_NAME
    },
    NameRule {
        id: Borrowed("crossplane-eks-cluster-name"),
        kinds: kinds![EKS_CLUSTER, GLOBAL_EKS_CLUSTER],
        field: EXTERNAL_NAME,
        default: OWN,
        ..aws::EKS_CLUSTER
    },
    NameRule {
        id: Borrowed("crossplane-eks-node-group-name"),
        kinds: kinds![EKS_NODE_GROUP, GLOBAL_EKS_NODE_GROUP],
        field: EXTERNAL_NAME,
        default: OWN,
        ..aws::EKS_NODE_GROUP
    },
    NameRule {
        id: Borrowed("crossplane-aks-cluster-name"),
        kinds: AKS_CLUSTERS,
        field: EXTERNAL_NAME,
        default: OWN,
        ..aks::CLUSTER_NAME
    },
    NameRule {
        id: Borrowed("crossplane-aks-node-pool-name"),
        kinds: kinds![AKS_NODE_POOL, GLOBAL_AKS_NODE_POOL],
        when: list![is_not!(OS_TYPE, "Windows")],
        field: EXTERNAL_NAME,
        default: OWN,
        ..aks::NODE_POOL
    },
    NameRule {
        id: Borrowed("crossplane-aks-windows-node-pool-name"),
        kinds: kinds![AKS_NODE_POOL, GLOBAL_AKS_NODE_POOL],
        when: list![is!(OS_TYPE, "Windows")],
        field: EXTERNAL_NAME,
        default: OWN,
        ..aks::WINDOWS_NODE_POOL
    },
    NameRule {
        id: Borrowed("crossplane-aks-default-pool-name"),
        kinds: AKS_CLUSTERS,
        when: list![is_not!("apiVersion", WITH_POOL_LIST)],
        field: texts![
            "spec.forProvider.defaultNodePool.name",
            "spec.forProvider.defaultNodePool.temporaryNameForRotation",
        ],
        ..aks::NODE_POOL
    },
    // This has both kinds, since a match condition tells them apart by name alone, and must not
    // select a field of the list.
    NameRule {
        id: Borrowed("crossplane-aks-default-pool-name-v1beta1"),
        kinds: AKS_CLUSTERS,
        when: list![is!("apiVersion", WITH_POOL_LIST)],
        field: texts![
            "spec.forProvider.defaultNodePool[].name",
            "spec.forProvider.defaultNodePool[].temporaryNameForRotation",
        ],
        ..aks::NODE_POOL
    },
];
