//! An input's text, and positions in it.

use std::borrow::Cow;
use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8};

use super::{Flaw, MAX_INPUT_BYTES, ReadError};

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
}

/// Decoded text whose lines end in `\n`.
#[derive(Debug)]
pub(crate) struct Text {
    text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Text {
    /// Decodes UTF-8, or UTF-16 with a byte-order mark.
    pub fn decode(bytes: &[u8]) -> Result<Self, ReadError> {
        if bytes.len() > MAX_INPUT_BYTES {
            let cause = "the input is over the size limit of 1 GiB; split it by namespace";
            return Err(Self::new("".into()).error(Flaw::new(0, cause)));
        }
        let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
        let (decoded, malformed) = encoding.decode_with_bom_removal(bytes);
        let text = Self::new(decoded);
        let replaced = malformed.then(|| text.text.find('\u{fffd}')).flatten();
        match replaced.or_else(|| text.text.find('\0')) {
            Some(at) => {
                let cause = format!("this is not {} text; save it as UTF-8", encoding.name());
                Err(text.error(Flaw::new(at, cause)))
            }
            None => Ok(text),
        }
    }

    fn new(mut text: Cow<'_, str>) -> Self {
        // `cat` leaves each file's byte-order mark at the start of a line.
        for line_end in ["\r\n", "\r", "\n\u{feff}"] {
            if text.contains(line_end) {
                text = text.replace(line_end, "\n").into();
            }
        }
        Self {
            text: text.into_owned(),
            line_starts: OnceLock::new(),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn position(&self, at: usize) -> Position {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= at);
        let start = starts.get(line.saturating_sub(1)).copied().unwrap_or(0);
        let before = self.text.get(start..at).unwrap_or_default();
        let column = before.chars().count() + 1;
        Position { line, column }
    }

    pub fn error(&self, flaw: Flaw) -> ReadError {
        ReadError {
            position: self.position(flaw.at.min(self.text.trim_end().len())),
            cause: flaw.cause,
        }
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let later = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(later).collect()
        })
    }
}
