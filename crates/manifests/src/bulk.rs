//! The parts of stored pods and workloads that nothing reads. They are most of a cluster's bytes.

use fleetwarden_rules::OwnKind;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{
    CRON_JOB, DAEMON_SET, DEPLOYMENT, JOB, Kind, POD, REPLICA_SET, STATEFUL_SET,
};
use serde_json::Value;

use crate::mask::Mask;

/// The workloads, each with the pointer to its pod template.
const POD_TEMPLATES: [(Kind, &str); 6] = [
    (CRON_JOB, "/spec/jobTemplate/spec/template"),
    (DAEMON_SET, "/spec/template"),
    (DEPLOYMENT, "/spec/template"),
    (JOB, "/spec/template"),
    (REPLICA_SET, "/spec/template"),
    (STATEFUL_SET, "/spec/template"),
];

/// A drain depends on these fields of a Pod, beside its metadata.
pub const POD_FIELDS: &[&str] = &[
    "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution",
    "spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution",
    "spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution",
    "spec.containers.resources.requests",
    "spec.initContainers.resources.requests",
    "spec.initContainers.restartPolicy",
    "spec.nodeName",
    "spec.nodeSelector",
    "spec.overhead",
    "spec.preemptionPolicy",
    "spec.priority",
    "spec.resources.requests",
    "spec.schedulerName",
    "spec.tolerations",
    "spec.topologySpreadConstraints",
    "spec.volumes.persistentVolumeClaim.claimName",
    "status.phase",
    "status.conditions",
    "status.containerStatuses.name",
    "status.containerStatuses.state",
    "status.containerStatuses.ready",
    "status.containerStatuses.restartCount",
    "status.initContainerStatuses.name",
    "status.initContainerStatuses.state",
];

/// The policies read this of a Pod, beside its metadata.
const RESTART_POLICY: &str = "spec.restartPolicy";

/// What may be dropped from the objects of a cluster or of a large dump. The default is right where
/// the user has no rules of their own.
#[derive(Clone, Debug, Default)]
pub struct Bulk {
    /// The kinds that stay whole, since a user's own rule may read any of their fields.
    spared: Vec<OwnKind>,
}

impl Bulk {
    /// Drops unread fields from all objects except those of these kinds.
    pub fn sparing(spared: Vec<OwnKind>) -> Self {
        Self { spared }
    }

    /// Drops the fields of one object that nothing reads.
    pub fn drop_from(&self, object: &mut Value) {
        let id = ObjectId::of(object);
        if (self.spared.iter()).any(|kind| kind.matches(&id.group, &id.kind)) {
            return;
        }
        if let Some((_, template)) = POD_TEMPLATES.iter().find(|(kind, _)| id.is(kind)) {
            remove(object, template, "spec");
        } else if id.is(&POD) {
            Mask::new(POD_FIELDS.iter().copied().chain([RESTART_POLICY])).prune(object);
        } else {
            return;
        }
        drop_managed_fields(object);
    }
}

/// Drops the record of server-side apply, which nothing here reads.
pub fn drop_managed_fields(object: &mut Value) {
    remove(object, "/metadata", "managedFields");
}

fn remove(object: &mut Value, pointer: &str, key: &str) {
    if let Some(Value::Object(fields)) = object.pointer_mut(pointer) {
        fields.remove(key);
    }
}
