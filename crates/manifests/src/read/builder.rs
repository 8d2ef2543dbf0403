//! Writes a [`Document`] from a parser's events, and resolves repeated keys and merge keys.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::document::Mark;
use super::{Dialect, Document, ErrorAt, Limit, MAX_DEPTH, MAX_OBJECTS, MAX_VALUES};

/// The keys that hold the substance of an object, a List and an AdmissionReview, as JSON.
const BODIES: [&str; 3] = ["\"metadata\"", "\"items\"", "\"request\""];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Collection {
    Mapping,
    List,
}

/// A collection that is still being written.
struct OpenCollection {
    collection: Collection,
    start: usize,
    first_key: usize,
    awaits_value: bool,
}

struct Key {
    json: Range<usize>,
    source: usize,
    merges: bool,
}

pub(super) struct Builder {
    out: Document,
    dialect: Dialect,
    open: Vec<OpenCollection>,
    /// The keys of every open mapping, outermost first.
    keys: Vec<Key>,
    /// How many documents are finished, and how many values those have.
    finished: (usize, usize),
}

impl Builder {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            out: Document::default(),
            dialect,
            open: Vec::new(),
            keys: Vec::new(),
            finished: (0, 0),
        }
    }

    pub fn expects_key(&self) -> bool {
        let open = self.open.last();
        open.is_some_and(|open| open.collection == Collection::Mapping && !open.awaits_value)
    }

    /// Adds a key, given as a JSON string.
    pub fn key(&mut self, json: &str, merges: bool, span: Range<usize>) {
        let source = span.start;
        self.begin_entry(span);
        let start = self.out.json.len();
        self.out.json.push_str(json);
        self.keys.push(Key {
            json: start..self.out.json.len(),
            source,
            merges,
        });
        self.out.json.push(':');
        if let Some(open) = self.open.last_mut() {
            open.awaits_value = true;
        }
    }

    pub fn scalar(&mut self, json: &str, span: Range<usize>) {
        self.begin_value(span);
        self.out.json.push_str(json);
    }

    pub fn alias(&mut self, value: &Document, span: Range<usize>) -> Result<(), ErrorAt> {
        let is_value = self.open.last().is_some_and(|open| open.awaits_value);
        let merges = is_value && self.keys.last().is_some_and(|key| key.merges);
        if merges && value.json.starts_with('[') && self.dialect == Dialect::Kubectl {
            return Err(ErrorAt::new(
                span.start,
                "kubectl takes no alias of a list for `<<`; write the list out",
            ));
        }
        self.begin_value(span);
        self.out.append(value, 0..value.json.len());
        Ok(())
    }

    pub fn open(&mut self, collection: Collection, source: usize) -> Result<(), ErrorAt> {
        self.check_depth(1, source)?;
        self.begin_value(source..source);
        self.open.push(OpenCollection {
            collection,
            start: self.out.json.len(),
            first_key: self.keys.len(),
            awaits_value: false,
        });
        self.out.json.push(match collection {
            Collection::Mapping => '{',
            Collection::List => '[',
        });
        Ok(())
    }

    /// Refuses a value that would nest `levels` deeper than the limit leaves room for.
    pub fn check_depth(&self, levels: usize, source: usize) -> Result<(), ErrorAt> {
        if self.open.len() + levels > MAX_DEPTH {
            return Err(too_deep(source));
        }
        Ok(())
    }

    pub fn check_size(&self, source: usize) -> Result<(), ErrorAt> {
        let (documents, values) = self.finished;
        if documents > MAX_OBJECTS {
            return Err(ErrorAt::new(source, Limit::Objects));
        }
        if values + self.out.marks.len() > MAX_VALUES {
            return Err(ErrorAt::new(source, Limit::Values));
        }
        Ok(())
    }

    /// Ends the innermost collection, and gives the offset at which its JSON starts.
    pub fn close(&mut self) -> Result<usize, ErrorAt> {
        let Some(open) = self.open.pop() else {
            return Ok(0);
        };
        if open.collection == Collection::List {
            self.out.json.push(']');
            return Ok(open.start);
        }
        self.out.json.push('}');
        let keys = self.keys.get(open.first_key..).unwrap_or_default();
        let repeated = self.repeated(keys);
        self.refuse_repeats(keys, &repeated)?;
        if !repeated.is_empty() || keys.iter().any(|key| key.merges) {
            let resolved = self.resolve_keys(keys)?;
            let kept = (self.out.marks).partition_point(|mark| mark.json() <= open.start);
            self.out.marks.truncate(kept);
            self.out.json.truncate(open.start);
            self.out.append(&resolved, 0..resolved.json.len());
        }
        self.keys.truncate(open.first_key);
        Ok(open.start)
    }

    pub fn tail(&self, start: usize) -> Document {
        self.out.tail(start)
    }

    pub fn finish(&mut self) -> Document {
        let mut document = std::mem::take(&mut self.out);
        self.finished = (self.finished.0 + 1, self.finished.1 + document.marks.len());
        document.json.shrink_to_fit();
        document.marks.shrink_to_fit();
        document
    }

    fn begin_value(&mut self, span: Range<usize>) {
        match (self.open.last_mut(), self.out.marks.last_mut()) {
            (Some(open), Some(key)) if open.awaits_value => {
                open.awaits_value = false;
                if !span.is_empty() {
                    *key = Mark::new(key.json(), key.source()..span.end);
                }
            }
            _ => self.begin_entry(span),
        }
    }

    fn begin_entry(&mut self, span: Range<usize>) {
        let written = self.out.json.len();
        if (self.open.last()).is_some_and(|open| written > open.start + 1) {
            self.out.json.push(',');
        }
        self.out.marks.push(Mark::new(self.out.json.len(), span));
    }

    fn text(&self, range: Range<usize>) -> &str {
        self.out.json.get(range).unwrap_or_default()
    }

    /// The second and later uses of each key, with their offsets in the source.
    fn repeated(&self, keys: &[Key]) -> Vec<(&str, usize)> {
        if keys.len() < 2 {
            return Vec::new();
        }
        let mut names: Vec<_> = (keys.iter().filter(|key| !key.merges))
            .map(|key| (self.text(key.json.clone()), key.source))
            .collect();
        names.sort_unstable();
        let pairs = names.iter().zip(names.iter().skip(1));
        pairs
            .filter(|(earlier, later)| earlier.0 == later.0)
            .map(|(_, later)| *later)
            .collect()
    }

    /// Refuses the repeated keys that are surely a mistake. kubectl lets the last value win, and
    /// charts rely on that, but it would also hide a whole object behind a forgotten `---` or `-`.
    fn refuse_repeats(&self, keys: &[Key], repeated: &[(&str, usize)]) -> Result<(), ErrorAt> {
        let find = |name| repeated.iter().find(|(key, _)| *key == name);
        if let (Dialect::Strict | Dialect::Config, Some((key, at))) =
            (self.dialect, repeated.first())
        {
            return Err(ErrorAt::new(*at, format!("the key {key} is given twice")));
        }
        let is_body = |key: &&Key| BODIES.contains(&self.text(key.json.clone()));
        let second_object = find("\"kind\"").filter(|_| keys.iter().filter(is_body).count() > 1);
        let second_event = find("\"object\"")
            .and(find("\"type\""))
            .filter(|_| self.open.is_empty());
        let Some((_, at)) = second_object.or(second_event) else {
            return Ok(());
        };
        let cause = match self.open.last().map(|parent| parent.collection) {
            None => "a second object starts in this document; put `---` between the two",
            Some(Collection::List) => "a second object starts in this item; put `-` before it",
            Some(Collection::Mapping) => return Ok(()),
        };
        Err(ErrorAt::new(*at, cause))
    }

    /// The mapping just written, with its merges made and one value for each key.
    fn resolve_keys(&self, keys: &[Key]) -> Result<Document, ErrorAt> {
        let ends = keys.iter().skip(1).map(|key| key.json.start);
        let ends = ends.chain([self.out.json.len()]).map(|next| next - 1);
        let mut candidates = Vec::new();
        for (index, (key, end)) in keys.iter().zip(ends).enumerate() {
            let rank = match self.dialect {
                Dialect::Kubectl | Dialect::Config => index,
                Dialect::Strict => usize::from(!key.merges),
            };
            if !key.merges {
                candidates.push((self.text(key.json.clone()), rank, key.json.start..end));
                continue;
            }
            let fields = merged_fields(self.text(key.json.end + 1..end)).map_err(|_| {
                ErrorAt::new(key.source, "`<<` takes a mapping or a list of mappings")
            })?;
            for (name, value) in fields.iter().map(|(name, value)| (name.get(), value.get())) {
                let entry = self.out.offset_of(name)..self.out.offset_of(value) + value.len();
                candidates.push((name, rank, entry));
            }
        }
        // The highest rank wins, and among equals the first.
        let mut best = HashMap::new();
        for (name, rank, _) in &candidates {
            let best = best.entry(*name).or_insert(*rank);
            *best = (*best).max(*rank);
        }
        let entries = candidates.into_iter().filter_map(|(name, rank, entry)| {
            (best.get(name) == Some(&rank)).then(|| {
                best.remove(name);
                entry
            })
        });
        let mut resolved = Document::default();
        resolved.json.push('{');
        for (index, entry) in entries.enumerate() {
            if index > 0 {
                resolved.json.push(',');
            }
            resolved.append(&self.out, entry);
        }
        resolved.json.push('}');
        Ok(resolved)
    }
}

pub(super) fn too_deep(source: usize) -> ErrorAt {
    let cause = format!("nesting is over the limit of {MAX_DEPTH} levels");
    ErrorAt::new(source, cause)
}

type RawField<'earlier> = (&'earlier RawValue, &'earlier RawValue);

fn merged_fields(json: &str) -> serde_json::Result<Vec<RawField<'_>>> {
    if json.starts_with('[') {
        let mappings: Vec<RawFields<'_>> = serde_json::from_str(json)?;
        return Ok(mappings.into_iter().flat_map(|fields| fields.0).collect());
    }
    serde_json::from_str(json).map(|fields: RawFields<'_>| fields.0)
}

/// A mapping's keys and values, as slices of its JSON.
struct RawFields<'earlier>(Vec<RawField<'earlier>>);

impl<'de> Deserialize<'de> for RawFields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RawFields(Vec::new()))
    }
}

impl<'de> Visitor<'de> for RawFields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
