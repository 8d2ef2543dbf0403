//! A task config that never lets a deletion end.

use crate::{
    policies::adapter_status::task::{AdapterTask, Shown},
    policy::finding::{Action, Blame, Rule},
};

pub const RULE: Rule = Rule {
    id: "never-finalized",
    default: Action::Deny,
    what: "In a task config: no state of a deleting resource reports Finalized=True.",
    why: "HyperFleet keeps a resource until every required adapter says so, and each deletion \
          hangs. It only warns for an adapter that makes nothing, which may not be required.",
    example: "A payload with Applied, Available and Health alone.",
    fix: "Report Finalized=True once a run has succeeded and found everything gone.",
};

pub fn check(task: &AdapterTask) -> Vec<Shown<'_>> {
    let mut runs = task.deleting_runs();
    let is_open = runs.clone().any(|run| run.guessed || run.may_finalize);
    // What a blocked run would have said is `deletion-blocked`'s fault.
    if runs.clone().any(|run| run.says_finalized())
        || (task.finalized_field.is_some() && (is_open || task.is_always_blocked()))
    {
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
    if task.things.is_empty() {
        fault.blame = Blame::Passing;
    }
    // The fault holds in every state, so a guess in one takes nothing from it.
    vec![(fault, runs.find(|run| !run.guessed))]
}
