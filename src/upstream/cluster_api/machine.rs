//! The steps at which a deleting Machine waits before its instance goes: hooks, the drain and volumes.
//!
//! Cluster API, `core/reconcilers/machine/machine_controller.go`.

use std::borrow::Cow;

use super::DELETING;
use crate::kubernetes::kinds::{MACHINE, MACHINE_SET};
use crate::kubernetes::{Condition, Object, ObjectId, Status};
use crate::upstream::condition;
use crate::value::timestamp::Timestamp;

/// One step, as the Machine's conditions show it.
#[derive(Debug, PartialEq, Eq)]
pub struct MachineStep {
    /// The reason of `Deleting` during the step.
    pub(crate) reason: &'static str,
    /// The old-style condition that is False during the step.
    pub(super) old_condition: &'static str,
}

/// A step that lasts while the Machine has an annotation with some prefix.
#[derive(Debug)]
pub struct Hook {
    pub(crate) step: MachineStep,
    prefix: &'static str,
}

/// A step that a timeout ends and an annotation skips.
#[derive(Debug)]
pub struct Wait {
    pub(crate) step: MachineStep,
    /// The timeout's field under `spec` in v1beta1. In v1beta2 it is under `spec.deletion`, and
    /// ends in `Seconds`.
    pub timeout_field: &'static str,
    /// The annotation that skips the step.
    pub skipped_by: &'static str,
    /// The harm that skipping the step does.
    pub harm: &'static str,
    /// The field under `status.deletion` that says when the step began.
    start_field: &'static str,
}

/// The hooks before the drain.
pub const PRE_DRAIN: Hook = Hook {
    step: MachineStep {
        reason: "WaitingForPreDrainHook",
        old_condition: "PreDrainDeleteHookSucceeded",
    },
    prefix: "pre-drain.delete.hook.machine.cluster.x-k8s.io",
};

/// The drain of the Machine's node.
pub const DRAIN: Wait = Wait {
    step: MachineStep {
        reason: "DrainingNode",
        old_condition: "DrainingSucceeded",
    },
    timeout_field: "nodeDrainTimeout",
    skipped_by: "machine.cluster.x-k8s.io/exclude-node-draining",
    harm: "kills the pods that remain, whatever their budgets say",
    start_field: "nodeDrainStartTime",
};

/// The wait for the node's volumes to be detached.
pub const DETACH: Wait = Wait {
    step: MachineStep {
        reason: "WaitingForVolumeDetach",
        old_condition: "VolumeDetachSucceeded",
    },
    timeout_field: "nodeVolumeDetachTimeout",
    skipped_by: "machine.cluster.x-k8s.io/exclude-wait-for-node-volume-detach",
    harm: "deletes the instance with the volume attached, which may lose writes, or the volume itself",
    start_field: "waitForNodeVolumeDetachStartTime",
};

/// The hooks before the instance goes. While its Cluster is deleting, a Machine has only this step.
pub const PRE_TERMINATE: Hook = Hook {
    step: MachineStep {
        reason: "WaitingForPreTerminateHook",
        old_condition: "PreTerminateDeleteHookSucceeded",
    },
    prefix: "pre-terminate.delete.hook.machine.cluster.x-k8s.io",
};

/// The steps in their order.
pub(super) const STEPS: [MachineStep; 4] =
    [PRE_DRAIN.step, DRAIN.step, DETACH.step, PRE_TERMINATE.step];

/// Where a Machine names its Node.
pub const NODE_FIELD: &str = "status.nodeRef.name";

/// Whether this is the hook that a KubeadmControlPlane removes by itself, once no other hook
/// remains.
pub fn is_control_plane_hook(annotation: &str) -> bool {
    annotation.ends_with("/kcp-cleanup")
}

