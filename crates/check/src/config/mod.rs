//! Which policies run, and with what settings.

mod address;
mod exempt;
mod installer;
mod kinds;
mod reading;

use std::collections::BTreeMap;

use fleetwarden_manifests::read::{self, Dialect, ErrorAt, SourceText};
use fleetwarden_manifests::{Bulk, ReadError};
use fleetwarden_rules::{Configured, Invalid, Needs, PolicyName, Timestamp, unknown};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

pub use self::address::{Address, AddressPrefix};
pub use self::exempt::expiry_warnings;
use self::exempt::{NamespacePattern, SharedExemptions};
pub(crate) use self::installer::{INSTALLER, INSTALLER_RULE, InstallerSettings};
pub(crate) use self::kinds::KnownKinds;
pub use self::reading::{ExcludePattern, ReadingKeys, VarName, VarValue};

/// The policies of a run, each with its settings.
#[derive(Debug)]
pub struct Config {
    /// Each policy with the JSON of its settings.
    pub(crate) entries: Vec<(Configured, String)>,
    pub(crate) installer: InstallerSettings,
    /// How the command reads the files that it checks.
    pub reading: ReadingKeys,
    /// The file, as it is written.
    written: Value,
    disabled: Vec<PolicyName>,
}

/// The chart's values that say nothing about a verdict. A values file serves as a config file.
pub const CHART_ONLY_KEYS: [&str; 16] = [
    "alerts",
    "apiVersions",
    "createFailurePolicy",
    "digests",
    "global",
    "kubewarden",
    "namespaceExpressions",
    "onCall",
    "plurals",
    "policyServer",
    "rbac",
    "registry",
    "rollout",
    "rolloutByPolicy",
    "systemNamespaces",
    "timeoutSeconds",
];

/// The keys of a config file that the command reads.
pub const CONFIG_KEYS: [&str; 10] = [
    "$schema",
    "disabled",
    "exclude",
    "excludedNamespaces",
    "exempt",
    "fetch",
    "policies",
    "render",
    "values",
    "vars",
];

#[derive(Default, Deserialize)]
#[serde(
    default,
    rename_all = "camelCase",
    expecting = "a mapping with the key `policies`"
)]
struct ConfigFile<'a> {
    #[serde(borrow)]
    policies: Option<BTreeMap<PolicyKey, Option<&'a RawValue>>>,
    disabled: Option<Vec<PolicyName>>,
    excluded_namespaces: Option<Vec<NamespacePattern>>,
    exempt: Option<Vec<&'a RawValue>>,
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
            INSTALLER => Ok(Self::Installer),
            name => name.parse().map(Self::Policy),
        }
    }
}

