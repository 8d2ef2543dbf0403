//! What the host reads from a module's `io.kubewarden.metadata` section.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use wasmparser::{Parser, Payload};
use wasmtime::{Result, bail, ensure};

const SECTION: &str = "io.kubewarden.metadata";

/// A kind that a module may look up.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Kind {
    /// Such as `policy/v1`.
    pub api_version: String,
    /// Such as `PodDisruptionBudget`.
    pub kind: String,
}

/// The part of a module's metadata that says what it is and what it needs.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Metadata {
    protocol_version: String,
    policy_type: PolicyType,
    /// Its title, description and so on.
    pub annotations: BTreeMap<String, String>,
    /// The kinds it may look up.
    pub context_aware_resources: BTreeSet<Kind>,
    /// The host calls it may make: `*`, `kubernetes/*`, or such as `kubernetes/get_resource`.
    pub host_capabilities: BTreeSet<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum PolicyType {
    #[default]
    Kubernetes,
    Raw,
}

impl Metadata {
    /// Whether the module judges any JSON, and not Kubernetes requests.
    pub fn is_raw(&self) -> bool {
        self.policy_type == PolicyType::Raw
    }

    pub(crate) fn read(wasm: &[u8]) -> Result<Self> {
        for payload in Parser::new(0).parse_all(wasm) {
            if let Payload::CustomSection(section) = payload?
                && section.name() == SECTION
            {
                let metadata: Self = serde_json::from_slice(section.data())?;
                ensure!(
                    metadata.protocol_version == "v1",
                    "{SECTION} lacks protocolVersion v1"
                );
                return Ok(metadata);
            }
        }
        bail!("the module has no {SECTION} section")
    }
}
