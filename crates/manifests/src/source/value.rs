//! Maps a value to the file and line where it was written.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use fleetwarden_rules::Replacement;
use serde_json::value::RawValue;

use super::origin::{Origin, Trace};
use super::packed::Packed;
use crate::location::{Edit, Excerpt, Location};
use crate::read::{self, Dialect, Document, Part, Position, SourceText};

/// How many bytes of a field are shown.
const EXCERPT_LIMIT: usize = 120;

/// How large one object may be. etcd takes 1.5 MiB.
const MAX_OBJECT_BYTES: usize = 32 << 20;
const MAX_OBJECT_VALUES: usize = 500_000;

/// A part of an input.
#[derive(Clone, Debug)]
pub(crate) struct SourcePart {
    name: Arc<str>,
    text: Arc<SourceText>,
    /// The Helm template that the part was rendered from, and the offset of the comment that says
    /// so.
    template: Option<(Arc<str>, usize)>,
}

impl SourcePart {
    pub fn new(name: &Arc<str>, text: &Arc<SourceText>, template: Option<(&str, usize)>) -> Self {
        Self {
            name: name.clone(),
            text: text.clone(),
            template: template.map(|(template, at)| (template.into(), at)),
        }
    }

    pub fn locate(&self, at: usize) -> Location {
        let at = self.text.clamp(at);
        let position = self.text.position(at);
        let mut location = Location::in_file(&self.name, Some(position));
        if let Some((template, comment)) = &self.template {
            let line = position
                .line
                .saturating_sub(self.text.position(*comment).line);
            location.position = Some(Position {
                line: line.max(1),
                ..position
            });
            let input = std::mem::replace(&mut location.file, template.to_string());
            location.rendered = Some((input, position.line));
        }
        location
    }

    /// The first line of a field, and nothing beside it: minified JSON is one line for all objects.
    pub fn excerpt(&self, field: Range<usize>) -> Option<Excerpt> {
        let text = self.text.as_str();
        let line = self.text.line_around(field.start);
        let colon = usize::from(text.get(field.end..)?.starts_with(':'));
        let end = (field.end + colon)
            .min(line.end)
            .min(field.start + EXCERPT_LIMIT);
        // Other fields on the line are blanked, so that this one keeps its column.
        let before = text
            .get(line.start..field.start)
            .filter(|before| before.len() <= EXCERPT_LIMIT / 2);
        let before = match before.unwrap_or_default() {
            before if before.trim_matches([' ', '\t', '-']).is_empty() => before.to_owned(),
            before => " ".repeat(before.chars().count()),
        };
        let marked = text.get(field.start..text.floor_char_boundary(end))?;
        Some(Excerpt {
            before,
            marked: marked.trim_end().to_owned(),
            rendered: None,
        })
    }
}

/// A document, and the text that it was read from.
#[derive(Debug)]
pub(super) struct Parsed {
    pub source: SourcePart,
    pub document: Document,
}

/// The form in which a document is held.
#[derive(Clone, Debug)]
enum Storage {
    Parsed(Arc<Parsed>),
    Packed(Arc<Packed>),
}

/// A value as the user wrote it.
#[derive(Clone, Debug)]
pub struct SourceValue {
    storage: Storage,
    range: Range<usize>,
    /// Whether the value's locations have excerpts. Only what is known to hold no Secret may be
    /// quoted.
    pub(crate) quotable: bool,
    /// For a renderer's output, the link to its source in the repository.
    pub(super) trace: Option<Arc<Trace>>,
}

impl SourceValue {
    pub(crate) fn new(source: &SourcePart, document: Document) -> Self {
        Self {
            range: 0..document.json().len(),
            storage: Storage::Parsed(Arc::new(Parsed {
                source: source.clone(),
                document,
            })),
            quotable: false,
            trace: None,
        }
    }

