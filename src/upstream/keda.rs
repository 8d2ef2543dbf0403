//! KEDA, whose ScaledObjects scale workloads.
//!
//! The source is `apis/keda/v1alpha1/scaledobject_types.go` of kedacore/keda.

use crate::kubernetes::{Object, count};
use crate::value::invalid::Invalid;

const PAUSED: &str = "autoscaling.keda.sh/paused";
const PAUSED_REPLICAS: &str = "autoscaling.keda.sh/paused-replicas";

/// The kind of a `scaleTargetRef` that names none.
pub const DEFAULT_TARGET: &str = "Deployment";

/// What a ScaledObject does with its workload.
pub enum Scaling {
    /// KEDA scales the workload.
    Active,
    /// KEDA leaves the workload as it is.
    Paused,
    /// KEDA holds the workload at this many replicas.
    PausedAt(u32),
}

impl Scaling {
    pub fn of(scaled_object: &Object<'_>) -> Result<Self, Invalid> {
        if let Some(size) = scaled_object.annotation(PAUSED_REPLICAS) {
            return size.parse().map(Self::PausedAt).map_err(|_| {
                Invalid::new("expected a number of replicas")
                    .within(&format!("metadata.annotations[\"{PAUSED_REPLICAS}\"]"))
            });
        }
        // These are Go's spellings of false. KEDA takes whatever else is there for true.
        Ok(match scaled_object.annotation(PAUSED).as_deref() {
            None | Some("0" | "f" | "F" | "false" | "False" | "FALSE") => Self::Active,
            Some(_) => Self::Paused,
        })
    }
}

/// The fewest running replicas that a ScaledObject asks for. From an idle count of zero, KEDA goes
/// straight to the minimum.
pub fn least_replicas(scaled_object: &Object<'_>) -> Result<Option<u32>, Invalid> {
    let idle = scaled_object.field("spec.idleReplicaCount", count)?;
    let minimum = scaled_object.field("spec.minReplicaCount", count)?;
    Ok(idle.filter(|&idle| idle > 0).or(minimum))
}
