//! A node, as far as its drain depends on it.

use fleetwarden_rules::kubernetes::Status;
use serde::Deserialize;

use crate::metadata::{ConditionList, Metadata};

/// The fields of a Node that are read besides its metadata.
pub const FIELDS: &[&str] = &["status.conditions"];

#[derive(Debug, Deserialize)]
pub(super) struct Node {
    pub metadata: Metadata,
    #[serde(default)]
    status: NodeStatus,
}

#[derive(Debug, Default, Deserialize)]
struct NodeStatus {
    #[serde(default)]
    conditions: ConditionList,
}

impl Node {
    /// Whether the node's kubelet has stopped reporting, and so will not confirm that a pod has
    /// ended.
    pub fn is_unreachable(&self) -> bool {
        self.status
            .conditions
            .read()
            .with_status("Ready", Status::Unknown)
            .is_some()
    }
}
