//! Walks JSON text front to back, entering the parts that the caller wants and skipping the rest.

use std::borrow::Cow;

use super::{Json, Type, scan};
use crate::invalid::Invalid;

/// A position in JSON text. Each method consumes one value.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    text: &'a str,
    at: usize,
}

type EachMember<'s, 'a> = &'s mut dyn FnMut(&str, &mut Reader<'a>) -> Result<(), Invalid>;
type EachItem<'s, 'a> = &'s mut dyn FnMut(usize, &mut Reader<'a>) -> Result<(), Invalid>;

impl<'a> Reader<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// Reads unchecked text with `read`, and refuses anything after the value.
    pub fn document<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Result<T, Invalid>,
    ) -> Result<T, Invalid> {
        let mut reader = Self::new(text);
        let value = read(&mut reader)?;
        reader.peek();
        if reader.at < text.len() {
            return Err(reader.syntax(reader.at));
        }
        Ok(value)
    }

    /// Skips a value and returns its text.
    pub fn value(&mut self) -> Result<Json<'a>, Invalid> {
        self.peek();
        let start = self.at;
        self.skip()?;
        Ok(Json(self.since(start)))
    }

    /// A string. Null is the empty one.
    pub fn str(&mut self) -> Result<Cow<'a, str>, Invalid> {
        if self.peek() != b'"' {
            return self.null_or("a string").map(|_| Cow::Borrowed(""));
        }
        match self.plain_string() {
            Some(text) => Ok(text.into()),
            None => self.escaped_string().map(Cow::Owned),
        }
    }

    /// Consumes the string that opens here, unless it has an escape or no end.
    #[inline(always)]
    fn plain_string(&mut self) -> Option<&'a str> {
        let (bytes, start) = (self.text.as_bytes(), self.at + 1);
        let end = scan::quote_or_backslash(bytes, start);
        if bytes.get(end) != Some(&b'"') {
            return None;
        }
        self.at = end + 1;
        self.text.get(start..end)
    }

    #[cold]
    fn escaped_string(&mut self) -> Result<String, Invalid> {
        let start = self.at + 1;
        self.at = scan::string(self.text.as_bytes(), start).map_err(|at| self.syntax(at))?;
        Ok(unescape(
            self.text.get(start..self.at - 1).unwrap_or_default(),
        ))
    }

    /// Calls `each` at every member of an object, and returns the object's text. A value that
    /// `each` leaves unread is skipped. Null has no members.
    pub fn object(&mut self, each: EachMember<'_, 'a>) -> Result<Json<'a>, Invalid> {
        if self.peek() != b'{' {
            return self.null_or("an object");
        }
        let start = self.at;
        let mut unescaped = None;
        while self.advance(start, b'}')? {
            let key = self.key(&mut unescaped)?;
            let before = self.at;
            if let Err(error) = each(key, self).and_then(|()| self.skip_unread(before)) {
                return Err(error.within(key));
            }
        }
        Ok(Json(self.since(start)))
    }

    /// As [`Reader::object`], for the items of a list.
    pub fn list(&mut self, each: EachItem<'_, 'a>) -> Result<Json<'a>, Invalid> {
        if self.peek() != b'[' {
            return self.null_or("a list");
        }
        let start = self.at;
        let mut index = 0;
        while self.advance(start, b']')? {
            self.peek();
            let before = self.at;
            each(index, self)
                .and_then(|()| self.skip_unread(before))
                .map_err(|error| error.within_item(index))?;
            index += 1;
        }
        Ok(Json(self.since(start)))
    }

    /// Enters an object and stops at the value under `key`, if there is one.
    pub(super) fn seek(&mut self, key: &str) -> Result<bool, Invalid> {
        if self.peek() != b'{' {
            return self.null_or("an object").map(|_| false);
        }
        let start = self.at;
        let mut unescaped = None;
        while self.advance(start, b'}')? {
            if self.key(&mut unescaped)? == key {
                return Ok(true);
            }
            self.skip()?;
        }
        Ok(false)
    }

    /// Moves to the next entry of the container that opens at `start`. False at its end.
    #[inline(always)]
    fn advance(&mut self, start: usize, close: u8) -> Result<bool, Invalid> {
        let first = self.at == start;
        if !first && self.text.as_bytes().get(self.at) == Some(&b',') {
            self.at += 1;
            return Ok(true);
        }
        self.at += usize::from(first);
        match self.peek() {
            next if next == close => {
                self.at += 1;
                Ok(false)
            }
            _ if first => Ok(true),
            b',' => {
                self.at += 1;
                Ok(true)
            }
            _ => Err(self.syntax(self.at)),
        }
    }

    /// A key and its colon. The rare key with an escape is kept in `unescaped`.
    #[inline(always)]
    fn key<'k>(&mut self, unescaped: &'k mut Option<String>) -> Result<&'k str, Invalid>
    where
        'a: 'k,
    {
        let bytes = self.text.as_bytes();
        self.at = scan::expect(bytes, self.at, b'"').map_err(|at| self.syntax(at))? - 1;
        let key = match self.plain_string() {
            Some(key) => key,
            None => unescaped.insert(self.escaped_string()?),
        };
        self.at = scan::expect(bytes, self.at, b':').map_err(|at| self.syntax(at))?;
        Ok(key)
    }

    #[inline(always)]
    fn skip_unread(&mut self, before: usize) -> Result<(), Invalid> {
        if self.at == before {
            self.skip()
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn skip(&mut self) -> Result<(), Invalid> {
        self.at = scan::value(self.text.as_bytes(), self.at).map_err(|at| self.syntax(at))?;
        Ok(())
    }

    fn null_or(&mut self, expected: &str) -> Result<Json<'a>, Invalid> {
        match self.value()? {
            value if value.is_null() => Ok(value),
            value => Err(value.mismatch(expected)),
        }
    }

    #[inline(always)]
    fn peek(&mut self) -> u8 {
        let mut next = scan::byte(self.text.as_bytes(), self.at);
        if next <= b' ' {
            (next, self.at) = scan::token(self.text.as_bytes(), self.at);
        }
        next
    }

    #[inline(always)]
    fn since(&self, start: usize) -> &'a str {
        self.text.get(start..self.at).unwrap_or_default()
    }

    #[cold]
    fn syntax(&self, at: usize) -> Invalid {
        Invalid::new(match self.text.len() {
            0 => "the input is empty".to_owned(),
            length if at >= length => format!("the JSON is cut short after {length} bytes"),
            _ => format!("the JSON is malformed at byte {at}"),
        })
    }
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

