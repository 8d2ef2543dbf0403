//! A report that HyperFleet answers with 204 and then forgets.

use crate::kubernetes::Status;
use crate::policies::adapter_status::input::{AVAILABLE, Input};
use crate::policy::finding::{Action, Fault, Rule};

pub const RULE: Rule = Rule {
    id: "report-dropped",
    default: Action::Warn,
    what: "HyperFleet would accept the report and discard it.",
    why: "It discards a generation that the resource has not reached, a generation or time older \
          than the previous report's, and Available=Unknown in any report but the first. The \
          adapter sees success, and a discarded Finalized=True leaves the deletion hanging.",
    example: "A final report with Finalized=True and Available=Unknown.",
    fix: "Report the resource's current generation, in order, with Available True or False.",
};

pub fn check(input: &Input<'_>) -> Vec<Fault> {
    first_cause(input).into_iter().collect()
}

/// The first reason why HyperFleet would drop the report, in the order of its own checks.
fn first_cause(input: &Input<'_>) -> Option<Fault> {
    let dropped = |field: &str, why: String, fix: &str| {
        let cause = format!("HyperFleet drops this report without an error: {why}.");
        Some(RULE.fault(cause, fix).at(field))
    };
    const GENERATION: &str = "report.observed_generation";
    const REREAD: &str = "Read the resource again, and report its generation.";

    let observed = input.report.observed_generation?;
    if let Some(current) = input.generation.filter(|&current| observed > current) {
        let why = format!("observed_generation is {observed}, and the resource is at {current}");
        return dropped(GENERATION, why, REREAD);
    }
    let previous = input.previous.as_ref()?;
    if let Some(before) = previous
        .observed_generation
        .filter(|&before| observed < before)
    {
        let why = format!("observed_generation goes back from {before} to {observed}");
        return dropped(GENERATION, why, REREAD);
    }
    if previous.observed_generation == Some(observed)
        && let (Some(time), Some(before)) = (input.report.observed_time, previous.observed_time)
        && time < before
    {
        let why = format!(
            "observed_time {} is older than the previous report's, {}",
            time.second, before.second
        );
        return dropped("report.observed_time", why, "Send reports in order.");
    }
    if input.report.status(AVAILABLE) == Some(Status::Unknown) {
        let why = "Available is Unknown, which only a first report may say".to_owned();
        let field = input.report.field_of(AVAILABLE);
        return dropped(&field, why, "Report Available as True or False.");
    }
    None
}
