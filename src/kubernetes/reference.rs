//! How one object names another.

use std::borrow::Cow;

use serde::Deserialize;

use super::ObjectId;
use super::kinds::{Kind, group_and_version};
use crate::value::invalid::Invalid;
use crate::value::json::Json;

/// One of an object's `ownerReferences`. A string that is absent is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct OwnerReference<'a> {
    /// The owner's `apiVersion`.
    pub api_version: Cow<'a, str>,
    /// The owner's kind.
    pub kind: Cow<'a, str>,
    /// The owner's name.
    pub name: Cow<'a, str>,
    /// The owner's UID, which tells it from an earlier object of the same name.
    pub uid: Cow<'a, str>,
    /// Whether the owner manages the object. At most one does.
    pub controller: bool,
}

impl<'a> OwnerReference<'a> {
    pub(super) fn read(owner: Json<'a>) -> Result<Self, Invalid> {
        let owner = owner.members()?;
        Ok(Self {
            api_version: owner.read("apiVersion", Json::str_or_empty)?,
            kind: owner.read("kind", Json::str_or_empty)?,
            name: owner.read("name", Json::str_or_empty)?,
            uid: owner.get("uid").str_or_empty().unwrap_or_default(),
            controller: owner.read("controller", Json::bool)? == Some(true),
        })
    }

    /// The owner's API group.
    pub fn group(&self) -> &str {
        group_and_version(&self.api_version).0
    }

    /// Whether the owner is of this kind.
    pub fn is(&self, kind: &Kind) -> bool {
        kind.is(self.group(), &self.kind)
    }

    /// The owner of an object that is in `namespace`.
    pub fn id(&self, namespace: &str) -> ObjectId {
        ObjectId::scoped(self.group(), &self.kind, namespace, &self.name)
    }
}

/// A field that names an object, such as `spec.infrastructureRef` or `spec.scaleTargetRef`.
///
/// Only the name is required. Another part that is absent, or is no string, is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ObjectReference<'a> {
    /// The `apiVersion`. A reference has either this or an `apiGroup`.
    pub api_version: Cow<'a, str>,
    /// The `apiGroup`.
    pub api_group: Cow<'a, str>,
    /// The kind.
    pub kind: Cow<'a, str>,
    /// The namespace. It is empty for an object in the same namespace as the one that refers to it.
    pub namespace: Cow<'a, str>,
    /// The name.
    pub name: Cow<'a, str>,
}

impl<'a> ObjectReference<'a> {
    /// Reads a reference. A value with no name gives `None`.
    pub fn read(reference: Json<'a>) -> Option<Self> {
        let reference = reference.members().ok()?;
        let part = |key| reference.get(key).str_or_empty().unwrap_or_default();
        Some(Self {
            name: Some(part("name")).filter(|name| !name.is_empty())?,
            api_version: part("apiVersion"),
            api_group: part("apiGroup"),
            kind: part("kind"),
            namespace: part("namespace"),
        })
    }

    /// The API group, if the reference gives one in either form.
    pub fn group(&self) -> Option<&str> {
        match (&*self.api_group, &*self.api_version) {
            ("", "") => None,
            ("", api_version) => Some(group_and_version(api_version).0),
            (group, _) => Some(group),
        }
    }

    /// The object that is named. `group` and `namespace` stand in where the reference gives none.
    pub fn id(&self, group: &str, namespace: &str) -> ObjectId {
        let namespace = match &*self.namespace {
            "" => namespace,
            given => given,
        };
        let group = self.group().unwrap_or(group);
        ObjectId::scoped(group, &self.kind, namespace, &self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn id(reference: &str) -> Option<String> {
        let reference = ObjectReference::read(Json::parse(reference).unwrap())?;
        Some(reference.id("own.test", "home").for_kubectl())
    }

    #[test]
    fn a_reference_falls_back_to_the_group_and_namespace_of_its_holder() {
        for (reference, expected) in [
            (r#"{"kind": "A", "name": "a"}"#, "a.own.test a -n home"),
            (
                r#"{"apiGroup": "b.test", "kind": "A", "name": "a"}"#,
                "a.b.test a -n home",
            ),
            (
                r#"{"apiVersion": "v1", "kind": "Pod", "namespace": "b", "name": "a"}"#,
                "pod a -n b",
            ),
            (
                r#"{"apiVersion": "v1", "kind": "Node", "name": "a"}"#,
                "node a",
            ),
        ] {
            assert_eq!(id(reference).as_deref(), Some(expected));
        }
        for nameless in ["null", "[]", r#"{"kind": "A"}"#, r#"{"name": 7}"#] {
            assert_eq!(id(nameless), None);
        }
    }
}