/// The rest of a container whose syntax is known to be good, so that stepping cannot fail.
#[derive(Clone, Debug)]
struct Entries<'a>(Option<Reader<'a>>);

impl<'a> Entries<'a> {
    fn of(value: Json<'a>, wanted: Type, name: &str) -> Result<Self, Invalid> {
        match value.type_of() {
            Type::Null => Ok(Self(None)),
            found if found == wanted => Ok(Self(Some(value.reader()))),
            _ => Err(value.mismatch(name)),
        }
    }

    fn next(&mut self, close: u8) -> Option<&mut Reader<'a>> {
        if !matches!(self.0.as_mut()?.advance(0, close), Ok(true)) {
            self.0 = None;
        }
        self.0.as_mut()
    }
}

/// The items of a list.
#[derive(Clone, Debug)]
pub struct Items<'a>(Entries<'a>);

impl<'a> Items<'a> {
    pub(super) fn of(value: Json<'a>) -> Result<Self, Invalid> {
        Entries::of(value, Type::List, "a list").map(Self)
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Json<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next(b']')?.value().ok()
    }
}

/// The keys and values of an object.
#[derive(Clone, Debug)]
pub struct Members<'a>(Entries<'a>);

impl<'a> Members<'a> {
    pub(super) fn of(value: Json<'a>) -> Result<Self, Invalid> {
        Entries::of(value, Type::Object, "an object").map(Self)
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = (Cow<'a, str>, Json<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let reader = self.0.next(b'}')?;
        let key = reader.str().ok()?;
        reader.at = scan::expect(reader.text.as_bytes(), reader.at, b':').ok()?;
        Some((key, reader.value().ok()?))
    }
}
