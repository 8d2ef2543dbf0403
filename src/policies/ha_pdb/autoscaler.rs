//! A HorizontalPodAutoscaler or a KEDA ScaledObject: its target and its minimum replicas.

use std::fmt;

use super::kind::WorkloadKind;
use super::labels::Text;
use super::workload::Workload;
use crate::kubernetes::kinds::{self, group_and_version};
use crate::kubernetes::{Object, count};
use crate::upstream::keda::{self, Scaling};
use crate::value::invalid::Invalid;
use crate::value::json::Json;

pub(super) const HPA: &str = kinds::HORIZONTAL_POD_AUTOSCALER.name;

/// This path and [`TARGET`] are the only fields that are read from an HPA.
pub(super) const MIN_REPLICAS: &str = "spec.minReplicas";
pub(super) const TARGET: &str = "spec.scaleTargetRef";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Autoscaler<'a> {
    pub name: Text<'a>,
    is_keda: bool,
    target_api_version: Text<'a>,
    pub target_kind: Text<'a>,
    pub target_name: Text<'a>,
    /// The minimum number of replicas. It is at least 1, because a workload that scales to zero can
    /// still block a drain while it has one pod.
    pub floor: u32,
    /// Whether KEDA holds the workload at exactly `floor`, which may then be 0.
    pub is_paused: bool,
}

impl<'a> Autoscaler<'a> {
    pub fn read_hpa(object: &Object<'a>) -> Result<Self, Invalid> {
        Self::read(object, false, object.field(MIN_REPLICAS, count)?)
    }

    /// Gives `None` for a ScaledObject that is paused with no replica count, since it leaves its
    /// workload as it is.
    pub fn read_scaled_object(object: &Object<'a>) -> Result<Option<Self>, Invalid> {
        let running = Self::read(object, true, keda::least_replicas(object)?)?;
        Ok(match Scaling::of(object)? {
            Scaling::Active => Some(running),
            Scaling::Paused => None,
            Scaling::PausedAt(floor) => Some(Self {
                floor,
                is_paused: true,
                ..running
            }),
        })
    }

    fn read(object: &Object<'a>, is_keda: bool, least: Option<u32>) -> Result<Self, Invalid> {
        let text = |path| object.field(path, Json::str);
        let default_kind = if is_keda { keda::DEFAULT_TARGET } else { "" };
        Ok(Self {
            name: object.name.clone(),
            is_keda,
            target_api_version: text("spec.scaleTargetRef.apiVersion")?.unwrap_or_default(),
            target_kind: text("spec.scaleTargetRef.kind")?.unwrap_or(default_kind.into()),
            target_name: text("spec.scaleTargetRef.name")?.unwrap_or_default(),
            floor: least.unwrap_or(1).max(1),
            is_paused: false,
        })
    }

    /// Names the size that the autoscaler sets, such as "the floor of HPA web".
    pub fn describe_floor(&self) -> String {
        let size = if self.is_paused {
            "paused size"
        } else {
            "floor"
        };
        format!("the {size} of {self}")
    }

    /// Whether `scaleTargetRef` names this kind's group, or no group.
    pub fn may_target(&self, kind: WorkloadKind<'_>) -> bool {
        let (group, _) = group_and_version(&self.target_api_version);
        group.is_empty() || group == kind.group()
    }

    /// Whether the autoscaler sets the size of a workload that has its target's kind and name. An
    /// HPA leaves a workload at zero alone, but KEDA scales it up.
    pub fn drives(&self, workload: &Workload<'_>) -> bool {
        self.may_target(workload.kind)
            && workload.is_scalable()
            && (self.is_keda || workload.replicas() > 0)
    }
}

impl fmt::Display for Autoscaler<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {}",
            if self.is_keda {
                kinds::SCALED_OBJECT.name
            } else {
                "HPA"
            },
            self.name
        )
    }
}
