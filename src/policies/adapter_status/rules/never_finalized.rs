//! A task config that never lets a deletion end.

use crate::policies::adapter_status::task::{AdapterRun, AdapterTask, TaskFault};
use crate::policy::finding::{Action, Blame, Rule};

pub const RULE: Rule = Rule {
    id: "never-finalized",
    default: Action::Deny,
    what: "In a task config: no state of a deleting resource reports Finalized=True.",
    why: "HyperFleet keeps a resource until every required adapter says so, and each deletion \
          hangs. It only warns for an adapter that makes nothing, which may not be required, and for one \
          that says so only in the run that deletes.",
    example: "A payload with Applied, Available and Health alone.",
    fix: "Report Finalized=True once a run has succeeded and found everything gone.",
};

pub fn check(task: &AdapterTask) -> Vec<TaskFault<'_>> {
    let mut runs = task.deleting_runs();
    let is_uncertain = runs.clone().any(AdapterRun::is_unclear);
    if runs.clone().any(AdapterRun::says_finalized) {
        return Vec::from_iter(finalized_only_briefly(task));
    }
    // If every run is blocked, `deletion-blocked` reports that instead.
    if task.finalized_field.is_some() && (is_uncertain || task.is_always_blocked()) {
        return Vec::new();
    }
    let cause =
        "No run reports Finalized=True for a deleting resource, so its deletion never ends.";
    let mut fault = RULE.fault(cause, RULE.fix);
    (fault.field, fault.snippet) = match &task.finalized_field {
        Some(field) => (Some(field.clone()), task.finalized_status()),
        None => (
            Some(task.conditions_field.clone()),
            task.finalized_condition(),
        ),
    };
    if task.resources.is_empty() {
        fault.blame = Blame::Passing;
    }
    // The fault holds in every state, so a guess in one of them does not weaken it.
    vec![(fault, runs.find(|run| !run.guessed))]
}

/// Finds a config that reports Finalized=True only in the run that deletes. If that report is
/// missed, the deletion hangs.
fn finalized_only_briefly(task: &AdapterTask) -> Option<TaskFault<'_>> {
    let mut steady_runs = task.deleting_runs().filter(|run| run.is_last);
    let run = steady_runs
        .clone()
        .next()
        .filter(|_| !steady_runs.any(|run| run.says_finalized() || run.is_unclear()))?;
    let cause = "Finalized is not True once everything is gone, so a deletion that takes two runs never ends.";
    let mut fault = RULE.fault(cause, RULE.fix).blame(Blame::Passing);
    (fault.field, fault.snippet) = (task.finalized_field.clone(), task.finalized_status());
    Some((fault, Some(run)))
}
