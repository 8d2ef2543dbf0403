//! The installer's part of the config file.

use fleetwarden_rules::Action;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use super::Config;

/// The name that findings and the config file use in place of a policy's, since no module has the
/// installer's rule.
pub(crate) const INSTALLER: &str = "installer";
pub(crate) const INSTALLER_RULE: &str = "installer-forbidden";

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a mapping with the key `levels`"
)]
pub(crate) struct InstallerSettings {
    pub(crate) levels: InstallerLevels,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a mapping of rules to levels"
)]
pub(crate) struct InstallerLevels {
    #[serde(rename = "installer-forbidden", deserialize_with = "action")]
    pub forbidden: Option<Action>,
}

/// Reads a level, and refuses a key without a value. Helm turns a bare `off` into `false`.
fn action<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Action>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::Bool(false) => Ok(Some(Action::Off)),
        value => (Action::deserialize(value).map(Some))
            .map_err(|_| D::Error::custom(format!("{INSTALLER_RULE}: expected deny, warn or off"))),
    }
}

impl Config {
    /// The installer's key under `policies` in a config file, and the JSON Schema of what goes there.
    pub fn installer_schema() -> (String, Value) {
        let levels = json!({
            "type": "object",
            "additionalProperties": false,
            "properties": {INSTALLER_RULE: {"enum": ["deny", "warn", "off", false]}},
        });
        let schema = json!({
            "description": "The level of the rule that `fleetwarden check --installer` adds.",
            "type": ["object", "null"],
            "additionalProperties": false,
            "properties": {"levels": levels},
        });
        (INSTALLER.to_owned(), schema)
    }
}
