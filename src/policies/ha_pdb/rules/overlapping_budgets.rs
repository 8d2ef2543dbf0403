//! `overlapping-budgets`: two budgets over one pod.

use crate::policies::ha_pdb::budget::Budget;
use crate::policies::ha_pdb::rule_input::RuleInput;
use crate::policies::ha_pdb::snapshot::{Cover, Member};
use crate::policy::finding::{Action, Fault, Rule};

pub const RULE: Rule = Rule {
    id: "overlapping-budgets",
    default: Action::Deny,
    what: "Two budgets select one pod.",
    why: "The API server answers its eviction with HTTP 500, however generous both are, and `kubectl drain` \
          gives up.",
    example: "A budget for `app=cart` beside one for the whole namespace, `selector: {}`.",
    fix: "Delete one budget if it covers no other pods, or narrow its selector.",
};

pub fn check(input: RuleInput<'_, '_>) -> Option<Fault> {
    let RuleInput::Workload(coverage) = input else {
        return None;
    };
    let member = coverage.member;
    let (first, second) = pair(member, &coverage.at_floor)?;
    let (first, second) = (
        first.name().min(second.name()),
        first.name().max(second.name()),
    );
    let workload = member.workload;
    let cause = format!(
        "PodDisruptionBudgets {first} and {second} both select pods of {workload}, so evicting them fails."
    );
    let field = workload.kind.pod_labels_path();
    Some(RULE.fault(cause, RULE.fix).at(field))
}

/// Two budgets that select one pod.
pub fn pair<'s>(
    member: Member<'_>,
    covers: &[Cover<'_, 's>],
) -> Option<(&'s Budget<'s>, &'s Budget<'s>)> {
    covers
        .iter()
        .enumerate()
        .find_map(|(position, cover)| match cover.pool.budgets.as_slice() {
            [first, second, ..] => Some((*first, *second)),
            budgets => {
                let mut earlier = covers.iter().take(position);
                let other =
                    earlier.find(|other| member.has_any(&other.pods.intersect(&cover.pods)))?;
                Some((*other.pool.budgets.first()?, *budgets.first()?))
            }
        })
}
