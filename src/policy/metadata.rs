//! A module's metadata: the contents of its `metadata.yml`, and of its custom section.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::registration::{ListScope, Registration};
use crate::admission::request::Operation;
use crate::kubernetes::kinds::{Kind, group_and_version};
use crate::value::invalid::Invalid;

/// What a module is and needs, in the order in which Kubewarden writes it.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Metadata {
    /// [`Metadata::PROTOCOL_VERSION`], in any module that Kubewarden can run.
    pub protocol_version: String,
    /// The requests that the policy is sent.
    pub rules: Vec<WebhookRule>,
    /// The policy's title, description and so on.
    pub annotations: BTreeMap<String, String>,
    /// Whether the policy changes objects.
    pub mutating: bool,
    /// Whether the audit scan runs the policy.
    pub background_audit: bool,
    execution_mode: ExecutionMode,
    /// The type of input that the policy judges.
    pub policy_type: PolicyType,
    /// The kinds that the policy may look up.
    pub context_aware_resources: BTreeSet<ContextAwareResource>,
    /// The host calls that the policy may make: `*`, `kubernetes/*`, or one such as
    /// `kubernetes/get_resource`.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub host_capabilities: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
enum ExecutionMode {
    #[default]
    #[serde(rename = "kubewarden-wapc")]
    Wapc,
}

/// What a policy judges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PolicyType {
    /// Admission requests.
    #[default]
    Kubernetes,
    /// JSON of its own format.
    Raw,
}

/// A kind that a policy may look up.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ContextAwareResource {
    /// The `apiVersion`, such as `policy/v1`.
    pub api_version: String,
    /// The kind, such as `PodDisruptionBudget`.
    pub kind: String,
}

impl ContextAwareResource {
    /// A kind in each of its versions.
    pub(crate) fn all_of(kind: &Kind) -> impl Iterator<Item = Self> {
        kind.api_versions.iter().map(|&api_version| Self {
            api_version: api_version.into(),
            kind: kind.name.into(),
        })
    }
}

/// Some of the requests that a policy is sent.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WebhookRule {
    api_groups: Vec<String>,
    api_versions: Vec<String>,
    resources: Vec<String>,
    operations: Vec<Operation>,
}

impl Metadata {
    /// The name of the custom section.
    pub const SECTION: &str = "io.kubewarden.metadata";
    /// The version of Kubewarden's guest protocol that the modules speak.
    pub const PROTOCOL_VERSION: &str = "v1";

    /// Builds all of the metadata but the annotations.
    pub(crate) fn new(policy_type: PolicyType, registration: Registration) -> Self {
        let calls = [
            ("kubernetes/get_resource", !registration.lookups.is_empty()),
            ("kubernetes/can_i", !registration.lists.is_empty()),
            (
                "kubernetes/list_resources_all",
                registration.lists.contains(&ListScope::Cluster),
            ),
            (
                "kubernetes/list_resources_by_namespace",
                registration.lists.contains(&ListScope::Namespace),
            ),
        ];
        let mut watches = registration.watches.iter();
        Self {
            protocol_version: Self::PROTOCOL_VERSION.into(),
            rules: rules(&registration),
            // A policy that guards deletions has nothing to report on an object at rest.
            background_audit: registration.guard.is_none()
                && watches.any(|watch| watch.operation == Operation::Create),
            policy_type,
            context_aware_resources: registration.lookups,
            host_capabilities: (calls.into_iter())
                .filter(|(_, is_made)| *is_made)
                .map(|(call, _)| call.into())
                .collect(),
            ..Self::default()
        }
    }

    /// Whether the module judges JSON of its own format, and not admission requests.
    pub fn is_raw(&self) -> bool {
        self.policy_type == PolicyType::Raw
    }

    /// An annotation that the module must have.
    pub fn annotation(&self, key: &str) -> Result<&str, Invalid> {
        let value = self.annotations.get(key).map(String::as_str);
        value.ok_or_else(|| Invalid::new(format!("the annotation {key} is missing")))
    }

    /// The module's own version. Its tag is this with a `v` before it.
    pub fn version(&self) -> Result<&str, Invalid> {
        self.annotation("io.kubewarden.policy.version")
    }
}

/// One webhook rule for each group, version and resource. The audit scanner tries every combination
/// within a rule, and fails on one that does not exist.
fn rules(registration: &Registration) -> Vec<WebhookRule> {
    let mut operations: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for watch in &registration.watches {
        for api_version in watch.api_versions {
            let (group, version) = group_and_version(api_version);
            let entry = operations.entry((group, watch.resource(), version));
            entry.or_default().push(watch.operation);
        }
    }
    (operations.into_iter())
        .map(|((group, resource, version), operations)| WebhookRule {
            api_groups: vec![group.into()],
            api_versions: vec![version.into()],
            resources: vec![resource],
            operations,
        })
        .collect()
}
