//! Cluster API's provider for OpenStack (CAPO).
//!
//! The sources are in kubernetes-sigs/cluster-api-provider-openstack.

use super::cluster_api::{FINALIZERS, IDENTITY_FIELD};
use super::controllers::{Controller, Deployment};
use super::{Project, hypershift, links};
use crate::kubernetes::{Object, ObjectId};

pub const PROJECT: Project = Project {
    // `config/`.
    controllers: &[Controller {
        deployments: &[
            hypershift::PROVIDER_DEPLOYMENT,
            Deployment::Movable("capo-controller-manager"),
        ],
        removes: &[(FINALIZERS, "*/OpenStack*")],
        ..Controller::BLANK
    }],
    leaks: &[("OpenStackServer", "the server")],
    credentials,
    ..Project::PROVIDER
};

/// The reference has a `type` in place of a kind. `identity_types.go`.
fn credentials(id: &ObjectId, object: &Object<'_>) -> Option<ObjectId> {
    const IDENTITY: &str = "OpenStackClusterIdentity";
    match object.str_at("spec.identityRef.type").as_deref() {
        _ if id.kind == IDENTITY => links::secret_at(id, object, "spec.secretRef"),
        _ if !id.kind.starts_with("OpenStack") => None,
        Some("ClusterIdentity") => {
            links::credentials_at(id, object, IDENTITY_FIELD, Some(IDENTITY))
        }
        Some("Secret") | None => links::secret_at(id, object, IDENTITY_FIELD),
        Some(_) => None,
    }
}
