//! Reads YAML and JSON into compact JSON that remembers where each field was written.

mod builder;
mod document;
mod json;
mod lenient;
mod pieces;
mod scalar;
mod text;
mod yaml;

#[cfg(test)]
mod tests;

pub use document::Document;
pub use json::cause as json_cause;
pub use pieces::opens_list;
pub(crate) use pieces::{Piece, PieceKind, cut};
pub use scalar::Dialect;
pub use text::{Position, SourceText};

// Whatever is within these limits is judged in under 3 GB of memory.

/// The size of the largest input that is read, and of all files that are judged together.
pub const MAX_INPUT_BYTES: usize = 256 << 20;

/// The most keys and list items in the files that are judged together.
pub(crate) const MAX_VALUES: usize = 10_000_000;

/// The most documents, objects and errors in the files that are judged together.
pub(crate) const MAX_OBJECTS: usize = 300_000;

/// How many bytes may be kept of the objects of a cluster, or of dumps that are read in pieces.
pub(crate) const MAX_PACKED_BYTES: usize = 1 << 30;

/// A limit on the size of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// The limit on the size of the files.
    #[error("the input is over the limit of 256 MiB; split it by namespace")]
    Bytes,
    /// The limit on the number of keys and list items.
    #[error("the input is over the limit of 10 million keys and list items; split it by namespace")]
    Values,
    /// The limit on the number of objects.
    #[error("the input is over the limit of 300,000 objects; split it by namespace")]
    Objects,
    /// The limit on what is kept of a cluster or of a large dump.
    #[error("what is kept of the objects is over the limit of 1 GiB; split the input by namespace")]
    PackedBytes,
}

/// How deep mappings and lists may nest. A CRD's schema reaches about 40.
const MAX_DEPTH: usize = 100;

/// The lower and upper bounds on the bytes that anchors and aliases may copy in one input. The
/// allowance is the lower bound plus ten times the input's size.
const ALIAS_ALLOWANCE: (usize, usize) = (16 << 20, 64 << 20);

/// Why a part of an input cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    /// The text is a template, such as Helm's.
    #[error(
        "this is an unrendered template; render it first, as in `helm template CHART | fleetwarden check -`"
    )]
    Template,
    /// The input is too large.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// Anything else, in words.
    #[error("{0}")]
    Other(String),
}

impl From<String> for Cause {
    fn from(words: String) -> Self {
        Self::Other(words)
    }
}

impl From<&str> for Cause {
    fn from(words: &str) -> Self {
        Self::Other(words.to_owned())
    }
}

/// Why an input could not be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}: {cause}", position.line)]
pub struct ReadError {
    /// Where the cause is.
    pub position: Position,
    /// What is wrong.
    pub cause: String,
}

/// A fault at a byte offset of the text being read.
#[derive(Debug)]
pub struct ErrorAt {
    /// The offset.
    pub at: usize,
    /// What is wrong there.
    pub cause: Cause,
}

impl ErrorAt {
    /// An error at this offset.
    pub fn new(at: usize, cause: impl Into<Cause>) -> Self {
        let cause = cause.into();
        Self { at, cause }
    }
}

/// A file's text, as every input is decoded: UTF-8, or UTF-16 with a byte-order mark. Its lines end
/// in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    SourceText::decode(bytes).map(|text| text.as_str().to_owned())
}

/// Deserializes one YAML 1.2 or JSON document. An error names the source's line.
///
/// Anchors and merge keys are resolved, and a repeated key is refused. Empty input is `null`.
///
/// ```
/// let sizes: Vec<u8> = fleetwarden_manifests::from_yaml(b"- &size 3\n- *size")?;
/// assert_eq!(sizes, [3, 3]);
/// let error = fleetwarden_manifests::from_yaml::<Vec<u8>>(b"- 3\n- three").unwrap_err();
/// assert_eq!(error.position.line, 2);
/// # Ok::<(), fleetwarden_manifests::ReadError>(())
/// ```
pub fn from_yaml<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, ReadError> {
    let text = SourceText::decode(bytes)?;
    let value = single_document(&text).and_then(|document| document.parse(document.json()));
    value.map_err(|error| text.error(error))
}

