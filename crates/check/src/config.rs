//! Which policies run, and with what settings.

use std::collections::BTreeMap;

use fleetwarden_rules::{Configured, Invalid, PolicyName};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use crate::read::{self, Dialect, ErrorAt, SourceText};
use crate::{ReadError, rbac};

/// The policies of a run, each with its settings.
#[derive(Debug)]
pub struct Config {
    /// Each policy with the JSON of its settings.
    pub(crate) entries: Vec<(Configured, String)>,
    pub(crate) installer: rbac::InstallerSettings,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a mapping with the key `policies`")]
struct ConfigFile<'a> {
    #[serde(default, rename = "$schema")]
    _schema: IgnoredAny,
    #[serde(borrow)]
    policies: Option<BTreeMap<PolicyKey, Option<&'a RawValue>>>,
}

/// A key under `policies`.
#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
enum PolicyKey {
    Policy(PolicyName),
    Installer,
}

impl TryFrom<String> for PolicyKey {
    type Error = Invalid;

    fn try_from(key: String) -> Result<Self, Invalid> {
        match key.as_str() {
            rbac::POLICY => Ok(Self::Installer),
            name => name.parse().map(Self::Policy),
        }
    }
}

impl Config {
    /// Reads a config file. A policy that it does not name has its presets, so empty input gives
    /// the presets of all.
    ///
    /// ```
    /// use fleetwarden_check::Config;
    ///
    /// assert!(Config::read(b"policies:\n  ha-pdb: {level: warn}").is_ok());
    /// let error = Config::read(b"policies:\n  ha-pdb: {levle: warn}").unwrap_err();
    /// assert_eq!(error.position.line, 2);
    /// assert!(error.cause.ends_with("did you mean `level`?"));
    /// ```
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let text = SourceText::decode(bytes)?;
        Self::from_text(&text).map_err(|error| text.error(error))
    }

    /// Drops every policy but these.
    pub fn keep_only(&mut self, names: &[PolicyName]) {
        self.entries
            .retain(|(policy, _)| names.contains(&policy.name()));
    }

    /// The policies, in the order of [`PolicyName::ALL`].
    pub fn policies(&self) -> impl Iterator<Item = &Configured> {
        self.entries.iter().map(|(policy, _)| policy)
    }

    /// A policy's settings, as JSON; none if the policy was dropped.
    pub fn settings(&self, name: PolicyName) -> Option<&str> {
        let entry = self.entries.iter().find(|(it, _)| it.name() == name);
        entry.map(|(_, settings)| settings.as_str())
    }

    fn from_text(text: &SourceText) -> Result<Self, ErrorAt> {
        let document = read::single_document_in(Dialect::Config, text)?;
        let file: Option<ConfigFile<'_>> = document.parse(document.json())?;
        let given = file.and_then(|file| file.policies).unwrap_or_default();
        let entries = PolicyName::ALL.iter().map(|name| {
            let settings = given.get(&PolicyKey::Policy(*name)).copied().flatten();
            let settings = settings.map_or("{}", RawValue::get);
            let policy = name.load(settings).map_err(|error| {
                let at = document.source_of_field(settings, error.path());
                ErrorAt::new(at, format!("invalid settings for {name}: {error}"))
            })?;
            Ok((policy, settings.to_owned()))
        });
        let installer = given.get(&PolicyKey::Installer).copied().flatten();
        Ok(Self {
            installer: document.parse(installer.map_or("{}", RawValue::get))?,
            entries: entries.collect::<Result<_, _>>()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(yaml: &str) -> Result<String, String> {
        let config = Config::read(format!("policies:\n  ha-pdb: {yaml}").as_bytes());
        let config = config.map_err(|error| error.cause)?;
        Ok(config.settings(PolicyName::HaPdb).unwrap().to_owned())
    }

    #[test]
    fn a_key_without_a_value_reaches_the_policy() {
        for (yaml, json) in [
            ("{levle: }", r#"{"levle":null}"#),
            (
                "{exempt: [{names: [a], namespaces: ~}]}",
                r#"{"exempt":[{"names":["a"],"namespaces":null}]}"#,
            ),
        ] {
            let expected = match PolicyName::HaPdb.load(json) {
                Ok(_) => Ok(json.to_owned()),
                Err(error) => Err(format!("invalid settings for ha-pdb: {error}")),
            };
            assert_eq!(settings(yaml), expected);
        }
    }

    #[test]
    fn a_policy_gets_what_helm_would_give_it_or_nothing() {
        let level = |level| Ok(format!(r#"{{"level":"{level}"}}"#));
        assert_eq!(settings("{level: warn, <<: {level: deny}}"), level("deny"));
        assert_eq!(settings("{<<: {level: deny}, level: warn}"), level("warn"));
        assert_eq!(
            settings("{level: deny, level: warn}"),
            Err("the key \"level\" is given twice".to_owned())
        );
    }
}
