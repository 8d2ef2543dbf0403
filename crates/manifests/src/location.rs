//! Where a finding or a problem is.

use std::fmt;

use crate::read::Position;

/// A file and, if one place in it is to blame, that place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The input's name or, for Helm's output, the template's.
    pub file: String,
    /// The place. In Helm's output, lines count from the `# Source:` comment.
    pub position: Option<Position>,
    /// For Helm's output, the input's own name and line.
    pub rendered: Option<(String, usize)>,
    /// The text at that place, if it may be quoted.
    pub excerpt: Option<Excerpt>,
}

/// The offending field, and its indentation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The indentation.
    pub before: String,
    /// The first line of the field.
    pub marked: String,
    /// The field with its value after rendering, if rendering changed it.
    pub rendered: Option<String>,
}

impl Location {
    /// A file, or a place in it.
    pub fn in_file(file: &str, position: Option<Position>) -> Self {
        Self {
            file: file.to_owned(),
            position,
            rendered: None,
            excerpt: None,
        }
    }

    /// The line, if one place is to blame.
    pub fn line(&self) -> Option<usize> {
        self.position.map(|position| position.line)
    }

    /// The column, if one place is to blame.
    pub fn column(&self) -> Option<usize> {
        self.position.map(|position| position.column)
    }

    /// The file that was read, also where [`Self::file`] is a template.
    pub fn input(&self) -> &str {
        self.order().0
    }

    /// The input, line and column.
    pub fn order(&self) -> (&str, Option<usize>, Option<usize>) {
        match &self.rendered {
            Some((input, line)) => (input, Some(*line), self.column()),
            None => (&self.file, self.line(), self.column()),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line() {
            Some(line) => write!(f, "{}:{line}", self.file),
            None => f.write_str(&self.file),
        }
    }
}

/// A suggested value, and where it goes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edit {
    /// Where the old value starts, inside any quotes.
    pub location: Location,
    /// The old value.
    pub old: String,
    /// What to write in its place.
    pub text: String,
}