/// The step that a deleting Machine waits at, with what shows it.
pub enum Waiting<'a> {
    /// The Machine waits for these hooks, before the drain.
    PreDrain(Annotations<'a>),
    /// The Machine's node is being drained.
    Drain(Condition<'a>),
    /// A volume is still attached to the Machine's node.
    Detach(Condition<'a>),
    /// The Machine waits for these hooks, before its instance goes.
    PreTerminate(Annotations<'a>),
}

/// Keys and their values.
pub type Annotations<'a> = Vec<(Cow<'a, str>, Cow<'a, str>)>;

impl<'a> Waiting<'a> {
    /// The step that a Machine is at, if it is at one.
    pub fn of(machine: &Object<'a>, cluster_is_deleting: bool) -> Option<Self> {
        let hooks = |step: &Hook| Some(step.awaited(machine)).filter(|hooks| !hooks.is_empty());
        let shown = |step: &Wait| step.shown_by(machine, cluster_is_deleting);
        let early = hooks(&PRE_DRAIN).filter(|_| is_before_drain(machine, cluster_is_deleting));
        (early.map(Self::PreDrain))
            .or_else(|| shown(&DRAIN).map(Self::Drain))
            .or_else(|| shown(&DETACH).map(Self::Detach))
            .or_else(|| hooks(&PRE_TERMINATE).map(Self::PreTerminate))
    }
}

/// Whether a Machine has yet to pass [`PRE_DRAIN`].
fn is_before_drain(machine: &Object<'_>, cluster_is_deleting: bool) -> bool {
    deleting(machine).map_or(!cluster_is_deleting, |deleting| {
        deleting.reason == PRE_DRAIN.step.reason
    })
}

fn deleting<'a>(machine: &Object<'a>) -> Option<Condition<'a>> {
    condition(machine, DELETING).filter(|found| found.status == Status::True)
}

impl Hook {
    /// The annotations of this step that a Machine waits for, each with its value, in key order.
    pub fn awaited<'a>(&self, machine: &Object<'a>) -> Annotations<'a> {
        let annotations = machine.annotations();
        let mut hooks = Vec::from_iter(annotations.filter(|(key, _)| key.starts_with(self.prefix)));
        hooks.sort();
        if hooks.len() > 1 {
            hooks.retain(|(key, _)| !is_control_plane_hook(key));
        }
        hooks
    }
}

impl Wait {
    /// The condition that shows a Machine to be at this step.
    fn shown_by<'a>(
        &self,
        machine: &Object<'a>,
        cluster_is_deleting: bool,
    ) -> Option<Condition<'a>> {
        if let Some(deleting) = deleting(machine) {
            return (deleting.reason == self.step.reason).then_some(deleting);
        }
        let unmet = self.unmet(machine).filter(|_| !cluster_is_deleting)?;
        // A step that timed out leaves its old-style condition False, so only a later step's
        // shows that it is over.
        let mut later = STEPS.iter().skip_while(|step| **step != self.step).skip(1);
        let is_over = later.any(|step| {
            condition(machine, step.old_condition)
                .is_some_and(|found| found.status != Status::Unknown)
        });
        (!is_over).then_some(unmet)
    }

    /// The Machine's timeout for this step, such as `5m0s`. Without one the step has no end.
    pub fn timeout(&self, machine: &Object<'_>) -> Option<String> {
        let field = self.timeout_field;
        let duration = machine.str_at(&format!("spec.{field}")).map(String::from);
        let seconds = || {
            let seconds = machine.at(&format!("spec.deletion.{field}Seconds")).ok()?;
            Some(format!("{}s", seconds.int().ok()??))
        };
        duration.or_else(seconds).filter(|timeout| timeout != "0s")
    }

    /// When the Machine began this step.
    pub fn since(&self, machine: &Object<'_>) -> Option<Timestamp> {
        let path = format!("status.deletion.{}", self.start_field);
        let recorded = machine.field(&path, Timestamp::read).ok().flatten();
        recorded.or_else(|| self.unmet(machine)?.since())
    }

    fn unmet<'a>(&self, machine: &Object<'a>) -> Option<Condition<'a>> {
        condition(machine, self.step.old_condition).filter(|found| found.status == Status::False)
    }
}

/// The MachineSet that the controller must find before each step of a Machine, and its place among
/// the Machine's owners. That is known only of the releases that write the condition `Deleting`.
pub fn needed_set(id: &ObjectId, machine: &Object<'_>) -> Option<(usize, ObjectId)> {
    condition(machine, DELETING).filter(|_| id.is(&MACHINE))?;
    let owners = machine.owners().ok()?.into_iter();
    let ids = owners.map(|owner| owner.id(&id.namespace));
    ids.enumerate().find(|(_, owner)| owner.is(&MACHINE_SET))
}
