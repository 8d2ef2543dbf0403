//! The objects of the input, for tools that show more of them than findings.

use std::collections::BTreeMap;
use std::sync::Arc;

use fleetwarden_rules::kubernetes::ObjectId;
use serde_json::Value;

use super::Inputs;
use crate::request;

/// An object, as the input leaves it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LatestVersion {
    /// The object's last version, as JSON.
    pub json: Arc<str>,
    /// The version that the last request or watch event replaces, as JSON.
    pub previous: Option<Arc<str>>,
}

impl Inputs {
    /// Every object once, whether it is plain, in a request or in a watch event.
    pub fn latest_versions(&self) -> BTreeMap<ObjectId, LatestVersion> {
        let mut all: BTreeMap<_, LatestVersion> = BTreeMap::new();
        for manifest in &self.manifests {
            let (json, previous) = (manifest.json.clone(), None);
            all.insert(manifest.id.clone(), LatestVersion { json, previous });
        }
        let text = |object: &Value| Arc::from(object.to_string());
        for request in self.requests.iter().map(|recorded| recorded.request()) {
            let (new, old) = (request.get("object"), request.get("oldObject"));
            let (object, previous) = match (
                request::scaled(&request, all.iter().map(|(id, latest)| (id, &*latest.json))),
                new.or(old),
            ) {
                (Some(parent), _) => (parent, None),
                (None, Some(object)) => (object.clone(), new.and(old).map(text)),
                (None, None) => continue,
            };
            all.insert(
                ObjectId::of(&object),
                LatestVersion {
                    json: text(&object),
                    previous,
                },
            );
        }
        let mut seen: BTreeMap<&ObjectId, &str> = BTreeMap::new();
        for version in self.events.iter().map(|event| &event.version) {
            let update = seen
                .insert(&version.id, &version.json)
                .and_then(|old| request::for_watched_update(old, &version.json));
            let (json, previous) = (
                version.json.clone(),
                update.map(|update| text(&update["oldObject"])),
            );
            all.insert(version.id.clone(), LatestVersion { json, previous });
        }
        all
    }

    /// Whether the input is a dump or manifests, with no request and no watch event.
    pub fn has_only_objects(&self) -> bool {
        self.requests.is_empty() && self.events.is_empty()
    }
}
