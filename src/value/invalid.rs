//! The one error type: a place in the input, and what is wrong there.

use std::fmt;

use serde::de::{self, Expected, Unexpected};

use super::text;

/// Input that cannot be used: settings, a request or one field of an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    path: String,
    cause: String,
    is_unknown_name: bool,
    /// For an unknown key: that key, and the keys that the struct has.
    unknown_key: Option<(String, &'static [&'static str])>,
}

impl Invalid {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            path: String::new(),
            cause: cause.into(),
            is_unknown_name: false,
            unknown_key: None,
        }))
    }

    /// The error for a key, an id or a word that is none of the known ones.
    pub(super) fn unknown_name(cause: String) -> Self {
        let mut error = Self::new(cause);
        error.0.is_unknown_name = true;
        error
    }

    pub(crate) fn is_unknown_name(&self) -> bool {
        self.0.is_unknown_name
    }

    /// The error for a field that is absent.
    pub(crate) fn required(path: &str) -> Self {
        Self::new("is required").within(path)
    }

    /// Puts `parent`, a key or a dotted path, in front of the place. Paths are built while an
    /// error travels outwards, so that good input pays nothing for them.
    pub(crate) fn within(mut self, parent: &str) -> Self {
        let path = &mut self.0.path;
        if !parent.is_empty() && !path.is_empty() && !path.starts_with('[') {
            path.insert(0, '.');
        }
        path.insert_str(0, parent);
        self
    }

    /// Puts a list position in front of the place.
    pub(crate) fn within_item(self, index: usize) -> Self {
        self.within(&format!("[{index}]"))
    }

    /// If the error is an unknown top-level key, adds `others` to the keys that it may suggest.
    pub(crate) fn with_known_keys(self, others: &[&str]) -> Self {
        match &self.0.unknown_key {
            Some((key, own)) if key == self.path() => {
                text::unknown("key", key, &[own, others].concat()).within(key)
            }
            _ => self,
        }
    }

    /// The place, such as `exempt[0].until`. Empty when the whole input is at fault.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// What is wrong there.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path().is_empty() {
            write!(f, "{}: ", self.path())?;
        }
        f.write_str(self.cause())
    }
}

impl std::error::Error for Invalid {}

/// serde builds its errors through these functions, so they come out in the words of the manual.
impl de::Error for Invalid {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(cause.to_string())
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "null".to_owned(),
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Unsigned(number) => format!("the number {number}"),
            Unexpected::Signed(number) => format!("the number {number}"),
            Unexpected::Float(number) => format!("the number {number:?}"),
            Unexpected::Str(word) => {
                format!("the string {}", text::shorten(&format!("{word:?}"), 60))
            }
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "an object".to_owned(),
            other => other.to_string(),
        };
        Self::new(format!("expected {expected}, found {found}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(variant: &str, known: &'static [&'static str]) -> Self {
        text::unknown("value", variant, known)
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        let mut error = text::unknown("key", key, known);
        error.0.unknown_key = Some((key.to_owned(), known));
        error
    }

    fn missing_field(key: &'static str) -> Self {
        Self::required(key)
    }
}