impl Config {
    /// Whether two config files say the same.
    pub fn is_written_as(&self, other: &Self) -> bool {
        self.written == other.written
    }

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
        self.disabled.retain(|name| names.contains(name));
    }

    /// Whether [`Self::keep_only`] has dropped a policy.
    pub(crate) fn is_narrowed(&self) -> bool {
        self.entries.len() + self.disabled.len() < PolicyName::ALL.len()
    }

    /// The policies, in the order of [`PolicyName::ALL`].
    pub fn policies(&self) -> impl Iterator<Item = &Configured> {
        self.entries.iter().map(|(policy, _)| policy)
    }

    /// The policies whose verdict on one object depends on the other objects that `needs`
    /// describes.
    pub(crate) fn policies_needing(&self, needs: Needs) -> impl Iterator<Item = &Configured> {
        (self.policies()).filter(move |policy| policy.name().checks().needs == needs)
    }

    /// A policy's settings as JSON, or `None` if the policy does not run.
    pub fn settings(&self, name: PolicyName) -> Option<&str> {
        let entry = self
            .entries
            .iter()
            .find(|(policy, _)| policy.name() == name);
        entry.map(|(_, settings)| settings.as_str())
    }

    /// What may be dropped from stored objects, since no policy reads it under these settings.
    pub fn bulk(&self) -> Bulk {
        Bulk::sparing(self.policies().flat_map(Configured::own_kinds).collect())
    }

    /// Whether every policy runs, with its presets.
    pub fn is_default(&self) -> bool {
        self.disabled.is_empty() && self.entries.iter().all(|(_, settings)| settings == "{}")
    }

    /// The file as it is written, in JSON.
    pub fn written(&self) -> &Value {
        &self.written
    }

    /// Warnings about these settings. `kinds` are the groups and names of the kinds in the input.
    pub(crate) fn warnings<'k>(
        &self,
        kinds: impl Iterator<Item = (&'k str, &'k str)>,
        now: Timestamp,
    ) -> Vec<String> {
        let known = KnownKinds::with(kinds);
        let mut warnings = Vec::from_iter(
            self.disabled
                .iter()
                .map(|policy| format!("{policy} is under `disabled`, and checks nothing")),
        );
        warnings.extend(expiry_warnings("exempt", &self.written["exempt"], now));
        for policy in self.policies() {
            let name = policy.name();
            let exempt = &self.written["policies"][name.as_str()]["exempt"];
            warnings.extend(expiry_warnings(
                &format!("policies.{name}.exempt"),
                exempt,
                now,
            ));
            warnings.extend(
                policy
                    .own_kinds()
                    .iter()
                    .filter_map(|own| known.warning_for(name, own)),
            );
        }
        warnings
    }

    fn from_text(text: &SourceText) -> Result<Self, ErrorAt> {
        let document = read::single_document_in(Dialect::Config, text)?;
        let file: ConfigFile<'_> = document
            .parse::<Option<_>>(document.json())?
            .unwrap_or_default();
        let keys: Option<BTreeMap<String, &RawValue>> = document.parse(document.json())?;
        let known = [&CONFIG_KEYS[..], &CHART_ONLY_KEYS].concat();
        if let Some((key, value)) = keys
            .iter()
            .flatten()
            .find(|(key, _)| !known.contains(&key.as_str()))
        {
            return Err(ErrorAt::new(
                document.source_of(value.get()),
                unknown("key", key, &known).to_string(),
            ));
        }

        let given = file.policies.unwrap_or_default();
        let mut shared = SharedExemptions::new(
            &document,
            file.exempt.unwrap_or_default(),
            file.excluded_namespaces,
        )?;
        let entries = PolicyName::ALL.iter().map(|name| {
            let settings = given.get(&PolicyKey::Policy(*name)).copied().flatten();
            let settings = settings.map_or("{}", RawValue::get);
            let refuse = |error: Invalid| {
                let offset = document.source_of_field(settings, error.path());
                ErrorAt::new(offset, format!("invalid settings for {name}: {error}"))
            };
            let settings = shared.added_to(*name, settings).map_err(refuse)?;
            Ok((name.load(&settings).map_err(refuse)?, settings))
        });
        let mut entries: Vec<_> = entries.collect::<Result<_, _>>()?;
        shared.finish()?;
        let disabled = file.disabled.unwrap_or_default();
        entries.retain(|(policy, _)| !disabled.contains(&policy.name()));
        let installer = given.get(&PolicyKey::Installer).copied().flatten();
        Ok(Self {
            installer: document.parse(installer.map_or("{}", RawValue::get))?,
            reading: (document.parse::<Option<_>>(document.json())?).unwrap_or_default(),
            written: document.parse(document.json())?,
            entries,
            disabled,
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
    fn an_exemption_for_all_policies_can_be_the_break_glass() {
        let no_waivers = "policies: {finalizer-guard: {allowWaivers: false}}";
        assert!(Config::read(no_waivers.as_bytes()).is_err());
        let with_exemption = format!("{no_waivers}\nexempt: [{{users: [kim]}}]");
        assert!(Config::read(with_exemption.as_bytes()).is_ok());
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
