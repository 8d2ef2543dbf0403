//! Cleanup reported as done beside conditions that say otherwise.

use super::report_dropped;
use crate::kubernetes::Status;
use crate::policies::adapter_status::input::{APPLIED, AVAILABLE, FINALIZED, HEALTH, Input};
use crate::policies::adapter_status::task::{AdapterRun, AdapterTask, TaskResource};
use crate::policy::finding::{Action, Fault, Rule};

pub const RULE: Rule = Rule {
    id: "finalized-too-early",
    default: Action::Warn,
    what: "Finalized is True beside Applied=True, an Available that is not False, or a Health \
           that is not True. In a task config, also in a state where a thing may still be there.",
    why: "HyperFleet erases the record once every adapter says Finalized. If objects remain, or \
          the adapter could not look, they leak. A task config is denied if it says Finalized in a \
          state that rests on no guess, while a thing that it has not deleted is still there.",
    example: "Finalized=True and Health=False, from an adapter whose look-up failed and found nothing.",
    fix: "Report Finalized=True only from a healthy run that found everything gone.",
};

pub fn check(input: &Input<'_>) -> Vec<Fault> {
    let report = &input.report;
    let contradictions = report.describe_matching(&[
        (APPLIED, Status::True),
        (AVAILABLE, Status::True),
        (AVAILABLE, Status::Unknown),
        (HEALTH, Status::False),
        (HEALTH, Status::Unknown),
    ]);
    let Some(contradictions) =
        contradictions.filter(|_| input.deleting && report.is_true(FINALIZED))
    else {
        return Vec::new();
    };
    let cause = format!("Finalized is True beside {contradictions}, so cleanup may not be done.");
    vec![RULE.fault(cause, RULE.fix).at(report.field_of(FINALIZED))]
}

/// Finds a resource that still exists when the run reports Finalized=True. The report alone cannot
/// show this, because the run did not see the resource or did not look for it.
pub fn leaves_behind(task: &AdapterTask, run: &AdapterRun, input: &Input<'_>) -> Option<Fault> {
    if !input.deleting || !input.report.is_true(FINALIZED) {
        return None;
    }
    // A resource with no `delete` at all is reported by `never-deleted`.
    let remaining =
        (run.leaves.iter()).filter_map(|&index| Some((index, task.resources.get(index)?)));
    let mut remaining = remaining.filter(|(_, resource)| resource.has_delete);
    // A resource whose deletion has begun disappears without the adapter. A report that HyperFleet
    // drops erases no record.
    let is_certain = !run.guessed && report_dropped::check(input).is_empty();
    let leaks = |index| is_certain && !run.deletes.contains(&index) && task.surely_manages(index);
    let fault = match remaining.clone().find(|(index, _)| leaks(*index)) {
        Some((_, TaskResource { name, .. })) => {
            let cause = format!("Finalized is True while {name} is still there, so it leaks.");
            Fault {
                default: Action::Deny,
                ..RULE.fault(cause, RULE.fix)
            }
        }
        None => {
            let (_, TaskResource { name, .. }) = remaining.next()?;
            let cause = format!("Finalized is True while {name} may still be there.");
            RULE.fault(cause, RULE.fix)
        }
    };
    Some(fault.at(input.report.field_of(FINALIZED)))
}
