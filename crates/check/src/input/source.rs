//! The way back from a value to the file and line where it was written.

use std::ops::Range;
use std::sync::Arc;

use crate::Position;
use crate::read::{Document, SourceText};
use crate::report::{Excerpt, Location};

/// How many bytes of a field are shown.
const EXCERPT_LIMIT: usize = 120;

/// A part of an input.
#[derive(Clone, Debug)]
pub(super) struct Source {
    name: Arc<str>,
    text: Arc<SourceText>,
    /// The Helm template that it was rendered from, and the offset of the comment that says so.
    template: Option<(Arc<str>, usize)>,
}

impl Source {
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
    fn excerpt(&self, field: Range<usize>) -> Option<Excerpt> {
        let text = self.text.as_str();
        let line = self.text.line_around(field.start);
        let colon = usize::from(text.get(field.end..)?.starts_with(':'));
        let end = (field.end + colon)
            .min(line.end)
            .min(field.start + EXCERPT_LIMIT);
        // Other fields on the line are blanked, so that this one keeps its column.
        let before = text
            .get(line.start..field.start)
            .filter(|it| it.len() <= EXCERPT_LIMIT / 2);
        let before = match before.unwrap_or_default() {
            it if it.trim_matches([' ', '\t', '-']).is_empty() => it.to_owned(),
            it => " ".repeat(it.chars().count()),
        };
        let marked = text.get(field.start..text.floor_char_boundary(end))?;
        Some(Excerpt {
            before,
            marked: marked.trim_end().to_owned(),
        })
    }
}

/// A value as the user wrote it.
#[derive(Clone, Debug)]
pub(crate) struct SourceValue {
    source: Source,
    document: Arc<Document>,
    range: Range<usize>,
    /// Whether its locations have excerpts. Only what is known to hold no Secret may be quoted.
    pub(super) quotable: bool,
}

impl SourceValue {
    pub(super) fn new(source: &Source, document: Document) -> Self {
        Self {
            source: source.clone(),
            range: 0..document.json().len(),
            document: Arc::new(document),
            quotable: false,
        }
    }

    pub(super) fn json(&self) -> &str {
        (self.document.json().get(self.range.clone())).unwrap_or_default()
    }

    /// The name of the file that it was read from.
    pub(super) fn input(&self) -> &str {
        &self.source.name
    }

    /// A value inside this one, given as a slice of [`Self::json`].
    pub(super) fn inner(&self, json: &str) -> Self {
        let start = self.document.offset_of(json);
        Self {
            range: start..start + json.len(),
            ..self.clone()
        }
    }

    /// Where a field, such as `spec.replicas`, is; if it was not written, the one around it.
    pub fn locate(&self, field: &str) -> Location {
        let (document, json) = (&self.document, self.json());
        let mut location = self.source.locate(document.source_of_field(json, field));
        if self.quotable {
            let span = document.span_of_field(json, field);
            location.excerpt = span.and_then(|span| self.source.excerpt(span));
        }
        location
    }
}
