//! KubeVirt, which answers the eviction of a virtual machine's pod with a migration.
//!
//! Its webhook refuses the eviction with 429 for as long as the machine is on the node. Up to
//! release 1.5 such a machine also has a budget that allows no eviction.
//!
//! The sources are `pkg/virt-api/webhooks/validating-webhook/admitters/pod-eviction-admitter.go`
//! and `pkg/virt-controller/watch/drain` in kubevirt/kubevirt.

use super::Label;
use crate::kubernetes::{Condition, Object, Status};
use crate::upstream::condition;

/// KubeVirt's API group.
pub const GROUP: &str = "kubevirt.io";

/// The kind of a running machine, which owns its pod.
pub const INSTANCE_KIND: &str = "VirtualMachineInstance";

pub(super) const LAUNCHER: Label = ("kubevirt.io", "virt-launcher");

/// `pkg/virt-operator/resource/generate/components/deployments.go`.
pub(super) const CONTROLLER: Label = ("kubevirt.io", "virt-controller");

/// What the eviction of a machine's pod leads to.
pub enum Eviction<'a> {
    /// The pod is evicted like any other, which shuts the machine down.
    ShutsDown,
    /// The machine migrates to another node.
    Migrates,
    /// KubeVirt leaves it to another controller to remove the machine.
    External,
    /// The machine must migrate, and this condition says that it cannot.
    Refused(Condition<'a>),
}

impl<'a> Eviction<'a> {
    /// Reads a VirtualMachineInstance. The cluster's default strategy is copied into each new one.
    /// One that has none follows the present default, which only `has_budget` shows.
    /// `pkg/defaults/defaults.go`.
    pub fn of(instance: &Object<'a>, has_budget: bool) -> Self {
        let obstacle =
            condition(instance, "LiveMigratable").filter(|found| found.status == Status::False);
        match instance.str_at("spec.evictionStrategy").as_deref() {
            Some("LiveMigrate") => obstacle.map_or(Self::Migrates, Self::Refused),
            None if has_budget => obstacle.map_or(Self::Migrates, Self::Refused),
            Some("LiveMigrateIfPossible") if obstacle.is_none() => Self::Migrates,
            Some("External") => Self::External,
            _ => Self::ShutsDown,
        }
    }
}
