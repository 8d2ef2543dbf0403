//! Turns the YAML parser's events into documents.

use std::collections::HashMap;
use std::ops::Range;

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError, Tag};

use super::builder::{Builder, Collection, too_deep};
use super::lenient::Repaired;
use super::{Dialect, Document, ErrorAt, scalar};

const JSON_COMMENT: &str = "JSON may not have comments";
const NO_BREAK_SPACE: &str = "this is a no-break space (U+00A0); replace it with a plain space";

/// Reads `text`, which is at offset `start` of its input. Aliases draw on `allowance`.
pub(super) fn read(
    text: &str,
    start: usize,
    dialect: Dialect,
    allowance: &mut usize,
) -> Result<Vec<Document>, ErrorAt> {
    let mut repaired = Repaired::new(text);
    let documents = loop {
        let mut left = *allowance;
        match parse(&repaired, start, dialect, &mut left) {
            Err(ParseError::Syntax(error, at)) if repaired.repair(error.kind(), at) => {}
            parsed => {
                *allowance = left;
                break parsed.map_err(|error| {
                    real_cause(text, start, error.into_error_at(&repaired, start))
                })?;
            }
        }
    };
    // To YAML, a comment and a line of JSON are one string, and the file would be skipped.
    let is_string = |document: &Document| document.json().starts_with('"');
    if opens_with_comment(text) && documents.iter().any(is_string) {
        return Err(ErrorAt::new(start, JSON_COMMENT));
    }
    Ok(documents)
}

/// Why parsing ended early.
enum ParseError {
    /// A syntax error, with its offset in the text that was parsed.
    Syntax(ScanError, usize),
    Refused(ErrorAt),
}

impl ParseError {
    fn into_error_at(self, text: &Repaired<'_>, start: usize) -> ErrorAt {
        let (error, at) = match self {
            Self::Syntax(error, at) => (error, start + text.original(at)),
            Self::Refused(error) => return error,
        };
        match error.kind() {
            ErrorKind::RecursionLimitExceeded => too_deep(at),
            // The parser's message would quote the character, which may be part of a Secret.
            ErrorKind::UnexpectedCharacter { .. } => ErrorAt::new(
                at,
                "invalid YAML: unexpected character, such as an unquoted %, @ or `",
            ),
            _ => ErrorAt::new(at, format!("invalid YAML: {}", error.info())),
        }
    }
}

fn parse(
    text: &Repaired<'_>,
    start: usize,
    dialect: Dialect,
    allowance: &mut usize,
) -> Result<Vec<Document>, ParseError> {
    let mut reader = EventReader {
        builder: Builder::new(dialect),
        dialect,
        allowance,
        anchors: HashMap::new(),
        open: Vec::new(),
        documents: Vec::new(),
    };
    let mut options = granit_parser::options! { block_scalar_eof_without_line_feed: true };
    options.set_emit_comments(false);
    for event in Parser::new_from_str_with_options(&text.text, options) {
        let (event, span) = event.map_err(|error| {
            let at = error.marker().byte_offset().unwrap_or(0);
            ParseError::Syntax(error, at)
        })?;
        let [from, to] =
            [span.start, span.end].map(|at| start + text.original(at.byte_offset().unwrap_or(0)));
        let taken = reader
            .builder
            .check_size(from)
            .and_then(|()| reader.take(event, from..to));
        taken.map_err(ParseError::Refused)?;
    }
    Ok(reader.documents)
}

fn opens_with_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with("/*")
}

/// Replaces the parser's message where it would mislead: for a template, a no-break space or a
/// comment in JSON.
fn real_cause(text: &str, start: usize, error: ErrorAt) -> ErrorAt {
    let at = error.at.saturating_sub(start);
    let (before, after) = text.split_at_checked(at).unwrap_or((text, ""));
    let from = before.rmatch_indices('\n').nth(1).map_or(0, |(at, _)| at);
    let to = before.len() + after.find('\n').unwrap_or(after.len());
    let near = text.get(from..to).unwrap_or_default();
    if opens_with_comment(text) {
        return ErrorAt::new(start, JSON_COMMENT);
    }
    // A quoted template on the line before is sound YAML, and so not the cause.
    let template = near
        .match_indices("{{")
        .chain(near.match_indices("{%"))
        .map(|(at, _)| at)
        .find(|&at| {
            let (before, after) = near.split_at_checked(at).unwrap_or_default();
            let line = before.rsplit('\n').next().unwrap_or_default();
            !(line.contains(['"', '\'']) && after.contains('\n'))
        });
    let found = (template.map(|at| (at, super::Cause::Template)))
        .or_else(|| Some((near.find('\u{a0}')?, NO_BREAK_SPACE.into())));
    found.map_or(error, |(offset, cause)| {
        ErrorAt::new(start + from + offset, cause)
    })
}

struct Anchored {
    value: Document,
    height: usize,
}

/// A collection being read: its anchor, or 0, and how many levels it holds so far.
struct Nesting {
    anchor: usize,
    height: usize,
}

struct EventReader<'a> {
    builder: Builder,
    dialect: Dialect,
    allowance: &'a mut usize,
    anchors: HashMap<usize, Anchored>,
    open: Vec<Nesting>,
    documents: Vec<Document>,
}

