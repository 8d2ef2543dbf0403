//! A Kubernetes object: its metadata typed, the rest left as text until a rule reads it.

use std::borrow::Cow;

use crate::{
    invalid::Invalid,
    json::{self, Json, Reader},
    text,
};

/// An object, read in one pass. A string that is absent is empty.
#[derive(Clone, Debug)]
pub struct Object<'a> {
    pub root: Json<'a>,
    pub api_version: Cow<'a, str>,
    pub kind: Cow<'a, str>,
    pub spec: Json<'a>,
    pub status: Json<'a>,
    pub metadata: Json<'a>,
    pub name: Cow<'a, str>,
    pub generate_name: Cow<'a, str>,
    pub namespace: Cow<'a, str>,
    pub labels: Json<'a>,
    pub annotations: Json<'a>,
    pub finalizers: Json<'a>,
    pub owner_references: Json<'a>,
    pub deletion_timestamp: Json<'a>,
}

/// One of an object's `ownerReferences`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Owner<'a> {
    pub api_version: Cow<'a, str>,
    pub kind: Cow<'a, str>,
    pub name: Cow<'a, str>,
    pub controller: bool,
}

impl Default for Object<'_> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<'a> Object<'a> {
    pub const EMPTY: Self = Self {
        root: Json::NULL,
        api_version: Cow::Borrowed(""),
        kind: Cow::Borrowed(""),
        spec: Json::NULL,
        status: Json::NULL,
        metadata: Json::NULL,
        name: Cow::Borrowed(""),
        generate_name: Cow::Borrowed(""),
        namespace: Cow::Borrowed(""),
        labels: Json::NULL,
        annotations: Json::NULL,
        finalizers: Json::NULL,
        owner_references: Json::NULL,
        deletion_timestamp: Json::NULL,
    };

    pub fn parse(text: &'a str) -> Result<Self, Invalid> {
        Reader::document(text, Self::read)
    }

    pub fn read(reader: &mut Reader<'a>) -> Result<Self, Invalid> {
        let mut object = Self::default();
        object.fill(reader).map(|()| object)
    }

    /// As [`Object::read`], in place.
    #[inline(never)]
    pub fn fill(&mut self, reader: &mut Reader<'a>) -> Result<(), Invalid> {
        if !self.root.is_null() {
            json::forget(self);
        }
        self.root = reader.object(|key, reader| match key {
            "apiVersion" => reader.str_into(&mut self.api_version),
            "kind" => reader.str_into(&mut self.kind),
            "metadata" => self.fill_metadata(reader),
            "spec" => reader.value_into(&mut self.spec),
            "status" => reader.value_into(&mut self.status),
            _ => Ok(()),
        })?;
        Ok(())
    }

    fn fill_metadata(&mut self, reader: &mut Reader<'a>) -> Result<(), Invalid> {
        self.metadata = reader.object(|key, reader| match key {
            "name" => reader.str_into(&mut self.name),
            "generateName" => reader.str_into(&mut self.generate_name),
            "namespace" => reader.str_into(&mut self.namespace),
            "labels" => reader.value_into(&mut self.labels),
            "annotations" => reader.value_into(&mut self.annotations),
            "finalizers" => reader.value_into(&mut self.finalizers),
            "ownerReferences" => reader.value_into(&mut self.owner_references),
            "deletionTimestamp" => reader.value_into(&mut self.deletion_timestamp),
            _ => Ok(()),
        })?;
        Ok(())
    }

    /// Takes a request's name and namespace where the object has none.
    #[allow(clippy::ptr_arg, reason = "a borrowed name is not copied")]
    #[inline(never)]
    pub fn fall_back_on(&mut self, name: &Cow<'a, str>, namespace: &Cow<'a, str>) {
        for (own, other) in [(&mut self.name, name), (&mut self.namespace, namespace)] {
            if own.is_empty() && !other.is_empty() {
                own.clone_from(other);
            }
        }
    }

    /// The value at a dotted path, without skimming the object's other sections again.
    pub fn at(&self, path: &str) -> Result<Json<'a>, Invalid> {
        let (first, rest) = text::split_at_byte(path, b'.');
        let section = match first {
            "spec" => self.spec,
            "status" => self.status,
            "metadata" => self.metadata,
            _ => return self.root.at(path),
        };
        rest.map_or(Ok(section), |rest| {
            section.at(rest).map_err(|error| error.within(first))
        })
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
    #[inline(always)]
    pub fn label(&self, key: &str) -> Option<Cow<'a, str>> {
        entry(self.labels, key)
    }

    /// As [`Object::label`], for an annotation.
    #[inline(always)]
    pub fn annotation(&self, key: &str) -> Option<Cow<'a, str>> {
        entry(self.annotations, key)
    }

    pub fn is_terminating(&self) -> bool {
        !self.deletion_timestamp.is_null()
    }

    #[inline(never)]
    pub fn owners(&self) -> Result<Vec<Owner<'a>>, Invalid> {
        let mut owners = Vec::new();
        let read = self.owner_references.reader().list(|_, reader| {
            let mut owner = Owner::default();
            reader.object(|key, reader| {
                match key {
                    "apiVersion" => owner.api_version = reader.str()?,
                    "kind" => owner.kind = reader.str()?,
                    "name" => owner.name = reader.str()?,
                    "controller" => owner.controller = reader.value()?.bool()? == Some(true),
                    _ => {}
                }
                Ok(())
            })?;
            owners.push(owner);
            Ok(())
        });
        read.map_err(|error| error.within("metadata.ownerReferences"))?;
        Ok(owners)
    }
}

#[inline(never)]
fn entry<'a>(map: Json<'a>, key: &str) -> Option<Cow<'a, str>> {
    if map.is_null() {
        return None;
    }
    map.get(key).and_then(Json::str).ok()?
}

/// The group and the version in an `apiVersion`. The core group is empty.
pub fn group_and_version(api_version: &str) -> (&str, &str) {
    match text::split_at_byte(api_version, b'/') {
        (group, Some(version)) => (group, version),
        (version, None) => ("", version),
    }
}

/// The name of a kind's resource, by the rule that nearly every API follows.
///
/// ```
/// assert_eq!(fleetwarden_rules::plural("Proxy"), "proxies");
/// assert_eq!(fleetwarden_rules::plural("Gateway"), "gateways");
/// assert_eq!(fleetwarden_rules::plural("Ingress"), "ingresses");
/// ```
pub fn plural(kind: &str) -> String {
    let kind = kind.to_ascii_lowercase();
    let takes_es = ["s", "x", "z", "ch", "sh"].map(|end| kind.ends_with(end));
    match kind.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'i', 'o', 'u']) => format!("{stem}ies"),
        _ if kind == "endpoints" => kind,
        _ if takes_es.contains(&true) => kind + "es",
        _ => kind + "s",
    }
}
