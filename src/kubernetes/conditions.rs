//! The fields that all styles of status condition share, and the reader for a list of conditions.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;

use crate::value::invalid::Invalid;
use crate::value::json::{self, Json};
use crate::value::text;
use crate::value::timestamp::Timestamp;

/// Whether a condition holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::Display, strum::EnumString)]
#[serde(try_from = "serde_json::Value")]
pub enum Status {
    /// The condition holds.
    True,
    /// The condition does not hold.
    False,
    /// The controller cannot tell.
    Unknown,
}

impl TryFrom<serde_json::Value> for Status {
    type Error = Invalid;

    fn try_from(value: serde_json::Value) -> Result<Self, Invalid> {
        let variants = [
            ("True", Self::True),
            ("False", Self::False),
            ("Unknown", Self::Unknown),
        ];
        json::variant(&value, &variants)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Status {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Status".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        // YAML reads a bare `True` or `False` as a boolean.
        schemars::json_schema!({"enum": ["True", "False", "Unknown", true, false]})
    }
}

impl Status {
    fn read(value: Json<'_>) -> Result<Self, Invalid> {
        let status = value
            .str()
            .ok()
            .flatten()
            .and_then(|word| word.parse().ok());
        status.ok_or_else(|| value.mismatch("\"True\", \"False\" or \"Unknown\""))
    }
}

/// One condition. Prints as `Type=Status/Reason`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition<'a> {
    /// The condition's place in the list.
    pub index: usize,
    /// The condition's type, such as `Ready`.
    pub type_: Cow<'a, str>,
    /// Whether the condition holds.
    pub status: Status,
    /// The reason, which is empty if the condition has none.
    pub reason: Cow<'a, str>,
    /// The message, left unparsed because it is long and seldom read.
    pub message: Json<'a>,
    /// The time at which the status last changed, left unparsed.
    pub last_transition_time: Json<'a>,
}

impl<'a> Condition<'a> {
    /// The message. One that is absent, or is no string, is empty.
    pub fn message(&self) -> Cow<'a, str> {
        self.message.str_or_empty().unwrap_or_default()
    }

    /// When the status last changed, if the condition gives a valid time.
    pub fn since(&self) -> Option<Timestamp> {
        Timestamp::read(self.last_transition_time).ok()?
    }
}

impl fmt::Display for Condition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", text::shorten(&self.type_, 80), self.status)?;
        match &*self.reason {
            "" => Ok(()),
            reason => write!(f, "/{}", text::shorten(reason, 80)),
        }
    }
}

/// Something wrong with a list of conditions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw<'a> {
    /// The error, whose path starts at the list, as in `[2].status`.
    pub error: Invalid,
    pub affects: Affects<'a>,
}

/// The condition types that a [`Flaw`] makes unreliable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Affects<'a> {
    /// There is no list to read.
    Everything,
    /// This type is malformed, or listed more than once.
    Type(Cow<'a, str>),
    /// The entry has no type, so no controller would read it.
    Nothing,
}

/// A list of conditions: the entries that can be read, and what is wrong with the rest.
#[derive(Clone, Debug, Default)]
pub struct Conditions<'a> {
    /// The entries that can be read, in their order.
    pub entries: Vec<Condition<'a>>,
    pub(crate) flaws: Vec<Flaw<'a>>,
}

impl<'a> Conditions<'a> {
    /// Reads a list of conditions. This fails only if the value is neither a list nor null.
    pub fn read(list: Json<'a>) -> Result<Self, Invalid> {
        let mut conditions = Self::default();
        for (index, entry) in list.items()?.enumerate() {
            match read_entry(index, entry) {
                Ok(condition) => conditions.entries.push(condition),
                Err(Flaw { error, affects }) => conditions.flag(error.within_item(index), affects),
            }
        }
        conditions.flag_duplicates();
        Ok(conditions)
    }

    /// The conditions of an object that has no list to read.
    pub(crate) fn unreadable(error: Invalid) -> Self {
        let mut conditions = Self::default();
        conditions.flag(error, Affects::Everything);
        conditions
    }

