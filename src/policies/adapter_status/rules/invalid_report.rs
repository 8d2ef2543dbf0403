//! A report whose own fields HyperFleet rejects.

use crate::policies::adapter_status::input::Input;
use crate::policy::finding::{Action, Fault, Rule};
use crate::value::invalid::Invalid;
use crate::value::json::Json;
use crate::value::timestamp::Instant;

pub const RULE: Rule = Rule {
    id: "invalid-report",
    default: Action::Deny,
    what: "The report names no adapter, has an `observed_generation` below 1, a wrongly typed \
           field under `metadata`, or a condition with no type, a repeated type, or a status \
           other than True, False and Unknown.",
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
    if let Err(error) = check_metadata(report.metadata) {
        let error = error.within("report.metadata");
        reject(error.path(), error.cause(), "Correct the field's type.");
    }
    faults
}

fn check_metadata(metadata: Json<'_>) -> Result<(), Invalid> {
    if metadata.is_null() {
        return Ok(());
    }
    let metadata = metadata.members()?;
    let attempt = metadata.read("attempt", Json::int)?;
    if attempt.is_some_and(|attempt| i32::try_from(attempt).is_err()) {
        return Err(Invalid::new("is beyond 32 bits").within("attempt"));
    }
    for time in ["started_time", "completed_time"] {
        metadata.read(time, Instant::read)?;
    }
    for text in ["duration", "job_name", "job_namespace"] {
        metadata.read(text, Json::str_or_empty)?;
    }
    Ok(())
}
