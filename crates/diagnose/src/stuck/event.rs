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
    #[serde(rename = "type")]
    type_: String,
    last_timestamp: Option<Timestamp>,
    event_time: Option<Timestamp>,
    series: Option<Series>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Series {
    last_observed_time: Option<Timestamp>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct InvolvedObject {
    pub kind: String,
    pub name: String,
}

impl Event {
    pub fn is_warning(&self) -> bool {
        self.type_ == "Warning"
    }

    /// When the Event last happened. One that was written through `events.k8s.io` has no
    /// `lastTimestamp`.
    pub fn last_seen(&self) -> Option<Timestamp> {
        let repeated = (self.series.as_ref()).and_then(|series| series.last_observed_time);
        repeated.or(self.last_timestamp).or(self.event_time)
    }

    /// Whether the Event is about this object of its namespace.
    pub fn is_about(&self, id: &ObjectId) -> bool {
        self.involved_object.kind == id.kind && self.involved_object.name == id.name
    }
}
