//! The slim metadata of the objects that are listed by the hundred thousand, such as pods.

use std::collections::BTreeMap;

use fleetwarden_rules::kubernetes::{Conditions, OwnerReference, Selector};
use fleetwarden_rules::{Json, Timestamp};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// An object of which only the metadata is read.
#[derive(Debug, Deserialize)]
pub(super) struct PartialObjectMetadata {
    pub metadata: Metadata,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Metadata {
    pub name: String,
    pub namespace: String,
    pub generation: i64,
    pub deletion_timestamp: Option<Timestamp>,
    pub finalizers: Vec<String>,
    pub owner_references: Vec<OwnerReference<'static>>,
    pub labels: Labels,
    pub annotations: Annotations,
}

/// The only annotation that is read from every pod.
#[derive(Debug, Default, Deserialize)]
pub(super) struct Annotations {
    #[serde(rename = "kubernetes.io/config.mirror")]
    pub mirror: Option<IgnoredAny>,
}

/// An object's labels, in a list, which for a few labels takes a third of a map's memory.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Labels(Vec<(String, String)>);

/// A list of conditions, kept as text until it is read.
#[derive(Debug, Default, Deserialize)]
pub(super) struct ConditionList(Box<RawValue>);

impl Metadata {
    pub fn controller(&self) -> Option<&OwnerReference<'static>> {
        self.owner_references.iter().find(|owner| owner.controller)
    }
}

impl Labels {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter()
            .find_map(|(name, value)| (name == key).then_some(value))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (&**key, &**value))
    }

    pub fn are_selected_by(&self, selector: &Selector<'_>) -> bool {
        selector.matches(|key| self.get(key).map(Into::into))
    }
}

impl FromIterator<(String, String)> for Labels {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(labels: I) -> Self {
        Self(Vec::from_iter(labels))
    }
}

impl<'de> Deserialize<'de> for Labels {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BTreeMap::deserialize(deserializer).map(Self::from_iter)
    }
}

impl ConditionList {
    /// Parses the conditions. A value that is not a list has none.
    pub fn read(&self) -> Conditions<'_> {
        Conditions::read(Json::from(&*self.0)).unwrap_or_default()
    }
}
