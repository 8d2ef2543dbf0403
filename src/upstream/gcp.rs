//! Cluster API's provider for Google Cloud (CAPG).
//!
//! The sources are in kubernetes-sigs/cluster-api-provider-gcp.

use super::cluster_api::FINALIZERS;
use super::controllers::{Account, Controller, Deployment};
use super::{Project, hypershift};

pub const PROJECT: Project = Project {
    // `config/`.
    controllers: &[Controller {
        accounts: &[
            Account::Movable("capg-system", "capg-manager"),
            hypershift::PROVIDER_ACCOUNT,
        ],
        deployments: &[
            hypershift::PROVIDER_DEPLOYMENT,
            Deployment::Movable("capg-controller-manager"),
        ],
        removes: &[(FINALIZERS, "*/GCP*")],
        ..Controller::BLANK
    }],
    leaks: &[("GCPManagedControlPlane", "the GKE cluster")],
    refusals: &["invalid_grant", "permission_denied"],
    ..Project::PROVIDER
};