    /// Compresses the document, which must be the only one in its text, and returns the compressed
    /// size.
    pub(crate) fn pack(&mut self) -> usize {
        let SourcePart { name, text, .. } = &self.parsed().source;
        let packed = Packed::new(name, text);
        let size = packed.size();
        self.storage = Storage::Packed(Arc::new(packed));
        size
    }

    /// Whether the two values are in the same document.
    pub(crate) fn is_within(&self, other: &Self) -> bool {
        std::ptr::eq(self.parsed(), other.parsed())
    }

    fn parsed(&self) -> &Parsed {
        match &self.storage {
            Storage::Parsed(parsed) => parsed,
            Storage::Packed(packed) => packed.unpack_and_cache(),
        }
    }

    /// A copy to look into, so that a packed document does not stay in memory afterwards.
    fn unpacked(&self) -> Cow<'_, Self> {
        match &self.storage {
            Storage::Parsed(_) => Cow::Borrowed(self),
            Storage::Packed(packed) => Cow::Owned(Self {
                storage: Storage::Parsed(packed.unpack()),
                ..self.clone()
            }),
        }
    }

    /// The value as compact JSON.
    pub fn json(&self) -> &str {
        (self.parsed().document.json().get(self.range.clone())).unwrap_or_default()
    }

    /// The name of the file that the value was read from.
    pub(crate) fn input(&self) -> &str {
        match &self.storage {
            Storage::Parsed(parsed) => &parsed.source.name,
            Storage::Packed(packed) => &packed.name,
        }
    }

    /// The template that Helm says the value came from.
    pub fn template(&self) -> Option<&str> {
        let named = match &self.storage {
            Storage::Parsed(parsed) => parsed.source.template.as_ref(),
            Storage::Packed(_) => None,
        };
        match self.trace.as_deref().map(|trace| &trace.origin) {
            Some(Origin::Template(file, _)) if named.is_none() => Some(file.name()),
            _ => named.map(|(name, _)| &**name),
        }
    }

    /// The number of keys and list items in the value.
    pub(crate) fn size(&self) -> usize {
        self.parsed().document.values_in(&self.range)
    }

    /// Refuses what is too large to be parsed as one object.
    pub(crate) fn check_size(&self) -> Result<(), &'static str> {
        let fits = self.range.len() <= MAX_OBJECT_BYTES && self.size() <= MAX_OBJECT_VALUES;
        fits.then_some(())
            .ok_or("this object is over the limit of 32 MiB or 500,000 values")
    }

    /// The JSON of a field, such as `spec.replicas`.
    pub fn field(&self, field: &str) -> Option<&str> {
        Document::field(self.json(), field)
    }

    /// As [`Self::inner`], for the value that this step of a path leads to.
    fn step(&self, json: &str, step: impl FnOnce() -> String) -> Self {
        let trace = self.trace.as_deref().map(|trace| {
            let within = trace.within.clone() + &step();
            Arc::new(Trace {
                within,
                ..trace.clone()
            })
        });
        Self {
            trace,
            ..self.inner(json)
        }
    }

    /// A value inside this one, given as a slice of [`Self::json`].
    pub(crate) fn inner(&self, json: &str) -> Self {
        let start = self.parsed().document.offset_of(json);
        Self {
            range: start..start + json.len(),
            ..self.clone()
        }
    }

    /// The value at a JSON pointer whose steps are keys.
    pub fn at(&self, pointer: &str) -> Option<Self> {
        let inner = pointer
            .split('/')
            .skip(1)
            .try_fold(self.json(), |json, key| {
                let fields: BTreeMap<String, &RawValue> = serde_json::from_str(json).ok()?;
                fields.get(key).map(|value| value.get())
            });
        inner.map(|json| self.step(json, || pointer.replace('/', ".")))
    }

    /// The items of the list at a pointer; none if there is no list.
    pub fn items(&self, pointer: &str) -> Vec<Self> {
        let Some(list) = self.at(pointer) else {
            return Vec::new();
        };
        let items: Vec<&RawValue> = serde_json::from_str(list.json()).unwrap_or_default();
        let item = |(at, item): (usize, &RawValue)| list.step(item.get(), || format!("[{at}]"));
        items.into_iter().enumerate().map(item).collect()
    }

    /// The values of the mapping at a pointer; none if there is no mapping.
    pub fn values(&self, pointer: &str) -> Vec<Self> {
        let Some(mapping) = self.at(pointer) else {
            return Vec::new();
        };
        let fields: BTreeMap<String, &RawValue> =
            serde_json::from_str(mapping.json()).unwrap_or_default();
        let value =
            |(key, value): (String, &RawValue)| mapping.step(value.get(), || format!(".{key}"));
        fields.into_iter().map(value).collect()
    }

    /// The YAML that this string holds. In a literal block each field keeps its own line, and in
    /// any other string all are at its key.
    pub(crate) fn embedded(&self) -> Result<Self, String> {
        let read = |text, start| {
            let mut allowance = read::alias_allowance(&self.parsed().source.text);
            let documents = Part { text, start }.read(Dialect::Kubectl, &mut allowance);
            let first = documents
                .map_err(|error| error.cause.to_string())?
                .into_iter()
                .next();
            first.ok_or_else(|| "it is empty".to_owned())
        };
        let text: String = serde_json::from_str(self.json()).map_err(|error| error.to_string())?;
        let decoded = read(&text, 0)?;
        let key = self.parsed().document.source_of(self.json());
        let start = self.parsed().source.text.line_around(key).end;
        let rest = self
            .parsed()
            .source
            .text
            .as_str()
            .get(start..)
            .unwrap_or_default();
        let lines = rest.split_inclusive('\n').take(text.lines().count());
        let block = rest.get(..lines.map(str::len).sum()).unwrap_or_default();
        let in_place = read(block, start).ok();
        let in_place = in_place.filter(|document| document.json() == decoded.json());
        let document = in_place.unwrap_or_else(|| decoded.all_at(key));
        let embedded = Self {
            trace: self.trace.clone(),
            ..Self::new(&self.parsed().source, document)
        };
        embedded.check_size()?;
        Ok(embedded)
    }

    /// Where a field, such as `spec.replicas`, is; if it was not written, the one around it.
    pub fn locate(&self, field: &str) -> Location {
        match &self.trace {
            Some(trace) => trace.locate(field, self.quotable, self.field(field)),
            None => self.locate_as(field, self.quotable),
        }
    }

    /// The edit that puts a value into a field under `within`, if that is written as a plain string.
    pub fn edit(&self, within: &str, Replacement { field, value }: &Replacement) -> Option<Edit> {
        let unpacked = self.unpacked();
        let Parsed { source, document } = unpacked.parsed();
        let field = [within, field].concat();
        let old: String = serde_json::from_str(
            unpacked
                .field(&field)
                .filter(|_| self.trace.is_none() && self.quotable)?,
        )
        .ok()?;
        let span = document.span_of_field(unpacked.json(), &field)?;
        let written = source.text.as_str().get(span.clone())?.trim_end();
        let unquoted = written.trim_end_matches(['"', '\'']);
        let before = unquoted.strip_suffix(&old).filter(|_| !old.is_empty())?;
        // Left bare, a value such as `123` would not be a string.
        let text = if unquoted == written {
            serde_saphyr::to_string(value).ok()?.trim_end().to_owned()
        } else {
            value.clone()
        };
        Some(Edit {
            location: source.locate(span.start + before.len()),
            old,
            text,
        })
    }

    pub(crate) fn locate_as(&self, field: &str, quotable: bool) -> Location {
        let unpacked = self.unpacked();
        let (Parsed { source, document }, json) = (unpacked.parsed(), unpacked.json());
        let mut location = source.locate(document.source_of_field(json, field));
        if quotable {
            let span = document.span_of_field(json, field);
            location.excerpt = span.and_then(|span| source.excerpt(span));
        }
        location
    }
}
