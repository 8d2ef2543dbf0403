//! A precondition that keeps an adapter from cleaning up.

use crate::policies::adapter_status::task::{AdapterTask, TaskFault};
use crate::policy::finding::{Action, Blame, Rule};

pub const RULE: Rule = Rule {
    id: "deletion-blocked",
    default: Action::Deny,
    what: "In a task config: a precondition stops the run for a deleting resource.",
    why: "A stopped run deletes nothing. During a deletion, other adapters' conditions can be \
          anything, since they clean up in no set order. It only warns if some state gets through.",
    example: "A precondition that waits for the network, whose adapter has already removed it.",
    fix: "Let the precondition pass while the resource is being deleted.",
};

pub fn check(task: &AdapterTask) -> Vec<TaskFault<'_>> {
    let is_always_blocked = task.is_always_blocked();
    let mut reported = Vec::new();
    let mut faults = Vec::new();
    for run in task.deleting_runs() {
        let Some(precondition) = run.stopped_by.as_ref() else {
            continue;
        };
        let is_harmless = task.resources.is_empty() && run.says_finalized();
        if is_harmless || reported.contains(&precondition) {
            continue;
        }
        reported.push(precondition);
        let (stops, blame) = match is_always_blocked {
            true => ("stops", Blame::Caused),
            false => ("can stop", Blame::Passing),
        };
        let name = &precondition.name;
        let cause = format!(
            "The precondition {name} {stops} the run for a deleting resource, so nothing is cleaned up."
        );
        let fix = match precondition.field.ends_with(".conditions") {
            true => "Replace `conditions` with an expression that passes during a deletion.",
            false => RULE.fix,
        };
        let mut fault = RULE.fault(cause, fix).blame(blame).at(&precondition.field);
        fault.snippet = task.unless_deleting(precondition);
        faults.push((fault, Some(run)));
    }
    faults
}
