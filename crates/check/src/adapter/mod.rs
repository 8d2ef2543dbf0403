//! HyperFleet adapters' own files: task configs, and reports without their envelope.
//!
//! A task config is a small program. It is run here in each state that the adapter can reach, and
//! the rules of `adapter-status` judge what it does.

mod cel;
mod config;
#[cfg(test)]
mod dry_run;
mod explore;
mod outline;
mod program;
mod reports;
mod run;
mod state;
mod table;
#[cfg(test)]
mod tests;

use fleetwarden_rules::{Configured, PolicyName, Timestamp, World};

use self::program::Program;
pub(crate) use self::reports::BareReport;
pub use self::reports::Stored;
use self::run::End;
use crate::input::SourceValue;
use crate::report::{Problem, Reason, ReportedFinding, Unjudged};
use crate::{Config, Inputs, ObjectId, Report};

/// A task config, as it was written.
#[derive(Debug)]
pub(crate) struct TaskFile {
    /// The ConfigMap that holds it, if one does.
    pub holder: Option<ObjectId>,
    pub written: SourceValue,
}

impl TaskFile {
    fn load(&self, now: Timestamp, report: &mut Report) -> Option<Program> {
        let config = serde_json::from_str(self.written.json()).unwrap_or_default();
        let refuse = |(field, cause): (String, String)| {
            (report.problems).push(Problem::in_field(self.written.locate(&field), &cause));
        };
        Program::new(config, now).map_err(refuse).ok()
    }

    fn judge(&self, policy: &Configured, world: &dyn World, report: &mut Report) {
        let Some(program) = self.load(world.now(), report) else {
            return;
        };
        let runs = program.explore();
        let (task, unknown) = program.outline(&runs);
        let named = ObjectId {
            name: task.adapter.clone(),
            ..ObjectId::default()
        };
        let object = ObjectId {
            kind: "AdapterTaskConfig".to_owned(),
            ..self.holder.clone().unwrap_or(named)
        };
        for (finding, state) in policy.judge_task(&task, world) {
            let location = self.written.locate(finding.field.as_deref().unwrap_or(""));
            let mut found = ReportedFinding::new(policy.name(), finding, object.clone(), location);
            found.state = state.map(str::to_owned);
            report.findings.push(found);
        }
        let live = runs.iter().filter(|run| !run.state.facts.is_deleting());
        let mut ends = live.map(|run| run.end);
        if let Some(end @ End::NoParam(at)) = ends.next()
            && ends.all(|it| it == end)
        {
            report.unjudged.push(Unjudged {
                object: object.clone(),
                location: self.written.locate(&format!("params[{at}]")),
                reason: Reason::Other(
                    "a live resource never has this required param, so no run reports on one"
                        .into(),
                ),
            });
        }
        report
            .unjudged
            .extend(unknown.into_iter().map(|expression| Unjudged {
                object: object.clone(),
                location: self.written.locate(&expression.field),
                reason: Reason::UnknownValue(expression.why),
            }));
    }
}

impl Inputs {
    /// For each task config, a table of its states and the conditions that it reports in each.
    /// The report has what could not be read.
    pub fn state_tables(&self, now: Timestamp) -> (Vec<String>, Report) {
        let mut report = Report::default();
        report.problems.clone_from(&self.problems);
        let programs = self.tasks.iter().filter_map(|it| it.load(now, &mut report));
        let tables = programs.map(|it| it.table(&it.explore())).collect();
        (tables, report)
    }

    pub(crate) fn judge_adapters(&self, config: &Config, world: &dyn World, report: &mut Report) {
        let Some(policy) = (config.policies()).find(|it| it.name() == PolicyName::AdapterStatus)
        else {
            // A ConfigMap is an object like any other to the policies that were chosen.
            let files = self.tasks.iter().filter(|it| it.holder.is_none());
            let all =
                (files.map(|it| &it.written)).chain(self.reports.iter().map(|it| &it.written));
            let cause = "none of the chosen policies can judge an adapter's files";
            return (report.problems).extend(all.map(|it| Problem::new(it.locate(""), cause)));
        };
        for task in &self.tasks {
            task.judge(policy, world, report);
        }
        for bare in &self.reports {
            bare.judge(&self.stored, policy, world, report);
        }
        let count = self.tasks.len() + self.reports.len();
        report.checked += count;
        report.judged_any |= count > 0;
    }
}
