//! A Kubernetes object: its metadata typed, the rest left as text until a rule reads it.

use std::borrow::Cow;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::kinds::{Kind, group_and_version};
use super::{Conditions, ObjectId, ObjectReference, OwnerReference};
use crate::value::invalid::Invalid;
use crate::value::json::{self, Json, Members, Str};
use crate::value::path::{self, Segment};
use crate::value::timestamp::Timestamp;

/// An object, read in one pass. A string that is absent is empty.
#[derive(Clone, Debug, Default)]
pub struct Object<'a> {
    pub(crate) sections: Sections<'a>,
    /// The `apiVersion`, such as `apps/v1`.
    pub api_version: Cow<'a, str>,
    /// The kind, such as `Deployment`.
    pub kind: Cow<'a, str>,
    /// `metadata.name`.
    pub name: Cow<'a, str>,
    /// `metadata.generateName`.
    pub generate_name: Cow<'a, str>,
    /// `metadata.namespace`.
    pub namespace: Cow<'a, str>,
    /// The parsed members of a `spec` that is too large, or too often read, to scan on each access.
    parsed_spec: Option<Members<'a>>,
}

const LARGE_SPEC_BYTES: usize = 8 * 1024;

/// The members of an object, and those of its metadata.
#[derive(Clone, Debug, Default)]
pub struct Sections<'a> {
    pub top: Members<'a>,
    pub metadata: Members<'a>,
}

impl<'a> Object<'a> {
    /// Reads an object from its JSON.
    pub fn parse(text: &'a str) -> Result<Self, Invalid> {
        Self::new(json::from_str(text)?)
    }

