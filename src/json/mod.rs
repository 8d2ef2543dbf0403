//! JSON text: borrowed views that are decoded only where a rule looks, and a writer for strings.
//!
//! As in Kubernetes, an absent field and a null one are the same thing.

mod de;
mod entries;
mod nesting;
mod reader;
mod scan;
#[cfg(test)]
mod tests;
mod write;

use std::borrow::Cow;

use serde::Deserialize;

pub use de::from_members;
pub use entries::{Items, Members};
pub use reader::{Reader, forget};
pub use write::write_string;

use crate::{invalid::Invalid, text};

/// The text of exactly one well-formed value. Equality compares that text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Json<'a>(&'a str);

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

impl<'a> Json<'a> {
    pub const NULL: Self = Self("null");

    /// Checks the syntax of a whole document.
    pub fn parse(text: &'a str) -> Result<Self, Invalid> {
        Reader::document(text, Reader::value)
    }

    pub fn text(self) -> &'a str {
        self.0
    }

    pub fn type_of(self) -> Type {
        match self.0.as_bytes().first() {
            Some(b'{') => Type::Object,
            Some(b'[') => Type::List,
            Some(b'"') => Type::String,
            Some(b't' | b'f') => Type::Bool,
            Some(b'n') | None => Type::Null,
            Some(_) => Type::Number,
        }
    }

    #[inline(always)]
    pub fn is_null(self) -> bool {
        matches!(self.0.as_bytes(), [b'n', ..])
    }

    /// The member under `key`, which may hold dots.
    pub fn get(self, key: &str) -> Result<Self, Invalid> {
        let mut reader = self.reader();
        if !self.is_null() && reader.seek(key)? {
            reader.value()
        } else {
            Ok(Self::NULL)
        }
    }

    /// The value at a dotted path, found in one pass.
    pub fn at(self, path: &str) -> Result<Self, Invalid> {
        self.reader_at(path)?.value()
    }

    /// A reader whose next value is the one at a dotted path. Unlike [`Json::at`], it has not
    /// skimmed that value.
    pub fn reader_at(self, path: &str) -> Result<Reader<'a>, Invalid> {
        let mut reader = self.reader();
        let mut rest = Some(path);
        while let Some(unwalked) = rest {
            let (key, after) = text::split_at_byte(unwalked, b'.');
            let found = reader.seek(key).map_err(|error| {
                let walked = path.strip_suffix(unwalked).unwrap_or_default();
                error.within(walked.trim_end_matches('.'))
            })?;
            if !found {
                return Ok(Self::NULL.reader());
            }
            rest = after;
        }
        Ok(reader)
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

    pub fn str(self) -> Result<Option<Cow<'a, str>>, Invalid> {
        if self.is_null() {
            return Ok(None);
        }
        self.reader().str().map(Some)
    }

    pub fn int(self) -> Result<Option<i64>, Invalid> {
        match self.0.parse() {
            Ok(number) => Ok(Some(number)),
            Err(_) if self.is_null() => Ok(None),
            Err(_) => Err(self.mismatch("an integer")),
        }
    }

    pub fn bool(self) -> Result<Option<bool>, Invalid> {
        match self.type_of() {
            Type::Null => Ok(None),
            Type::Bool => Ok(Some(self.0 == "true")),
            _ => Err(self.mismatch("true or false")),
        }
    }

    /// The items of a list. Null has none.
    pub fn items(self) -> Result<Items<'a>, Invalid> {
        Items::of(self)
    }

    /// The keys and values of an object. Null has none.
    pub fn members(self) -> Result<Members<'a>, Invalid> {
        Members::of(self)
    }

    /// Reads a type that derives `Deserialize`. Each level of nesting skims its text again, so
    /// for large or hot input use [`Json::reader`].
    pub fn deserialize<T: Deserialize<'a>>(self) -> Result<T, Invalid> {
        T::deserialize(self)
    }

    /// Reads this value front to back, once.
    pub fn reader(self) -> Reader<'a> {
        Reader::new(self.0)
    }

    /// The error for a value that is not what was `expected`, such as "a list".
    #[cold]
    pub fn mismatch(self, expected: &str) -> Invalid {
        let shown = text::shorten(self.0, 60);
        Invalid::new(match self.type_of() {
            Type::Null | Type::Bool => format!("expected {expected}, found {shown}"),
            Type::Number => format!("expected {expected}, found the number {shown}"),
            Type::String => format!("expected {expected}, found the string {shown}"),
            Type::List => format!("expected {expected}, found a list"),
            Type::Object => format!("expected {expected}, found an object"),
        })
    }
}
