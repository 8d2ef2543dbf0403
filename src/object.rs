//! A Kubernetes object: its metadata typed, the rest left as text until a rule reads it.

use std::borrow::Cow;

use crate::{
    invalid::Invalid,
    json::{Json, Reader, Type},
    text,
};

/// An object, read in one pass. A string that is absent is empty.
#[derive(Clone, Debug, Default)]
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

impl<'a> Object<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Invalid> {
        Reader::document(text, Self::read)
    }

    pub fn read(reader: &mut Reader<'a>) -> Result<Self, Invalid> {
        let mut object = Self::default();
        object.root = reader.object(&mut |key, reader| {
            match key {
                "apiVersion" => object.api_version = reader.str()?,
                "kind" => object.kind = reader.str()?,
                "metadata" => object.metadata = object.read_metadata(reader)?,
                "spec" => object.spec = reader.value()?,
                "status" => object.status = reader.value()?,
                _ => {}
            }
            Ok(())
        })?;
        Ok(object)
    }

    fn read_metadata(&mut self, reader: &mut Reader<'a>) -> Result<Json<'a>, Invalid> {
        reader.object(&mut |key, reader| {
            match key {
                "name" => self.name = reader.str()?,
                "generateName" => self.generate_name = reader.str()?,
                "namespace" => self.namespace = reader.str()?,
                "labels" => self.labels = reader.value()?,
                "annotations" => self.annotations = reader.value()?,
                "finalizers" => self.finalizers = reader.value()?,
                "ownerReferences" => self.owner_references = reader.value()?,
                "deletionTimestamp" => self.deletion_timestamp = reader.value()?,
                _ => {}
            }
            Ok(())
        })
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
    pub fn label(&self, key: &str) -> Option<Cow<'a, str>> {
        self.labels.get(key).and_then(Json::str).ok()?
    }

    /// As [`Object::label`], for an annotation.
    pub fn annotation(&self, key: &str) -> Option<Cow<'a, str>> {
        self.annotations.get(key).and_then(Json::str).ok()?
    }

    pub fn is_terminating(&self) -> bool {
        self.deletion_timestamp.type_of() != Type::Null
    }

    pub fn owners(&self) -> Result<Vec<Owner<'a>>, Invalid> {
        let mut owners = Vec::new();
        let read = self.owner_references.reader().list(&mut |_, reader| {
            let mut owner = Owner::default();
            reader.object(&mut |key, reader| {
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

/// The group and the version in an `apiVersion`. The core group is empty.
pub fn group_and_version(api_version: &str) -> (&str, &str) {
    match text::split_at_byte(api_version, b'/') {
        (group, Some(version)) => (group, version),
        (version, None) => ("", version),
    }
}
