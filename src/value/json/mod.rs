//! JSON values that stay text until a rule reads them, on serde_json's `RawValue`.
//!
//! serde_json steps over such a value without recursion, so deep or odd JSON in a field that no
//! rule reads cannot refuse a write. As in Kubernetes, an absent field and a null one are the same.

mod members;
mod strict;
#[cfg(test)]
mod tests;
mod typed;

use std::borrow::Cow;

use members::MemberVisitor;
pub use members::{Members, Str};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
pub use typed::{from_str, from_value, variant};

use super::invalid::Invalid;
use super::path::{self, Segment};
use super::text;

/// The text of exactly one well-formed value. Equality compares that text.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(transparent)]
pub struct Json<'a>(#[serde(borrow)] &'a RawValue);

/// The six types of JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Null,
    Bool,
    Number,
    String,
    List,
    Object,
}

impl Default for Json<'_> {
    fn default() -> Self {
        Self::NULL
    }
}

impl<'a> From<&'a RawValue> for Json<'a> {
    fn from(text: &'a RawValue) -> Self {
        Self(text)
    }
}

impl PartialEq for Json<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl Eq for Json<'_> {}

impl<'a> Json<'a> {
    /// The value of a field that is absent.
    pub const NULL: Self = Self(RawValue::NULL);

    /// Checks the syntax of a whole document.
    pub fn parse(text: &'a str) -> Result<Self, Invalid> {
        from_str(text)
    }

    /// The value as it is written.
    pub fn text(self) -> &'a str {
        self.0.get()
    }

    pub(crate) fn type_of(self) -> Type {
        match self.text().as_bytes().first() {
            Some(b'{') => Type::Object,
            Some(b'[') => Type::List,
            Some(b'"') => Type::String,
            Some(b't' | b'f') => Type::Bool,
            Some(b'n') | None => Type::Null,
            Some(_) => Type::Number,
        }
    }

    /// Whether the value is null or absent.
    pub fn is_null(self) -> bool {
        self.type_of() == Type::Null
    }

    /// The member under `key`, which may hold dots.
    pub fn get(self, key: &str) -> Result<Self, Invalid> {
        if self.is_null() {
            return Ok(self);
        }
        let mut input = serde_json::Deserializer::from_str(self.text());
        // If this fails, `members` fails too, with a better message.
        (input.deserialize_map(MemberVisitor(key))).or_else(|_| Ok(self.members()?.get(key)))
    }

    /// The value that one segment of a path leads to.
    pub(crate) fn segment(self, segment: Segment<'_>) -> Result<Self, Invalid> {
        match segment {
            Segment::Key(key) | Segment::QuotedKey(key) => self.get(key),
            Segment::Item(position) => Ok(self.items()?.nth(position).unwrap_or_default()),
            Segment::Each => Err(Invalid::new("`[]` leads to more than one value")),
        }
    }

    /// The value at a path such as `subnets[0].name`.
    pub fn at(self, path: &str) -> Result<Self, Invalid> {
        self.follow(path, path)
    }

    /// Follows `rest`, the end of `path`, from this value. An error names its place in the whole
    /// path.
    pub(crate) fn follow(mut self, path: &str, mut rest: &str) -> Result<Self, Invalid> {
        while let Some((segment, after)) = path::split_first(rest) {
            let walked = path.strip_suffix(rest).unwrap_or_default();
            self = self
                .segment(segment)
                .map_err(|error| error.within(walked))?;
            rest = after;
        }
        Ok(self)
    }

    /// Applies `read`, such as [`Json::str`], to the value at `path`, and names that path in
    /// its error.
    pub fn read<T>(
        self,
        path: &str,
        read: impl FnOnce(Self) -> Result<T, Invalid>,
    ) -> Result<T, Invalid> {
        read(self.at(path)?).map_err(|error| error.within(path))
    }

    /// A string, or `None` for null.
    pub fn str(self) -> Result<Option<Cow<'a, str>>, Invalid> {
        let quoted = self
            .text()
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        if let Some(plain) = quoted.filter(|inner| !inner.contains('\\')) {
            return Ok(Some(plain.into()));
        }
        if matches!(self.type_of(), Type::Bool | Type::Number) {
            // YAML reads a bare `on`, `no` or `1.0` as one of these.
            let error = self.mismatch("a string");
            return Err(Invalid::new(format!("{error}; put it in quotes")));
        }
        Ok(self.decode(Type::String, "a string")?.map(|Str(text)| text))
    }

    /// A string, or the empty string for null.
    pub fn str_or_empty(self) -> Result<Cow<'a, str>, Invalid> {
        self.str().map(Option::unwrap_or_default)
    }

    /// An integer, or `None` for null.
    pub fn int(self) -> Result<Option<i64>, Invalid> {
        match self.text().parse() {
            Ok(number) => Ok(Some(number)),
            Err(_) if self.is_null() => Ok(None),
            Err(_) => Err(self.mismatch("an integer")),
        }
    }

    /// A boolean, or `None` for null.
    pub fn bool(self) -> Result<Option<bool>, Invalid> {
        self.decode(Type::Bool, "true or false")
    }

    /// The items of a list. Null has none.
    pub fn items(self) -> Result<std::vec::IntoIter<Self>, Invalid> {
        let items: Option<Vec<_>> = self.decode(Type::List, "a list")?;
        Ok(items.unwrap_or_default().into_iter())
    }

    /// Applies `read` to each item of a list, and names the item's position in its error.
    pub fn each<T>(self, read: impl Fn(Self) -> Result<T, Invalid>) -> Result<Vec<T>, Invalid> {
        let items = self.items()?.enumerate();
        items
            .map(|(index, item)| read(item).map_err(|error| error.within_item(index)))
            .collect()
    }

    /// The keys and values of an object. Null has none.
    pub fn members(self) -> Result<Members<'a>, Invalid> {
        Ok(self.decode(Type::Object, "an object")?.unwrap_or_default())
    }

    /// Deserializes a value that must be of the type `wanted`. Null gives `None`.
    fn decode<T: Deserialize<'a>>(self, wanted: Type, name: &str) -> Result<Option<T>, Invalid> {
        match self.type_of() {
            Type::Null => Ok(None),
            // The type is right, so only an escape that stands for no character can still fail.
            found if found == wanted => serde_json::from_str(self.text())
                .map(Some)
                .map_err(|_| self.mismatch("text with valid escapes")),
            _ => Err(self.mismatch(name)),
        }
    }

    /// The error for a value that is not what was `expected`, such as "a list".
    pub fn mismatch(self, expected: &str) -> Invalid {
        let shown = text::shorten(self.text(), 60);
        Invalid::new(match self.type_of() {
            Type::Null | Type::Bool => format!("expected {expected}, found {shown}"),
            Type::Number => format!("expected {expected}, found the number {shown}"),
            Type::String => format!("expected {expected}, found the string {shown}"),
            Type::List => format!("expected {expected}, found a list"),
            Type::Object => format!("expected {expected}, found an object"),
        })
    }
}
