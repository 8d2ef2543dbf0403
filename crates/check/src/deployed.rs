//! The objects that a report was on, by the cluster that they go to.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use fleetwarden_manifests::{Manifest, Remote, Role, SourceValue};
use fleetwarden_rules::kubernetes::ObjectId;
use serde_json::Value;

/// The objects that go to one cluster.
#[derive(Clone, Debug, Default)]
pub struct Deployed {
    /// The target that they were rendered for.
    pub target: Option<String>,
    /// Whether Flux or Argo CD is known to deploy the target.
    pub is_synced: bool,
    pub(crate) remote: Option<Arc<Remote>>,
    /// The objects.
    pub objects: BTreeMap<ObjectId, DeployedObject>,
    /// The values from Secrets that a chart may have put into them.
    pub secrets: Vec<String>,
    namespaces_by_name: OnceLock<HashMap<ObjectId, Vec<String>>>,
}

/// One of those objects.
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
    /// A patch is no object, and one with a generated name is never the same twice.
    pub(crate) fn all(manifests: &[&Manifest]) -> Vec<Self> {
        let mut clusters: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        for it in manifests.iter().filter(|it| !it.generated && !it.partial) {
            let (json, written) = (it.json.clone(), it.written.without_output());
            let objects = clusters.entry(it.cluster.clone()).or_default();
            objects.insert(
                it.id.clone(),
                DeployedObject {
                    json,
                    written,
                    role: it.role,
                },
            );
        }
        let deployed = |(remote, objects)| Self {
            remote,
            objects,
            ..Self::default()
        };
        clusters.into_iter().map(deployed).collect()
    }

    /// The namespaces that have an object of each kind and name. The objects must be complete.
    pub(crate) fn namespaces_by_name(&self) -> &HashMap<ObjectId, Vec<String>> {
        self.namespaces_by_name.get_or_init(|| {
            let mut namespaces: HashMap<_, Vec<_>> = HashMap::new();
            for id in self.objects.keys() {
                let known = namespaces.entry(without_namespace(id)).or_default();
                known.push(id.namespace.clone());
            }
            namespaces
        })
    }
}

pub(crate) fn without_namespace(id: &ObjectId) -> ObjectId {
    ObjectId {
        namespace: String::new(),
        ..id.clone()
    }
}
