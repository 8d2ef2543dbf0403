//! A state: a named test on an object's conditions, or on one of its fields.

use std::fmt;

use serde::Deserialize;

use super::{Names, Text};
use crate::kubernetes::{Condition, Status};
use crate::value::invalid::Invalid;
use crate::value::json::Json;

/// A named test on a condition (`type`) or on a `field`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct State {
    /// What the rules call it.
    pub name: Text,
    /// The condition's type. With several, the state holds when one of them matches.
    #[serde(default, rename = "type")]
    pub types: Names,
    /// Its status. Without it, any.
    pub status: Option<Status>,
    /// Its reason is one of these. Without it, any.
    #[serde(default)]
    pub reasons: Names,
    /// Its reason is none of these.
    #[serde(default)]
    pub except_reasons: Names,
    /// The dotted path of a field, to test in place of a condition.
    pub field: Option<Text>,
    /// The field's value. Without it, any.
    pub equals: Option<Scalar>,
    /// Holds when there is no such condition or field.
    #[serde(default)]
    pub absent: bool,
}

impl State {
    /// Whether a condition of one of the state's types has its status and reason.
    pub fn matches(&self, condition: &Condition<'_>) -> bool {
        self.status.is_none_or(|status| status == condition.status)
            && (self.reasons.is_empty() || self.reasons.has(&condition.reason))
            && !self.except_reasons.has(&condition.reason)
    }
}

/// Prints the test, not the name.
impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.absent {
            f.write_str("no ")?;
        }
        match &self.field {
            Some(field) => f.write_str(field)?,
            None => f.write_str(&self.types.join("|"))?,
        }
        if let Some(value) = &self.equals {
            write!(f, "={value}")?;
        }
        if let Some(status) = self.status {
            write!(f, "={status}")?;
        }
        if !self.reasons.is_empty() {
            write!(f, "/{}", self.reasons.join("|"))?;
        }
        if !self.except_reasons.is_empty() {
            write!(f, " other than {}", self.except_reasons.join("|"))?;
        }
        Ok(())
    }
}

/// A string, an integer or a boolean.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged, expecting = "expected a string, an integer or a boolean")]
pub enum Scalar {
    Bool(bool),
    Integer(i64),
    String(Text),
}

impl Scalar {
    /// Whether `value` is this. A value of another type is an error.
    pub fn equals(&self, value: Json<'_>) -> Result<bool, Invalid> {
        Ok(match self {
            Self::Bool(own) => value.bool()? == Some(*own),
            Self::Integer(own) => value.int()? == Some(*own),
            Self::String(own) => value.str()?.as_deref() == Some(own),
        })
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::String(value) => write!(f, "\"{value}\""),
        }
    }
}
