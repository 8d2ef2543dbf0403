//! Runs the rules on a task config. The faults of each run's reports are located in the config.

use std::cmp::Reverse;

use super::AdapterStatus;
use super::input::{self, FINALIZED};
use super::rules::{self, finalized_missing, finalized_too_early, misleading_reason};
use super::task::{AdapterRun, AdapterTask, PostedReport, TaskFault};
use crate::policy::finding::{Blame, Fault, Finding};
use crate::policy::settings::Common;
use crate::policy::world::World;
use crate::value::json;

impl AdapterTask {
    /// One finding for each fault, with its state.
    pub(crate) fn judge(&self, common: &Common, world: &dyn World) -> Vec<(Finding, Option<&str>)> {
        let named = serde_json::json!({"resource": {}, "report": {"adapter": self.adapter}});
        let named = named.to_string();
        let Ok(request) = json::from_str(&named).and_then(input::request) else {
            return Vec::new();
        };
        let of_all_runs = rules::TASK_RULES.iter().flat_map(|(_, check)| check(self));
        let weigh = |mut fault: Fault, run: Option<&AdapterRun>| {
            if let Some(run) = run {
                fault.cause += &format!(" State: {}.", run.state);
            }
            if run.is_some_and(|run| run.guessed) {
                fault.blame = Blame::Tolerated;
            }
            common.weigh::<AdapterStatus>(fault, &request, world)
        };
        let faults = of_all_runs.chain(check(self));
        faults
            .filter_map(|(fault, run)| Some((weigh(fault, run)?, run.map(|run| &*run.state))))
            .collect()
    }
}

impl PostedReport {
    /// The path of the expression that builds a field of the report. For a whole condition, it is
    /// the expression of the condition's `part`.
    fn expression_of(&self, field: &str, part: &str) -> String {
        let (payload, field) = (&self.field, field.trim_start_matches("report"));
        if field.ends_with(']') {
            format!("{payload}.build{field}.{part}.expression")
        } else {
            format!("{payload}.build{field}.expression")
        }
    }
}

/// One fault for each rule and expression, however many states show it.
pub fn check(task: &AdapterTask) -> Vec<TaskFault<'_>> {
    let reports =
        (task.runs.iter()).flat_map(|run| run.reports.iter().map(move |report| (run, report)));
    let mut all: Vec<TaskFault<'_>> = Vec::new();
    for (run, report) in reports {
        all.extend(
            faults(task, run, report)
                .into_iter()
                .map(|fault| (fault, Some(run))),
        );
    }
    // A state in which something leaks says more than one in which conditions disagree.
    all.sort_by_key(|(fault, run)| {
        let leaves_nothing = |run: &AdapterRun| run.leaves.is_empty() && run.deleting;
        run.map(|run| (run.guessed, Reverse(fault.default), leaves_nothing(run)))
    });
    let mut distinct: Vec<TaskFault<'_>> = Vec::new();
    for (fault, run) in all {
        if !distinct.iter().any(|(known, _)| is_same(known, &fault)) {
            distinct.push((fault, run));
        }
    }
    distinct
}

/// Whether two faults are duplicates. One expression may give several wrong reasons, and each of
/// those is kept.
fn is_same(left: &Fault, right: &Fault) -> bool {
    (&left.rule, &left.field) == (&right.rule, &right.field)
        && (left.rule != misleading_reason::RULE.id || left.cause == right.cause)
}

fn faults(task: &AdapterTask, run: &AdapterRun, report: &PostedReport) -> Vec<Fault> {
    let judged = report.read(|input| {
        // `finalized-missing` is skipped, because `never-finalized` checks that over all states
        // together.
        let others =
            (rules::REPORT_RULES.iter()).filter(|(rule, _)| rule.id != finalized_missing::RULE.id);
        let faults = (finalized_too_early::leaves_behind(task, run, input).into_iter())
            .chain(others.flat_map(|(_, check)| check(input)));
        (faults.collect(), input.report.field_of(FINALIZED))
    });
    let (faults, finalized) =
        judged.unwrap_or_else(|error| (vec![Fault::malformed(&error)], String::new()));
    let locate = |mut fault: Fault| {
        let field = fault.field.take().unwrap_or_default();
        let is_of_reason = fault.rule == misleading_reason::RULE.id;
        if field == finalized && field.ends_with(']') {
            fault.snippet = match is_of_reason {
                true => task.finalized_reason(),
                false => task.finalized_status(),
            };
        }
        fault.at(report.expression_of(&field, if is_of_reason { "reason" } else { "status" }))
    };
    faults.into_iter().map(locate).collect()
}
