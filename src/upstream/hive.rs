//! Hive, which installs OpenShift clusters and keeps pools of them.
//!
//! The sources are in openshift/hive.

use super::Project;
use super::controllers::{Account, Controller, Deployment};
use super::finalizers::Finalizer;
use super::marks::{Convention, GO_TRUE, MarkLocation, MarkValues};
use super::role::Role;
use crate::kubernetes::kinds::{
    CLUSTER_CLAIM, CLUSTER_DEPLOYMENT, CLUSTER_POOL, HIVE_MACHINE_POOL,
};
use crate::kubernetes::{Object, ObjectId};

pub(super) const PROJECT: Project = Project {
    kinds: &[
        (&CLUSTER_DEPLOYMENT, Role::Cluster),
        (&CLUSTER_CLAIM, Role::ClusterHolder),
        (&CLUSTER_POOL, Role::ClusterHolder),
        (&HIVE_MACHINE_POOL, Role::Pool),
    ],
    controllers: &[Controller {
        accounts: &[Account::Fixed(
            "system:serviceaccount:hive:hive-controllers",
        )],
        deployments: &[Deployment::Movable("hive-controllers")],
        removes: &[("hive.openshift.io/*", "*")],
        ..Controller::BLANK
    }],
    finalizers: &[Finalizer {
        kind: &CLUSTER_DEPLOYMENT,
        name: "hive.openshift.io/deprovision",
        leaks: "the whole cluster",
    }],
    // `apis/hive/v1/clusterdeployment_types.go`.
    good_when_false: &["Hibernating", "ProvisionStopped"],
    spans_namespaces: true,
    wholes: Some(|id, _, object| Vec::from_iter(whole(id, object))),
    ..Project::BLANK
};

/// Hive reads the value with Go's ParseBool. `pkg/constants`.
pub const PROTECTED_DELETE: Convention = Convention {
    place: MarkLocation::Annotation,
    key: "hive.openshift.io/protected-delete",
    values: MarkValues::OneOf(GO_TRUE),
};

/// Where a ClusterDeployment names its pool and its claim.
pub(super) const CLUSTER_POOL_FIELD: &str = "spec.clusterPoolRef";

/// Where a MachinePool names its ClusterDeployment.
pub(super) const CLUSTER_DEPLOYMENT_FIELD: &str = "spec.clusterDeploymentRef.name";

/// Hive deletes a claimed ClusterDeployment with its claim, and any other with its pool.
/// `clusterclaim_controller.go` and `clusterpool_controller.go`.
fn whole(id: &ObjectId, object: &Object<'_>) -> Option<ObjectId> {
    if id.is(&HIVE_MACHINE_POOL) {
        let name = object.str_at(CLUSTER_DEPLOYMENT_FIELD)?;
        return Some(ObjectId::new(&CLUSTER_DEPLOYMENT, &id.namespace, &name));
    }
    let field = |key| object.str_at(&format!("{CLUSTER_POOL_FIELD}.{key}"));
    let namespace = id.is(&CLUSTER_DEPLOYMENT).then(|| field("namespace"))??;
    Some(match field("claimName") {
        Some(claim) => ObjectId::new(&CLUSTER_CLAIM, &namespace, &claim),
        None => ObjectId::new(&CLUSTER_POOL, &namespace, &field("poolName")?),
    })
}
