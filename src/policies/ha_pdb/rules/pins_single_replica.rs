//! `pins-single-replica`: a blocking budget over one pod, which may be meant.

use super::{advice, blocks_drain};
use crate::policies::ha_pdb::rule_input::RuleInput;
use crate::policy::finding::{Action, Fault, Premise, Rule};

pub const RULE: Rule = Rule {
    id: "pins-single-replica",
    default: Action::Warn,
    what: "The budget allows no eviction, and covers one pod that has no autoscaler. One that would block \
           at any size is `blocks-drain`.",
    why: "A drain of that pod's node hangs until someone steps in. HyperShift does this on purpose for \
          single-replica control planes.",
    example: "`minAvailable: 1` over a Deployment with `replicas: 1`.",
    fix: "Use `maxUnavailable: 1`, or run more replicas.",
};

pub fn check(input: RuleInput<'_, '_>) -> Option<Fault> {
    let RuleInput::Pool(budget, pool) = input else {
        return None;
    };
    let member = (pool.example).filter(|member| {
        member
            .autoscaler
            .is_none_or(|autoscaler| autoscaler.is_paused)
    })?;
    // Such a budget is refused at admission, and more replicas would not help.
    if budget.always_blocks()
        || pool.healthy != 1
        || pool.unscalable_owner(budget).is_some()
        || !blocks_drain::blocks(budget, pool)
    {
        return None;
    }
    let (limit, workload) = (budget.limit.worked_out(pool.scale), member.workload);
    let cause = format!(
        "{budget} ({limit}) covers just one pod, of {workload}, so a drain of its node hangs."
    );
    let fix = match member.size() {
        1 => "Use maxUnavailable: 1, or run more replicas.",
        _ => "Select all of its pods, with maxUnavailable: 1.",
    };
    Some(
        RULE.fault(cause, advice(pool, fix))
            .assuming(Premise::AllPods)
            .at(budget.limit.field()),
    )
}
