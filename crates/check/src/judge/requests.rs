//! Judges requests, each as at admission.

use fleetwarden_manifests::{Problem, RecordedRequest, SourceValue, request};
use fleetwarden_rules::{Configured, World};
use serde_json::Value;

use super::field_of;
use super::usage::Usage;
use crate::report::ReportedFinding;
use crate::world::{ListCache, OfflineWorld};
use crate::{Config, Report};

/// The limit on requests times the workloads and budgets that each one reads. This many take a few
/// seconds.
const MAX_PAIRS: usize = 2_000_000;

pub(super) fn judge_recorded(
    all: &[RecordedRequest],
    config: &Config,
    world: &OfflineWorld<'_>,
    usage: &mut Usage,
    report: &mut Report,
) {
    let Some(first) = all.first() else { return };
    let sizes = world.cluster.listed_by_namespace();
    let pairs = all
        .iter()
        .filter_map(|recorded| sizes.get(recorded.namespace.as_str()));
    if pairs.sum::<usize>() > MAX_PAIRS {
        let cause = format!(
            "the requests, times the workloads and budgets of their namespaces, are over the limit of {MAX_PAIRS}; check fewer at a time"
        );
        return report
            .problems
            .push(Problem::new(first.written.locate(""), &cause));
    }
    let lists = ListCache::default();
    for recorded in all {
        judge(recorded, config, &lists, world, usage, report);
    }
}

fn judge(
    recorded: &RecordedRequest,
    config: &Config,
    lists: &ListCache,
    world: &OfflineWorld<'_>,
    usage: &mut Usage,
    report: &mut Report,
) {
    let (request, written) = (&recorded.request(), &recorded.written);
    let within = match request.get("object") {
        _ if recorded.is_report => "",
        Some(_) => "object.",
        None => "oldObject.",
    };
    let fitting = |policy: &&Configured| policy.name().is_raw() == recorded.is_report;
    let policies: Vec<_> = config.policies().filter(fitting).collect();
    if policies.is_empty() {
        let cause = "none of the chosen policies can check this request";
        report
            .problems
            .push(Problem::new(written.locate(""), cause));
        return;
    }
    usage.add_request(request);
    for policy in policies {
        let world = lists.world(world, policy.name(), request);
        admit(
            policy,
            request,
            written,
            within,
            &usage.recording(&world),
            report,
        );
    }
    let subject = request::subject(request);
    report.kinds.insert((subject.group, subject.kind));
    report.checked += 1;
    report.judged_any = true;
}

/// Judges a request whose object was `written` under the path `within`.
pub(crate) fn admit(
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
                let field = [within, field_of(finding)].concat();
                let location = written.locate(&field);
                let mut reported = ReportedFinding {
                    edit: finding
                        .replacement
                        .as_ref()
                        .and_then(|replacement| written.edit(within, replacement)),
                    ..ReportedFinding::new(
                        policy.name(),
                        finding.clone(),
                        request::subject(request),
                        location,
                    )
                };
                reported.add_setters(written.set_at(&field));
                reported
            })),
        Err(error) => {
            let cause = format!("the request cannot be read: {error}");
            report
                .problems
                .push(Problem::new(written.locate(error.path()), &cause));
        }
    }
}