    /// The first condition of a type, which is the one that controllers read.
    pub fn get(&self, type_: &str) -> Option<&Condition<'a>> {
        self.entries.iter().find(|entry| entry.type_ == type_)
    }

    /// The condition of a type, if it has this status.
    pub fn with_status(&self, type_: &str, status: Status) -> Option<&Condition<'a>> {
        self.get(type_).filter(|found| found.status == status)
    }

    /// The flaw that makes [`Conditions::get`] unreliable for a type.
    pub fn error_for(&self, type_: &str) -> Option<&Invalid> {
        let flaw = self.flaws.iter().find(|flaw| match &flaw.affects {
            Affects::Everything => true,
            Affects::Type(affected) => affected == type_,
            Affects::Nothing => false,
        });
        flaw.map(|flaw| &flaw.error)
    }

    fn flag(&mut self, error: Invalid, affects: Affects<'a>) {
        self.flaws.push(Flaw { error, affects });
    }

    fn flag_duplicates(&mut self) {
        let mut sorted: Vec<_> = self.entries.iter().collect();
        sorted.sort_unstable_by_key(|&entry| (&entry.type_, entry.index));
        for same in sorted.chunk_by(|left, right| left.type_ == right.type_) {
            if let Some(second) = same.get(1) {
                let shown = text::shorten(&second.type_, 80);
                let error = Invalid::new(format!("{shown} is listed more than once"));
                self.flaws.push(Flaw {
                    error: error.within("type").within_item(second.index),
                    affects: Affects::Type(second.type_.clone()),
                });
            }
        }
    }
}

fn read_entry(index: usize, entry: Json<'_>) -> Result<Condition<'_>, Flaw<'_>> {
    let typed = entry.members().and_then(|entry| {
        let type_ = entry
            .read("type", Json::str)?
            .filter(|name| !name.is_empty());
        Ok((type_.ok_or_else(|| Invalid::required("type"))?, entry))
    });
    let (type_, entry) = typed.map_err(|error| Flaw {
        error,
        affects: Affects::Nothing,
    })?;
    let flaw = |error| Flaw {
        error,
        affects: Affects::Type(type_.clone()),
    };
    Ok(Condition {
        index,
        status: entry.read("status", Status::read).map_err(flaw)?,
        reason: entry.read("reason", Json::str_or_empty).map_err(flaw)?,
        type_,
        message: entry.get("message"),
        last_transition_time: entry.get("lastTransitionTime"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Conditions<'_> {
        Conditions::read(Json::parse(text).unwrap()).unwrap_or_else(Conditions::unreadable)
    }

    fn places<'c>(conditions: &'c Conditions<'_>) -> Vec<&'c str> {
        let flaws = conditions.flaws.iter();
        flaws.map(|flaw| flaw.error.path()).collect()
    }

    #[test]
    fn a_bad_entry_spoils_only_its_own_type() {
        let conditions = read(
            r#"[7, null, {"type": [], "status": "True"}, {"type": "A", "status": true},
                {"reason": {}, "type": "B", "status": "True"},
                {"type": "C", "status": "False", "reason": "Gone"}]"#,
        );
        let expected = ["[0]", "[1].type", "[2].type", "[3].status", "[4].reason"];
        assert_eq!(places(&conditions), expected);
        assert!(conditions.error_for("A").is_some() && conditions.error_for("B").is_some());
        assert_eq!(conditions.error_for("C"), None);
        assert_eq!(conditions.get("C").unwrap().to_string(), "C=False/Gone");
    }

    #[test]
    fn what_is_no_list_makes_every_type_unreliable() {
        assert!(read("{}").error_for("Ready").is_some());
        assert_eq!(read("null").error_for("Ready"), None);
    }

    #[test]
    fn a_duplicate_is_found_in_a_list_of_any_length() {
        for length in [1, 10_000] {
            let entry = |index| format!(r#"{{"type": "T{index}", "status": "True"}}"#);
            let distinct = (0..length).map(entry).collect::<Vec<_>>().join(",");
            assert!(read(&format!("[{distinct}]")).flaws.is_empty());
            let repeated = format!("[{distinct},{}]", entry(0));
            assert_eq!(places(&read(&repeated)), [format!("[{length}].type")]);
        }
    }
}
