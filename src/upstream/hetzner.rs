//! Cluster API's provider for Hetzner (CAPH).
//!
//! The source is the API package of syself/cluster-api-provider-hetzner.

use super::{Project, links};

pub const PROJECT: Project = Project {
    leaks: &[("Hetzner*Host", "the server")],
    credentials: |id, object| links::secret_at(id, object, "spec.hetznerSecretRef"),
    ..Project::PROVIDER
};
