//! Cleanup reported as done for a resource that nobody deleted.

use crate::policies::adapter_status::input::{FINALIZED, Input};
use crate::policy::finding::{Action, Fault, Rule};

pub const RULE: Rule = Rule {
    id: "finalized-without-deletion",
    default: Action::Deny,
    what: "Finalized is True, and the resource has no `deleted_time`.",
    why: "Finalized=True tells HyperFleet that the record may be erased. An adapter that says it \
          of a live resource would say it before cleanup too, and leak what it made.",
    example: "An adapter that derives Finalized from \"my objects are absent\", before it creates them.",
    fix: "Report Finalized=False until the resource is being deleted and cleanup has ended.",
};

pub fn check(input: &Input<'_>) -> Vec<Fault> {
    if input.deleting || !input.report.is_true(FINALIZED) {
        return Vec::new();
    }
    let cause = "Finalized is True, but the resource has no deleted_time.";
    vec![
        RULE.fault(cause, RULE.fix)
            .at(input.report.field_of(FINALIZED)),
    ]
}
