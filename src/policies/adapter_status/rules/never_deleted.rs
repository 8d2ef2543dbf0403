//! Something that an adapter makes and leaves behind.

use crate::policies::adapter_status::task::{AdapterTask, TaskFault, TaskResource};
use crate::policy::finding::{Action, Rule};

pub const RULE: Rule = Rule {
    id: "never-deleted",
    default: Action::Warn,
    what: "In a task config: no state deletes one of the things that it makes.",
    why: "The adapter goes on applying it during a deletion, and it outlives the resource. What \
          may be in a Namespace that the adapter deletes counts as deleted.",
    example: "An entry of `resources` with no `lifecycle`.",
    fix: "Delete it while the resource is being deleted, unless other resources share it.",
};

pub fn check(task: &AdapterTask) -> Vec<TaskFault<'_>> {
    // A `when` cannot be judged if a run rests on a guess, or if no run gets past the
    // preconditions.
    let is_uncertain = task.is_always_blocked() || task.deleting_runs().any(|run| run.guessed);
    let leak = |(index, resource): (usize, &TaskResource)| {
        if task.deletes(index) || (resource.has_delete && is_uncertain) {
            return None;
        }
        let run = (task.deleting_runs()).find(|run| run.leaves.contains(&index))?;
        let cause = format!(
            "No run deletes {}, so it outlives the resource.",
            resource.name
        );
        let mut fault = RULE.fault(cause, RULE.fix).at(match resource.has_delete {
            true => format!("resources[{index}].lifecycle.delete.when.expression"),
            false => format!("resources[{index}].name"),
        });
        fault.snippet = task.delete_lifecycle();
        Some((fault, Some(run)))
    };
    task.resources.iter().enumerate().filter_map(leak).collect()
}
