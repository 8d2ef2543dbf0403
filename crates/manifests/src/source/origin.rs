//! Where an object that a renderer printed was written.

use std::sync::{Arc, OnceLock};

use fleetwarden_rules::kubernetes::ObjectId;
use serde_json::Value;

use super::value::SourcePart;
use super::{Located, Setter, SourceValue};
use crate::location::Location;
use crate::read::{Position, SourceText};

/// A file of a repository. It is parsed only if something is reported on it.
#[derive(Debug)]
pub struct SourceFile {
    name: Arc<str>,
    bytes: Vec<u8>,
    objects: OnceLock<Vec<Located>>,
    text: OnceLock<Option<Arc<SourceText>>>,
}

/// What a rendered object was made from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// An object in this file, which may since have been renamed and patched.
    Manifest(Arc<SourceFile>),
    /// A chart's template, and the object's index among that template's objects of the same kind.
    Template(Arc<SourceFile>, usize),
    /// Something outside the repository, or a generator, that is named at this place.
    NamedAt(Location),
}

/// An [`Origin`], for one object or a part of it.
#[derive(Clone, Debug)]
pub(super) struct Trace {
    pub origin: Origin,
    pub object: ObjectId,
    /// The path of the part.
    pub within: String,
    /// What may have set the object's fields, in groups that several objects share.
    pub setters: Vec<Arc<[Setter]>>,
}

impl SourceFile {
    /// A file with its name in reports.
    pub fn new(name: &str, bytes: Vec<u8>) -> Arc<Self> {
        Arc::new(Self {
            name: name.into(),
            bytes,
            objects: OnceLock::new(),
            text: OnceLock::new(),
        })
    }

    /// The file's name in reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's content.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The file's mappings, as far as they can be read.
    pub fn objects(&self) -> &[Located] {
        (self.objects).get_or_init(|| Located::read(&self.name, &self.bytes).0)
    }

    /// The file's first mapping, or null if it has none.
    pub fn first_value(&self) -> Value {
        (self.objects().first()).map_or(Value::Null, |object| object.value.clone())
    }

    /// Whether the file has this text in it. This is much faster than parsing the file.
    pub fn mentions(&self, text: &str) -> bool {
        memchr::memmem::find(&self.bytes, text.as_bytes()).is_some()
    }

    /// The location of the file's first line.
    pub fn start(&self) -> Location {
        Location::in_file(&self.name, Some(Position { line: 1, column: 1 }))
    }

    /// Finds the source of a rendered object. kustomize keeps an object's kind, and its name
    /// between any prefix and suffix.
    pub(super) fn source_of(&self, rendered: &ObjectId) -> Option<&SourceValue> {
        let alike = self.objects().iter().rev();
        let alike = alike.filter(|object| object.text("/kind") == rendered.kind);
        let best = alike.max_by_key(|object| {
            let name = object.text("/metadata/name");
            let is_in_namespace = object.text("/metadata/namespace") == rendered.namespace;
            (
                rendered.name.contains(name).then_some(name.len()),
                is_in_namespace,
            )
        });
        best.map(|object| &object.written)
    }

    /// A template is no YAML, so the field is found by its keys, each at the start of a later line.
    pub(super) fn in_template(
        &self,
        kind: &str,
        index: usize,
        field: &str,
        quotable: bool,
    ) -> Option<Location> {
        let decoded = self
            .text
            .get_or_init(|| SourceText::decode(&self.bytes).ok().map(Arc::new));
        let decoded = decoded.as_ref()?;
        let lines = Vec::from_iter(decoded.as_str().lines());
        let names_kind = |line: &&str| {
            line.strip_prefix("kind:")
                .is_some_and(|value| value.contains(kind))
        };
        let documents = lines.split(|line| line.starts_with("---"));
        let document = documents
            .filter(|document| document.iter().any(names_kind))
            .take(index + 1)
            .last()?;

        let mut rest = document.iter().map(|line| line.trim());
        let mut keys = field.split('.').filter(|key| !key.is_empty());
        let line = keys.try_fold(None, |_, key| {
            let is_key = |line: &&str| {
                line.strip_prefix(key)
                    .is_some_and(|after| after.starts_with(':'))
            };
            rest.find(is_key).map(Some)
        });
        let line = line
            .flatten()
            .or(document.iter().copied().find(names_kind))?;
        let at = line.as_ptr().addr() - decoded.as_str().as_ptr().addr();
        let source = SourcePart::new(&self.name, decoded, None);
        let mut location = source.locate(at);
        location.excerpt = quotable
            .then(|| source.excerpt(at..at + line.len()))
            .flatten();
        Some(location)
    }
}

impl Trace {
    /// The path in the whole object of one of the part's fields.
    pub fn path_of(&self, field: &str) -> String {
        format!("{}.{field}", self.within)
            .trim_matches('.')
            .to_owned()
    }

    /// Where a field was written. `rendered` is its JSON in the end, if that may be shown.
    pub fn locate(&self, field: &str, quotable: bool, rendered: Option<&str>) -> Location {
        let field = &*self.path_of(field);
        let (found, written) = match &self.origin {
            Origin::NamedAt(location) => return location.clone(),
            Origin::Template(file, index) => {
                let found = file.in_template(&self.object.kind, *index, field, quotable);
                (found.ok_or(file), None)
            }
            Origin::Manifest(file) => {
                let source = file.source_of(&self.object);
                let found = source.map(|source| source.locate_as(field, quotable));
                (
                    found.ok_or(file),
                    source.and_then(|source| source.field(field)),
                )
            }
        };
        let mut location = found.unwrap_or_else(|file| file.start());
        let is_changed = |json: &&str| Some(*json) != written && !json.starts_with(['{', '[']);
        if let (Some(excerpt), Some(value)) = (&mut location.excerpt, rendered.filter(is_changed))
            && !excerpt
                .marked
                .ends_with(&format!(": {}", value.trim_matches('"')))
        {
            excerpt.rendered = Some(format!("{field}: {value}"));
        }
        location
    }
}
