//! Walks JSON text front to back, entering the parts that the caller wants and skipping the rest.
//!
//! Kubewarden sends no white space and few escapes, so each has a path of its own, out of the way.

use std::{borrow::Cow, mem};

use super::{Json, Type, scan};
use crate::{invalid::Invalid, text};

/// A position in JSON text. Each method consumes one value.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    /// What is still to be read.
    rest: &'a str,
    /// Of the whole text, so that an error can name its place.
    length: usize,
}

/// How far a [`Reader`] has come in an object.
#[derive(Clone, Debug)]
pub(super) struct Cursor<'a> {
    pub key: Cow<'a, str>,
    /// What comes before the next key: the opening brace, or a comma.
    lead: u8,
    /// How much text is left at the value of `key`. If that is still so, nobody has read it.
    at_value: usize,
    error: Option<Invalid>,
}

impl Cursor<'_> {
    pub const START: Self = Self {
        key: Cow::Borrowed(""),
        lead: b'{',
        at_value: usize::MAX,
        error: None,
    };

    /// Keeps an error in the value of `key`.
    #[cold]
    #[inline(never)]
    fn fail(&mut self, error: Invalid) {
        self.error = Some(error.within(&self.key));
    }
}

impl<'a> Reader<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            length: text.len(),
        }
    }

    /// Reads unchecked text with `read`, and refuses anything after the value.
    pub fn document<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Result<T, Invalid>,
    ) -> Result<T, Invalid> {
        let mut reader = Self::new(text);
        let value = read(&mut reader)?;
        if !reader.rest.is_empty() && reader.peek().is_some() {
            return Err(reader.syntax());
        }
        Ok(value)
    }

    /// Skips a value and returns its text.
    #[inline(always)]
    pub fn value(&mut self) -> Result<Json<'a>, Invalid> {
        let mut value = Json::NULL;
        self.value_into(&mut value).map(|()| value)
    }

    /// As [`Reader::value`], in place.
    #[inline(never)]
    pub fn value_into(&mut self, value: &mut Json<'a>) -> Result<(), Invalid> {
        let start = self.rest;
        self.skip()?;
        *value = self.since(start);
        Ok(())
    }

    /// A string. Null is the empty one.
    pub fn str(&mut self) -> Result<Cow<'a, str>, Invalid> {
        let mut text = Cow::Borrowed("");
        self.str_into(&mut text).map(|()| text)
    }

    /// As [`Reader::str`], in place.
    #[inline(never)]
    pub fn str_into(&mut self, text: &mut Cow<'a, str>) -> Result<(), Invalid> {
        if let Some((plain, rest)) = plain_string(self.rest) {
            self.rest = rest;
            *text = plain.into();
            return Ok(());
        }
        self.unusual_str_into(text)
    }

    #[cold]
    #[inline(never)]
    fn unusual_str_into(&mut self, text: &mut Cow<'a, str>) -> Result<(), Invalid> {
        let value = self.value()?;
        *text = match value.type_of() {
            Type::Null => "".into(),
            Type::String => match value.0.get(1..value.0.len() - 1).unwrap_or_default() {
                inside if inside.contains('\\') => unescape(inside).into(),
                inside => inside.into(),
            },
            _ => return Err(value.mismatch("a string")),
        };
        Ok(())
    }

    /// Calls `each` at every member of an object, and returns the object's text. A value that
    /// `each` leaves unread is skipped. Null has no members.
    #[inline(always)]
    pub fn object(
        &mut self,
        mut each: impl FnMut(&str, &mut Self) -> Result<(), Invalid>,
    ) -> Result<Json<'a>, Invalid> {
        let (start, mut cursor) = (self.rest, Cursor::START);
        while self.next_key(&mut cursor) {
            if let Err(error) = each(&cursor.key, self) {
                cursor.fail(error);
                break;
            }
        }
        self.leave(cursor).map(|()| self.since(start))
    }

    #[inline(never)]
    fn leave(&self, cursor: Cursor<'a>) -> Result<(), Invalid> {
        cursor.error.map_or(Ok(()), Err)
    }

    /// As [`Reader::object`], for the items of a list.
    #[inline(always)]
    pub fn list(
        &mut self,
        mut each: impl FnMut(usize, &mut Self) -> Result<(), Invalid>,
    ) -> Result<Json<'a>, Invalid> {
        let (start, mut index) = (self.rest, 0);
        while self.next_item(index == 0)? {
            let before = self.rest.len();
            let read = each(index, self).and_then(|()| self.skip_unread(before));
            read.map_err(|error| error.within_item(index))?;
            index += 1;
        }
        Ok(self.since(start))
    }

    /// Enters an object and stops at the value under `key`, if there is one.
    pub(super) fn seek(&mut self, key: &str) -> Result<bool, Invalid> {
        let mut cursor = Cursor::START;
        while self.next_key(&mut cursor) {
            if text::equal(&cursor.key, key) {
                return Ok(true);
            }
        }
        self.leave(cursor).map(|()| false)
    }

    /// Enters an object, or goes on in it, and consumes a key and its colon. False at its end,
    /// and at an error, which `cursor` keeps.
    #[inline(never)]
    pub(super) fn next_key(&mut self, cursor: &mut Cursor<'a>) -> bool {
        if let Err(error) = self.skip_unread(cursor.at_value) {
            cursor.fail(error);
            return false;
        }
        if let Some(rest) = self.rest.strip_prefix("}").filter(|_| cursor.lead == b',') {
            self.rest = rest;
            return false;
        }
        if self.rest.as_bytes().first() == Some(&cursor.lead)
            && let Some((key, rest)) = self.rest.get(1..).and_then(plain_string)
            && let Some(rest) = rest.strip_prefix(":")
        {
            (cursor.lead, cursor.at_value, self.rest) = (b',', rest.len(), rest);
            cursor.key = key.into();
            return true;
        }
        self.unusual_key(cursor)
    }

    #[cold]
    #[inline(never)]
    fn unusual_key(&mut self, cursor: &mut Cursor<'a>) -> bool {
        let is_first = mem::replace(&mut cursor.lead, b',') == b'{';
        let mut read = || {
            if !self.advance(is_first, *b"{}", "an object")? {
                return Ok(false);
            }
            if self.peek() != Some(b'"') {
                return Err(self.syntax());
            }
            self.unusual_str_into(&mut cursor.key)?;
            self.go_on(scan::colon(self.rest.as_bytes())).map(|()| true)
        };
        let has_key = read();
        cursor.at_value = self.rest.len();
        has_key.map_err(|error| cursor.error = Some(error)) == Ok(true)
    }

    /// Enters a list, or goes on in it, up to an item. False at its end.
    #[inline(always)]
    pub(super) fn next_item(&mut self, is_first: bool) -> Result<bool, Invalid> {
        self.advance(is_first, *b"[]", "a list")
    }

    /// Consumes the bracket or the comma before an entry, or else the container's end.
    #[inline(never)]
    fn advance(&mut self, is_first: bool, brackets: [u8; 2], name: &str) -> Result<bool, Invalid> {
        let [open, close] = brackets.map(Some);
        let mut next = self.peek();
        if is_first {
            if next != open {
                return self.null(name).map(|()| false);
            }
            self.step();
            next = self.peek();
            if next == close {
                self.step();
            }
        } else if next == close || next == Some(b',') {
            self.step();
        } else {
            return Err(self.syntax());
        }
        Ok(next != close)
    }

    #[inline(always)]
    fn skip_unread(&mut self, before: usize) -> Result<(), Invalid> {
        if self.rest.len() == before {
            self.skip()
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn skip(&mut self) -> Result<(), Invalid> {
        self.go_on(scan::value(self.rest.as_bytes()))
    }

    #[inline(always)]
    fn go_on(&mut self, scanned: scan::Scan<'_>) -> Result<(), Invalid> {
        let (Ok(rest) | Err(rest)) = scanned;
        self.rest = self
            .rest
            .get(self.rest.len() - rest.len()..)
            .unwrap_or_default();
        scanned.map(drop).map_err(|_| self.syntax())
    }

    /// Consumes a null, which may stand for what is `expected`.
    #[inline(never)]
    fn null(&mut self, expected: &str) -> Result<(), Invalid> {
        match self.value()? {
            value if value.is_null() => Ok(()),
            value => Err(value.mismatch(expected)),
        }
    }

    /// Consumes white space, and looks at the byte after it.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        match self.rest.as_bytes().first() {
            Some(next) if *next > b' ' => Some(*next),
            _ => self.skip_space(),
        }
    }

    #[cold]
    #[inline(never)]
    fn skip_space(&mut self) -> Option<u8> {
        let rest = scan::space(self.rest.as_bytes());
        self.rest = self
            .rest
            .get(self.rest.len() - rest.len()..)
            .unwrap_or_default();
        rest.first().copied()
    }

    /// Consumes a byte of punctuation.
    fn step(&mut self) {
        self.rest = self.rest.get(1..).unwrap_or_default();
    }

    /// The value that was consumed since `start`.
    #[inline(never)]
    fn since(&self, start: &'a str) -> Json<'a> {
        match start
            .get(..start.len() - self.rest.len())
            .unwrap_or_default()
        {
            text if matches!(text.as_bytes(), [..=b' ', ..]) => Json(unindented(text)),
            text => Json(text),
        }
    }

    #[cold]
    #[inline(never)]
    fn syntax(&self) -> Invalid {
        Invalid::new(match (self.length - self.rest.len(), self.length) {
            (_, 0) => "the input is empty".to_owned(),
            (at, length) if at == length => format!("the JSON is cut short after {length} bytes"),
            (at, _) => format!("the JSON is malformed at byte {at}"),
        })
    }
}

