//! `missing-budget`: a highly available workload that no budget selects.

use super::{counted, is_highly_available};
use crate::finding::{Action, Fault, Rule};
use crate::ha_pdb::{
    hooks::{self, Installer},
    near_miss::NearMiss,
    settings::Options,
    snapshot::{Member, Snapshot},
    workload::Workload,
};
use crate::object::Object;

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

pub fn check(member: Member<'_>, options: &Options) -> Option<Fault> {
    if !is_highly_available(member, options) {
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
    Some(
        RULE.fault(cause, "Add a budget with maxUnavailable: 1.")
            .at(workload.kind.replicas_path()),
    )
}

/// The fault of a workload that is yet to be installed, and whose budgets all come in a later hook or sync
/// wave. Admission would refuse it, and the install would never reach them.
pub fn at_install(
    snapshot: &Snapshot<'_>,
    workload: &Workload<'_>,
    options: &Options,
) -> Option<Fault> {
    let as_written = Member {
        workload,
        autoscaler: None,
    };
    let object = &workload.object;
    let is_stored = object.at("metadata.uid").is_ok_and(|uid| !uid.is_null());
    let is_owned = object.owners().is_ok_and(|owners| !owners.is_empty());
    if !is_highly_available(as_written, options) || is_stored || is_owned {
        return None;
    }
    let covers = snapshot.covers(workload);
    let covers = covers
        .iter()
        .filter(|cover| as_written.has_any(&cover.pods));
    let budgets: Vec<_> = covers.flat_map(|cover| &cover.pool.budgets).collect();
    let is_in_time = |tool: Installer, budget: &Object<'_>| {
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
        .filter(|_| !Installer::ALL.into_iter().all(suits))?;
    let cause = if hooks::is_deleted_on_success(&budget.object) {
        format!("{budget} is a hook that is deleted at once, so {workload} has none.")
    } else {
        format!("{workload} is installed before {budget}, so admission refuses it for having none.")
    };
    let fix =
        "Make the budget an ordinary manifest, or one that stays, in an earlier sync wave or hook.";
    Some(RULE.fault(cause, fix).at(workload.kind.replicas_path()))
}

pub fn name_near_miss(fault: &mut Fault, miss: &NearMiss<'_>) {
    fault.cause += &format!(" {miss}");
    fault.fix = format!(
        "{}, or add{}",
        miss.fix(),
        fault.fix.trim_start_matches("Add")
    );
}
