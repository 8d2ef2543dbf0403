//! The messages that say why a pod is not evicted, and what to do about it.

use fleetwarden_manifests::text::some_of;
use fleetwarden_rules::Span;
use fleetwarden_rules::kubernetes::{Amount, Limit};
use fleetwarden_rules::upstream::cluster_api::drain::POD_LABEL;

use super::budget::Budget;
use super::eviction::{BudgetPods, Counts, Evictions};
use super::placement::Stranded;
use super::pod::Pod;
use super::{BlockerCause, Culprit, DrainOutcome, Drainer, Urgency};

/// The number of pods that a cause names.
const SHOWN: usize = 3;

fn hangs(cause: String, fix: String) -> BlockerCause {
    BlockerCause {
        urgency: Urgency::ByDesign,
        outcome: DrainOutcome::Hangs,
        culprit: Culprit::Budget,
        cause,
        fix,
    }
}

fn broken(cause: String, fix: String) -> BlockerCause {
    BlockerCause {
        urgency: Urgency::BrokenNow,
        ..hangs(cause, fix)
    }
}

fn stays_terminating(cause: String, fix: String) -> BlockerCause {
    BlockerCause {
        culprit: Culprit::Pod,
        ..broken(cause, fix)
    }
}

pub(super) fn overlap(namespace: &str, budgets: &[&Budget]) -> BlockerCause {
    let names =
        |budgets: &[&Budget]| some_of(budgets.iter().map(|budget| &budget.metadata.name), SHOWN);
    let (owned, free): (Vec<&Budget>, Vec<&Budget>) =
        budgets.iter().partition(|budget| budget.owner().is_some());
    let fix = match (&*owned, &*free) {
        ([], _) => "Narrow their selectors, or delete all but one. A deleted budget no longer guards its other pods.".into(),
        (_, []) => "Each has an owner that would undo an edit. Give the pod labels that only one of them selects.".into(),
        _ => format!(
            "Narrow or delete {}, and leave {} as its owner has it. A deleted budget no longer guards its other pods.",
            names(&free),
            names(&owned)
        ),
    };
    let budgets = names(budgets);
    BlockerCause {
        urgency: Urgency::ByDesign,
        outcome: DrainOutcome::Fails,
        culprit: Culprit::Budget,
        cause: format!(
            "The PodDisruptionBudgets {budgets} in {namespace} select the same pod. The eviction API answers 500 for a pod with more than one."
        ),
        fix,
    }
}

pub(super) fn unreachable_node() -> BlockerCause {
    stays_terminating(
        "The node's kubelet has stopped reporting, so evicted pods stay Terminating.".into(),
        "Bring the node back, or add --skip-wait-for-delete-timeout=60. Delete the Node only if it is powered off for good: that may delete its instance, and if it still runs, a StatefulSet's pod runs twice.".into(),
    )
}

pub(super) fn overdue(pod: &Pod, overdue: Span, drainer: Drainer) -> BlockerCause {
    let (holder, fix) = match &*pod.metadata.finalizers {
        [] => (
            "its kubelet has not confirmed that".into(),
            "Read the pod's events and the kubelet's log",
        ),
        all => (
            format!("finalizer {} holds it", some_of(all, SHOWN)),
            "Repair that finalizer's controller",
        ),
    };
    let effect = "which leaves the pod to be killed with its node";
    let fix = match drainer {
        Drainer::Kubectl => {
            format!("{fix}, or drain with --skip-wait-for-delete-timeout=60, {effect}.")
        }
        Drainer::ClusterApi => format!("{fix}, or label the pod {POD_LABEL}=skip, {effect}."),
        Drainer::HyperShift => format!("{fix}."),
    };
    stays_terminating(
        format!(
            "{} should have ended {overdue} ago, and {holder}.",
            pod.id()
        ),
        fix,
    )
}

/// Why a budget waits for ever for a replacement.
pub(super) fn stranded(selected: &BudgetPods<'_>, stranded: &Stranded<'_>) -> BlockerCause {
    let (name, cause) = (selected.budget.id(), &stranded.cause);
    let cause = format!("{name} makes one pod wait for another's replacement, and {cause}.");
    BlockerCause {
        culprit: Culprit::Awaited,
        ..hangs(cause, stranded.fix.clone())
    }
}

