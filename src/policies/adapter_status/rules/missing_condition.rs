//! A report without one of the three mandatory conditions.

use crate::policies::adapter_status::input::{APPLIED, AVAILABLE, HEALTH, Input};
use crate::policy::finding::{Action, Fault, Rule};

pub const RULE: Rule = Rule {
    id: "missing-condition",
    default: Action::Deny,
    what: "The report lacks Applied, Available or Health.",
    why: "HyperFleet rejects it, so the resource keeps the adapter's last state. Finalized is optional.",
    example: "A teardown report that holds only `Finalized`.",
    fix: "Send all three in every report, with `Unknown` where the adapter cannot tell.",
};

pub fn check(input: &Input<'_>) -> Vec<Fault> {
    let mandatory = [APPLIED, AVAILABLE, HEALTH].into_iter();
    let conditions = &input.report.conditions;
    let absent =
        |name: &&str| conditions.get(name).is_none() && conditions.error_for(name).is_none();
    let missing: Vec<_> = mandatory.filter(absent).collect();
    if missing.is_empty() {
        return Vec::new();
    }
    let missing = missing.join(" or ");
    let cause = format!("The report has no {missing} condition, so HyperFleet rejects it.");
    let fix = "Send Applied, Available and Health in every report.";
    vec![RULE.fault(cause, fix).at("report.conditions")]
}
