//! The steps at which a Machine waits: hooks, the drain and volumes.
//!
//! Cluster API, `core/reconcilers/machine/machine_controller.go`.

use std::collections::BTreeMap;

use fleetwarden_manifests::text::some_of;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{MACHINE, POD, POD_DISRUPTION_BUDGET};
use fleetwarden_rules::kubernetes::kubectl::shell_word;
use serde_json::Value;

use super::Scene;
use crate::Source;
use crate::drain::Drain;
use crate::metadata::{Condition, Status};
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;
use crate::stuck::objects::Found;

const PRE_DRAIN: &str = "pre-drain.delete.hook.machine.cluster.x-k8s.io";
const PRE_TERMINATE: &str = "pre-terminate.delete.hook.machine.cluster.x-k8s.io";

/// The control plane takes this one off itself, once it is the last.
const CONTROL_PLANE_HOOK: &str = "/kcp-cleanup";

/// A step that a timeout ends and an annotation skips.
struct Wait {
    reason: Reason,
    /// The reason of `Deleting`, and the old-style condition.
    shown_by: (&'static str, &'static str),
    what: &'static str,
    /// Its field under `spec` in v1beta1. In v1beta2 that is under `spec.deletion`, and ends in `Seconds`.
    timeout: &'static str,
    skipped_by: &'static str,
    /// What skipping it does.
    harm: &'static str,
    /// The field under `status.deletion` that says when it began.
    started: &'static str,
}

const DRAIN: Wait = Wait {
    reason: Reason::DrainingNode,
    shown_by: ("DrainingNode", "DrainingSucceeded"),
    what: "Its node is draining",
    timeout: "nodeDrainTimeout",
    skipped_by: "machine.cluster.x-k8s.io/exclude-node-draining",
    harm: "kills the pods that remain, whatever their budgets say",
    started: "nodeDrainStartTime",
};

const DETACH: Wait = Wait {
    reason: Reason::VolumeAttached,
    shown_by: ("WaitingForVolumeDetach", "VolumeDetachSucceeded"),
    what: "A volume is still attached to its node",
    timeout: "nodeVolumeDetachTimeout",
    skipped_by: "machine.cluster.x-k8s.io/exclude-wait-for-node-volume-detach",
    harm: "deletes the instance with the volume attached, which may lose writes, or the volume itself",
    started: "waitForNodeVolumeDetachStartTime",
};

pub fn step<S: Source>(machine: &Item, scene: &Scene<'_, S>) -> Vec<Cause> {
    if !machine.id.is(&MACHINE) {
        return Vec::new();
    }
    let deleting = machine.condition("Deleting", Status::True);
    let cluster = machine.cluster().map(|it| scene.objects.find(&it));
    // A deleting Cluster skips all but the last hook.
    let is_gentle = !matches!(cluster, Some(Found::Item(cluster)) if cluster.is_deleting());
    let at = |(reason, old_style): (&str, &str)| match &deleting {
        Some(deleting) => (deleting.reason == reason).then(|| deleting.clone()),
        None => machine
            .condition(old_style, Status::False)
            .filter(|_| is_gentle && !is_past(machine, old_style)),
    };
    let is_before_drain =
        (deleting.as_ref()).map_or(is_gentle, |it| it.reason == "WaitingForPreDrainHook");
    let early = hooks(machine, PRE_DRAIN, Reason::PreDrainHook);
    if is_before_drain && !early.is_empty() {
        early
    } else if let Some(condition) = at(DRAIN.shown_by) {
        drain(machine, &condition, scene)
    } else if let Some(condition) = at(DETACH.shown_by) {
        let look = "Read the workload cluster's VolumeAttachments and its CSI driver's log";
        vec![DETACH.cause(machine, &condition, look, scene)]
    } else {
        hooks(machine, PRE_TERMINATE, Reason::PreTerminateHook)
    }
}

/// A step that timed out leaves its old-style condition False, so only a later step's shows that it is over.
fn is_past(machine: &Item, step: &str) -> bool {
    let steps = [
        DRAIN.shown_by.1,
        DETACH.shown_by.1,
        "PreTerminateDeleteHookSucceeded",
    ]
    .into_iter();
    let mut later = steps.skip_while(|it| *it != step).skip(1);
    later.any(|type_| {
        [Status::True, Status::False]
            .iter()
            .any(|it| machine.condition(type_, *it).is_some())
    })
}

