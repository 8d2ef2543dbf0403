//! Cleanup that was reported as done, and now is not.

use crate::kubernetes::Status;
use crate::policies::adapter_status::input::{FINALIZED, Input};
use crate::policy::finding::{Action, Fault, Rule};

pub const RULE: Rule = Rule {
    id: "finalized-reverted",
    default: Action::Warn,
    what: "Finalized goes from True to False.",
    why: "HyperFleet could have erased the record after the earlier report, with cleanup still to do.",
    example: "Finalized=True/`CleanupConfirmed`, and then False/`CleanupInProgress`.",
    fix: "Report Finalized=True only once nothing can come back.",
};

pub fn check(input: &Input<'_>) -> Vec<Fault> {
    let was_final = input
        .previous
        .as_ref()
        .is_some_and(|previous| previous.is_true(FINALIZED));
    if !was_final || input.report.status(FINALIZED) != Some(Status::False) {
        return Vec::new();
    }
    let cause = "Finalized was True in the previous report, and is now False.";
    vec![
        RULE.fault(cause, RULE.fix)
            .at(input.report.field_of(FINALIZED)),
    ]
}
