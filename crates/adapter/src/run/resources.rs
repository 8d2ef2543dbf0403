//! A run's `resources`: the things that it discovers, applies and deletes.

use fleetwarden_manifests::request::set;
use serde_json::{Map, Value, json};

use super::{End, Executor};
use crate::cel::partial::{open, unknown};
use crate::config::{LifecycleAction, Resource};
use crate::state::Mishap;

const FAILED: &str = "ResourceFailed";

impl Executor<'_> {
    pub(super) fn resources(&mut self) -> Result<(), End> {
        if self.program.discovers_first() {
            self.discover_all()?;
        }
        let mut end = Ok(());
        for (at, thing) in self.program.config.resources.iter().enumerate() {
            let field = |step| move || format!("resources[{at}].lifecycle.{step}.when.expression");
            if let Some(when) = LifecycleAction::when(&thing.lifecycle.create)
                && !self.sees(thing)
                && !self.passes(self.evaluate(when), true, field("create"))
            {
                self.skip(thing);
                continue;
            }
            let guess = self.run.state.facts.is_deleting();
            let when = LifecycleAction::when(&thing.lifecycle.delete);
            if when.is_some_and(|when| self.passes(self.evaluate(when), guess, field("delete"))) {
                // A failed deletion does not keep the run from the next thing.
                end = self.delete(at, thing).and(end);
            } else {
                self.apply(at, thing)?;
            }
        }
        end
    }

    fn discover_all(&mut self) -> Result<(), End> {
        if self.run.state.mishap == Some(Mishap::DiscoveryFails) {
            self.fail(FAILED, FAILED, "");
            return Err(End::ResourceFailed);
        }
        for (at, thing) in self.program.config.resources.iter().enumerate() {
            self.discover(at, thing);
        }
        Ok(())
    }

    fn skip(&mut self, thing: &Resource) {
        self.note("resourcesSkipped", true);
        if self
            .scope
            .pointer("/adapter/skipReason")
            .is_some_and(|it| it == "")
        {
            let reason = "lifecycle.create.when condition evaluated to false";
            self.note("skipReason", format!("{}: {reason}", thing.name));
        }
    }

    fn apply(&mut self, at: usize, thing: &Resource) -> Result<(), End> {
        let holders = self.program.holders_of(at);
        if holders.iter().any(|it| self.run.deleted.contains(it)) {
            self.discover(at, thing);
            return Ok(());
        }
        if self.run.state.mishap == Some(Mishap::WriteFails(at)) {
            self.fail(FAILED, "resources", &thing.name);
            return Err(End::ResourceFailed);
        }
        self.run.applied.push(at);
        self.place(at, true);
        self.discover(at, thing);
        // Only an apply looks inside a ManifestWork.
        for nested in thing
            .nested_discoveries
            .iter()
            .filter(|_| thing.discovery.is_some())
        {
            self.seen(|seen| seen.insert(nested.name.clone(), open(json!({}), &[])));
        }
        Ok(())
    }

    fn delete(&mut self, at: usize, thing: &Resource) -> Result<(), End> {
        let mishap = self.run.state.mishap;
        let is_there = self.run.there.get(at) == Some(&true);
        if is_there && mishap == Some(Mishap::WriteFails(at)) {
            self.fail(FAILED, "resources", &thing.name);
            let error = self.scope.pointer("/adapter/executionError").cloned();
            self.note("resourceErrors", json!({&thing.name: error}));
            return Err(End::ResourceFailed);
        }
        // A Namespace takes what it holds with it, and stays for as long as any of that does.
        let stays = match mishap {
            Some(Mishap::Lingers(held) | Mishap::WriteFails(held)) => Some(held),
            _ => None,
        };
        let stays = |it: usize| {
            stays.is_some_and(|held| held == it || self.program.holders_of(held).contains(&it))
        };
        let things = 0..self.run.there.len();
        for going in things.filter(|&it| it == at || self.program.holders_of(it).contains(&at)) {
            self.run.deleted.push(going);
            if !stays(going) {
                self.place(going, false);
            }
        }
        self.discover(at, thing);
        Ok(())
    }

    fn place(&mut self, at: usize, is_there: bool) {
        if let Some(there) = self.run.there.get_mut(at) {
            *there = is_there;
        }
    }

    fn discover(&mut self, at: usize, thing: &Resource) {
        if self.run.there.get(at) == Some(&true) && thing.discovery.is_some() {
            self.seen(|seen| seen.insert(thing.name.clone(), stored(&thing.manifest)));
        } else {
            self.seen(|seen| seen.remove(&thing.name));
        }
    }

    fn sees(&self, thing: &Resource) -> bool {
        (self.scope.get("resources")).is_some_and(|seen| seen.get(&thing.name).is_some())
    }

    fn seen(&mut self, change: impl FnOnce(&mut Map<String, Value>) -> Option<Value>) {
        if let Some(Value::Object(seen)) = self.scope.get_mut("resources") {
            change(seen);
        }
    }
}

/// What is known of the object that a manifest becomes: which keys it has, and a few of its values.
fn stored(manifest: &Value) -> Value {
    let mut object = json!({});
    let mut metadata = json!({"name": unknown(), "creationTimestamp": unknown()});
    // With no `kind` the manifest is a template, or in a file.
    let fields = manifest.as_object().filter(|it| it.contains_key("kind"));
    for (key, value) in fields.into_iter().flatten() {
        let keys = value.as_object().into_iter().flat_map(Map::keys);
        let keys = keys.map(|key| (key.clone(), unknown()));
        match (key.as_str(), &mut metadata) {
            ("metadata", Value::Object(metadata)) => metadata.extend(keys),
            ("data" | "spec", _) => set(&mut object, key, open(keys.collect(), &[])),
            _ => {}
        }
    }
    set(&mut object, "metadata", open(metadata, &[]));
    open(object, &[])
}
