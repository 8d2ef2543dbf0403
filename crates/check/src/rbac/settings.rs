//! The installer's part of the config file.

use fleetwarden_rules::Action;
use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer};

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a mapping with the key `levels`"
)]
pub(crate) struct Settings {
    pub(super) levels: Levels,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a mapping of rules to levels"
)]
pub(super) struct Levels {
    #[serde(rename = "installer-forbidden", deserialize_with = "action")]
    pub forbidden: Option<Action>,
}

/// Refuses a key without a value.
fn action<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Action>, D::Error> {
    let name = String::deserialize(deserializer)?;
    Action::deserialize(name.into_deserializer()).map(Some)
}
