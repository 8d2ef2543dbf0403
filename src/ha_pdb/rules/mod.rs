//! The rules, one a file. Each judges an end state, and knows nothing of requests.

pub(super) mod blocked_now;
pub(super) mod blocks_drain;
pub(super) mod budget_removed;
pub(super) mod budget_too_loose;
pub(super) mod missing_budget;
pub(super) mod overlapping_budgets;
pub(super) mod pins_single_replica;
pub(super) mod unhealthy_pods_block;

use super::budget::Budget;
use super::settings::Options;
use super::snapshot::{Member, Pool, Snapshot};
use super::workload::Size;
use crate::finding::{Fault, Rule};

pub(super) const ALL: [Rule; 8] = [
    missing_budget::RULE,
    blocks_drain::RULE,
    pins_single_replica::RULE,
    budget_too_loose::RULE,
    overlapping_budgets::RULE,
    unhealthy_pods_block::RULE,
    budget_removed::RULE,
    blocked_now::RULE,
];

pub(super) const IDS: [&str; ALL.len()] = Rule::ids(&ALL);

/// The fault that is reported on a workload. It has no budget, several, or one, so there is at most one.
pub(super) fn judge_workload(
    snapshot: &Snapshot<'_>,
    member: Member<'_>,
    options: &Options,
) -> Option<Fault> {
    // The eviction of a finished pod asks no budget.
    if member.workload.size == Size::Unscalable(0) {
        return None;
    }
    let mut covers = snapshot.covers(member.workload);
    let as_written = Member {
        autoscaler: None,
        ..member
    };
    let is_covered_now = covers.iter().any(|cover| as_written.has_any(&cover.pods));
    covers.retain(|cover| member.has_any(&cover.pods));
    if covers.is_empty() {
        return missing_budget::check(member, options).filter(|_| !is_covered_now);
    }
    overlapping_budgets::check(member, &covers)
        .or_else(|| budget_too_loose::check(member, &covers, options))
}

/// The fault in what a budget does to the pods that it selects.
pub(super) fn judge_budget(budget: &Budget<'_>, pool: &Pool<'_>) -> Option<Fault> {
    pins_single_replica::check(budget, pool).or_else(|| blocks_drain::check(budget, pool))
}

/// Whether the workload must have a budget.
pub(super) fn is_highly_available(member: Member<'_>, options: &Options) -> bool {
    let most = member.size().max(member.workload.replicas().into());
    most >= options.min_replicas.into() && options.is_in_scope(member.workload)
}

/// The advice to use `maxUnavailable: 1`, which the pod of a Job or DaemonSet would zero.
fn advice(pool: &Pool<'_>, one_at_a_time: &str) -> String {
    match pool.unscalable {
        Some(owner) => format!("Keep the pods of {owner} out of its selector. {one_at_a_time}"),
        None => one_at_a_time.to_owned(),
    }
}

/// "1 pod", "2 pods".
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "2 pods of Deployment web", with what sets that number.
fn pods_of(pool: &Pool<'_>) -> String {
    let mut text = counted(pool.healthy, "pod");
    if let Some(Member {
        workload,
        autoscaler,
    }) = pool.example
    {
        text += &format!(" of {workload}");
        if pool.members > 1 {
            text += &format!(
                " and {}",
                counted(pool.members as u64 - 1, "other workload")
            );
        }
        if let Some(autoscaler) = autoscaler {
            let size = if autoscaler.is_paused {
                "paused size"
            } else {
                "floor"
            };
            text += &format!(" at the {size} of {autoscaler}");
        }
    }
    text
}
