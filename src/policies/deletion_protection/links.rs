//! How the objects of a cluster name each other, in each project that makes clusters.

use std::borrow::Cow;

use super::{reference::Reference, role::Role};
use crate::{
    kubernetes::{
        Object,
        kinds::{
            self, Kind,
            links::{CLUSTER_FIELD, CLUSTER_LABEL, CLUSTER_PARTS},
        },
    },
    value::json::Json,
};

pub const REPLICAS: &str = "spec.replicas";
const MACHINES: &str = "spec.template.spec.infrastructureRef";

/// The labels of a Machine that runs an API server or etcd, and of its infrastructure.
/// Rancher, `provisioningv2/provisioningcluster/template.go`, for the second.
pub const CONTROL_PLANE_LABELS: [&str; 2] =
    ["cluster.x-k8s.io/control-plane", "rke.cattle.io/etcd-role"];

/// On what a topology has made. Cluster API stops reconciling a topology whose template is gone,
/// and does not make that again. Cluster API, `topology/cluster/current_state.go`.
pub const TOPOLOGY_LABEL: &str = "topology.cluster.x-k8s.io/owned";

/// Starts the names of a hosted etcd's claims, also those of its shards.
/// HyperShift, `hostedcontrolplane/v2/assets/etcd/statefulset.yaml`.
pub const ETCD_CLAIM_PREFIX: &str = "data-etcd-";

/// On a NodePool's MachineDeployment or MachineSet, as `namespace/name`.
/// HyperShift, `nodepool/capi.go`.
const NODE_POOL_ANNOTATION: &str = "hypershift.openshift.io/nodePool";

/// On a provisioning Cluster, the name of its management Cluster, whose removal deletes it.
/// Rancher, `provisioningv2/cluster/remove.go`.
const MANAGEMENT_CLUSTER: &str = "status.clusterName";

/// Hive deletes a claimed ClusterDeployment with its claim, and any other with its pool.
/// Hive, `clusterclaim_controller.go` and `clusterpool_controller.go`.
const CLUSTER_POOL: &str = "spec.clusterPoolRef";
const CLUSTER_DEPLOYMENT: &str = "spec.clusterDeploymentRef.name";

/// Where a pool has the name of its entry in a topology, or in Rancher's `machinePools`.
const ENTRY_NAMES: [&str; 3] = [
    r#"metadata.labels["topology.cluster.x-k8s.io/deployment-name"]"#,
    r#"metadata.labels["topology.cluster.x-k8s.io/pool-name"]"#,
    r#"spec.template.metadata.labels["rke.cattle.io/rke-machine-pool-name"]"#,
];

/// What a look-up must keep. One list of masks makes one watch for each kind.
pub const MASKS: [&str; 10] = [
    "metadata",
    CLUSTER_FIELD,
    CLUSTER_PARTS[0],
    CLUSTER_PARTS[1],
    CLUSTER_DEPLOYMENT,
    CLUSTER_POOL,
    MACHINES,
    MANAGEMENT_CLUSTER,
    REPLICAS,
    "spec.template.metadata.labels",
];

/// What an object names as the whole that it is a part of, the nearest first.
pub fn wholes(
    id: &Reference,
    role: Role,
    owner: Option<&Reference>,
    object: &Object<'_>,
) -> Vec<Reference> {
    let named_at = |path, kind| Some(Reference::to(kind, &id.namespace, &text(object, path)?));
    let owner_of_kind = |kind| owner.filter(|owner| owner.is(kind)).cloned();
    let has_label = |key: &&str| object.label(key).is_some();
    let labelled_cluster = || {
        Some(Reference::to(
            &kinds::CLUSTER,
            &id.namespace,
            &object.label(CLUSTER_LABEL)?,
        ))
    };
    let found = match role {
        Role::Cluster if id.is(&kinds::CLUSTER_DEPLOYMENT) => vec![claim_or_pool(object)],
        Role::Cluster => vec![owner_of_kind(&kinds::RANCHER_CLUSTER)],
        Role::ClusterHolder if id.is(&kinds::RANCHER_CLUSTER) => {
            vec![named_at(
                MANAGEMENT_CLUSTER,
                &kinds::RANCHER_MANAGEMENT_CLUSTER,
            )]
        }
        Role::Pool if id.is(&kinds::NODE_POOL) => {
            vec![named_at(CLUSTER_FIELD, &kinds::HOSTED_CLUSTER)]
        }
        Role::Pool if id.is(&kinds::HIVE_MACHINE_POOL) => {
            vec![named_at(CLUSTER_DEPLOYMENT, &kinds::CLUSTER_DEPLOYMENT)]
        }
        Role::Pool | Role::MachineSet => vec![
            owner_of_kind(&kinds::MACHINE_DEPLOYMENT),
            node_pool(object),
            named_at(CLUSTER_FIELD, &kinds::CLUSTER),
        ],
        Role::Machine if CONTROL_PLANE_LABELS.iter().any(has_label) => vec![labelled_cluster()],
        Role::Template if has_label(&TOPOLOGY_LABEL) => vec![labelled_cluster()],
        _ => Vec::new(),
    };
    found.into_iter().flatten().collect()
}

/// What a Cluster or a pool names as its parts.
pub fn parts(role: Role, object: &Object<'_>) -> Vec<Reference> {
    let paths = match role {
        Role::Cluster => &CLUSTER_PARTS[..],
        Role::Pool => &[MACHINES],
        _ => &[],
    };
    let read = |path: &&str| Reference::read(object.at(path).ok()?, &object.namespace);
    paths.iter().filter_map(read).collect()
}

/// The kind whose objects name a part with this role.
pub fn referring_kind(role: Role) -> Option<&'static Kind> {
    match role {
        Role::Infrastructure | Role::ControlPlane => Some(&kinds::CLUSTER),
        Role::PoolInfrastructure => Some(&kinds::MACHINE_POOL),
        _ => None,
    }
}

/// The name that a pool has in its cluster's spec.
pub fn entry(pool: &Object<'_>) -> Option<String> {
    let mut names = ENTRY_NAMES.iter().filter_map(|path| text(pool, path));
    names.next().map(Cow::into_owned)
}

/// Whether Azure Service Operator keeps the resource in Azure when this object is deleted.
/// Azure Service Operator, `v2/pkg/common/annotations/reconcile_policy.go`.
pub fn leaves_azure_alone(object: &Object<'_>) -> bool {
    let policy = object.annotation("serviceoperator.azure.com/reconcile-policy");
    matches!(policy.as_deref(), Some("skip" | "detach-on-delete"))
}

fn node_pool(object: &Object<'_>) -> Option<Reference> {
    let annotation = object.annotation(NODE_POOL_ANNOTATION)?;
    let (namespace, name) = annotation.split_once('/')?;
    Some(Reference::to(&kinds::NODE_POOL, namespace, name))
}

fn claim_or_pool(cluster: &Object<'_>) -> Option<Reference> {
    let field = |key| text(cluster, &format!("{CLUSTER_POOL}.{key}"));
    let namespace = field("namespace")?;
    Some(match field("claimName") {
        Some(claim) => Reference::to(&kinds::CLUSTER_CLAIM, &namespace, &claim),
        None => Reference::to(&kinds::CLUSTER_POOL, &namespace, &field("poolName")?),
    })
}

fn text<'a>(object: &Object<'a>, path: &str) -> Option<Cow<'a, str>> {
    let text = object.field(path, Json::str).ok()?;
    text.filter(|text| !text.is_empty())
}
