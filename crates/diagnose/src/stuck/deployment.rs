//! A Deployment, as far as it shows whether a controller runs.

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::DEPLOYMENT;
use serde::Deserialize;

use crate::metadata::Metadata;

#[derive(Debug, Deserialize)]
pub(super) struct Deployment {
    pub metadata: Metadata,
    #[serde(default)]
    pub spec: DeploymentSpec,
    #[serde(default)]
    pub status: DeploymentStatus,
}

#[derive(Debug, Default, Deserialize)]
pub(super) struct DeploymentSpec {
    pub replicas: Option<u32>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct DeploymentStatus {
    pub ready_replicas: u32,
}

impl Deployment {
    pub fn id(&self) -> ObjectId {
        ObjectId::new(&DEPLOYMENT, &self.metadata.namespace, &self.metadata.name)
    }
}
