//! A node, as far as its drain depends on it.

use fleetwarden_rules::kubernetes::Status;
use fleetwarden_rules::upstream::node_autoscalers::NodeAutoscaler;
use serde::Deserialize;

use super::placement::{Resources, Taint};
use crate::metadata::{ConditionList, Metadata};

/// The fields of a Node that are read besides its metadata.
pub const FIELDS: &[&str] = &[
    "spec.taints",
    "spec.unschedulable",
    "status.allocatable",
    "status.conditions",
];

const HOSTNAME: &str = "kubernetes.io/hostname";

/// The prefixes of the taints that tell of a node's present state, so that a new node lacks them.
const PASSING_TAINTS: [&str; 2] = ["node.kubernetes.io/", "node.cloudprovider.kubernetes.io/"];

#[derive(Debug, Deserialize)]
pub(super) struct Node {
    pub metadata: Metadata,
    #[serde(default)]
    pub spec: NodeSpec,
    #[serde(default)]
    status: NodeStatus,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct NodeSpec {
    pub unschedulable: bool,
    pub taints: Vec<Taint>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct NodeStatus {
    allocatable: Resources,
    conditions: ConditionList,
}

impl Node {
    pub fn allocatable(&self) -> &Resources {
        &self.status.allocatable
    }

    /// Whether a label holds the node's own name, as storage drivers' labels do.
    pub fn is_named_by(&self, key: &str) -> bool {
        let Metadata { name, labels, .. } = &self.metadata;
        (labels.get(key)).is_some_and(|value| value == name || Some(value) == labels.get(HOSTNAME))
    }

    /// A new, healthy node like this one, under a name that no node can have.
    pub fn twin(&self) -> Self {
        let name = format!("{} (new)", self.metadata.name);
        let labels = self.metadata.labels.iter().map(|(key, value)| {
            let value = if self.is_named_by(key) { &name } else { value };
            (key.to_owned(), value.to_owned())
        });
        let lasting = self.spec.taints.iter().filter(|Taint { key, .. }| {
            !PASSING_TAINTS.iter().any(|prefix| key.starts_with(prefix))
                && NodeAutoscaler::of_node_key(key).is_none()
        });
        Self {
            metadata: Metadata {
                labels: labels.collect(),
                name,
                ..Metadata::default()
            },
            spec: NodeSpec {
                unschedulable: false,
                taints: lasting.cloned().collect(),
            },
            status: NodeStatus {
                allocatable: self.status.allocatable.clone(),
                ..NodeStatus::default()
            },
        }
    }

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
