//! Judges the files of HyperFleet's adapters: task configs, and reports without their resource.

mod reports;
#[cfg(test)]
mod tests;

use fleetwarden_adapter::{Outline, Program, StateTable};
use fleetwarden_manifests::{Inputs, Problem, Reason, TaskFile, Unjudged};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::{Configured, Timestamp, World};

pub use self::reports::Stored;
use crate::report::ReportedFinding;
use crate::{Config, Report};

/// Returns a table for each task config, of its states and the conditions that it reports in each.
/// The report holds the errors of the configs that could not be read.
pub fn state_tables(inputs: &Inputs, now: Timestamp) -> (Vec<StateTable>, Report) {
    let mut report = Report::default();
    report.problems.clone_from(&inputs.problems);
    let programs = (inputs.tasks.iter()).filter_map(|file| load(file, now, &mut report));
    let tables = programs.map(|program| program.table()).collect();
    (tables, report)
}

pub(super) fn judge(
    inputs: &Inputs,
    stored: &Stored,
    config: &Config,
    world: &dyn World,
    report: &mut Report,
) {
    let Some(policy) = config.policies().find(|policy| policy.name().is_raw()) else {
        // A ConfigMap is an object like any other to the policies that were chosen.
        let tasks = inputs.tasks.iter().filter(|file| file.holder.is_none());
        let reports = inputs.reports.iter().map(|bare| &bare.written);
        let files = tasks.map(|file| &file.written).chain(reports);
        let cause = "none of the chosen policies can check an adapter's files";
        return (report.problems).extend(files.map(|file| Problem::new(file.locate(""), cause)));
    };
    for file in &inputs.tasks {
        judge_task(file, policy, world, report);
    }
    for bare in &inputs.reports {
        reports::judge(bare, stored, policy, world, report);
    }
    let count = inputs.tasks.len() + inputs.reports.len();
    report.checked += count;
    report.judged_any |= count > 0;
}

fn load(file: &TaskFile, now: Timestamp, report: &mut Report) -> Option<Program> {
    let config = serde_json::from_str(file.written.json()).unwrap_or_default();
    let refuse = |(field, cause): (String, String)| {
        (report.problems).push(Problem::in_field(file.written.locate(&field), &cause));
    };
    Program::new(config, now).map_err(refuse).ok()
}

fn judge_task(file: &TaskFile, policy: &Configured, world: &dyn World, report: &mut Report) {
    let Some(program) = load(file, world.now(), report) else {
        return;
    };
    let Outline {
        task,
        unknown,
        absent_param,
    } = program.outline();
    let object = ObjectId {
        kind: "AdapterTaskConfig".to_owned(),
        ..(file.holder.clone()).unwrap_or_else(|| ObjectId::named("", &task.adapter))
    };
    for (finding, state) in policy.judge_task(&task, world) {
        let location = file.written.locate(finding.field.as_deref().unwrap_or(""));
        report.findings.push(ReportedFinding {
            state: state.map(str::to_owned),
            ..ReportedFinding::new(policy.name(), finding, object.clone(), location)
        });
    }
    let absent_param = absent_param.map(|position| {
        let reason = "a live resource never has this required param, so no run reports on one";
        (format!("params[{position}]"), Reason::Other(reason.into()))
    });
    let unknown = unknown.into_iter();
    let unknown =
        unknown.map(|expression| (expression.field, Reason::UnknownValue(expression.why)));
    for (field, reason) in absent_param.into_iter().chain(unknown) {
        report.unjudged.push(Unjudged {
            object: object.clone(),
            location: file.written.locate(&field),
            reason,
        });
    }
}
