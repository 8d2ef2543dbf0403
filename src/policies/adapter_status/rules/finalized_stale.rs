//! Cleanup reported as done for a generation from before the deletion.

use crate::policies::adapter_status::input::{FINALIZED, Input};
use crate::policy::finding::{Action, Fault, Rule};

pub const RULE: Rule = Rule {
    id: "finalized-stale",
    default: Action::Warn,
    what: "Finalized is True at an older generation than the deleting resource's.",
    why: "A DELETE raises the generation, and HyperFleet counts Finalized only at the current \
          one. It accepts the report, and the deletion hangs.",
    example: "An adapter that takes the generation from an old event.",
    fix: "Read the resource again, and report its generation.",
};

pub fn check(input: &Input<'_>) -> Vec<Fault> {
    let (Some(observed), Some(current)) = (input.report.observed_generation, input.generation)
    else {
        return Vec::new();
    };
    if !input.deleting || !input.report.is_true(FINALIZED) || observed >= current {
        return Vec::new();
    }
    let cause = format!(
        "Finalized is True at generation {observed}, but the deleting resource is at {current}, \
         so HyperFleet does not count it."
    );
    vec![RULE.fault(cause, RULE.fix).at("report.observed_generation")]
}
