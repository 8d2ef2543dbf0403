//! A policy's metadata.yml, and the custom section that `kwctl annotate` makes of it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use wasm_encoder::{CustomSection, Section};

use crate::repo::{self, Policy};

/// The fields of metadata.yml, in the order Kubewarden writes them.
///
/// Kubewarden ignores an unknown key. Here it is an error, because it is a typo.
#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Metadata {
    #[serde(default)]
    protocol_version: ProtocolVersion,
    pub rules: Vec<Rule>,
    #[serde(default)]
    pub annotations: BTreeMap<String, String>,
    pub mutating: bool,
    #[serde(default = "audited_by_default")]
    pub background_audit: bool,
    #[serde(default)]
    execution_mode: ExecutionMode,
    #[serde(default)]
    pub policy_type: PolicyType,
    #[serde(default)]
    pub context_aware_resources: BTreeSet<Resource>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host_capabilities: Option<BTreeSet<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minimum_kubewarden_version: Option<String>,
}

fn audited_by_default() -> bool {
    true
}

#[derive(Debug, Default, Deserialize, Serialize)]
enum ProtocolVersion {
    #[default]
    #[serde(rename = "v1")]
    V1,
}

#[derive(Debug, Default, Deserialize, Serialize)]
enum ExecutionMode {
    #[default]
    #[serde(rename = "kubewarden-wapc")]
    Wapc,
}

/// Whether a policy judges Kubernetes requests or any JSON.
#[derive(Debug, Default, Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PolicyType {
    #[default]
    Kubernetes,
    Raw,
}

/// A kind that a policy looks up.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Resource {
    pub api_version: String,
    pub kind: String,
}

/// Which requests a policy is sent.
#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Rule {
    pub api_groups: Vec<String>,
    pub api_versions: Vec<String>,
    pub resources: Vec<String>,
    pub operations: Vec<Operation>,
}

/// An admission operation.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Operation {
    Create,
    Update,
    Delete,
    Connect,
    #[serde(rename = "*")]
    All,
}

impl Metadata {
    /// Reads and checks a policy's metadata.yml.
    pub fn of(policy: &Policy) -> Result<Self> {
        let path = policy.file("metadata.yml");
        Self::parse(&repo::read(&path)?).with_context(|| path.display().to_string())
    }

    fn parse(yaml: &str) -> Result<Self> {
        let metadata: Self = fleetwarden_check::from_yaml(yaml.as_bytes())?;
        for (index, rule) in metadata.rules.iter().enumerate() {
            rule.check().with_context(|| format!("rules[{index}]"))?;
        }
        Ok(metadata)
    }

    /// An annotation that the policy must have.
    pub fn annotation(&self, key: &str) -> Result<&str> {
        let value = self.annotations.get(key).map(String::as_str);
        value.with_context(|| format!("the annotation {key} is missing"))
    }

    /// The policy's own version. Its tag is this with a `v` before it.
    pub fn version(&self) -> Result<&str> {
        self.annotation("io.kubewarden.policy.version")
    }

    /// Appends the section that Kubewarden reads.
    pub fn annotate(&self, module: &mut Vec<u8>) -> Result<()> {
        let data = serde_json::to_vec(self)?.into();
        CustomSection {
            name: "io.kubewarden.metadata".into(),
            data,
        }
        .append_to(module);
        Ok(())
    }
}

impl Rule {
    /// Refuses what Kubewarden and the API server refuse: an empty list, or a wildcard beside
    /// something that it covers.
    fn check(&self) -> Result<()> {
        let star = |entry: &String| entry == "*";
        let lists = [
            (
                "apiGroups",
                self.api_groups.len(),
                self.api_groups.iter().any(star),
            ),
            (
                "apiVersions",
                self.api_versions.len(),
                self.api_versions.iter().any(star),
            ),
            (
                "operations",
                self.operations.len(),
                self.operations.contains(&Operation::All),
            ),
            ("resources", self.resources.len(), false),
        ];
        for (key, len, has_wildcard) in lists {
            ensure!(len > 0, "{key} is empty");
            ensure!(len == 1 || !has_wildcard, "`*` must stand alone in {key}");
        }
        for resource in &self.resources {
            ensure!(!resource.is_empty(), "resources has an empty entry");
            if let Some(wildcard) = self.resources.iter().find(|other| covers(other, resource)) {
                bail!("`{wildcard}` already covers `{resource}` in resources");
            }
        }
        Ok(())
    }
}

fn covers(wildcard: &str, resource: &str) -> bool {
    wildcard != resource
        && match (wildcard.split_once('/'), resource.split_once('/')) {
            (Some(("*", "*")), _) => true,
            (Some(("*", covered)), Some((_, subresource))) => covered == subresource,
            (Some((covered, "*")), Some((parent, _))) => covered == parent,
            (None, None) => wildcard == "*",
            _ => false,
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_rule(groups: &str, resources: &str) -> Result<Metadata> {
        Metadata::parse(&format!(
            "mutating: false\nrules:\n- {{apiGroups: {groups}, apiVersions: [v1], \
             resources: {resources}, operations: [CREATE]}}"
        ))
    }

    #[test]
    fn the_section_has_kubewardens_order_and_defaults() {
        let mut section = Vec::new();
        Metadata::parse("mutating: false\nrules: []")
            .unwrap()
            .annotate(&mut section)
            .unwrap();
        let expected = concat!(
            r#"io.kubewarden.metadata{"protocolVersion":"v1","rules":[],"annotations":{},"#,
            r#""mutating":false,"backgroundAudit":true,"executionMode":"kubewarden-wapc","#,
            r#""policyType":"kubernetes","contextAwareResources":[]}"#
        );
        assert!(
            section.ends_with(expected.as_bytes()),
            "{}",
            String::from_utf8_lossy(&section)
        );
    }

    #[test]
    fn a_misspelt_key_is_refused() {
        let error = Metadata::parse("mutating: false\nrules: []\nbackgroundAudits: false");
        assert!(format!("{:#}", error.unwrap_err()).contains("backgroundAudits"));
    }

    #[test]
    fn a_wildcard_is_refused_only_beside_what_it_covers() {
        for resources in [
            "['*']",
            "['*', pods/log]",
            "[pods, 'pods/*']",
            "['*/status', a/scale]",
        ] {
            with_rule("[apps]", resources).unwrap();
        }
        for (groups, resources, cause) in [
            ("[]", "[pods]", "apiGroups is empty"),
            ("['*', apps]", "[pods]", "`*` must stand alone in apiGroups"),
            ("[apps]", "['']", "resources has an empty entry"),
            ("[apps]", "['*', pods]", "`*` already covers `pods`"),
            ("[apps]", "['*/*', pods]", "`*/*` already covers `pods`"),
            ("[apps]", "['a/*', a/b]", "`a/*` already covers `a/b`"),
            ("[apps]", "[a/b, '*/b']", "`*/b` already covers `a/b`"),
        ] {
            let error = format!("{:#}", with_rule(groups, resources).unwrap_err());
            assert!(error.starts_with(&format!("rules[0]: {cause}")), "{error}");
        }
    }
}
