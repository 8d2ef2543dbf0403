//! Cleanup that was reported as done, and now is not.

use crate::{
    adapter_status::input::{FINALIZED, Input},
    conditions::condition::Status,
    finding::{Action, Fault, Rule},
};

pub const RULE: Rule = Rule {
    id: "finalized-reverted",
    default: Action::Warn,
    what: "Finalized goes from True to False.",
    why: "HyperFleet could have erased the record after the earlier report, with cleanup still to do.",
    example: "Finalized=True/`CleanupConfirmed`, and then False/`CleanupInProgress`.",
    fix: "Report Finalized=True only once nothing can come back.",
};

pub fn check(input: &Input<'_>) -> Option<Fault> {
    let reverted = input.previous.as_ref()?.is_true(FINALIZED)
        && input.report.status(FINALIZED) == Some(Status::False);
    reverted.then(|| {
        let cause = "Finalized was True in the previous report, and is now False.";
        RULE.fault(cause, RULE.fix)
            .at(input.report.field_of(FINALIZED))
    })
}