/// Empties what was read in place under a key that now comes again, since the last one counts.
#[cold]
#[inline(never)]
pub fn forget<T: Default>(earlier: &mut T) {
    *earlier = T::default();
}

/// The inside of a string that has no escape, and what follows it.
#[inline(always)]
fn plain_string(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix("\"")?;
    let (plain, rest) = inside.split_at_checked(scan::plain_length(inside.as_bytes()))?;
    Some((plain, rest.strip_prefix("\"")?))
}

#[cold]
#[inline(never)]
fn unindented(text: &str) -> &str {
    text.trim_ascii_start()
}

/// Decodes the inside of a string. What is no valid escape becomes U+FFFD, as lone surrogates
/// do in the API server.
#[cold]
fn unescape(escaped: &str) -> String {
    let mut units = Vec::with_capacity(escaped.len());
    let mut chars = escaped.chars();
    while let Some(next) = chars.next() {
        if next != '\\' {
            units.extend_from_slice(next.encode_utf16(&mut [0; 2]));
            continue;
        }
        let unit = match chars.next() {
            Some('b') => Some(0x08),
            Some('f') => Some(0x0c),
            Some('n') => Some(0x0a),
            Some('r') => Some(0x0d),
            Some('t') => Some(0x09),
            Some(same @ ('"' | '\\' | '/')) => Some(same as u16),
            Some('u') => (0..4).try_fold(0, |unit: u16, _| {
                Some(unit << 4 | chars.next()?.to_digit(16)? as u16)
            }),
            _ => None,
        };
        units.push(unit.unwrap_or(0xfffd));
    }
    String::from_utf16_lossy(&units)
}
