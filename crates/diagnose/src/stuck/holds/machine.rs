//! The steps at which a Machine waits: hooks, the drain and volumes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use fleetwarden_manifests::text::some_of;
use fleetwarden_rules::Json;
use fleetwarden_rules::kubernetes::kinds::{MACHINE, POD, POD_DISRUPTION_BUDGET};
use fleetwarden_rules::kubernetes::kubectl::shell_word;
use fleetwarden_rules::kubernetes::{Condition, ObjectId};
use fleetwarden_rules::upstream::cluster_api::machine::{
    self, Annotations, DETACH, DRAIN, Wait, Waiting,
};

use super::Context;
use crate::ObjectSource;
use crate::drain::{Culprit, Drain, Urgency};
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;
use crate::stuck::objects::Found;

/// The causes of the step that a Machine waits at, if it is at one.
pub fn waits<S: ObjectSource>(machine: &Item, context: &Context<'_, S>) -> Vec<Cause> {
    if !machine.id.is(&MACHINE) {
        return Vec::new();
    }
    let cluster = machine.cluster().map(|id| context.objects.find(&id));
    let cluster_is_deleting =
        matches!(cluster, Some(Found::Item(cluster)) if cluster.is_deleting());
    match Waiting::of(machine.object(), cluster_is_deleting) {
        None => Vec::new(),
        Some(Waiting::PreDrain(awaited)) => hooks(machine, awaited, Reason::PreDrainHook),
        Some(Waiting::Drain(condition)) => drain(machine, &condition, context),
        Some(Waiting::Detach(condition)) => {
            let (message, fix) = (
                "A volume is still attached to its node",
                "Read the workload cluster's VolumeAttachments and its CSI driver's log.",
            );
            let cause = Cause::new(&machine.id, Reason::VolumeAttached, message.into(), fix);
            vec![with_timeout(cause, &DETACH, machine, &condition, context)]
        }
        Some(Waiting::PreTerminate(awaited)) => hooks(machine, awaited, Reason::PreTerminateHook),
    }
}

fn hooks(machine: &Item, awaited: Annotations<'_>, reason: Reason) -> Vec<Cause> {
    let causes = awaited.into_iter().map(|(hook, value)| {
        let owner = Some(value).filter(|value| !value.is_empty()).or_else(|| manager(machine, &hook));
        let cause = |owner: &str, fix: &str| {
            let message = format!("It waits for the hook {hook}, whose owner is {owner}.");
            Cause::new(&machine.id, reason.clone(), message, fix)
        };
        if machine::is_control_plane_hook(&hook) {
            let fix = "Read the log of the control plane's controller, which has yet to remove this etcd member.";
            return cause("the KubeadmControlPlane", fix);
        }
        cause(owner.as_deref().unwrap_or("not recorded"), "Have its owner finish.").with_last_resort(format!(
            "Removing the hook destroys the machine without its owner's work: kubectl annotate {} {}",
            machine.id.for_kubectl(),
            shell_word(&format!("{hook}-"))
        ))
    });
    causes.collect()
}

/// The field manager that set an annotation.
fn manager<'i>(item: &'i Item, annotation: &str) -> Option<Cow<'i, str>> {
    let mut entries = item
        .object()
        .field("metadata.managedFields", Json::items)
        .ok()?;
    let path = format!(r#"fieldsV1.f:metadata.f:annotations["f:{annotation}"]"#);
    let entry = entries.find(|entry| entry.at(&path).is_ok_and(|field| !field.is_null()))?;
    entry.read("manager", Json::str).ok()?
}

fn drain<S: ObjectSource>(
    machine: &Item,
    condition: &Condition<'_>,
    context: &Context<'_, S>,
) -> Vec<Cause> {
    let node = machine.object().str_at(machine::NODE_FIELD);
    let mut notes = Vec::new();
    let look = match (context.question.drainer, machine.cluster().zip(node)) {
        (Some(drainer), Some((cluster, node))) => match drainer(&cluster, &node) {
            Ok(Some(drain)) if !drain.blockers.is_empty() => return blockers(&drain),
            Ok(Some(drain)) => {
                notes = drain.notes;
                "No budget holds it now, so look for pods that are slow to end"
            }
            Ok(None) => {
                "Its Node is gone, which ends the drain, so read the log of Cluster API's controller"
            }
            Err(unread) => {
                context.objects.add_unread(unread);
                "Run `fleetwarden can-drain` in the workload cluster"
            }
        },
        _ => {
            "Find the budget with --workload-clusters, or with `fleetwarden can-drain` in the workload cluster"
        }
    };
    let mut cause = Cause::new(
        &machine.id,
        Reason::DrainingNode,
        "Its node is draining".into(),
        format!("{look}."),
    );
    cause.note = (!notes.is_empty()).then(|| notes.join(" "));
    vec![with_timeout(cause, &DRAIN, machine, condition, context)]
}

/// A cause for each budget, or for each pod that something else holds.
fn blockers(drain: &Drain) -> Vec<Cause> {
    let mut by_cause: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for blocker in &drain.blockers {
        by_cause.entry(&blocker.why).or_default().push(blocker);
    }
    let causes = by_cause.into_iter().filter_map(|(why, blockers)| {
        let first = blockers.first()?;
        let is_own_fault = why.culprit == Culprit::Pod;
        let (object, reason) = match first.budgets.first().filter(|_| !is_own_fault) {
            Some(budget) => (
                ObjectId::new(&POD_DISRUPTION_BUDGET, &first.namespace, budget),
                Reason::BudgetBlocksDrain,
            ),
            None => (
                ObjectId::new(&POD, &first.namespace, &first.pod),
                match why.urgency {
                    Urgency::BrokenNow if is_own_fault => Reason::PodTerminating,
                    _ => Reason::PodAwaited,
                },
            ),
        };
        let pods = some_of(blockers.iter().map(|blocker| &blocker.pod), 3);
        let mut message = format!(
            "The drain of node {} cannot evict {pods}. {}",
            drain.name, why.cause
        );
        if let Some(timeout) = &drain.timeout {
            message +=
                &format!(" Cluster API ends the drain after {timeout}, and kills what remains.");
        }
        Some(Cause::new(
            &object,
            reason,
            message,
            format!("In the workload cluster: {}", why.fix),
        ))
    });
    causes.collect()
}

/// Adds the step's timeout and its condition's message to a cause, and the way to skip a step that is overdue.
fn with_timeout<S>(
    mut cause: Cause,
    step: &Wait,
    machine: &Item,
    condition: &Condition<'_>,
    context: &Context<'_, S>,
) -> Cause {
    let limit = match step.timeout(machine.object()) {
        Some(timeout) => format!("a timeout of {timeout}"),
        None => format!("no timeout ({} is not set)", step.timeout_field),
    };
    cause.message += format!(", with {limit}. {}", condition.message()).trim_end();
    // An earlier step may have taken most of the Machine's time.
    if (step.since(machine.object())).is_some_and(|since| !context.question.is_overdue(since)) {
        return cause;
    }
    cause.with_last_resort(format!(
        "Skipping this step {}: kubectl annotate {} {}=true",
        step.harm,
        machine.id.for_kubectl(),
        step.skipped_by
    ))
}
