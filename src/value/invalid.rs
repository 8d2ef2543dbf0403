//! The one error type: a place in the input, and what is wrong there.

use std::fmt;

/// Input that cannot be used: settings, a request or one field of an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    path: String,
    cause: String,
}

impl Invalid {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            path: String::new(),
            cause: cause.into(),
        }))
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
