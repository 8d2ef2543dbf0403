//! A case file, as written.

use fleetwarden_rules::{Level, PolicyName, Timestamp};
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;
use serde_json::value::RawValue;

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a case, with title, policy and steps"
)]
pub(super) struct CaseFile<'a> {
    pub title: String,
    pub policy: PolicyName,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default, rename = "define")]
    _define: de::IgnoredAny,
    #[serde(borrow)]
    pub settings: Option<&'a RawValue>,
    pub now: Option<Time>,
    #[serde(default, borrow)]
    pub cluster: Vec<&'a RawValue>,
    #[serde(borrow)]
    pub steps: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "a step")]
pub(super) struct StepFile {
    pub title: Option<String>,
    pub create: Option<Value>,
    pub update: Option<Value>,
    pub apply: Option<Value>,
    pub patch: Option<Value>,
    pub status: Option<Value>,
    pub delete: Option<Value>,
    pub scale: Option<Value>,
    pub audit: Option<Value>,
    pub review: Option<String>,
    pub raw: Option<Value>,
    pub check: Option<EmptyMapping>,
    pub old: Option<Value>,
    pub user: Option<String>,
    pub groups: Option<Vec<String>>,
    pub field_manager: Option<String>,
    pub dry_run: Option<bool>,
    pub sub_resource: Option<String>,
    pub now: Option<Time>,
    #[serde(default)]
    pub lookups: Lookups,
    #[serde(default)]
    pub expect: Vec<Expectation>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "{}")]
pub(super) struct EmptyMapping {}

/// How a step's look-ups behave.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "a mapping")]
pub(super) struct Lookups {
    pub fail: Option<LookupFault>,
    /// `Kind/name` of the objects that lists omit.
    #[serde(default)]
    pub lagging: Vec<String>,
    pub at_most: Option<usize>,
}

impl Lookups {
    pub fn all_succeed(&self) -> bool {
        self.fail.is_none() && self.lagging.is_empty()
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum LookupFault {
    NotGranted,
    Forbidden,
    UnknownKind,
    Garbage,
}

/// One finding that a step must give.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a finding, with rule and level")]
pub(super) struct Expectation {
    pub rule: String,
    pub level: Level,
    #[serde(default, deserialize_with = "one_or_many")]
    pub says: Vec<String>,
    pub kind: Option<String>,
    pub name: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Time(#[serde(deserialize_with = "time")] pub Timestamp);

fn time<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Timestamp, D::Error> {
    (String::deserialize(deserializer)?.parse()).map_err(de::Error::custom)
}

fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "`says` takes a string or a list of strings")]
    enum Says {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Says::deserialize(deserializer)? {
        Says::One(text) => vec![text],
        Says::Many(texts) => texts,
    })
}
