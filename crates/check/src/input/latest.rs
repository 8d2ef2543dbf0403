//! The objects of the input, for tools that show more of them than findings.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::Inputs;
use crate::ObjectId;

/// An object, as the input leaves it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LatestVersion {
    /// Its last version, as JSON.
    pub json: Arc<str>,
    /// The version that the last request or watch event replaces, as JSON.
    pub previous: Option<Arc<str>>,
}

impl Inputs {
    /// Every object once, whether it is plain, in a request or in a watch event.
    pub fn latest_versions(&self) -> BTreeMap<ObjectId, LatestVersion> {
        let mut all = BTreeMap::new();
        for manifest in &self.manifests {
            let (json, previous) = (manifest.json.clone(), None);
            all.insert(manifest.id.clone(), LatestVersion { json, previous });
        }
        let text = |object: &Value| Arc::from(object.to_string());
        for request in self.requests.iter().map(|it| it.request()) {
            let (new, old) = (request.get("object"), request.get("oldObject"));
            if let Some(object) = new.or(old) {
                let (json, previous) = (text(object), new.and(old).map(text));
                all.insert(ObjectId::of(object), LatestVersion { json, previous });
            }
        }
        for version in self.events.iter().map(|it| &it.version) {
            let previous = all.get(&version.id).map(|known| known.json.clone());
            let json = version.json.clone();
            all.insert(version.id.clone(), LatestVersion { json, previous });
        }
        all
    }
}
