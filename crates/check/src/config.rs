//! Which policies run, and with what settings.

use std::collections::BTreeMap;

use fleetwarden_rules::{Configured, PolicyName};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use crate::ReadError;
use crate::read::{self, Flaw, Text};

/// The policies of a run, each with its settings.
#[derive(Debug)]
pub struct Config {
    /// Each policy with the JSON of its settings.
    pub(crate) entries: Vec<(Configured, String)>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a mapping with the key `policies`")]
struct ConfigFile<'a> {
    #[serde(default, rename = "$schema")]
    _schema: IgnoredAny,
    #[serde(borrow)]
    policies: Option<BTreeMap<PolicyName, Option<&'a RawValue>>>,
}

impl Config {
    /// Reads a config file. A policy that it does not name has its presets, so empty input gives
    /// the presets of all.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let text = Text::decode(bytes)?;
        Self::from_text(&text).map_err(|flaw| text.error(flaw))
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

    fn from_text(text: &Text) -> Result<Self, Flaw> {
        let document = read::single_document(text)?;
        let file: Option<ConfigFile<'_>> = document.parse(document.json())?;
        let given = file.and_then(|file| file.policies).unwrap_or_default();
        let entries = PolicyName::ALL.iter().map(|name| {
            let settings = given.get(name).copied().flatten();
            let settings = settings.map_or("{}", RawValue::get);
            let policy = name.load(settings).map_err(|error| {
                let at = document.source_of_field(settings, error.path());
                Flaw::new(at, format!("invalid settings for {name}: {error}"))
            })?;
            Ok((policy, settings.to_owned()))
        });
        Ok(Self {
            entries: entries.collect::<Result<_, _>>()?,
        })
    }
}

/// Whether a policy judges adapters' reports, and not Kubernetes objects.
pub(crate) fn is_raw(policy: PolicyName) -> bool {
    policy == PolicyName::AdapterStatus
}
