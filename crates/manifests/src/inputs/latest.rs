//! The objects of the input, for tools that show more of them than findings.

use std::collections::BTreeMap;
use std::sync::Arc;

use fleetwarden_rules::kubernetes::ObjectId;
use serde_json::Value;

use super::Inputs;
use crate::object::{items, set_default, text};
use crate::request;

/// An object, as the input leaves it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LatestVersion {
    /// The object's last version, as JSON.
    pub json: Arc<str>,
    /// Each update that a request or a watch event makes, in order: the old JSON and the new.
    pub updates: Vec<(Arc<str>, Arc<str>)>,
    /// Whether the last request or watch event removes the object.
    pub is_removed: bool,
}

impl LatestVersion {
    fn write(&mut self, old: Option<&Value>, new: Arc<str>, is_removed: bool) {
        (self.updates).extend(old.map(|old| (old.to_string().into(), new.clone())));
        (self.json, self.is_removed) = (new, is_removed);
    }
}

impl Inputs {
    /// Every object once, whether it is plain, in a request or in a watch event.
    pub fn latest_versions(&self) -> BTreeMap<ObjectId, LatestVersion> {
        let mut all: BTreeMap<_, LatestVersion> = BTreeMap::new();
        for manifest in &self.manifests {
            all.entry(manifest.id.clone()).or_default().json = manifest.json.clone();
        }
        for request in self.requests.iter().map(|recorded| recorded.request()) {
            let (new, old) = (request.get("object"), request.get("oldObject"));
            let (mut object, previous) = match (
                request::scaled(&request, all.iter().map(|(id, latest)| (id, &*latest.json))),
                new.or(old),
            ) {
                (Some(parent), _) => (parent, None),
                (None, Some(object)) => (object.clone(), new.and(old)),
                (None, None) => continue,
            };
            // Findings name the object as the request does, which may say more than the object.
            let subject = request::subject(&request);
            for (key, value) in [("namespace", subject.namespace), ("name", subject.name)] {
                if !value.is_empty() {
                    set_default(&mut object, &["metadata", key], value.into());
                }
            }
            // An object with a finalizer outlives its DELETE.
            let is_removed = text(&request, "/operation") == "DELETE"
                && items(&object, "/metadata/finalizers").is_empty();
            let latest = all.entry(ObjectId::of(&object)).or_default();
            latest.write(previous, object.to_string().into(), is_removed);
        }
        let mut seen: BTreeMap<&ObjectId, &str> = BTreeMap::new();
        for event in &self.events {
            let version = &event.version;
            let update = seen
                .insert(&version.id, &version.json)
                .and_then(|old| request::for_watched_update(old, &version.json));
            let previous = update.as_ref().and_then(|update| update.get("oldObject"));
            let latest = all.entry(version.id.clone()).or_default();
            latest.write(previous, version.json.clone(), event.deleted);
        }
        all
    }

    /// Whether the input is a dump or manifests, with no request and no watch event.
    pub fn has_only_objects(&self) -> bool {
        self.requests.is_empty() && self.events.is_empty()
    }
}
