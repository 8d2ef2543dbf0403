//! Puts each run's reports before the rules on one report, and places their faults in the config.

use std::cmp::Reverse;

use super::{AdapterRun, AdapterTask, PostedReport, Shown};
use crate::policies::adapter_status::input::{self, FINALIZED, Input};
use crate::policies::adapter_status::rules::{
    self, finalized_missing, finalized_too_early, misleading_reason,
};
use crate::policy::finding::Fault;
use crate::value::invalid::Invalid;
use crate::value::json;

impl PostedReport {
    pub(super) fn read<T>(&self, look: impl FnOnce(&Input<'_>) -> T) -> Result<T, Invalid> {
        let request = input::request(json::from_str(&self.request)?)?;
        Ok(look(&Input::read(&request.object, None, &mut Vec::new())?))
    }

    /// The expression behind a field of the report. A condition stands for one of its `part`s.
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
pub fn check(task: &AdapterTask) -> Vec<Shown<'_>> {
    let reports = (task.runs.iter()).flat_map(|run| run.reports.iter().map(move |it| (run, it)));
    let mut all: Vec<Shown<'_>> = Vec::new();
    for (run, report) in reports {
        all.extend(
            faults(task, run, report)
                .into_iter()
                .map(|it| (it, Some(run))),
        );
    }
    // A state in which something leaks says more than one in which conditions disagree.
    all.sort_by_key(|(fault, run)| {
        let leaves_nothing = |run: &AdapterRun| run.leaves.is_empty() && run.deleting;
        run.map(|run| (run.guessed, Reverse(fault.default), leaves_nothing(run)))
    });
    let mut first: Vec<Shown<'_>> = Vec::new();
    for (fault, run) in all {
        if !first.iter().any(|(known, _)| is_same(known, &fault)) {
            first.push((fault, run));
        }
    }
    first
}

/// One expression may give several wrong reasons.
fn is_same(a: &Fault, b: &Fault) -> bool {
    (&a.rule, &a.field) == (&b.rule, &b.field)
        && (a.rule != misleading_reason::RULE.id || a.cause == b.cause)
}

fn faults(task: &AdapterTask, run: &AdapterRun, report: &PostedReport) -> Vec<Fault> {
    let judged = report.read(|input| {
        // `never-finalized` asks that of all states together.
        let others = (rules::OF_REPORTS.iter()).filter(|it| it.0.id != finalized_missing::RULE.id);
        let faults = (finalized_too_early::leaves_behind(task, run, input).into_iter())
            .chain(others.flat_map(|(_, check)| check(input)));
        (faults.collect(), input.report.field_of(FINALIZED))
    });
    let (faults, finalized) =
        judged.unwrap_or_else(|error| (vec![Fault::malformed(&error)], String::new()));
    let place = |mut fault: Fault| {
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
    faults.into_iter().map(place).collect()
}
