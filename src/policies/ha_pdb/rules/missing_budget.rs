//! `missing-budget`: a highly available workload that no budget selects.

use super::{counted, needs_budget};
use crate::kubernetes::Object;
use crate::policies::ha_pdb::near_miss::NearMiss;
use crate::policies::ha_pdb::owner;
use crate::policies::ha_pdb::rule_input::{Coverage, RuleInput};
use crate::policy::finding::{Action, Fault, Premise, Rule};
use crate::upstream::hooks::{self, DeployTool};

pub const RULE: Rule = Rule {
    id: "missing-budget",
    default: Action::Deny,
    what: "No budget selects the pods of a highly available workload.",
    why: "Nothing stops two drains from evicting every replica at once.",
    example: "A Deployment with `replicas: 2`, whose budget asks for a label that is on the Deployment but \
              not on its pod template.",
    fix: "Add a budget with `maxUnavailable: 1` in the same namespace, selecting the pods' labels. \
          `fleetwarden check` prints one.",
};

pub fn check(input: RuleInput<'_, '_>) -> Option<Fault> {
    match input {
        RuleInput::Workload(coverage) => uncovered(coverage),
        RuleInput::Install(coverage) => covered_too_late(coverage),
        _ => None,
    }
}

fn uncovered(coverage: &Coverage<'_, '_>) -> Option<Fault> {
    let member = coverage.member;
    let is_covered = !coverage.at_floor.is_empty() || !coverage.as_written().is_empty();
    if is_covered
        || member.workload.operator_limit.is_some()
        || !needs_budget(member, coverage.options)
    {
        return None;
    }
    let workload = member.workload;
    let size = match member.autoscaler {
        Some(autoscaler) if autoscaler.floor > workload.replicas() => {
            format!(
                "at least {} under {autoscaler}",
                counted(member.size(), "replica")
            )
        }
        _ => counted(workload.replicas().into(), "replica"),
    };
    let cause = format!("{workload} has {size} and no PodDisruptionBudget, so drains can stop it.");
    let mut fix = "Add a budget with maxUnavailable: 1.".to_owned();
    if let Some(owner) = owner::of(&workload.object) {
        fix += &format!(
            " Its owner is {} {}. If that can make the budget, turn it on there.",
            owner.kind, owner.name
        );
    }
    Some(
        RULE.fault(cause, fix)
            .assuming(Premise::AllBudgets)
            .at(workload.kind.replicas_path()),
    )
}

/// Where all budgets come in a later hook or sync wave, admission refuses the workload, and the install
/// never reaches them.
fn covered_too_late(coverage: &Coverage<'_, '_>) -> Option<Fault> {
    let workload = coverage.member.workload;
    let object = &workload.object;
    let is_stored = !object.metadata("uid").is_null();
    let is_owned = object.owners().is_ok_and(|owners| !owners.is_empty());
    if !needs_budget(coverage.member.as_written(), coverage.options) || is_stored || is_owned {
        return None;
    }
    let covers = coverage.as_written();
    let budgets: Vec<_> = covers
        .iter()
        .flat_map(|cover| &cover.pool.budgets)
        .collect();
    let is_in_time = |tool: DeployTool, budget: &Object<'_>| {
        let written = tool
            .step(budget)
            .filter(|_| !hooks::is_deleted_on_success(budget));
        tool.step(object)
            .is_none_or(|own| written.is_some_and(|written| written <= own))
    };
    let suits = |tool| {
        budgets
            .iter()
            .any(|budget| is_in_time(tool, &budget.object))
    };
    let budget = budgets
        .first()
        .filter(|_| !DeployTool::ALL.into_iter().all(suits))?;
    let cause = if hooks::is_deleted_on_success(&budget.object) {
        format!("{budget} is a hook that is deleted at once, so {workload} has none.")
    } else {
        format!("{workload} is installed before {budget}, so admission refuses it for having none.")
    };
    let fix =
        "Make the budget an ordinary manifest, or one that stays, in an earlier sync wave or hook.";
    Some(
        RULE.fault(cause, fix)
            .assuming(Premise::AllBudgets)
            .at(workload.kind.replicas_path()),
    )
}

pub fn name_near_miss(fault: &mut Fault, miss: &NearMiss<'_>) {
    fault.cause += &format!(" {miss}");
    fault.fix = format!(
        "{}, or add{}",
        miss.fix(),
        fault.fix.trim_start_matches("Add")
    );
}
