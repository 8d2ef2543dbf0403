//! An input's text, and positions in it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8};

use super::{Flaw, MAX_INPUT_BYTES, ReadError};

const BLOCK: usize = 256;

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
    /// How many characters precede each block, so that columns stay cheap on one huge line.
    block_starts: OnceLock<Vec<usize>>,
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
        match replaced.or_else(|| memchr::memchr(0, text.text.as_bytes())) {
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
            if memchr::memmem::find(text.as_bytes(), line_end.as_bytes()).is_some() {
                text = text.replace(line_end, "\n").into();
            }
        }
        Self {
            text: text.into_owned(),
            line_starts: OnceLock::new(),
            block_starts: OnceLock::new(),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn position(&self, at: usize) -> Position {
        let (line, range) = self.line_at(at);
        let before = match self.text.get(range.start..at) {
            Some(start) if start.len() <= BLOCK => start.chars().count(),
            _ => self.characters_before(at) - self.characters_before(range.start),
        };
        Position {
            line,
            column: before + 1,
        }
    }

    /// The number of the line that holds an offset, and its range without the line break.
    pub fn line_at(&self, at: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= at);
        let start = starts.get(line.saturating_sub(1)).copied().unwrap_or(0);
        let end = starts.get(line).map_or(self.text.len(), |next| next - 1);
        (line, start..end)
    }

    /// The offset, or the end of the last line with anything on it if that comes first.
    pub fn clamp(&self, at: usize) -> usize {
        match self.text.get(at..) {
            Some(rest) if !rest.trim_start().is_empty() => at,
            _ => self
                .text
                .floor_char_boundary(at.min(self.text.trim_end().len())),
        }
    }

    pub fn error(&self, flaw: Flaw) -> ReadError {
        ReadError {
            position: self.position(self.clamp(flaw.at)),
            cause: flaw.cause,
        }
    }

    fn characters_before(&self, at: usize) -> usize {
        let count = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        let (bytes, at) = (self.text.as_bytes(), at.min(self.text.len()));
        let starts = self.block_starts.get_or_init(|| {
            let ends = bytes.chunks(BLOCK).scan(0, |total, block| {
                *total += count(block);
                Some(*total)
            });
            std::iter::once(0).chain(ends).collect()
        });
        let in_block = bytes.get(at - at % BLOCK..at).map_or(0, count);
        starts.get(at / BLOCK).copied().unwrap_or(0) + in_block
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts
            .get_or_init(|| line_starts(&self.text).collect())
    }
}

/// The offset of each line.
pub(super) fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let later = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
    std::iter::once(0).chain(later)
}
