//! Cluster API's provider for vSphere (CAPV).
//!
//! The sources are `config/` and the API packages of kubernetes-sigs/cluster-api-provider-vsphere.

use super::Project;
use super::cluster_api::FINALIZERS;
use super::controllers::{Account, Controller, Deployment};
use super::role::GroupRole;

pub const PROJECT: Project = Project {
    groups: &[(
        any_kind_of!("vmware.infrastructure.cluster.x-k8s.io"),
        GroupRole::Provider,
    )],
    controllers: &[Controller {
        accounts: &[Account::Movable("capv-system", "capv-manager")],
        deployments: &[Deployment::Movable("capv-controller-manager")],
        removes: &[(FINALIZERS, "*/VSphere*")],
        ..Controller::BLANK
    }],
    // `controllers/vspherecluster_reconciler.go`.
    awaited: &[("VSphereCluster", "VSphereMachine")],
    leaks: &[("VSphereVM", "the VM")],
    ..Project::PROVIDER
};
