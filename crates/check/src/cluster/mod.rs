//! A cluster in memory, which answers look-ups as Kubewarden does.

mod families;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::iter::successors;
use std::sync::Arc;

use fleetwarden_manifests::Mask;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::group_and_version;
use fleetwarden_rules::{Lookup, LookupError, Needs, PolicyName, Target};
use json_patch::merge;
use serde_json::{Value, json};

pub(crate) use self::families::{Families, strings};

/// Objects by kind, namespace and name. Each is served in the API version it was stored in.
#[derive(Clone, Debug, Default)]
pub struct Cluster {
    objects: BTreeMap<ObjectId, Arc<str>>,
}

impl Cluster {
    /// Stores an object as it is, replacing any that has the same id.
    pub fn store(&mut self, object: &Value) {
        self.insert(ObjectId::of(object), object.to_string().into());
    }

    /// The JSON that Kubewarden's host call would return.
    pub fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        self.look_up_lagging(lookup, &|_| false)
    }

    /// Answers a look-up from a stale cache, whose lists omit the objects that `lags` picks.
    pub(crate) fn look_up_lagging(
        &self,
        lookup: &Lookup<'_>,
        lags: &dyn Fn(&ObjectId) -> bool,
    ) -> Result<String, LookupError> {
        let mask = Mask::new(lookup.field_masks.iter().copied());
        let mut first = ObjectId {
            group: group_and_version(lookup.api_version).0.to_owned(),
            kind: lookup.kind.to_owned(),
            namespace: lookup.namespace.unwrap_or_default().to_owned(),
            name: String::new(),
        };
        if let Target::Get { name, .. } = lookup.target {
            name.clone_into(&mut first.name);
            let mut object = self.object(&first).ok_or(LookupError::NotFound)?;
            mask.prune(&mut object);
            return Ok(object.to_string());
        }
        // Kubewarden's list cache drops the managed fields and the last applied configuration.
        let without_managed_fields = json!({"managedFields": null});
        let items = (self.objects.range(&first..))
            .take_while(|(id, _)| id.group == first.group && id.kind == first.kind)
            .take_while(|(id, _)| {
                lookup
                    .namespace
                    .is_none_or(|namespace| namespace == id.namespace)
            })
            .filter(|(id, _)| !lags(id))
            .filter_map(|(_, json)| serde_json::from_str::<Value>(json).ok())
            .map(|mut item| {
                mask.prune(&mut item);
                if let Some(metadata) = item.get_mut("metadata") {
                    merge(metadata, &without_managed_fields);
                }
                if let Some(Value::Object(annotations)) = item.pointer_mut("/metadata/annotations")
                {
                    annotations.remove("kubectl.kubernetes.io/last-applied-configuration");
                }
                item.to_string()
            });
        Ok(format!(
            r#"{{"apiVersion":{},"kind":{},"metadata":{{}},"items":[{}]}}"#,
            json!(lookup.api_version),
            json!(format!("{}List", lookup.kind)),
            items.collect::<Vec<_>>().join(",")
        ))
    }

    /// How many objects each namespace has of the kinds that a policy lists by namespace.
    pub(crate) fn listed_by_namespace(&self) -> BTreeMap<&str, usize> {
        let policies = PolicyName::ALL
            .iter()
            .filter(|policy| policy.checks().needs == Needs::Namespace);
        let registrations = Vec::from_iter(policies.map(|policy| policy.registration()));
        let is_listed = |id: &&ObjectId| {
            registrations
                .iter()
                .any(|registration| registration.knows(&id.group, &id.kind))
        };
        let mut sizes = BTreeMap::new();
        for id in (self.objects.keys()).filter(is_listed) {
            *sizes.entry(id.namespace.as_str()).or_default() += 1;
        }
        sizes
    }

    /// Stores an object that is given as JSON.
    pub fn insert(&mut self, id: ObjectId, json: Arc<str>) {
        self.objects.insert(id, json);
    }

    pub(crate) fn remove(&mut self, id: &ObjectId) {
        self.objects.remove(id);
    }

    /// The object of this identity, parsed.
    pub fn object(&self, id: &ObjectId) -> Option<Value> {
        serde_json::from_str(self.objects.get(id)?).ok()
    }

    /// Runs `action` on the cluster as it would be with this object stored.
    pub(crate) fn while_holding<T>(
        &mut self,
        object: &Value,
        action: impl FnOnce(&Self) -> T,
    ) -> T {
        let id = ObjectId::of(object);
        let replaced = self.objects.insert(id.clone(), object.to_string().into());
        let result = action(self);
        match replaced {
            Some(json) => self.insert(id, json),
            None => self.remove(&id),
        }
        result
    }

    /// The objects of any kind of a group that have this namespace and name, with their JSON.
    pub(crate) fn named<'a>(
        &'a self,
        group: &str,
        namespace: &str,
        name: &str,
    ) -> impl Iterator<Item = (&'a ObjectId, &'a str)> {
        let first_from = move |kind: &str| {
            let start = ObjectId {
                group: group.to_owned(),
                ..ObjectId::named(kind, "")
            };
            let (first, _) = self.objects.range(start..).next()?;
            (first.group == group).then_some(first)
        };
        // No text sorts between a kind and the same with a NUL after it.
        let kinds = successors(first_from(""), move |id| {
            first_from(&format!("{}\0", id.kind))
        });
        kinds.filter_map(move |first| {
            let (id, json) = self.objects.get_key_value(&ObjectId {
                namespace: namespace.to_owned(),
                name: name.to_owned(),
                ..first.clone()
            })?;
            Some((id, &**json))
        })
    }

    /// A cluster of these objects alone.
    pub(crate) fn subset<'a>(&self, ids: impl IntoIterator<Item = &'a ObjectId>) -> Self {
        let found = ids
            .into_iter()
            .filter_map(|id| self.objects.get_key_value(id));
        Self {
            objects: found.map(|(id, json)| (id.clone(), json.clone())).collect(),
        }
    }

    /// Every object, with its JSON.
    pub fn iter(&self) -> impl Iterator<Item = (&ObjectId, &str)> {
        self.objects.iter().map(|(id, json)| (id, &**json))
    }
}
