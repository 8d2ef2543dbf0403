//! What could not be read or checked.

use crate::location::Location;
use crate::text::cut_long_values;

/// Something that could not be read or checked.
#[derive(Clone, Debug)]
pub struct Problem {
    /// Where the problem is.
    pub location: Location,
    /// What is wrong.
    pub cause: String,
    /// What the problem hides from the rules.
    pub loss: Loss,
}

/// What a problem keeps from the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// Whole objects may be missing.
    Objects,
    /// Every object is known, and a field of one cannot be read.
    Field,
}

impl Problem {
    /// A problem that may hide whole objects.
    pub fn new(location: Location, cause: &str) -> Self {
        let mut cause = cause.to_owned();
        cut_long_values(&mut cause);
        Self {
            location,
            cause,
            loss: Loss::Objects,
        }
    }

    /// A problem with one field of an object that is known otherwise.
    pub fn in_field(location: Location, cause: &str) -> Self {
        Self {
            loss: Loss::Field,
            ..Self::new(location, cause)
        }
    }
}