    /// Reads the `items` of a list. With a `namespace`, it keeps only the items in that namespace.
    pub fn parse_list(text: &'a str, namespace: Option<&str>) -> Result<Vec<Self>, Invalid> {
        #[derive(Deserialize)]
        struct List<'a> {
            #[serde(borrow)]
            items: Vec<Sections<'a>>,
        }
        let is_wanted = |item: &Sections<'_>| {
            namespace.is_none()
                || item
                    .metadata
                    .get("namespace")
                    .str()
                    .ok()
                    .flatten()
                    .as_deref()
                    == namespace
        };
        // A second pass gives a better message when `items` is not a list.
        let clearer_error = |error| {
            Json::parse(text)
                .and_then(|list| list.read("items", Json::items))
                .err()
                .unwrap_or(error)
        };
        let List { items } = json::from_str(text).map_err(clearer_error)?;
        items.into_iter().filter(is_wanted).map(Self::new).collect()
    }

    pub(crate) fn new(sections: Sections<'a>) -> Result<Self, Invalid> {
        let metadata = |key| {
            let text = sections.metadata.read(key, Json::str_or_empty);
            text.map_err(|error| error.within("metadata"))
        };
        // Few rules read the spec of an object that is being deleted.
        let is_live = || sections.metadata.get("deletionTimestamp").is_null();
        let spec = Some(sections.top.get("spec"));
        let spec = spec.filter(|spec| spec.text().len() > LARGE_SPEC_BYTES && is_live());
        Ok(Self {
            parsed_spec: spec.and_then(|spec| spec.members().ok()),
            api_version: sections.top.read("apiVersion", Json::str_or_empty)?,
            kind: sections.top.read("kind", Json::str_or_empty)?,
            name: metadata("name")?,
            generate_name: metadata("generateName")?,
            namespace: metadata("namespace")?,
            sections,
        })
    }

    /// One member of the metadata.
    pub fn metadata(&self, key: &str) -> Json<'a> {
        self.sections.metadata.get(key)
    }

    /// The object with these as the members of its `spec`.
    pub(crate) fn with_spec(self, spec: Option<Members<'a>>) -> Self {
        Self {
            parsed_spec: spec,
            ..self
        }
    }

    pub(crate) fn spec(&self) -> Result<Members<'a>, Invalid> {
        let known = self.parsed_spec.clone();
        known.map_or_else(|| self.sections.top.read("spec", Json::members), Ok)
    }

    /// Follows `path` through the members that are already parsed. Returns the value reached, and
    /// the rest of the path.
    pub(crate) fn enter<'p>(&self, path: &'p str) -> (Json<'a>, &'p str) {
        let key = |path| match path::split_first(path)? {
            (Segment::Key(key) | Segment::QuotedKey(key), rest) => Some((key, rest)),
            _ => None,
        };
        let found =
            key(path).and_then(
                |(first, rest)| match (first, &self.parsed_spec, key(rest)) {
                    ("metadata", _, second) => {
                        second.map(|(second, rest)| (self.metadata(second), rest))
                    }
                    ("spec", Some(spec), Some((second, rest))) => Some((spec.get(second), rest)),
                    _ => Some((self.sections.top.get(first), rest)),
                },
            );
        found.unwrap_or_default()
    }

    /// The value at a path such as `spec.subnets[0].name` or `metadata.labels["example.com/team"]`.
    pub fn at(&self, path: &str) -> Result<Json<'a>, Invalid> {
        let (value, rest) = self.enter(path);
        value.follow(path, rest)
    }

    /// The string at a path, unless it is empty. Any other value counts as absent.
    pub fn str_at(&self, path: &str) -> Option<Cow<'a, str>> {
        let found = self.at(path).and_then(Json::str).ok()?;
        found.filter(|text| !text.is_empty())
    }

    /// Whether the value at a path is `true`.
    pub fn is_true(&self, path: &str) -> bool {
        self.at(path).and_then(Json::bool) == Ok(Some(true))
    }

    /// About how many bytes of JSON the object takes.
    pub(crate) fn size(&self) -> usize {
        let Sections { top, metadata } = self.sections.clone();
        let members = top.into_iter().chain(metadata);
        members
            .map(|(key, value)| key.len() + value.text().len())
            .sum()
    }

    /// Applies `read`, such as [`Json::str`], to the value at `path`, and names that path in its
    /// error.
    pub fn field<T>(
        &self,
        path: &str,
        read: impl FnOnce(Json<'a>) -> Result<T, Invalid>,
    ) -> Result<T, Invalid> {
        read(self.at(path)?).map_err(|error| error.within(path))
    }

    /// A label. One that is not a string, which the API server refuses, counts as absent.
    pub fn label(&self, key: &str) -> Option<Cow<'a, str>> {
        self.metadata("labels").get(key).and_then(Json::str).ok()?
    }

    /// An annotation. One that is not a string counts as absent.
    pub fn annotation(&self, key: &str) -> Option<Cow<'a, str>> {
        self.metadata("annotations")
            .get(key)
            .and_then(Json::str)
            .ok()?
    }

    /// Every label, with its value.
    pub fn labels(&self) -> impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)> + use<'a> {
        strings(self.metadata("labels"))
    }

    /// Every annotation, with its value.
    pub fn annotations(&self) -> impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)> + use<'a> {
        strings(self.metadata("annotations"))
    }

    /// The API group. The core group is empty.
    pub fn group(&self) -> &str {
        group_and_version(&self.api_version).0
    }

    /// Whether the object is of this kind.
    pub fn is(&self, kind: &Kind) -> bool {
        kind.is(self.group(), &self.kind)
    }

    /// The object's identity.
    pub fn id(&self) -> ObjectId {
        ObjectId::scoped(self.group(), &self.kind, &self.namespace, &self.name)
    }

    /// `metadata.uid`, which a manifest does not have.
    pub fn uid(&self) -> Option<Cow<'a, str>> {
        self.str_at("metadata.uid")
    }

    /// Whether the object has a `deletionTimestamp`.
    pub fn is_terminating(&self) -> bool {
        !self.metadata("deletionTimestamp").is_null()
    }

    /// `metadata.deletionTimestamp`.
    pub fn deletion_timestamp(&self) -> Result<Option<Timestamp>, Invalid> {
        self.field("metadata.deletionTimestamp", Timestamp::read)
    }

    /// `metadata.finalizers`. A Namespace has more in its `spec`.
    pub fn finalizers(&self) -> Result<Vec<Cow<'a, str>>, Invalid> {
        self.field("metadata.finalizers", |list| list.each(Json::str_or_empty))
    }

    /// `metadata.ownerReferences`.
    pub fn owners(&self) -> Result<Vec<OwnerReference<'a>>, Invalid> {
        self.field("metadata.ownerReferences", |list| {
            list.each(OwnerReference::read)
        })
    }

    /// The owner that manages the object.
    pub fn controller(&self) -> Result<Option<OwnerReference<'a>>, Invalid> {
        Ok(self.owners()?.into_iter().find(|owner| owner.controller))
    }

    /// The reference at a path such as `spec.infrastructureRef`, if that names an object.
    pub fn reference(&self, path: &str) -> Option<ObjectReference<'a>> {
        ObjectReference::read(self.at(path).ok()?)
    }

    /// The conditions at a path such as `status.conditions`.
    pub fn conditions(&self, path: &str) -> Conditions<'a> {
        let list = self.at(path);
        let list = list.map_err(|error| Invalid::new(format!("cannot be reached ({error})")));
        list.and_then(Conditions::read)
            .unwrap_or_else(Conditions::unreadable)
    }

    /// The whole object as a tree, for a caller that edits a copy.
    pub fn to_value(&self) -> Result<Value, Invalid> {
        let tree = |members: &Members<'a>| -> Result<Value, Invalid> {
            let members = members.clone().into_iter();
            members
                .map(|(key, value)| Ok((key, json::from_str::<Value>(value.text())?)))
                .collect()
        };
        let mut object = tree(&self.sections.top)?;
        object["apiVersion"] = self.api_version.clone().into();
        object["kind"] = self.kind.clone().into();
        object["metadata"] = tree(&self.sections.metadata)?;
        Ok(object)
    }
}

/// The members of a map whose values are strings.
fn strings(map: Json<'_>) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, str>)> {
    let members = map.members().unwrap_or_default().into_iter();
    members.filter_map(|(key, value)| Some((key, value.str().ok()??)))
}

impl<'de: 'a, 'a> Deserialize<'de> for Sections<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(SectionsVisitor)
    }
}

struct SectionsVisitor;

impl<'de> Visitor<'de> for SectionsVisitor {
    type Value = Sections<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut top, mut metadata) = (Vec::with_capacity(4), None);
        while let Some(Str(key)) = map.next_key()? {
            if key == "metadata" {
                metadata = map.next_value()?;
            } else {
                top.push((key, map.next_value()?));
            }
        }
        Ok(Sections {
            top: top.into(),
            metadata: metadata.unwrap_or_default(),
        })
    }
}
