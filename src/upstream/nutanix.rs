//! Cluster API's provider for Nutanix (CAPX).
//!
//! The source is the API package of nutanix-cloud-native/cluster-api-provider-nutanix.

use super::{Project, links};

pub const PROJECT: Project = Project {
    credentials: |id, object| links::secret_at(id, object, "spec.prismCentral.credentialRef"),
    ..Project::PROVIDER
};
