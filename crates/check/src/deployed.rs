//! The objects that were checked, grouped by the cluster that they are deployed to.

use std::collections::BTreeMap;
use std::sync::Arc;

use fleetwarden_manifests::{Manifest, Remote, Role, SourceValue};
use fleetwarden_rules::kubernetes::ObjectId;
use serde_json::Value;

/// The objects that go to one cluster.
#[derive(Clone, Debug, Default)]
pub struct Deployed {
    /// The target that the objects were rendered for.
    pub target: Option<String>,
    /// Whether Flux or Argo CD is known to deploy the target.
    pub is_synced: bool,
    /// The remote cluster, if a wrapper sends the objects to one.
    pub(crate) remote: Option<Arc<Remote>>,
    /// The objects, by their ids.
    pub objects: BTreeMap<ObjectId, DeployedObject>,
    /// The values from Secrets that a chart may have put into the objects.
    pub secrets: Vec<String>,
}

/// An object that is deployed to a cluster.
#[derive(Clone, Debug)]
pub struct DeployedObject {
    /// The object as JSON.
    pub json: Arc<str>,
    pub(crate) written: SourceValue,
    pub(crate) role: Role,
}

impl DeployedObject {
    pub(crate) fn value(&self) -> Value {
        serde_json::from_str(&self.json).unwrap_or_default()
    }
}

impl Deployed {
    /// Groups objects by the cluster that they go to. It leaves out patches, which are no objects,
    /// and objects with generated names, which are never the same twice.
    pub(crate) fn all(manifests: &[&Manifest]) -> Vec<Self> {
        let mut clusters: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        for manifest in manifests {
            if !manifest.generated && !manifest.partial {
                let object = DeployedObject {
                    json: manifest.json.clone(),
                    written: manifest.written.without_output(),
                    role: manifest.role,
                };
                let objects = clusters.entry(manifest.cluster.clone()).or_default();
                objects.insert(manifest.id.clone(), object);
            }
        }
        let deployed = |(remote, objects)| Self {
            remote,
            objects,
            ..Self::default()
        };
        clusters.into_iter().map(deployed).collect()
    }
}
