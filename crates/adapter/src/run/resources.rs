//! A run's `resources`: the objects that it discovers, applies and deletes.

use fleetwarden_manifests::object::set;
use serde_json::{Map, Value, json};

use super::{Executor, RunEnd};
use crate::cel::partial::{unknown, with_unknown_keys};
use crate::config::{LifecycleAction, Resource};
use crate::state::Failure;

const FAILED: &str = "ResourceFailed";

impl Executor<'_> {
    pub(super) fn resources(&mut self) -> Result<(), RunEnd> {
        if self.program.discovers_first() {
            self.discover_all()?;
        }
        let mut end = Ok(());
        for (index, resource) in self.program.config.resources.iter().enumerate() {
            let field =
                |step| move || format!("resources[{index}].lifecycle.{step}.when.expression");
            if let Some(when) = LifecycleAction::when(&resource.lifecycle.create)
                && !self.is_discovered(resource)
                && !self.passes(self.evaluate(when), true, field("create"))
            {
                self.skip(resource);
                continue;
            }
            let guess = self.run.state.api_resource.is_deleting();
            let when = LifecycleAction::when(&resource.lifecycle.delete);
            if when.is_some_and(|when| self.passes(self.evaluate(when), guess, field("delete"))) {
                // The run continues with the next resource after a failed deletion.
                end = self.delete(index, resource).and(end);
            } else {
                self.apply(index, resource)?;
            }
        }
        end
    }

    fn discover_all(&mut self) -> Result<(), RunEnd> {
        if self.run.state.failure == Some(Failure::DiscoveryFails) {
            self.fail(FAILED, FAILED, "");
            return Err(RunEnd::ResourceFailed);
        }
        for (index, resource) in self.program.config.resources.iter().enumerate() {
            self.discover(index, resource);
        }
        Ok(())
    }

    fn skip(&mut self, resource: &Resource) {
        self.set_adapter_field("resourcesSkipped", true);
        if self
            .scope
            .pointer("/adapter/skipReason")
            .is_some_and(|reason| reason == "")
        {
            let reason = "lifecycle.create.when condition evaluated to false";
            self.set_adapter_field("skipReason", format!("{}: {reason}", resource.name));
        }
    }

    fn apply(&mut self, index: usize, resource: &Resource) -> Result<(), RunEnd> {
        let namespaces = self.program.namespaces_of(index);
        if namespaces
            .iter()
            .any(|namespace| self.run.deleted.contains(namespace))
        {
            self.discover(index, resource);
            return Ok(());
        }
        if self.run.state.failure == Some(Failure::WriteFails(index)) {
            self.fail(FAILED, "resources", &resource.name);
            return Err(RunEnd::ResourceFailed);
        }
        self.run.applied.push(index);
        self.set_present(index, true);
        self.discover(index, resource);
        // Only an apply looks inside a ManifestWork.
        for nested in resource
            .nested_discoveries
            .iter()
            .filter(|_| resource.discovery.is_some())
        {
            self.edit_discovered(|discovered| {
                discovered.insert(nested.name.clone(), with_unknown_keys(json!({}), &[]))
            });
        }
        Ok(())
    }

    fn delete(&mut self, index: usize, resource: &Resource) -> Result<(), RunEnd> {
        let failure = self.run.state.failure;
        let is_present = self.run.present.get(index) == Some(&true);
        if is_present && failure == Some(Failure::WriteFails(index)) {
            self.fail(FAILED, "resources", &resource.name);
            let error = self.scope.pointer("/adapter/executionError").cloned();
            self.set_adapter_field("resourceErrors", json!({&resource.name: error}));
            return Err(RunEnd::ResourceFailed);
        }
        // Deleting a Namespace deletes its contents, and the Namespace stays until all of them are
        // gone.
        let stays = match failure {
            Some(Failure::StuckTerminating(stuck) | Failure::WriteFails(stuck)) => Some(stuck),
            _ => None,
        };
        let stays = |candidate: usize| {
            stays.is_some_and(|stuck| {
                stuck == candidate || self.program.namespaces_of(stuck).contains(&candidate)
            })
        };
        let all = 0..self.run.present.len();
        for deleted in all
            .filter(|&other| other == index || self.program.namespaces_of(other).contains(&index))
        {
            self.run.deleted.push(deleted);
            if !stays(deleted) {
                self.set_present(deleted, false);
            }
        }
        self.discover(index, resource);
        Ok(())
    }

    fn set_present(&mut self, index: usize, is_present: bool) {
        if let Some(present) = self.run.present.get_mut(index) {
            *present = is_present;
        }
    }

    fn discover(&mut self, index: usize, resource: &Resource) {
        if self.run.present.get(index) == Some(&true) && resource.discovery.is_some() {
            self.edit_discovered(|discovered| {
                discovered.insert(resource.name.clone(), stored(&resource.manifest))
            });
        } else {
            self.edit_discovered(|discovered| discovered.remove(&resource.name));
        }
    }

    fn is_discovered(&self, resource: &Resource) -> bool {
        (self.scope.get("resources"))
            .is_some_and(|discovered| discovered.get(&resource.name).is_some())
    }

    fn edit_discovered(&mut self, change: impl FnOnce(&mut Map<String, Value>) -> Option<Value>) {
        if let Some(Value::Object(discovered)) = self.scope.get_mut("resources") {
            change(discovered);
        }
    }
}

/// What is known of the object that a manifest becomes: which keys it has, and a few of its values.
fn stored(manifest: &Value) -> Value {
    let mut object = json!({});
    let mut metadata = json!({"name": unknown(), "creationTimestamp": unknown()});
    // With no `kind` the manifest is a template, or in a file.
    let fields = manifest
        .as_object()
        .filter(|fields| fields.contains_key("kind"));
    for (key, value) in fields.into_iter().flatten() {
        let keys = value.as_object().into_iter().flat_map(Map::keys);
        let keys = keys.map(|key| (key.clone(), unknown()));
        match (key.as_str(), &mut metadata) {
            ("metadata", Value::Object(metadata)) => metadata.extend(keys),
            ("data" | "spec", _) => set(&mut object, key, with_unknown_keys(keys.collect(), &[])),
            _ => {}
        }
    }
    set(&mut object, "metadata", with_unknown_keys(metadata, &[]));
    with_unknown_keys(object, &[])
}
