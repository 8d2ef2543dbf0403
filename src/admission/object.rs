//! A Kubernetes object: its metadata typed, the rest left as text until a rule reads it.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};

use crate::value::{
    invalid::Invalid,
    json::{self, Json, Members, Str},
    path::{self, Step},
};

/// An object, read in one pass. A string that is absent is empty.
#[derive(Clone, Debug, Default)]
pub struct Object<'a> {
    pub sections: Sections<'a>,
    pub api_version: Cow<'a, str>,
    pub kind: Cow<'a, str>,
    pub name: Cow<'a, str>,
    pub generate_name: Cow<'a, str>,
    pub namespace: Cow<'a, str>,
    /// The members of `spec`, where that is too large or too often read to step through each time.
    opened_spec: Option<Members<'a>>,
}

const LARGE_SPEC_BYTES: usize = 8 * 1024;

/// The members of an object, and those of its metadata.
#[derive(Clone, Debug, Default)]
pub struct Sections<'a> {
    pub top: Members<'a>,
    pub metadata: Members<'a>,
}

/// One of an object's `ownerReferences`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Owner<'a> {
    pub api_version: Cow<'a, str>,
    pub kind: Cow<'a, str>,
    pub name: Cow<'a, str>,
    pub controller: bool,
}

impl<'a> Object<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Invalid> {
        Self::new(json::from_str(text)?)
    }

    /// The `items` of a list in `namespace`, or in any.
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
        let List { items } = json::from_str(text)?;
        items.into_iter().filter(is_wanted).map(Self::new).collect()
    }

    pub fn new(sections: Sections<'a>) -> Result<Self, Invalid> {
        let metadata = |key| {
            let text = sections.metadata.read(key, Json::str_or_empty);
            text.map_err(|error| error.within("metadata"))
        };
        // Hardly a rule reads the spec of an object that is being deleted.
        let is_live = || sections.metadata.get("deletionTimestamp").is_null();
        let spec = Some(sections.top.get("spec"));
        let spec = spec.filter(|it| it.text().len() > LARGE_SPEC_BYTES && is_live());
        Ok(Self {
            opened_spec: spec.and_then(|spec| spec.members().ok()),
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
    pub fn with_spec(self, spec: Option<Members<'a>>) -> Self {
        Self {
            opened_spec: spec,
            ..self
        }
    }

    pub fn spec(&self) -> Result<Members<'a>, Invalid> {
        let known = self.opened_spec.clone();
        known.map_or_else(|| self.sections.top.read("spec", Json::members), Ok)
    }

    /// The value that the start of a path leads to with no more reading, and the rest of the path.
    pub fn enter<'p>(&self, path: &'p str) -> (Json<'a>, &'p str) {
        let key = |path| match path::split_first(path)? {
            (Step::Key(key) | Step::QuotedKey(key), rest) => Some((key, rest)),
            _ => None,
        };
        let found =
            key(path).and_then(
                |(first, rest)| match (first, &self.opened_spec, key(rest)) {
                    ("metadata", _, second) => {
                        second.map(|(second, rest)| (self.metadata(second), rest))
                    }
                    ("spec", Some(spec), Some((second, rest))) => Some((spec.get(second), rest)),
                    _ => Some((self.sections.top.get(first), rest)),
                },
            );
        found.unwrap_or_default()
    }

    /// The value at a [path].
    pub fn at(&self, path: &str) -> Result<Json<'a>, Invalid> {
        let (value, rest) = self.enter(path);
        value.follow(path, rest)
    }

    /// About how many bytes of JSON it takes.
    pub fn size(&self) -> usize {
        let Sections { top, metadata } = self.sections.clone();
        let members = top.into_iter().chain(metadata);
        members
            .map(|(key, value)| key.len() + value.text().len())
            .sum()
    }

    /// As [`Json::read`].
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

    /// As [`Object::label`], for an annotation.
    pub fn annotation(&self, key: &str) -> Option<Cow<'a, str>> {
        self.metadata("annotations")
            .get(key)
            .and_then(Json::str)
            .ok()?
    }

    pub fn is_terminating(&self) -> bool {
        !self.metadata("deletionTimestamp").is_null()
    }

    pub fn owners(&self) -> Result<Vec<Owner<'a>>, Invalid> {
        let read = |owner: Json<'a>| {
            let owner = owner.members()?;
            Ok(Owner {
                api_version: owner.read("apiVersion", Json::str_or_empty)?,
                kind: owner.read("kind", Json::str_or_empty)?,
                name: owner.read("name", Json::str_or_empty)?,
                controller: owner.read("controller", Json::bool)? == Some(true),
            })
        };
        self.field("metadata.ownerReferences", |owners| {
            let owners = owners.items()?.enumerate();
            owners
                .map(|(index, owner)| {
                    read(owner).map_err(|error: Invalid| error.within_item(index))
                })
                .collect()
        })
    }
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
