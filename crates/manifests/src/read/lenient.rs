//! Rewrites the YAML that kubectl's parser accepts and the specification does not.

use std::borrow::Cow;

use granit_parser::ErrorKind;

/// The most bytes that may be parsed again, since each repair restarts the parser.
const MAX_REREAD_BYTES: usize = 64 << 20;

/// A repaired text, which can map its offsets back to the original.
pub(super) struct Repaired<'a> {
    pub text: Cow<'a, str>,
    /// For each repair in order, its offset in `text` and what to add to later offsets to get those
    /// of the original.
    shifts: Vec<(usize, isize)>,
}

impl<'a> Repaired<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut repaired = Self {
            text: text.into(),
            shifts: Vec::new(),
        };
        if text.starts_with("---#") {
            repaired.replace(3, 0, " ");
        }
        repaired
    }

    /// The offset in the original of one in [`Self::text`].
    pub fn original(&self, at: usize) -> usize {
        let before = self.shifts.partition_point(|(from, _)| *from < at);
        let shift = before.checked_sub(1).and_then(|last| self.shifts.get(last));
        at.saturating_add_signed(shift.map_or(0, |(_, shift)| *shift))
    }

    /// Repairs the text if kubectl would not have this error at this offset, and tells whether it
    /// did.
    pub fn repair(&mut self, error: &ErrorKind, at: usize) -> bool {
        if self.shifts.len().saturating_mul(self.text.len()) > MAX_REREAD_BYTES {
            return false;
        }
        let rest = self.text.get(at..).unwrap_or_default();
        match (error, escaped_apostrophe(rest)) {
            (ErrorKind::CommentNotSeparated, _) if rest.starts_with('#') => {
                self.replace(at, 0, " ")
            }
            (ErrorKind::UnknownQuotedScalarEscape, Some(offset)) => {
                self.replace(at + offset, 1, "")
            }
            _ => return false,
        }
        true
    }

    fn replace(&mut self, at: usize, length: usize, with: &str) {
        self.text.to_mut().replace_range(at..at + length, with);
        let before = self.shifts.last().map_or(0, |(_, shift)| *shift);
        (self.shifts).push((at, before + length as isize - with.len() as isize));
    }
}

/// The offset of the first `\'` in the string in double quotes that the text starts with, or in.
fn escaped_apostrophe(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' if bytes.next()?.1 == b'\'' => return Some(at),
            b'"' if at > 0 => return None,
            _ => {}
        }
    }
    None
}