/// Why a budget keeps the pods that stay on `node`.
pub(super) fn budget(
    selected: &BudgetPods<'_>,
    node: &str,
    evictions: &Evictions<'_>,
) -> BlockerCause {
    let (budget, limit) = (selected.budget, selected.budget.limit);
    let Counts {
        healthy,
        desired,
        expected,
        is_frozen,
    } = evictions.counts;
    let name = budget.id();
    // With an integer `minAvailable`, `expectedPods` counts every selected pod, even a finished
    // one.
    let expected = if limit.needs_scale() {
        expected
    } else {
        expected.saturating_sub(selected.finished).max(healthy)
    };
    let loosen = loosen(selected, expected);
    if limit.blocks_at_every_size() {
        return hangs(
            format!("{name} has {limit}, which never allows an eviction."),
            loosen,
        );
    }
    if is_frozen {
        let why = frozen(selected);
        return match budget.owner().filter(|_| why.urgency == Urgency::ByDesign) {
            Some(_) => hangs(why.cause, loosen),
            None => why,
        };
    }
    let worked_out = limit.worked_out(expected.unsigned_abs());
    let numbers = format!("{name} needs {desired} healthy ({worked_out}) and has {healthy}");
    if !evictions.lost.is_empty() {
        let lost = some_of(evictions.lost.iter().map(|pod| &pod.metadata.name), SHOWN);
        return hangs(
            format!("{numbers} once {lost} has left, which has no owner to replace it."),
            "Start those pods on another node first, or give them an owner.".into(),
        );
    }
    let is_tight = expected <= desired;
    let remains = |pod: &&&Pod| {
        pod.node() != node
            || !pod.comes_back_healthy()
            || evictions
                .staying
                .iter()
                .any(|staying| std::ptr::eq(*staying, **pod))
    };
    let mut unhealthy = selected.unhealthy.iter().filter(remains).peekable();
    let (Some(&first), false) = (unhealthy.peek(), is_tight) else {
        return if is_tight {
            let cause = format!(
                "{numbers} of {expected}, so it allows no eviction even when all are healthy."
            );
            let enough = (1..=100)
                .map(|more| desired.unsigned_abs() + more)
                .find(|replicas| limit.allowed(*replicas, *replicas) > 0);
            match enough.filter(|_| budget.owner().is_none()) {
                Some(enough) => hangs(cause, format!("Run {enough} replicas. Or: {loosen}")),
                None => hangs(cause, loosen),
            }
        } else {
            let cause = format!("{numbers} of {expected}. The other pods do not exist.");
            broken(
                cause,
                "Read the events of their workload, which say why it makes none.".into(),
            )
        };
    };
    let reasons = Vec::from_iter(
        unhealthy
            .by_ref()
            .take(SHOWN)
            .map(|pod| pod.unready_reason()),
    )
    .join("; ");
    let more = unhealthy.peek().map_or("", |_| "; and more");
    let mut fix = format!(
        "Repair that first: kubectl describe {}",
        first.id().for_kubectl()
    );
    if budget.owner().is_none() && evictions.staying.iter().any(|pod| !pod.is_healthy()) {
        fix = format!(
            "Set unhealthyPodEvictionPolicy: AlwaysAllow, which lets unready pods go. Or: {fix}"
        );
    }
    broken(format!("{numbers} of {expected}: {reasons}{more}."), fix)
}

/// Explains why the controller allows no eviction, however many pods are healthy.
fn frozen(selected: &BudgetPods<'_>) -> BlockerCause {
    let (budget, name) = (selected.budget, selected.budget.id());
    let unscalable = selected
        .unscalable
        .first()
        .and_then(|pod| Some((pod, pod.owner()?)));
    match (&budget.sync_failure, unscalable, budget.current()) {
        (Some(_), Some((pod, owner)), _) => hangs(
            format!(
                "{name} allows no eviction (SyncFailed): it selects pod {} of {} {}, which has no scale to count.",
                pod.metadata.name, owner.kind, owner.name
            ),
            format!(
                "Narrow its selector to leave that {}'s pods out, or give it a number as minAvailable.",
                owner.kind
            ),
        ),
        (Some(failure), ..) => hangs(
            format!("{name} allows no eviction (SyncFailed): {failure}"),
            "Give it a number as minAvailable, which asks nothing of the pods' owners.".into(),
        ),
        (None, _, None) => broken(
            format!("{name} has no status for its present spec, so every eviction gets 429."),
            "Ask again in a moment. If this stays, check kube-controller-manager.".into(),
        ),
        (None, _, Some(status)) => hangs(
            format!(
                "{name} allows no eviction: it expects {} pods, needs {} healthy and has {}. With {} it counts only pods that have a scalable owner.",
                status.expected_pods, status.desired_healthy, status.current_healthy, budget.limit
            ),
            "Give it a number as minAvailable, or give the pods an owner.".into(),
        ),
    }
}

fn loosen(selected: &BudgetPods<'_>, expected: i64) -> String {
    let budget = selected.budget;
    if let Some(owner) = budget.owner() {
        return format!(
            "Its owner, {owner}, would undo an edit. Have that move the pod, or run more replicas."
        );
    }
    // `maxUnavailable` fails on pods that have no scalable owner.
    let spec = match budget.limit {
        Limit::MinAvailable(Amount::Count(_))
            if selected.scaled == 0 || !selected.unscalable.is_empty() =>
        {
            format!(r#""minAvailable":{}"#, expected.saturating_sub(1).max(0))
        }
        _ => r#""minAvailable":null,"maxUnavailable":1"#.into(),
    };
    let budget = budget.id().for_kubectl();
    let effect = match expected {
        1 => "Let its only pod go, which is an outage until that is back",
        _ => "Let one pod go at a time",
    };
    format!(r#"{effect}: kubectl patch {budget} --type merge -p '{{"spec":{{{spec}}}}}'"#)
}
