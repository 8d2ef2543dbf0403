//! Cleanup reported as done beside conditions that say otherwise.

use crate::{
    adapter_status::input::{APPLIED, AVAILABLE, FINALIZED, HEALTH, Input},
    conditions::condition::Status,
    finding::{Action, Fault, Rule},
};

pub const RULE: Rule = Rule {
    id: "finalized-too-early",
    default: Action::Warn,
    what: "Finalized is True beside Applied=True, an Available that is not False, or a Health \
           that is not True.",
    why: "HyperFleet erases the record once every adapter says Finalized. If objects remain, or \
          the adapter could not look, they leak.",
    example: "Finalized=True and Health=False, from an adapter whose look-up failed and found nothing.",
    fix: "Report Finalized=True only from a healthy run that found everything gone.",
};

pub fn check(input: &Input<'_>) -> Option<Fault> {
    let report = &input.report;
    if !input.deleting || !report.is_true(FINALIZED) {
        return None;
    }
    let against = report.list(&[
        (APPLIED, Status::True),
        (AVAILABLE, Status::True),
        (AVAILABLE, Status::Unknown),
        (HEALTH, Status::False),
        (HEALTH, Status::Unknown),
    ])?;
    let cause = format!("Finalized is True beside {against}, so cleanup may not be done.");
    Some(RULE.fault(cause, RULE.fix).at(report.field_of(FINALIZED)))
}
