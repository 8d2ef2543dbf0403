//! An object of any kind.

use fleetwarden_manifests::object::{set_default, text};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::links::CLUSTER_LABEL;
use fleetwarden_rules::kubernetes::kinds::{CLUSTER, HOSTED_CLUSTER, NAMESPACE, group_and_version};
use fleetwarden_rules::{Hold, Timestamp};
use serde::Deserialize;
use serde_json::Value;

use crate::metadata::{Condition, Metadata, Status};
use crate::{Query, Unread};

#[derive(Debug)]
pub(super) struct Item {
    pub id: ObjectId,
    pub metadata: Metadata,
    pub value: Value,
}

impl Item {
    pub fn new(query: &Query, mut value: Value) -> Result<Self, Unread> {
        let resource = &query.resource;
        set_default(
            &mut value,
            &["apiVersion"],
            resource.api_version.as_str().into(),
        );
        set_default(&mut value, &["kind"], resource.kind.as_str().into());
        let metadata = Metadata::deserialize(&value["metadata"]);
        let metadata = metadata.map_err(|error| {
            query.unread(format!("{}: {error}", text(&value, "/metadata/name")))
        })?;
        let id = resource.id(&metadata);
        Ok(Self {
            id,
            metadata,
            value,
        })
    }

    pub fn is_deleting(&self) -> bool {
        self.metadata.deletion_timestamp.is_some()
    }

    /// The string at a path such as `/spec/clusterName`, unless it is empty.
    pub fn text(&self, path: &str) -> Option<&str> {
        Some(text(&self.value, path)).filter(|it| !it.is_empty())
    }

    /// The first of these paths that has a value.
    pub fn any_of(&self, paths: &[&str]) -> Option<&Value> {
        paths
            .iter()
            .find_map(|it| self.value.pointer(it).filter(|it| !it.is_null()))
    }

    pub fn annotations(&self) -> impl Iterator<Item = (&str, &str)> {
        let all = self.value["metadata"]["annotations"]
            .as_object()
            .into_iter()
            .flatten();
        all.map(|(key, value)| (&**key, value.as_str().unwrap_or_default()))
    }

    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.annotations().find(|it| it.0 == key).map(|it| it.1)
    }

    pub fn finalizers(&self) -> Vec<&str> {
        let of_namespace = self.value["spec"]["finalizers"]
            .as_array()
            .filter(|_| self.id.is(&NAMESPACE));
        let own = self.metadata.finalizers.iter().map(String::as_str);
        own.chain(of_namespace.into_iter().flatten().filter_map(Value::as_str))
            .collect()
    }

    /// The condition of this type, if it has this status.
    pub fn condition(&self, type_: &str, status: Status) -> Option<Condition> {
        let entry = self.conditions().find(|entry| entry["type"] == type_)?;
        let found = Condition::deserialize(entry).ok()?;
        (found.status == status).then_some(found)
    }

    /// Its conditions, as they are written.
    pub fn conditions(&self) -> impl Iterator<Item = &Value> {
        let paths = ["/status/v1beta2/conditions", "/status/conditions"].into_iter();
        paths
            .filter_map(|path| self.value.pointer(path)?.as_array())
            .flatten()
    }

    /// When the condition of this type last changed, if it is False.
    pub fn false_since(&self, type_: &str) -> Option<Timestamp> {
        let entry = (self.conditions())
            .find(|entry| entry["type"] == type_ && entry["status"] == "False")?;
        entry["lastTransitionTime"].as_str()?.parse().ok()
    }

    pub fn hold(&self) -> Option<Hold> {
        Hold::of(&self.value.to_string())
    }

    /// The object that the reference at `path` names, if that gives its kind.
    pub fn reference(&self, path: &str) -> Option<ObjectId> {
        self.reference_to(path, &self.id.group, self.text(&format!("{path}/kind"))?)
    }

    /// The object of this kind that the reference at `path` names. It is in `group`, unless the reference gives one.
    pub fn reference_to(&self, path: &str, group: &str, kind: &str) -> Option<ObjectId> {
        let field = |key| self.text(&format!("{path}/{key}"));
        let of_version = field("apiVersion").map(|version| group_and_version(version).0);
        Some(ObjectId {
            group: field("apiGroup").or(of_version).unwrap_or(group).to_owned(),
            namespace: field("namespace").unwrap_or(&self.id.namespace).to_owned(),
            ..ObjectId::named(kind, field("name")?)
        })
    }

    /// The Cluster that it is a part of.
    pub fn cluster(&self) -> Option<ObjectId> {
        let mut owners = self.metadata.owner_references.iter();
        let owner = owners
            .find(|it| CLUSTER.is(it.group(), &it.kind))
            .map(|it| &*it.name);
        let field = self
            .text("/spec/clusterName")
            .filter(|_| self.id.group == CLUSTER.group);
        let name = self
            .metadata
            .labels
            .get(CLUSTER_LABEL)
            .or(field)
            .or(owner)?;
        Some(ObjectId::new(&CLUSTER, &self.id.namespace, name)).filter(|it| *it != self.id)
    }

    /// Whether it is Cluster API's or a provider's.
    pub fn is_of_cluster_api(&self) -> bool {
        is_cluster_api(&self.id.group)
    }
}

/// Whether a group is Cluster API's, a provider's or HyperShift's.
pub(super) fn is_fleet(group: &str) -> bool {
    is_cluster_api(group) || group == HOSTED_CLUSTER.group
}

/// Whether a group is not one of Kubernetes' own.
pub(super) fn is_custom(group: &str) -> bool {
    group.contains('.') && !group.ends_with(".k8s.io")
}

fn is_cluster_api(group: &str) -> bool {
    group
        .strip_suffix(CLUSTER.group)
        .is_some_and(|it| it.is_empty() || it.ends_with('.'))
}
