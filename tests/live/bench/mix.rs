//! A management cluster's writes, and how many there are of each.
//!
//! The counts are the successful writes of Cluster API's four controllers in the audit log of one
//! run of [`crate::fleet`]. What a write changes was read from the objects in that log.

use std::fmt;

use self::Change::*;
use super::kinds::{
    AZURE_CLUSTER, AZURE_MACHINE, BUDGET, CLUSTER, CONTROL_PLANE, DEPLOYMENT, HEALTH_CHECK,
    KUBEADM_CONFIG, Kind, MACHINE, MACHINE_DEPLOYMENT, MACHINE_SET, NODE_POOL, SECRET,
};

pub const MIX: &[Row] = &[
    live(&MACHINE, Create, 12),
    live(&MACHINE, Nothing, 126),
    live(&MACHINE, Annotation, 19),
    live(&MACHINE, Spec, 25),
    live(&MACHINE, StatusMessage, 153),
    live(&MACHINE, StatusCondition, 90),
    live(&MACHINE, StatusState, 12),
    live(&MACHINE, Delete, 9),
    deleting(&MACHINE, Nothing, 26),
    deleting(&MACHINE, StatusMessage, 35),
    deleting(&MACHINE, StatusCondition, 18),
    deleting(&MACHINE, StatusState, 38),
    deleting(&MACHINE, RemoveFinalizer, 10),
    live(&CLUSTER, Annotation, 4),
    live(&CLUSTER, Spec, 2),
    live(&CLUSTER, References, 2),
    live(&CLUSTER, StatusMessage, 183),
    live(&CLUSTER, StatusCondition, 96),
    live(&CLUSTER, StatusState, 2),
    deleting(&CLUSTER, StatusMessage, 9),
    deleting(&CLUSTER, StatusCondition, 8),
    deleting(&CLUSTER, StatusState, 4),
    deleting(&CLUSTER, RemoveFinalizer, 1),
    live(&MACHINE_DEPLOYMENT, Create, 2),
    live(&MACHINE_DEPLOYMENT, DryRun, 180),
    live(&MACHINE_DEPLOYMENT, Annotation, 9),
    live(&MACHINE_DEPLOYMENT, Spec, 3),
    live(&MACHINE_DEPLOYMENT, References, 2),
    live(&MACHINE_DEPLOYMENT, StatusMessage, 146),
    live(&MACHINE_DEPLOYMENT, Delete, 1),
    live(&MACHINE_SET, Create, 3),
    live(&MACHINE_SET, Nothing, 84),
    live(&MACHINE_SET, Annotation, 16),
    live(&MACHINE_SET, StatusMessage, 138),
    live(&MACHINE_SET, Delete, 2),
    live(&HEALTH_CHECK, Create, 4),
    live(&HEALTH_CHECK, DryRun, 74),
    live(&HEALTH_CHECK, StatusMessage, 45),
    live(&HEALTH_CHECK, Delete, 1),
    // For the other API groups, the log has the requests but not the objects.
    live(&CONTROL_PLANE, Create, 2),
    live(&CONTROL_PLANE, DryRun, 180),
    live(&CONTROL_PLANE, Spec, 11),
    live(&CONTROL_PLANE, StatusMessage, 134),
    live(&CONTROL_PLANE, Delete, 1),
    live(&KUBEADM_CONFIG, Create, 12),
    live(&KUBEADM_CONFIG, Nothing, 87),
    live(&KUBEADM_CONFIG, StatusMessage, 66),
    live(&KUBEADM_CONFIG, Delete, 10),
    // No policy watches the fleet's in-memory provider, so its writes go to Azure's kinds. They
    // are split as a Machine's are.
    live(&AZURE_MACHINE, Create, 12),
    live(&AZURE_MACHINE, Nothing, 82),
    live(&AZURE_MACHINE, Annotation, 13),
    live(&AZURE_MACHINE, Spec, 16),
    live(&AZURE_MACHINE, StatusMessage, 48),
    live(&AZURE_MACHINE, StatusCondition, 28),
    live(&AZURE_MACHINE, StatusState, 4),
    live(&AZURE_MACHINE, Delete, 10),
    deleting(&AZURE_MACHINE, Nothing, 17),
    deleting(&AZURE_MACHINE, StatusMessage, 11),
    deleting(&AZURE_MACHINE, StatusCondition, 5),
    deleting(&AZURE_MACHINE, StatusState, 12),
    deleting(&AZURE_MACHINE, RemoveFinalizer, 10),
    live(&AZURE_CLUSTER, Create, 2),
    live(&AZURE_CLUSTER, DryRun, 10),
    live(&AZURE_CLUSTER, Annotation, 8),
    live(&AZURE_CLUSTER, StatusMessage, 9),
    live(&AZURE_CLUSTER, Delete, 1),
    // This row stands for Secrets, ConfigMaps, CRDs, templates and ClusterClasses, which no policy
    // watches.
    live(&SECRET, Annotation, 90),
    // The log has no NodePools. They get as many status writes as the MachineDeployments had, split
    // in the same way.
    live(&NODE_POOL, StatusMessage, 95),
    live(&NODE_POOL, StatusCondition, 37),
    live(&NODE_POOL, StatusState, 14),
    // These rows are not from the log: as many status writes again, and a new image for each patch
    // of a Deployment in the log.
    live(&DEPLOYMENT, StatusCounter, 146),
    live(&DEPLOYMENT, Image, 18),
    // These rows are not from the log: a hosted control plane for each of its two new clusters.
    live(&DEPLOYMENT, CreateOwned, 2 * 45),
    live(&BUDGET, CreateOwned, 2 * 12),
];

/// Writes that are alike.
pub struct Row {
    pub kind: &'static Kind,
    pub change: Change,
    pub is_deleting: bool,
    pub count: usize,
}

/// What a write changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Create,
    /// HyperShift's operator creates a part of a hosted control plane.
    CreateOwned,
    Delete,
    /// A controller applies what is already there.
    Nothing,
    /// The topology controller asks what its patch would change.
    DryRun,
    Annotation,
    /// A field of the spec that names nothing.
    Spec,
    /// What the object belongs to, or refers to.
    References,
    Image,
    RemoveFinalizer,
    /// A number in the status.
    StatusCounter,
    /// A condition's message.
    StatusMessage,
    /// The status, reason and time of a condition that no policy follows.
    StatusCondition,
    /// The condition that a policy follows.
    StatusState,
}

const fn live(kind: &'static Kind, change: Change, count: usize) -> Row {
    Row {
        kind,
        change,
        is_deleting: false,
        count,
    }
}

const fn deleting(kind: &'static Kind, change: Change, count: usize) -> Row {
    Row {
        is_deleting: true,
        ..live(kind, change, count)
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let deleting = if self.is_deleting { "deleting " } else { "" };
        write!(f, "{deleting}{}: {:?}", self.kind.name, self.change)
    }
}
