//! Cleanup reported as done beside conditions that say otherwise.

use crate::{
    conditions::condition::Status,
    policies::adapter_status::input::{APPLIED, AVAILABLE, FINALIZED, HEALTH, Input},
    policy::finding::{Action, Fault, Rule},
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

pub fn check(input: &Input<'_>) -> Vec<Fault> {
    let report = &input.report;
    let against = report.list(&[
        (APPLIED, Status::True),
        (AVAILABLE, Status::True),
        (AVAILABLE, Status::Unknown),
        (HEALTH, Status::False),
        (HEALTH, Status::Unknown),
    ]);
    let Some(against) = against.filter(|_| input.deleting && report.is_true(FINALIZED)) else {
        return Vec::new();
    };
    let cause = format!("Finalized is True beside {against}, so cleanup may not be done.");
    vec![RULE.fault(cause, RULE.fix).at(report.field_of(FINALIZED))]
}
