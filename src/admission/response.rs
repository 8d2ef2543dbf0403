//! The answer to a request. The SDK's type for it prints every absent field as null.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Kubewarden's answer to `validate`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Response {
    /// Whether the write goes through.
    pub accepted: bool,
    /// Every denial, one a line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// 403 for a denial, 400 for input that cannot be read, 500 for an audit that failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<u16>,
    /// The warnings at full length, by rule.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub audit_annotations: BTreeMap<String, String>,
    /// The warnings, as the client shows them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}
