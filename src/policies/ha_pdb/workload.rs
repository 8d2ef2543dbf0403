//! An object that makes pods: how many, and with which labels.

use std::fmt;

use super::job;
use super::kind::WorkloadKind;
use super::labels::{JOB_NAME, LabelValue, Labels, POD_INDEX, POD_NAME, REVISION_HASH};
use crate::kubernetes::{Limit, Object, count};
use crate::upstream::controller_manager::HASH_LABEL;
use crate::value::invalid::Invalid;
use crate::value::json::Json;

/// How many pods a workload runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Size {
    /// The replicas of a workload that serves `/scale`.
    Replicas(u32),
    /// A DaemonSet with this many pods. A Job that has ended has none that run, but its pods remain.
    Unscalable(u32),
    /// A CronJob, or a Job that has yet to end. Its pods run for a time, and none counts as healthy.
    Transient,
    /// A DaemonSet in a cluster of unknown size.
    PerNode,
    /// A Job, CronJob or DaemonSet that leaves no pod, or a kind whose pod template is elsewhere.
    NoPods,
}

#[derive(Debug, Clone)]
pub(super) struct Workload<'a> {
    pub object: Object<'a>,
    pub kind: WorkloadKind<'a>,
    pub size: Size,
    pub first_ordinal: u32,
    pub pod_labels: Labels<'a>,
    /// The limit of the budget that the workload's operator creates, if it creates one.
    pub operator_limit: Option<Limit>,
}

impl<'a> Workload<'a> {
    pub fn read(object: Object<'a>, kind: WorkloadKind<'a>) -> Result<Self, Invalid> {
        let spec = object.spec().ok();
        let object = object.with_spec(spec);
        let pod_labels = Self::read_pod_labels(&object, kind)?;
        let size = match kind {
            WorkloadKind::Custom(custom) => custom.size(&object)?,
            WorkloadKind::Deployment | WorkloadKind::StatefulSet => {
                Size::Replicas(object.field(kind.replicas_path(), count)?.unwrap_or(1))
            }
            WorkloadKind::DaemonSet => daemon_set_size(&object)?,
            WorkloadKind::Job => job::size(&object)?,
            WorkloadKind::CronJob => job::cron_size(&object)?,
        };
        let first_ordinal = match kind {
            WorkloadKind::StatefulSet => object.field("spec.ordinals.start", count)?.unwrap_or(0),
            _ => 0,
        };
        let operator_limit = match kind {
            WorkloadKind::Custom(custom) => custom.operator_limit(&object)?,
            _ => None,
        };
        Ok(Self {
            operator_limit,
            object,
            kind,
            size,
            first_ordinal,
            pod_labels,
        })
    }

    pub fn read_pod_labels(
        object: &Object<'a>,
        kind: WorkloadKind<'_>,
    ) -> Result<Labels<'a>, Invalid> {
        let written = object.field(&kind.pod_labels_path(), Labels::read)?;
        with_added_labels(written, object, kind)
    }

    pub fn name(&self) -> &str {
        &self.object.name
    }

    pub fn is_scalable(&self) -> bool {
        matches!(self.size, Size::Replicas(_))
    }

    /// The number of replicas, or zero for a kind without `/scale`.
    pub fn replicas(&self) -> u32 {
        match self.size {
            Size::Replicas(replicas) => replicas,
            _ => 0,
        }
    }

    pub fn has_same_pods(&self, other: &Self) -> bool {
        self.size == other.size
            && self.first_ordinal == other.first_ordinal
            && self.pod_labels == other.pod_labels
            && self.operator_limit == other.operator_limit
    }
}

impl fmt::Display for Workload<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.name(), self.name())
    }
}

pub(super) fn is_set(object: &Object<'_>, path: &str) -> Result<bool, Invalid> {
    Ok(object.field(path, Json::bool)? == Some(true))
}

fn daemon_set_size(object: &Object<'_>) -> Result<Size, Invalid> {
    Ok(
        match object.field("status.desiredNumberScheduled", count)? {
            Some(nodes @ 1..) => Size::Unscalable(nodes),
            // Generated manifests carry a status of zeros that no controller wrote.
            _ if object.at("status.observedGeneration")?.is_null() => Size::PerNode,
            _ => Size::NoPods,
        },
    )
}

/// The template's labels, with those that the kind's controller puts on each pod.
fn with_added_labels<'a>(
    mut labels: Labels<'a>,
    object: &Object<'a>,
    kind: WorkloadKind<'_>,
) -> Result<Labels<'a>, Invalid> {
    let mut add = |key: &'static str, value| labels.set(key.into(), value);
    match kind {
        WorkloadKind::Deployment => add(HASH_LABEL, LabelValue::Generated),
        WorkloadKind::StatefulSet => {
            add(REVISION_HASH, LabelValue::Generated);
            add(
                POD_NAME,
                LabelValue::Ordinal([&object.name, "-"].concat().into()),
            );
            add(POD_INDEX, LabelValue::Ordinal("".into()));
        }
        WorkloadKind::DaemonSet => {
            add(REVISION_HASH, LabelValue::Generated);
            add("pod-template-generation", LabelValue::Generated);
        }
        WorkloadKind::Job => add_job_labels(
            &mut labels,
            object,
            "spec",
            &LabelValue::Fixed(object.name.clone()),
        )?,
        WorkloadKind::CronJob => add_job_labels(
            &mut labels,
            object,
            "spec.jobTemplate.spec",
            &LabelValue::Generated,
        )?,
        WorkloadKind::Custom(custom) => custom.add_labels(object, &mut labels)?,
    }
    Ok(labels)
}

fn add_job_labels<'a>(
    labels: &mut Labels<'a>,
    object: &Object<'_>,
    spec: &str,
    name: &LabelValue<'a>,
) -> Result<(), Invalid> {
    let mut add = |key: &'static str, value: &LabelValue<'a>| {
        // A stored Job already has these labels in its template.
        if labels.get(key).is_none() {
            labels.set(key.into(), value.clone());
        }
    };
    if !is_set(object, &[spec, ".manualSelector"].concat())? {
        add(JOB_NAME, name);
        add("job-name", name);
        add("batch.kubernetes.io/controller-uid", &LabelValue::Generated);
        add("controller-uid", &LabelValue::Generated);
    }
    if object
        .field(&[spec, ".completionMode"].concat(), Json::str)?
        .as_deref()
        == Some("Indexed")
    {
        add(
            "batch.kubernetes.io/job-completion-index",
            &LabelValue::Generated,
        );
    }
    Ok(())
}
