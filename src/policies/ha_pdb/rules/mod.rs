//! The rules, one in each file. Each judges an end state, and knows nothing of requests.

pub(super) mod blocked_now;
pub(super) mod blocks_drain;
pub(super) mod budget_removed;
pub(super) mod budget_too_loose;
pub(super) mod missing_budget;
pub(super) mod overlapping_budgets;
pub(super) mod pins_single_replica;
pub(super) mod selects_nothing;
pub(super) mod unhealthy_pods_block;

use super::rule_input::RuleInput;
use super::settings::HaPdbSettings;
use super::snapshot::{Member, Pool};
use crate::policy::finding::{Fault, Rule};
use crate::upstream::hypershift;

const USE_MAX_UNAVAILABLE: &str = "Use maxUnavailable: 1 instead.";

/// A rule's function. It returns `None` for a kind of input that the rule does not judge.
type Check = fn(RuleInput<'_, '_>) -> Option<Fault>;

pub(super) const ALL: &[(Rule, Check)] = &[
    (missing_budget::RULE, missing_budget::check),
    (blocks_drain::RULE, blocks_drain::check),
    (pins_single_replica::RULE, pins_single_replica::check),
    (budget_too_loose::RULE, budget_too_loose::check),
    (overlapping_budgets::RULE, overlapping_budgets::check),
    (unhealthy_pods_block::RULE, unhealthy_pods_block::check),
    (selects_nothing::RULE, selects_nothing::check),
    (budget_removed::RULE, budget_removed::check),
    (blocked_now::RULE, blocked_now::check),
];

/// The faults that all rules find in the input.
pub(super) fn judge(input: RuleInput<'_, '_>) -> Vec<Fault> {
    ALL.iter().filter_map(|(_, check)| check(input)).collect()
}

/// Whether the workload must have a budget.
pub(super) fn needs_budget(member: Member<'_>, options: &HaPdbSettings) -> bool {
    let most = member.size().max(member.workload.replicas().into());
    most >= options.min_replicas.into()
        && options.is_in_scope(member.workload)
        && !hypershift::is_control_plane_component(&member.workload.object)
}

/// The advice for pods whose owner is not known. `maxUnavailable` blocks a pod that has none.
fn keep_all_but_one(healthy: u32) -> String {
    format!("Use minAvailable: {} instead.", healthy.saturating_sub(1))
}

/// The advice to use `maxUnavailable: 1`. The pods of a Job or DaemonSet would make that block, so
/// the advice first excludes them.
fn advice(pool: &Pool<'_>, one_at_a_time: &str) -> String {
    match pool.unscalable {
        Some(owner) => format!("Keep the pods of {owner} out of its selector. {one_at_a_time}"),
        None => one_at_a_time.to_owned(),
    }
}

/// A count with its noun, such as "1 pod" or "2 pods".
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Describes the pool, such as "2 pods of Deployment web", and names the autoscaler that sets that
/// number.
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
            text += &format!(" at {}", autoscaler.describe_floor());
        }
    }
    text
}
