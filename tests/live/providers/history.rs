//! The updates of a run, each with its old and its new object, rebuilt from the audit log.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use fleetwarden_rules::Timestamp;
use serde_json::Value;

use crate::rig::audit_log::{Event, Finding};
use crate::rig::{ControlPlane, items, text};

/// An update that changed an object, or that a policy denied.
pub struct Update {
    pub old: Value,
    pub new: Value,
    pub event: Event,
}

impl Update {
    pub fn kind(&self) -> &str {
        text(&self.new["kind"])
    }

    pub fn time(&self) -> Result<Timestamp> {
        let time = &self.event.request_received_timestamp;
        time.parse()
            .ok()
            .with_context(|| format!("{time:?} is no time"))
    }

    /// When the object's deletion began, if that was before this update.
    pub fn deleting_since(&self) -> Option<Timestamp> {
        text(&self.old["metadata"]["deletionTimestamp"])
            .parse()
            .ok()
    }
}

/// The updates of the kinds whose objects the audit log records, in the order of their effect.
pub fn read(plane: &ControlPlane) -> Result<Vec<Update>> {
    let mut stored = BTreeMap::new();
    let mut updates = Vec::new();
    for event in in_order(plane.audit_log()?) {
        let target = &event.object_ref;
        let name = match target.name.as_str() {
            "" => text(&event.response_object["metadata"]["name"]),
            name => name,
        };
        let key = [&target.api_group, &target.resource, &target.namespace, name].join("/");
        let is_stored = event.response_object["metadata"]["uid"].is_string();
        let is_dry_run = event.parameter("dryRun").is_some();
        let old = if is_stored && !is_dry_run {
            stored.insert(key.clone(), event.response_object.clone())
        } else {
            stored.get(&key).cloned()
        };
        let is_update = ["update", "patch"].contains(&event.verb.as_str());
        let Some(mut old) = old.filter(|_| is_update) else {
            continue;
        };
        let is_denial = |(finding, _): &(Finding, &str)| matches!(finding, Finding::Denied { .. });
        let new = if is_stored {
            event.response_object.clone()
        } else if event.findings().iter().any(is_denial) {
            requested(&old, &event.request_object).with_context(|| event.uri.clone())?
        } else {
            continue;
        };
        // The log has no object for the deletion of a collection, and no update begins a deletion.
        if let Some(since) = new["metadata"].get("deletionTimestamp") {
            old["metadata"]["deletionTimestamp"] = since.clone();
            // Only a dry run may show that a test has aged the object in etcd.
            if is_dry_run {
                stored.insert(key, old.clone());
            }
        }
        if old != new {
            updates.push(Update { old, new, event });
        }
    }
    Ok(updates)
}

/// The writes, by resourceVersion, since the log has concurrent ones in any order. A write that got
/// no version of its own keeps its place in the log.
fn in_order(events: Vec<Event>) -> impl Iterator<Item = Event> {
    let mut newest = 0_u64;
    let mut writes = Vec::new();
    for event in events.into_iter().filter(Event::is_write) {
        let metadata = &event.response_object["metadata"];
        let is_gone =
            metadata["deletionTimestamp"].is_string() && items(&metadata["finalizers"]).is_empty();
        let has_version = !is_gone && event.parameter("dryRun").is_none();
        let version = text(&metadata["resourceVersion"])
            .parse()
            .ok()
            .filter(|_| has_version);
        newest = newest.max(version.unwrap_or_default());
        writes.push(((version.unwrap_or(newest), version.is_none()), event));
    }
    writes.sort_by_key(|(place, _)| *place);
    writes.into_iter().map(|(_, event)| event)
}

/// The object that a JSON patch, a merge patch or a whole object would have made of `old`.
fn requested(old: &Value, body: &Value) -> Result<Value> {
    let mut new = old.clone();
    if body.is_array() {
        let patch: json_patch::Patch = serde_json::from_value(body.clone())?;
        json_patch::patch(&mut new, &patch)?;
    } else if body["metadata"]["uid"].is_string() && body["kind"].is_string() {
        new.clone_from(body);
    } else {
        json_patch::merge(&mut new, body);
    }
    Ok(new)
}
