//! Judges requests, each as at admission.

use fleetwarden_rules::{Configured, World};
use serde_json::Value;

use super::field_of;
use crate::input::{RecordedRequest, SourceValue};
use crate::report::{Problem, ReportedFinding};
use crate::{Config, Report, request};

pub(super) fn judge_recorded(
    recorded: &RecordedRequest,
    config: &Config,
    world: &dyn World,
    report: &mut Report,
) {
    let RecordedRequest { request, written } = recorded;
    let within = match request.get("object") {
        _ if recorded.is_report() => "",
        Some(_) => "object.",
        None => "oldObject.",
    };
    let fitting = |policy: &&Configured| policy.name().is_raw() == recorded.is_report();
    let policies: Vec<_> = config.policies().filter(fitting).collect();
    if policies.is_empty() {
        let cause = "none of the chosen policies can judge this request";
        report
            .problems
            .push(Problem::new(written.locate(""), cause));
        return;
    }
    for policy in policies {
        admit(policy, request, written, within, world, report);
    }
    report.checked += 1;
    report.judged_any = true;
}

/// Judges a request whose object was `written` under the path `within`.
pub(super) fn admit(
    policy: &Configured,
    request: &Value,
    written: &SourceValue,
    within: &str,
    world: &dyn World,
    report: &mut Report,
) {
    match policy.admit(&request.to_string(), world) {
        Ok(verdict) => report
            .findings
            .extend(verdict.findings().iter().map(|finding| {
                let location = written.locate(&[within, field_of(finding)].concat());
                ReportedFinding::new(
                    policy.name(),
                    finding.clone(),
                    request::subject(request),
                    location,
                )
            })),
        Err(error) => {
            let cause = format!("the request cannot be read: {error}");
            report
                .problems
                .push(Problem::new(written.locate(error.path()), &cause));
        }
    }
}