impl EventReader<'_> {
    fn take(&mut self, event: Event<'_>, span: Range<usize>) -> Result<(), ErrorAt> {
        let at = span.start;
        match event {
            Event::Scalar(value, style, anchor_id, tag) => {
                let bare = style == ScalarStyle::Plain;
                // Text that is pasted from a web page may be indented with no-break spaces, which
                // would become part of its keys.
                if bare && value.starts_with('\u{a0}') && self.builder.expects_key() {
                    return Err(ErrorAt::new(at, NO_BREAK_SPACE));
                }
                let json = self.scalar_json(&value, bare, tag.as_deref(), at)?;
                let merges = value == "<<" && tag.as_deref().map_or(bare, allows_merge);
                let is_absent = bare && value.is_empty();
                self.scalar(&json, merges, if is_absent { at..at } else { span })?;
                let marks = Vec::new();
                self.remember(anchor_id, Document { json, marks }, 0, at)
            }
            Event::MappingStart(_, anchor_id, _) => self.open(Collection::Mapping, anchor_id, at),
            Event::SequenceStart(_, anchor_id, _) => self.open(Collection::List, anchor_id, at),
            Event::MappingEnd | Event::SequenceEnd => self.close(at),
            Event::Alias(anchor_id) => self.alias(anchor_id, span),
            Event::DocumentEnd => {
                self.documents.push(self.builder.finish());
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn scalar_json(
        &self,
        text: &str,
        bare: bool,
        tag: Option<&Tag>,
        at: usize,
    ) -> Result<String, ErrorAt> {
        let resolved = || scalar::plain(text, self.dialect).map(String::from);
        match tag.map(Tag::core_suffix) {
            Some(Some(name @ ("int" | "float" | "bool" | "null"))) => resolved()
                .ok_or_else(|| ErrorAt::new(at, format!("this value is not a valid !!{name}"))),
            None if bare => Ok(resolved().unwrap_or_else(|| scalar::quote(text))),
            _ => Ok(scalar::quote(text)),
        }
    }

    fn scalar(&mut self, json: &str, merges: bool, span: Range<usize>) -> Result<(), ErrorAt> {
        if !self.builder.expects_key() {
            self.builder.scalar(json, span);
        } else if json.starts_with('"') {
            self.builder.key(json, merges, span);
        } else if json == "null" {
            return Err(ErrorAt::new(
                span.start,
                "a key may not be empty or null; quote it",
            ));
        } else {
            self.builder.key(&scalar::quote(json), false, span);
        }
        Ok(())
    }

    fn open(&mut self, collection: Collection, anchor: usize, at: usize) -> Result<(), ErrorAt> {
        self.refuse_as_key(at)?;
        self.open.push(Nesting { anchor, height: 1 });
        self.builder.open(collection, at)
    }

    fn close(&mut self, at: usize) -> Result<(), ErrorAt> {
        let start = self.builder.close()?;
        let Some(Nesting { anchor, height }) = self.open.pop() else {
            return Ok(());
        };
        self.holds(height);
        if anchor == 0 {
            return Ok(());
        }
        self.remember(anchor, self.builder.tail(start), height, at)
    }

    fn alias(&mut self, anchor: usize, span: Range<usize>) -> Result<(), ErrorAt> {
        let at = span.start;
        let Some(Anchored { value, height }) = self.anchors.get(&anchor) else {
            return Err(ErrorAt::new(
                at,
                "this alias is inside the value it refers to",
            ));
        };
        let height = *height;
        spend(self.allowance, value, at)?;
        if height == 0 {
            return self.scalar(&value.json.clone(), false, span);
        }
        self.refuse_as_key(at)?;
        self.builder.check_depth(height, at)?;
        self.builder.alias(value, span)?;
        self.holds(height);
        Ok(())
    }

    fn remember(
        &mut self,
        anchor: usize,
        value: Document,
        height: usize,
        at: usize,
    ) -> Result<(), ErrorAt> {
        if anchor != 0 {
            spend(self.allowance, &value, at)?;
            self.anchors.insert(anchor, Anchored { value, height });
        }
        Ok(())
    }

    /// Notes that the innermost collection holds a value of this height.
    fn holds(&mut self, height: usize) {
        if let Some(parent) = self.open.last_mut() {
            parent.height = parent.height.max(height + 1);
        }
    }

    fn refuse_as_key(&self, at: usize) -> Result<(), ErrorAt> {
        if self.builder.expects_key() {
            return Err(ErrorAt::new(at, "a key may not be a mapping or a list"));
        }
        Ok(())
    }
}

/// Whether a `<<` with this tag is still the merge key.
fn allows_merge(tag: &Tag) -> bool {
    matches!(&*tag.to_string(), "!" | "tag:yaml.org,2002:merge")
}

fn spend(allowance: &mut usize, value: &Document, at: usize) -> Result<(), ErrorAt> {
    // Even the smallest anchor takes some memory.
    *allowance = allowance.checked_sub(value.json.len().max(32)).ok_or_else(|| {
        let cause = "aliases expand past the limit of 16 MiB plus ten times the input's size, and 64 MiB at most";
        ErrorAt::new(at, cause)
    })?;
    Ok(())
}
