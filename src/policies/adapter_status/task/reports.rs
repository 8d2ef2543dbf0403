//! Checks each run's reports with the rules for a single report, and locates their faults in the
//! config.

use std::cmp::Reverse;

use super::{AdapterRun, AdapterTask, PostedReport, TaskFault};
use crate::policies::adapter_status::input::{self, FINALIZED, Input};
use crate::policies::adapter_status::rules::{
    self, finalized_missing, finalized_too_early, misleading_reason,
};
use crate::policy::finding::Fault;
use crate::value::invalid::Invalid;
use crate::value::json;

impl PostedReport {
    pub(super) fn read<T>(&self, inspect: impl FnOnce(&Input<'_>) -> T) -> Result<T, Invalid> {
        let request = input::request(json::from_str(&self.request)?)?;
        Ok(inspect(&Input::read(
            &request.object,
            None,
            &mut Vec::new(),
        )?))
    }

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
