//! `blocks-drain`: a budget that allows no eviction even when every pod is healthy.

use super::{USE_MAX_UNAVAILABLE, advice, keep_all_but_one, pins_single_replica, pods_of};
use crate::kubernetes::{Amount, Limit, count};
use crate::policies::ha_pdb::budget::Budget;
use crate::policies::ha_pdb::kind::WorkloadKind;
use crate::policies::ha_pdb::labels::JOB_NAME;
use crate::policies::ha_pdb::rule_input::RuleInput;
use crate::policies::ha_pdb::snapshot::Pool;
use crate::policies::ha_pdb::workload::Workload;
use crate::policy::finding::{Action, Fault, Premise, Rule};

pub const RULE: Rule = Rule {
    id: "blocks-drain",
    default: Action::Deny,
    what: "With every pod healthy, the budget allows no eviction.",
    why: "Every drain of a node that runs one of its pods hangs, and cluster upgrades with it.",
    example: "`minAvailable: 80%` over 4 replicas, which rounds up to 4. Also `maxUnavailable: 0`, a budget \
              with neither field, and `maxUnavailable` or a percentage over the pod of a Job or DaemonSet.",
    fix: "Use `maxUnavailable: 1`, which is right at every size. Keep Job pods out with the expression \
          `batch.kubernetes.io/job-name DoesNotExist`.",
};

pub fn check(input: RuleInput<'_, '_>) -> Option<Fault> {
    let RuleInput::Pool(budget, pool) = input else {
        return None;
    };
    if !blocks(budget, pool) || pins_single_replica::check(input).is_some() {
        return None;
    }
    if budget.limit.blocks_at_every_size() {
        let fix = advice(pool, USE_MAX_UNAVAILABLE);
        return Some(Fault {
            fix,
            ..at_every_size(budget)
        });
    }
    if let Some(owner) = pool.unscalable_owner(budget) {
        let mut fault = over_unscalable_owner(budget, owner);
        if pool.has_only_jobs() {
            // The budget blocks the Jobs' pods only until they finish, since a finished pod can
            // always be evicted.
            fault.default = Action::Warn;
        }
        return Some(fault.assuming(Premise::AllPods));
    }
    let (limit, pods) = (budget.limit.worked_out(pool.scale), pods_of(pool));
    let fault = if budget.limit.needs_scale() && pool.healthy < pool.scale {
        let cause = format!(
            "{budget} allows no eviction: {limit} counts all {} replicas, but it selects only {pods}.",
            pool.scale
        );
        RULE.fault(
            cause,
            "Select every pod of the StatefulSet, with maxUnavailable: 1.",
        )
    } else {
        RULE.fault(
            format!("{budget} allows no eviction: {limit}, and it covers {pods}."),
            advice(pool, USE_MAX_UNAVAILABLE),
        )
    };
    Some(fault.assuming(Premise::AllPods).at(budget.limit.field()))
}

pub fn blocks(budget: &Budget<'_>, pool: &Pool<'_>) -> bool {
    let decidable = match budget.limit {
        Limit::MinAvailable(Amount::Count(_)) => pool.healthy > 0 && !pool.per_node,
        _ => pool.healthy > 0 || pool.transient || pool.per_node,
    };
    decidable && pool.allowed(budget) == 0
}

pub fn at_every_size(budget: &Budget<'_>) -> Fault {
    let cause = format!(
        "{budget} sets {}, so it allows no eviction at any size and drains hang.",
        budget.limit
    );
    RULE.fault(cause, USE_MAX_UNAVAILABLE)
        .at(budget.limit.field())
}

/// Like [`at_every_size`], for a budget whose workloads are not in the input.
pub fn over_unknown_pods(budget: &Budget<'_>) -> Fault {
    let healthy = budget.object.field("status.currentHealthy", count);
    let fix = match healthy.ok().flatten() {
        Some(healthy @ 1..) => keep_all_but_one(healthy),
        _ => "Use maxUnavailable: 1 instead, or an integer minAvailable if its pods' owner does not scale.".into(),
    };
    Fault {
        fix,
        ..at_every_size(budget)
    }
}

fn over_unscalable_owner(budget: &Budget<'_>, owner: &Workload<'_>) -> Fault {
    let cause = format!(
        "{budget} allows no eviction while a pod of {owner} exists: {} needs owners that scale.",
        budget.limit
    );
    let fix = match owner.pod_labels.get(JOB_NAME) {
        Some(_) => format!("Add `{JOB_NAME} DoesNotExist` to its selector."),
        None if owner.kind == WorkloadKind::DaemonSet => {
            "Keep the DaemonSet's pods out of its selector.".to_owned()
        }
        None => "Keep the Job's pods out of its selector.".to_owned(),
    };
    RULE.fault(cause, fix).at("spec.selector")
}