fn hooks(machine: &Item, prefix: &str, reason: Reason) -> Vec<Cause> {
    let mut hooks = Vec::from_iter(machine.annotations().filter(|it| it.0.starts_with(prefix)));
    if hooks.len() > 1 {
        hooks.retain(|it| !it.0.ends_with(CONTROL_PLANE_HOOK));
    }
    let causes = hooks.into_iter().map(|(hook, value)| {
        let owner = Some(value).filter(|it| !it.is_empty()).or_else(|| manager(machine, hook));
        let cause = |owner: &str, fix: &str| {
            let message = format!("It waits for the hook {hook}, whose owner is {owner}.");
            Cause::new(&machine.id, reason.clone(), message, fix)
        };
        if hook.ends_with(CONTROL_PLANE_HOOK) {
            let fix = "Read the log of the control plane's controller, which has yet to remove this etcd member.";
            return cause("the KubeadmControlPlane", fix);
        }
        cause(owner.unwrap_or("not recorded"), "Have its owner finish.").with_last_resort(format!(
            "Removing the hook destroys the machine without its owner's work: kubectl annotate {} {}",
            machine.id.for_kubectl(),
            shell_word(&format!("{hook}-"))
        ))
    });
    causes.collect()
}

/// The field manager that set an annotation.
fn manager<'i>(item: &'i Item, annotation: &str) -> Option<&'i str> {
    let mut entries = item.value["metadata"]["managedFields"].as_array()?.iter();
    let key = format!("f:{annotation}");
    entries.find(|it| {
        it["fieldsV1"]["f:metadata"]["f:annotations"]
            .get(&key)
            .is_some()
    })?["manager"]
        .as_str()
}

fn drain<S: Source>(machine: &Item, condition: &Condition, scene: &Scene<'_, S>) -> Vec<Cause> {
    let node = machine.text("/status/nodeRef/name");
    let look = match (scene.question.drainer, machine.cluster().zip(node)) {
        (Some(drainer), Some((cluster, node))) => match drainer(&cluster, node) {
            Ok(drain) if !drain.blockers.is_empty() => return blockers(&drain),
            Ok(_) => "No budget holds it now, so look for pods that are slow to end",
            Err(unread) => {
                scene.objects.miss(unread);
                "Run `fleetwarden can-drain` in the workload cluster"
            }
        },
        _ => {
            "Find the budget with --workload-clusters, or with `fleetwarden can-drain` in the workload cluster"
        }
    };
    vec![DRAIN.cause(machine, condition, look, scene)]
}

/// A cause for each budget, or for each pod that something else holds.
fn blockers(drain: &Drain) -> Vec<Cause> {
    let mut by_cause: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for blocker in &drain.blockers {
        by_cause.entry(&blocker.why).or_default().push(blocker);
    }
    let causes = by_cause.into_iter().filter_map(|(why, blockers)| {
        let first = blockers.first()?;
        let (object, reason) = match first.budgets.first().filter(|_| why.is_of_budgets) {
            Some(budget) => (
                ObjectId::new(&POD_DISRUPTION_BUDGET, &first.namespace, budget),
                Reason::BudgetBlocksDrain,
            ),
            None => (
                ObjectId::new(&POD, &first.namespace, &first.pod),
                Reason::PodTerminating,
            ),
        };
        let pods = some_of(blockers.iter().map(|it| &it.pod), 3);
        let message = format!(
            "The drain of node {} cannot evict {pods}. {}",
            drain.name, why.cause
        );
        Some(Cause::new(
            &object,
            reason,
            message,
            format!("In the workload cluster: {}", why.fix),
        ))
    });
    causes.collect()
}

impl Wait {
    fn cause<S>(
        &self,
        machine: &Item,
        condition: &Condition,
        look: &str,
        scene: &Scene<'_, S>,
    ) -> Cause {
        let Self {
            what,
            timeout,
            skipped_by,
            harm,
            started,
            ..
        } = self;
        let set = machine.any_of(&[
            &format!("/spec/{timeout}"),
            &format!("/spec/deletion/{timeout}Seconds"),
        ]);
        let limit = match set.filter(|it| **it != 0 && *it != "0s") {
            Some(Value::String(limit)) => format!("a timeout of {limit}"),
            Some(seconds) => format!("a timeout of {seconds}s"),
            None => format!("no timeout ({timeout} is not set)"),
        };
        let message = format!("{what}, with {limit}. {}", condition.message);
        let cause = Cause::new(
            &machine.id,
            self.reason.clone(),
            message.trim_end().into(),
            format!("{look}."),
        );
        // An earlier step may have taken most of the Machine's time.
        let since = machine
            .text(&format!("/status/deletion/{started}"))
            .and_then(|time| time.parse().ok())
            .or_else(|| machine.false_since(self.shown_by.1));
        if since.is_some_and(|since| !scene.question.is_overdue(since)) {
            return cause;
        }
        cause.with_last_resort(format!(
            "Skipping this step {harm}: kubectl annotate {} {skipped_by}=true",
            machine.id.for_kubectl()
        ))
    }
}
