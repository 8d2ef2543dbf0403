//! The kinds that make pods, and where each keeps its replicas and its pod template.

use super::custom_kind::CustomKind;
use super::operators;
use super::settings::HaPdbSettings;
use crate::kubernetes::kinds::{self, Kind, Subresource, group_and_version, plural};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum WorkloadKind<'a> {
    Deployment,
    StatefulSet,
    DaemonSet,
    Job,
    CronJob,
    Custom(&'a CustomKind),
}

impl<'a> WorkloadKind<'a> {
    pub const BUILT_IN: [Self; 5] = [
        Self::Deployment,
        Self::StatefulSet,
        Self::DaemonSet,
        Self::Job,
        Self::CronJob,
    ];

    pub fn find(group: &str, name: &str, options: &'a HaPdbSettings) -> Option<Self> {
        Self::all(options).find(|kind| kind.name() == name && kind.group() == group)
    }

    /// Like [`Self::find`], but also knows the preset kinds of operators.
    pub fn find_in_files(group: &str, name: &str, options: &'a HaPdbSettings) -> Option<Self> {
        Self::find(group, name, options).or_else(|| operators::find(group, name).map(Self::Custom))
    }

    fn all(options: &'a HaPdbSettings) -> impl Iterator<Item = Self> {
        let custom = options.workload_kinds.iter().map(Self::Custom);
        Self::BUILT_IN.into_iter().chain(custom)
    }

    /// The kinds that serve `/scale`. Every kind in the settings must do so.
    pub fn scalable(options: &'a HaPdbSettings) -> impl Iterator<Item = Self> {
        let serves_scale = |row: &Kind| row.serving(Subresource::Scale).is_some();
        Self::all(options).filter(move |kind| kind.row().ok().is_none_or(serves_scale))
    }

    /// The built-in kind's row in the table of kinds, or else the custom kind's entry.
    pub fn row(self) -> Result<&'static Kind, &'a CustomKind> {
        match self {
            Self::Deployment => Ok(&kinds::DEPLOYMENT),
            Self::StatefulSet => Ok(&kinds::STATEFUL_SET),
            Self::DaemonSet => Ok(&kinds::DAEMON_SET),
            Self::Job => Ok(&kinds::JOB),
            Self::CronJob => Ok(&kinds::CRON_JOB),
            Self::Custom(custom) => Err(custom),
        }
    }

    pub fn name(self) -> &'a str {
        self.row()
            .map_or_else(|custom| &*custom.kind, |row| row.name)
    }

    pub fn api_version(self) -> &'a str {
        self.row()
            .map_or_else(|custom| &*custom.api_version, |row| row.api_version())
    }

    pub fn group(self) -> &'a str {
        group_and_version(self.api_version()).0
    }

    /// Whether the kind's pods run to completion. Writes of such a kind are never denied.
    pub fn is_batch(self) -> bool {
        matches!(self, Self::Job | Self::CronJob)
    }

    pub fn has_plural(self, resource: &str) -> bool {
        match self {
            Self::Custom(CustomKind {
                plural: Some(given),
                ..
            }) => given == resource,
            _ => plural(self.name()) == resource,
        }
    }

    pub fn replicas_path(self) -> &'a str {
        match self {
            Self::Custom(custom) => custom.replicas_path(),
            _ => "spec.replicas",
        }
    }

    pub fn pod_labels_path(self) -> String {
        match self {
            Self::Custom(custom) => custom.pod_labels_path(),
            Self::CronJob => "spec.jobTemplate.spec.template.metadata.labels".to_owned(),
            _ => "spec.template.metadata.labels".to_owned(),
        }
    }

    /// The paths that [`Workload::read`](super::workload::Workload::read) needs, apart from the
    /// metadata and the pod labels.
    pub fn size_paths(self) -> Vec<&'a str> {
        match self {
            Self::Deployment => vec![self.replicas_path()],
            Self::Custom(custom) => custom.paths(),
            Self::StatefulSet => vec!["spec.replicas", "spec.ordinals"],
            Self::DaemonSet => vec!["status.desiredNumberScheduled", "status.observedGeneration"],
            Self::CronJob => vec![
                "spec.jobTemplate.spec.completionMode",
                "spec.jobTemplate.spec.manualSelector",
                "spec.jobTemplate.spec.ttlSecondsAfterFinished",
                "spec.successfulJobsHistoryLimit",
                "spec.suspend",
            ],
            Self::Job => vec![
                "spec.completionMode",
                "spec.completions",
                "spec.manualSelector",
                "spec.parallelism",
                "spec.suspend",
                "spec.ttlSecondsAfterFinished",
                "status.conditions.status",
                "status.conditions.type",
                "status.failed",
                "status.succeeded",
            ],
        }
    }
}
