//! An input's text, and positions in it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use encoding_rs::UTF_8;
use line_index::{LineCol, LineIndex, TextSize, WideEncoding};

use super::{ErrorAt, Limit, MAX_INPUT_BYTES, ReadError};

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
}

/// Decoded text whose lines end in `\n`.
#[derive(Debug, Default)]
pub struct SourceText {
    text: String,
    /// The number of lines of the input that come before this text.
    lines_before: usize,
    /// The index of the lines, which is built when a position is first asked for.
    index: OnceLock<LineIndex>,
}

impl SourceText {
    /// Decodes UTF-8, or UTF-16 with a byte-order mark.
    pub fn decode(bytes: &[u8]) -> Result<Self, ReadError> {
        if bytes.len() > MAX_INPUT_BYTES {
            return Err(Self::new("".into()).error(ErrorAt::new(0, Limit::Bytes)));
        }
        let (decoded, encoding, malformed) = UTF_8.decode(bytes);
        let text = Self::new(decoded);
        let replaced = malformed.then(|| text.text.find('\u{fffd}')).flatten();
        match replaced.or_else(|| memchr::memchr(0, text.text.as_bytes())) {
            Some(at) => {
                let cause = format!("this is not {} text; save it as UTF-8", encoding.name());
                Err(text.error(ErrorAt::new(at, cause)))
            }
            None => Ok(text),
        }
    }

    fn new(mut text: Cow<'_, str>) -> Self {
        // `cat` leaves each file's byte-order mark at the start of a line.
        for line_end in ["\r\n", "\r", "\n\u{feff}"] {
            if memchr::memmem::find(text.as_bytes(), line_end.as_bytes()).is_some() {
                text = text.replace(line_end, "\n").into();
            }
        }
        Self {
            text: text.into_owned(),
            lines_before: 0,
            index: OnceLock::new(),
        }
    }

    /// The same text, as a piece of an input that starts after this many lines.
    pub(crate) fn after_lines(self, lines_before: usize) -> Self {
        Self {
            lines_before,
            ..self
        }
    }

    pub(crate) fn lines_before(&self) -> usize {
        self.lines_before
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// The line and column of a byte offset.
    pub fn position(&self, at: usize) -> Position {
        let in_bytes = self.line_col(at);
        let in_characters = self.index().to_wide(WideEncoding::Utf32, in_bytes);
        Position {
            line: self.lines_before + in_bytes.line as usize + 1,
            column: in_characters.map_or(in_bytes.col, |wide| wide.col) as usize + 1,
        }
    }

    /// The range of the line that holds an offset, with its line break.
    pub(crate) fn line_around(&self, at: usize) -> Range<usize> {
        let line = self.index().line(self.line_col(at).line);
        line.unwrap_or_default().into()
    }

    /// The offset, or the end of the last line with anything on it if that comes first.
    pub(crate) fn clamp(&self, at: usize) -> usize {
        match self.text.get(at..) {
            Some(rest) if !rest.trim_start().is_empty() => at,
            _ => self
                .text
                .floor_char_boundary(at.min(self.text.trim_end().len())),
        }
    }

    /// Gives an error its line and column.
    pub fn error(&self, error: ErrorAt) -> ReadError {
        ReadError {
            position: self.position(self.clamp(error.at)),
            cause: error.cause.to_string(),
        }
    }

    fn line_col(&self, at: usize) -> LineCol {
        // The size limit keeps every offset within 32 bits.
        let at = TextSize::try_from(self.text.floor_char_boundary(at)).unwrap_or_default();
        self.index().line_col(at)
    }

    fn index(&self) -> &LineIndex {
        self.index.get_or_init(|| LineIndex::new(&self.text))
    }
}
