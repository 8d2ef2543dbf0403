//! `missing-budget`: a highly available workload that no budget selects.

use super::{counted, is_highly_available};
use crate::finding::{Action, Fault, Rule};
use crate::ha_pdb::{near_miss::NearMiss, settings::Options, snapshot::Member};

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

pub fn name_near_miss(fault: &mut Fault, miss: &NearMiss<'_>) {
    fault.cause += &format!(" {miss}");
    fault.fix = format!(
        "{}, or add{}",
        miss.fix(),
        fault.fix.trim_start_matches("Add")
    );
}
