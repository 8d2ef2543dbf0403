//! An Event, as far as it shows what a controller last reported.

use fleetwarden_rules::Timestamp;
use fleetwarden_rules::kubernetes::ObjectId;
use serde::Deserialize;

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Event {
    pub involved_object: InvolvedObject,
    pub reason: String,
    pub message: String,
    pub last_timestamp: Option<Timestamp>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct InvolvedObject {
    pub kind: String,
    pub name: String,
}

impl Event {
    /// Whether the Event is about this object of its namespace.
    pub fn is_about(&self, id: &ObjectId) -> bool {
        self.involved_object.kind == id.kind && self.involved_object.name == id.name
    }
}
