//! One document as compact JSON, with the source position of each field.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::ErrorAt;

/// Ties a key or a list item in the JSON to its bytes in the source: the key, and the value too if
/// that is a scalar.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    json: u32,
    source: u32,
    end: u32,
}

impl Mark {
    pub fn new(json: usize, source: Range<usize>) -> Self {
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Self {
            json: narrow(json),
            source: narrow(source.start),
            end: narrow(source.end),
        }
    }

    pub fn json(self) -> usize {
        self.json as usize
    }

    pub fn source(self) -> usize {
        self.source as usize
    }

    pub fn span(self) -> Range<usize> {
        self.source()..self.end as usize
    }
}

/// JSON without whitespace or repeated keys.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub(super) json: String,
    /// The source positions, in the order of the JSON.
    pub(super) marks: Vec<Mark>,
}

impl Document {
    pub(super) fn null() -> Self {
        Self::unmarked("null")
    }

    /// A document without source positions.
    pub fn unmarked(json: &str) -> Self {
        Self {
            json: json.to_owned(),
            marks: Vec::new(),
        }
    }

    /// The JSON.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// The same JSON, as if all of it were written at one place.
    pub(crate) fn all_at(self, source: usize) -> Self {
        let marks = vec![Mark::new(0, source..source)];
        Self { marks, ..self }
    }

    /// Where in the source the document starts.
    pub fn start(&self) -> usize {
        self.marks.first().map_or(0, |mark| mark.source())
    }

    /// Where in the source a slice of [`Self::json`] was written; for a field's value, its key.
    pub fn source_of(&self, part: &str) -> usize {
        self.source_at(self.offset_of(part))
    }

    /// Where a field of `part`, such as `spec.ports[0].name`, was written; if it was not, the
    /// nearest field around it.
    pub fn source_of_field(&self, part: &str, path: &str) -> usize {
        self.source_of(follow(part, path).0)
    }

    /// The source range of the field that [`Self::source_of_field`] finds: its key, and its value
    /// if that is a scalar. A mapping in a list has no key, so its first field stands for it.
    pub(crate) fn span_of_field(&self, part: &str, path: &str) -> Option<Range<usize>> {
        let first = self.mark_at(self.offset_of(follow(part, path).0));
        let spans = self.marks.get(first..)?.iter().map(|mark| mark.span());
        spans.take(2).find(|span| !span.is_empty())
    }

    /// The JSON of the field at `path`, if it was written.
    pub fn field<'j>(part: &'j str, path: &str) -> Option<&'j str> {
        let (json, rest) = follow(part, path);
        rest.is_empty().then_some(json)
    }

    /// How many keys and list items a range of [`Self::json`] has.
    pub(crate) fn values_in(&self, range: &Range<usize>) -> usize {
        self.mark_at(range.end) - self.mark_at(range.start)
    }

    /// Deserializes a slice of [`Self::json`].
    pub fn parse<'a, T: Deserialize<'a>>(&self, part: &'a str) -> Result<T, ErrorAt> {
        serde_json::from_str(part).map_err(|error| {
            let offset = self.offset_of(part) + error.column().saturating_sub(1);
            ErrorAt::new(self.source_at(offset), super::json::cause(&error))
        })
    }

    /// The offset of a slice of [`Self::json`].
    pub(crate) fn offset_of(&self, part: &str) -> usize {
        (part.as_ptr().addr()).saturating_sub(self.json.as_ptr().addr())
    }

    fn source_at(&self, offset: usize) -> usize {
        let mark = self.marks.get(self.mark_at(offset));
        mark.map_or(0, |mark| mark.source())
    }

    fn mark_at(&self, offset: usize) -> usize {
        let after = self.marks.partition_point(|mark| mark.json() <= offset);
        after.saturating_sub(1)
    }

    /// Appends a range of another document's JSON, with its marks.
    pub(super) fn append(&mut self, from: &Self, range: Range<usize>) {
        let first = from.marks.partition_point(|mark| mark.json() < range.start);
        let marks = from.marks.get(first..).unwrap_or_default().iter();
        let base = self.json.len();
        self.marks.extend(
            marks
                .take_while(|mark| mark.json() < range.end)
                .map(|mark| Mark::new(base + mark.json() - range.start, mark.span())),
        );
        self.json.push_str(from.json.get(range).unwrap_or_default());
    }

    /// The JSON from `start` on, as a document of its own.
    pub(super) fn tail(&self, start: usize) -> Self {
        let mut tail = Self::default();
        tail.append(self, start..self.json.len());
        tail
    }
}

/// The value as far along a path as there is one, and the rest of the path.
fn follow<'j, 'p>(mut json: &'j str, mut path: &'p str) -> (&'j str, &'p str) {
    while let Some((inner, rest)) = descend(json, path) {
        (json, path) = (inner, rest);
    }
    (json, path)
}

/// Follows the first step of a path. Keys may hold dots, so the longest key that fits is taken.
fn descend<'j, 'p>(json: &'j str, path: &'p str) -> Option<(&'j str, &'p str)> {
    let (bracketed, after) = match path.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((inside, after)) => (Some(inside.trim_matches('"')), after),
        None => (None, ""),
    };
    if json.starts_with('[') {
        let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
        return Some((items.get(bracketed?.parse::<usize>().ok()?)?.get(), after));
    }
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(json).ok()?;
    if let Some(key) = bracketed {
        return Some((fields.get(key)?.get(), after));
    }
    let path = path.strip_prefix('.').unwrap_or(path);
    fields.iter().rev().find_map(|(key, value)| {
        let rest = path.strip_prefix(key).filter(|_| !key.is_empty())?;
        (rest.is_empty() || rest.starts_with(['.', '['])).then(|| (value.get(), rest))
    })
}
