//! Longhorn, which gives each instance manager a budget that allows no eviction, and has no owner.
//!
//! Once the node is cordoned and its volumes are detached, Longhorn deletes that budget, unless its
//! drain policy keeps it for a replica on the node.
//!
//! The sources are `controller/instance_manager_controller.go`, `controller/node_controller.go` and
//! `types/` in longhorn/longhorn-manager.

use std::borrow::Cow;

use super::Label;
use crate::kubernetes::Object;

/// Longhorn's API group.
pub const GROUP: &str = "longhorn.io";

/// The kind of one copy of a volume's data.
pub const REPLICA_KIND: &str = "Replica";

/// The kind of a setting, which has its text at `value`.
pub const SETTING_KIND: &str = "Setting";

/// The name of the Setting that holds the [`DrainPolicy`].
pub const DRAIN_POLICY: &str = "node-drain-policy";

pub(super) const INSTANCE_MANAGER: Label = ("longhorn.io/component", "instance-manager");
pub(super) const MANAGER: Label = ("app", "longhorn-manager");

/// The label of an instance manager that runs no replica, and so waits only for volumes to detach.
pub const ENGINES_ONLY: Label = ("longhorn.io/instance-manager-type", "engine");

/// What Longhorn does about the replicas on a cordoned node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DrainPolicy {
    /// It keeps the budget while the node has a volume's last healthy replica.
    #[default]
    BlockIfLastReplica,
    /// It keeps the budget while such a replica runs.
    AllowIfStopped,
    /// It first rebuilds each such replica on another node.
    EvictLastReplicas,
    /// It first rebuilds every replica on another node.
    EvictAllReplicas,
    /// It ignores the replicas.
    AlwaysAllow,
}

impl DrainPolicy {
    /// Reads the Setting. Longhorn treats a value that it does not know as the default.
    pub fn of(setting: &Object<'_>) -> Self {
        match setting.str_at("value").as_deref() {
            Some("allow-if-replica-is-stopped") => Self::AllowIfStopped,
            Some("block-for-eviction-if-contains-last-replica") => Self::EvictLastReplicas,
            Some("block-for-eviction") => Self::EvictAllReplicas,
            Some("always-allow") => Self::AlwaysAllow,
            _ => Self::BlockIfLastReplica,
        }
    }
}

/// One copy of a volume's data.
#[derive(Debug)]
pub struct Replica {
    /// The name of the volume.
    pub volume: String,
    /// The name of the node, which is empty until the replica is scheduled.
    pub node: String,
    /// What the replica holds.
    pub data: ReplicaData,
}

/// What a replica holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplicaData {
    /// The replica has never been started.
    Unused,
    /// The replica runs, and is not yet a full copy.
    Rebuilding,
    /// The replica is a full copy.
    Healthy,
    /// The replica has failed. Longhorn still keeps the budget for it, if no other is healthy.
    Failed,
}

impl Replica {
    /// Reads a Replica. `k8s/pkg/apis/longhorn/v1beta2/replica.go`.
    pub fn of(replica: &Object<'_>) -> Self {
        let field = |path| replica.str_at(path).map_or(String::new(), Cow::into_owned);
        let data = if !field("spec.failedAt").is_empty() {
            ReplicaData::Failed
        } else if !field("spec.healthyAt").is_empty() {
            ReplicaData::Healthy
        } else if field("spec.desireState") == "running" {
            ReplicaData::Rebuilding
        } else {
            ReplicaData::Unused
        };
        Self {
            volume: field("spec.volumeName"),
            node: field("spec.nodeID"),
            data,
        }
    }
}