/// Reads one of fleetwarden's own files, such as a case or a baseline.
pub fn single_document(text: &SourceText) -> Result<Document, ErrorAt> {
    single_document_in(Dialect::Strict, text)
}

/// Reads a text that must hold at most one document.
pub fn single_document_in(dialect: Dialect, text: &SourceText) -> Result<Document, ErrorAt> {
    let mut only = None;
    let mut allowance = alias_allowance(text);
    for part in Part::split(text.as_str()) {
        for document in part.read(dialect, &mut allowance)? {
            if document.json() == "null" {
                continue;
            }
            if only.is_some() {
                let cause = "a second document starts here, but only one is expected";
                return Err(ErrorAt::new(document.start(), cause));
            }
            only = Some(document);
        }
    }
    Ok(only.unwrap_or_else(Document::null))
}

/// How many bytes the aliases of this text may copy.
pub(crate) fn alias_allowance(text: &SourceText) -> usize {
    let proportional = text.as_str().len().saturating_mul(10);
    (proportional.saturating_add(ALIAS_ALLOWANCE.0)).min(ALIAS_ALLOWANCE.1)
}

/// The text from one `---` to the next. Each is read alone, so a broken one hides no other.
pub(crate) struct Part<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Part<'a> {
    pub fn split(text: &'a str) -> impl Iterator<Item = Self> {
        let mut start = 0;
        std::iter::from_fn(move || {
            let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
            let text = rest.get(..first_part_length(rest))?;
            let part = Self { text, start };
            start += text.len();
            Some(part)
        })
    }

    /// The template that Helm says this part came from, and the offset of that comment.
    pub fn helm_source(&self) -> Option<(&'a str, usize)> {
        let mut at = self.start;
        for line in self.text.split_inclusive('\n') {
            if let Some(template) = line.strip_prefix("# Source: ") {
                // People also use such a comment to credit a web page.
                let template = template.trim();
                let is_from_helm = template.contains("templates/") || template.contains("crds/");
                return (is_from_helm && !template.contains("://")).then_some((template, at));
            }
            if !(line.starts_with('#') || line.starts_with("---") || line.trim().is_empty()) {
                break;
            }
            at += line.len();
        }
        None
    }

    /// The documents in this part: several if it is a stream of JSON values.
    pub fn read(&self, dialect: Dialect, allowance: &mut usize) -> Result<Vec<Document>, ErrorAt> {
        let body = self.text.strip_prefix("---").unwrap_or(self.text);
        let body = body.trim_start();
        let mut as_yaml = || yaml::read(self.text, self.start, dialect, allowance);
        let Some(inside) = body.strip_prefix(['{', '[']) else {
            return as_yaml();
        };
        let start = self.start + self.text.len() - body.len();
        json::read(body, start, dialect).or_else(|json_error| {
            // YAML's flow style opens as JSON does. If neither fits, quoting tells which was meant.
            let inside = inside.trim_start_matches(|character: char| {
                character.is_whitespace() || character == '{'
            });
            let meant_json = inside.starts_with('"');
            as_yaml().map_err(|yaml_error| if meant_json { json_error } else { yaml_error })
        })
    }
}

fn first_part_length(text: &str) -> usize {
    let mut after_directive = false;
    let later_lines = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
    for start in std::iter::once(0).chain(later_lines) {
        let rest = text.get(start..).unwrap_or_default();
        let marker = rest.strip_prefix("---");
        let ends_marker = |next: char| next.is_whitespace() || next == '#';
        if marker.is_some_and(|rest| rest.chars().next().is_none_or(ends_marker)) {
            if start > 0 && !after_directive {
                return start;
            }
            after_directive = false;
        }
        after_directive |= rest.starts_with("%YAML") || rest.starts_with("%TAG");
    }
    text.len()
}
