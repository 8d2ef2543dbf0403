//! A report whose own fields HyperFleet rejects.

use crate::{
    policies::adapter_status::input::Input,
    policy::finding::{Action, Fault, Rule},
};

pub const RULE: Rule = Rule {
    id: "invalid-report",
    default: Action::Deny,
    what: "The report names no adapter, has an `observed_generation` below 1, or has a condition \
           with no type, a repeated type, or a status other than True, False and Unknown.",
    why: "HyperFleet rejects it, so the resource keeps the adapter's last state.",
    example: "`status: \"true\"`, from a template that prints a boolean.",
    fix: "Correct the field that the message names.",
};

pub fn check(input: &Input<'_>) -> Vec<Fault> {
    let report = &input.report;
    let mut faults = Vec::new();
    let mut reject = |field: &str, why: &str, fix: &str| {
        let cause = format!("HyperFleet rejects this report: {field}: {why}.");
        faults.push(RULE.fault(cause, fix).at(field));
    };
    if report.adapter.is_empty() {
        reject("report.adapter", "is required", "Give the adapter's name.");
    }
    let fix = "Give the generation of the resource that the adapter read.";
    match report.observed_generation {
        Some(1..=0x7fff_ffff) => {}
        Some(other) => reject(
            "report.observed_generation",
            &format!("{other} is below 1 or beyond 32 bits"),
            fix,
        ),
        None => reject("report.observed_generation", "is required", fix),
    }
    for flaw in &report.conditions.flaws {
        let error = flaw.error.clone().within("report.conditions");
        reject(error.path(), error.cause(), "Correct the condition.");
    }
    faults
}
