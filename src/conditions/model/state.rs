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
    /// The name by which rules refer to the state.
    pub name: Text,
    /// The condition's type. With several, the state holds when one of them matches.
    #[serde(default, rename = "type")]
    pub types: Names,
    /// The condition's status. Without it, any status matches.
    pub status: Option<Status>,
    /// The reasons that match. Without it, any reason matches.
    #[serde(default)]
    pub reasons: Names,
    /// The reasons that do not match.
    #[serde(default)]
    pub except_reasons: Names,
    /// The dotted path of a field, to test in place of a condition.
    pub field: Option<Text>,
    /// The field's value. Without it, any value matches.
    pub equals: Option<Scalar>,
    /// If true, the state holds when there is no such condition or field.
    #[serde(default)]
    pub absent: bool,
}

impl State {
    /// Whether a condition of one of the state's types has its status and reason.
    pub fn matches(&self, condition: &Condition<'_>) -> bool {
        self.status.is_none_or(|status| status == condition.status)
            && self.allows_reason(&condition.reason)
    }

    /// Whether `reason` passes both `reasons` and `exceptReasons`.
    pub fn allows_reason(&self, reason: &str) -> bool {
        (self.reasons.is_empty() || self.reasons.has(reason)) && !self.except_reasons.has(reason)
    }
}

/// A state prints as its test, and not as its name.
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
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, strum::Display)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged, expecting = "expected a string, an integer or a boolean")]
pub enum Scalar {
    #[strum(to_string = "{0}")]
    Bool(bool),
    #[strum(to_string = "{0}")]
    Integer(i64),
    #[strum(to_string = "\"{0}\"")]
    String(Text),
}

impl Scalar {
    /// Whether `value` equals this scalar. A value of another type is an error.
    pub fn equals(&self, value: Json<'_>) -> Result<bool, Invalid> {
        Ok(match self {
            Self::Bool(own) => value.bool()? == Some(*own),
            Self::Integer(own) => value.int()? == Some(*own),
            Self::String(own) => value.str()?.as_deref() == Some(own),
        })
    }
}
