//! `budget-too-loose`: a budget that lets a whole workload go at once.

use super::{USE_MAX_UNAVAILABLE, advice, counted, overlapping_budgets, pods_of};
use crate::policies::ha_pdb::rule_input::RuleInput;
use crate::policies::ha_pdb::snapshot::Cover;
use crate::policy::finding::{Action, Fault, Premise, Rule};

pub const RULE: Rule = Rule {
    id: "budget-too-loose",
    default: Action::Deny,
    what: "The budget lets every replica of a highly available workload go at once.",
    why: "It protects nothing. Workloads that share a budget share one pool, so each is safe only if the \
          pool allows fewer evictions than it has replicas.",
    example: "`maxUnavailable: 51%` of 2 replicas, which rounds up to 2. Or two Deployments of 2 replicas \
              under one `minAvailable: 2`.",
    fix: "Use `maxUnavailable: 1`.",
};

pub fn check(input: RuleInput<'_, '_>) -> Option<Fault> {
    let RuleInput::Workload(coverage) = input else {
        return None;
    };
    let (member, options, covers) = (coverage.member, coverage.options, &coverage.at_floor[..]);
    let (workload, size) = (member.workload, member.size());
    // No budget can both protect one pod and let it be drained.
    if size < options.min_replicas.max(2).into()
        || !options.is_in_scope(workload)
        || overlapping_budgets::pair(member, covers).is_some()
    {
        return None;
    }
    let lets_all_go = |cover: &Cover<'_, '_>| {
        cover
            .pool
            .budgets
            .iter()
            .all(|budget| cover.pool.allowed(budget) >= member.count(&cover.pods))
    };
    let pool = covers
        .first()
        .filter(|_| covers.iter().all(lets_all_go))?
        .pool;
    let budget = pool.budgets.first()?;
    let cause = format!(
        "All {size} replicas of {workload} can go at once: budget {} ({}) allows {} among {}.",
        budget.name(),
        budget.limit.worked_out(pool.scale),
        counted(pool.allowed(budget), "eviction"),
        if pool.members == 1 && member.autoscaler.is_none() {
            counted(pool.healthy, "pod")
        } else {
            pods_of(pool)
        },
    );
    let fix = match covers {
        [only] if only.pods.is_all() => USE_MAX_UNAVAILABLE,
        _ => "Select all of its pods with one budget, with maxUnavailable: 1.",
    };
    Some(
        RULE.fault(cause, advice(pool, fix))
            .assuming(Premise::AllPods)
            .at(workload.kind.replicas_path()),
    )
}
