//! The kinds that make pods, and where each keeps its replicas and its pod template.

use super::settings::{CustomKind, HaPdbSettings};
use crate::kinds::{group_and_version, plural};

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
    pub fn find(group: &str, name: &str, options: &'a HaPdbSettings) -> Option<Self> {
        Some(match (group, name) {
            ("apps", "Deployment") => Self::Deployment,
            ("apps", "StatefulSet") => Self::StatefulSet,
            ("apps", "DaemonSet") => Self::DaemonSet,
            ("batch", "Job") => Self::Job,
            ("batch", "CronJob") => Self::CronJob,
            _ => {
                return Self::scalable(options)
                    .find(|kind| kind.name() == name && kind.group() == group);
            }
        })
    }

    /// The kinds that serve `/scale`.
    pub fn scalable(options: &'a HaPdbSettings) -> impl Iterator<Item = Self> {
        [Self::Deployment, Self::StatefulSet]
            .into_iter()
            .chain(options.workload_kinds.iter().map(Self::Custom))
    }

    pub fn name(self) -> &'a str {
        match self {
            Self::Deployment => "Deployment",
            Self::StatefulSet => "StatefulSet",
            Self::DaemonSet => "DaemonSet",
            Self::Job => "Job",
            Self::CronJob => "CronJob",
            Self::Custom(custom) => &custom.kind,
        }
    }

    pub fn api_version(self) -> &'a str {
        match self {
            Self::Deployment | Self::StatefulSet | Self::DaemonSet => "apps/v1",
            Self::Job | Self::CronJob => "batch/v1",
            Self::Custom(custom) => &custom.api_version,
        }
    }

    pub fn group(self) -> &'a str {
        group_and_version(self.api_version()).0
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
            Self::Custom(CustomKind {
                replicas: Some(path),
                ..
            }) => path,
            _ => "spec.replicas",
        }
    }

    pub fn template_path(self) -> &'a str {
        match self {
            Self::Custom(CustomKind {
                template: Some(path),
                ..
            }) => path,
            Self::CronJob => "spec.jobTemplate.spec.template",
            _ => "spec.template",
        }
    }

    /// What [`Workload::read`](super::workload::Workload::read) needs beside the metadata and the pod labels.
    pub fn size_paths(self) -> Vec<&'a str> {
        match self {
            Self::Deployment | Self::Custom(_) => vec![self.replicas_path()],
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
