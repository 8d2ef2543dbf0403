//! The settings that every policy takes, and how they are read beside a policy's own.

mod exempt;
pub mod slips;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use exempt::{Deadline, Exemption};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::Rules;
use super::finding::{Action, Finding, Level};
use crate::kubernetes::is_label_value;
use crate::value::invalid::Invalid;
use crate::value::json::{self, Json};
use crate::value::text;

/// All of a policy's settings. In the input, both parts share one object.
#[derive(Debug, Default)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(deny_unknown_fields, description = ""))]
pub struct Settings<T> {
    #[cfg_attr(feature = "schema", schemars(flatten))]
    pub common: Common,
    #[cfg_attr(feature = "schema", schemars(flatten))]
    pub own: T,
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub struct Common {
    /// A ceiling for all rules, for a rollout. The audit scan ignores it.
    pub level: Option<Level>,
    /// The level of single rules, by id: `deny`, `warn` or `off`.
    pub levels: BTreeMap<String, Action>,
    /// Requests to leave alone. An entry applies when all of its fields match.
    pub exempt: Vec<Exemption>,
    /// Whether the annotation `fleetwarden/waive` turns denials into warnings. Off by default,
    /// except in finalizer-guard.
    pub allow_waivers: Option<bool>,
    /// What a failed look-up does at admission. The default is to allow, with a warning.
    pub on_lookup_error: OnLookupError,
    /// Globs for the users whose restores only warn. The default is a ServiceAccount named
    /// `velero` or `velero-server`, in the namespace `velero` or `openshift-adp`.
    pub restore_users: Option<Vec<String>>,
    /// The user as which policy-server makes its look-ups, so that their grants can be checked with
    /// no error in its log. The chart sets it on its own server.
    pub lookup_user: Option<String>,
}

const COMMON_KEYS: [&str; 7] = [
    "level",
    "levels",
    "exempt",
    "allowWaivers",
    "onLookupError",
    "restoreUsers",
    "lookupUser",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase", try_from = "Value")]
#[cfg_attr(feature = "schema", schemars(!try_from))]
pub enum OnLookupError {
    #[default]
    Allow,
    Deny,
}

impl TryFrom<Value> for OnLookupError {
    type Error = Invalid;

    fn try_from(value: Value) -> Result<Self, Invalid> {
        // `allow` comes with a warning, so `warn` means the same.
        if value == "warn" {
            return Ok(Self::Allow);
        }
        json::variant(&value, &[("allow", Self::Allow), ("deny", Self::Deny)])
    }
}

impl<T: DeserializeOwned + Default> Settings<T> {
    /// Reads settings that are known to be valid, as those that come with a request are.
    pub fn read(settings: Json<'_>) -> Result<Self, Invalid> {
        let own: Option<Map<_, _>> = json::from_str(settings.text())?;
        let mut own = own.unwrap_or_default();
        drop_nulls(&mut own);
        let common = COMMON_KEYS.iter().filter_map(|&key| own.remove_entry(key));
        Ok(Self {
            common: json::from_value(common.collect())?,
            own: json::from_value(own.into())
                .map_err(|error| error.with_known_keys(&COMMON_KEYS))?,
        })
    }

    /// Reads settings, and makes every check that a module makes.
    pub fn load<P: Rules<Settings = T>>(text: &str) -> Result<Self, Invalid> {
        let written = parse(text)?;
        let mut settings = Self::read(written)?;
        P::validate(&settings)?;
        slips::narrow::<P>(&mut settings, written);
        settings.common.validate(P::rule_ids(&settings.own))?;
        Ok(settings)
    }

    /// Like [`Settings::load`], but also refuses [`slips`].
    pub fn load_strictly<P: Rules<Settings = T>>(text: &str) -> Result<Self, Invalid> {
        let written = parse(text)?;
        let slips = slips::narrow::<P>(&mut Self::read(written)?, written);
        let misspelt = || slips::misspelt_blank_key::<P>(written);
        match slips.into_iter().next().or_else(misspelt) {
            Some(slip) => Err(slip),
            None => Self::load::<P>(text),
        }
    }
}

/// As in Kubernetes, a key with no value is not set.
fn drop_nulls(members: &mut Map<String, Value>) {
    members.retain(|_, value| !value.is_null());
    members.values_mut().for_each(drop_inner_nulls);
}

fn drop_inner_nulls(value: &mut Value) {
    match value {
        Value::Object(members) => drop_nulls(members),
        Value::Array(items) => items.iter_mut().for_each(drop_inner_nulls),
        _ => {}
    }
}

fn parse(text: &str) -> Result<Json<'_>, Invalid> {
    match text.trim() {
        "" => Ok(Json::NULL),
        text => Json::parse(text),
    }
}

impl Common {
    fn validate(&self, mut ids: Vec<&str>) -> Result<(), Invalid> {
        ids.extend([Finding::MALFORMED_FIELD, Finding::LOOKUP_FAILED]);
        for id in self.levels.keys() {
            let error = if id == Finding::LOOKUP_FAILED {
                Invalid::new("this rule is set by `onLookupError`")
            } else if !ids.contains(&id.as_str()) {
                text::unknown("rule", id, &ids)
            } else {
                continue;
            };
            return Err(error.within(id).within("levels"));
        }
        for (index, entry) in self.exempt.iter().enumerate() {
            let checked = entry.validate(&ids);
            checked.map_err(|error| error.within_item(index).within("exempt"))?;
        }
        Ok(())
    }
}

/// Checks the id of a user's rule against those that are `taken`. It has to serve as the key of
/// an audit annotation, and as an item in a waiver's list.
pub fn validate_rule_id(id: &str, taken: &[&str]) -> Result<(), Invalid> {
    let reserved = [
        Finding::MALFORMED_FIELD,
        Finding::LOOKUP_FAILED,
        crate::policy::verdict::WAIVED_BY,
    ];
    if !is_label_value(id) {
        Err(Invalid::new(
            "an id is up to 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end",
        ))
    } else if taken.contains(&id) || reserved.contains(&id) {
        Err(Invalid::new(format!("another rule has the id `{id}`")))
    } else {
        Ok(())
    }
}
