//! The parts that objects of all kinds have.

use std::collections::BTreeMap;

use fleetwarden_rules::kubernetes::kinds::group_and_version;
use fleetwarden_rules::{LabelSelector, Timestamp};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use crate::ObjectId;

/// An object of which only the metadata is read.
#[derive(Debug, Deserialize)]
pub(super) struct Named {
    pub metadata: Metadata,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Metadata {
    pub name: String,
    pub namespace: String,
    pub uid: String,
    pub generation: i64,
    pub deletion_timestamp: Option<Timestamp>,
    pub finalizers: Vec<String>,
    pub owner_references: Vec<Owner>,
    pub labels: Labels,
    pub annotations: Annotations,
}

/// Of the annotations, what is asked of every pod.
#[derive(Debug, Default, Deserialize)]
pub(super) struct Annotations {
    #[serde(rename = "kubernetes.io/config.mirror")]
    pub mirror: Option<IgnoredAny>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Owner {
    pub api_version: String,
    pub kind: String,
    pub name: String,
    pub uid: String,
    pub controller: bool,
}

/// In a list, which for a few takes a third of a map's memory.
#[derive(Debug, Default)]
pub(super) struct Labels(Vec<(String, String)>);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Condition {
    #[serde(rename = "type")]
    pub type_: String,
    pub status: Status,
    pub reason: String,
    pub message: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(super) enum Status {
    True,
    False,
    #[default]
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Default, Deserialize)]
pub(super) struct Conditions(Vec<Condition>);

impl Metadata {
    pub fn controller(&self) -> Option<&Owner> {
        self.owner_references.iter().find(|it| it.controller)
    }
}

impl Owner {
    pub fn group(&self) -> &str {
        group_and_version(&self.api_version).0
    }

    /// The owner of an object in this namespace.
    pub fn id(&self, namespace: &str) -> ObjectId {
        ObjectId {
            group: self.group().to_owned(),
            namespace: namespace.to_owned(),
            ..ObjectId::named(&self.kind, &self.name)
        }
    }
}

impl Labels {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter().find(|it| it.0 == key).map(|it| it.1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (&**key, &**value))
    }

    pub fn fit(&self, selector: &LabelSelector) -> bool {
        selector.matches_labels(&|key| self.get(key).map(Into::into))
    }
}

impl<'de> Deserialize<'de> for Labels {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BTreeMap::deserialize(deserializer).map(|labels| Self(Vec::from_iter(labels)))
    }
}

impl Conditions {
    /// The condition of this type, if it has this status.
    pub fn with(&self, type_: &str, status: Status) -> Option<&Condition> {
        self.0
            .iter()
            .find(|it| it.type_ == type_)
            .filter(|it| it.status == status)
    }
}
