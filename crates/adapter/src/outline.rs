//! Tells the rules what a config does: its runs, without what is unknown in them.

use fleetwarden_manifests::object::{set, text};
use fleetwarden_rules::{AdapterRun, AdapterTask, PostedReport, Precondition, TaskResource};
use serde_json::{Value, json};

use super::cel::partial::{is_unknown, known};
use super::config::{LifecycleAction, ParameterSource};
use super::program::Program;
use super::run::{Run, RunEnd, SentReport, UnknownExpression};
use super::state::{Failure, GENERATION};

/// The most objects that the description of a state lists by name.
const MAX_RESOURCES_NAMED: usize = 4;

/// What a task config does.
#[derive(Debug)]
pub struct Outline {
    /// The config and its runs, as the rules take them.
    pub task: AdapterTask,
    /// The expressions that the rules cannot judge.
    pub unknown: Vec<UnknownExpression>,
    /// The position of a required param that no live resource has, so that no run reports on one.
    pub absent_param: Option<usize>,
}

impl Program {
    /// Runs the config in every state, and sums up what it does.
    pub fn outline(&self) -> Outline {
        let runs = &self.explore();
        let mut by_size = Vec::from_iter(runs);
        by_size.sort_by_key(|run| (run.guessed, run.state.size()));
        let mut unknown = Vec::new();
        let things = self.config.resources.iter().map(|resource| TaskResource {
            name: resource.name.clone(),
            is_conditional: LifecycleAction::when(&resource.lifecycle.create).is_some(),
            has_delete: LifecycleAction::when(&resource.lifecycle.delete).is_some(),
        });
        let first_payload =
            (self.config.report_actions()).find_map(|(_, _, call)| self.config.payload_of(call));
        let task = AdapterTask {
            adapter: adapter_name(runs).to_owned(),
            is_deleting: self.deletion_test(runs),
            resources: things.collect(),
            conditions_field: first_payload.map_or("post".to_owned(), |(index, _)| {
                format!("post.payloads[{index}].build.conditions")
            }),
            finalized_field: self.finalized_field(),
            runs: Vec::from_iter(
                by_size
                    .iter()
                    .map(|run| self.outline_run(run, &mut unknown)),
            ),
        };
        unknown.sort_by(|left, right| left.field.cmp(&right.field));
        unknown.dedup_by(|left, right| left.field == right.field);
        Outline {
            task,
            unknown,
            absent_param: absent_param(runs),
        }
    }

    fn outline_run(&self, run: &Run, unknown: &mut Vec<UnknownExpression>) -> AdapterRun {
        unknown.extend(run.unknown.iter().cloned());
        let deleting = run.state.api_resource.is_deleting();
        let mut may_finalize = false;
        let reports = run.sent.iter().filter_map(|sent| {
            let report = without_unknowns(sent, unknown, &mut may_finalize)?;
            Some(PostedReport {
                request: self.request(report, deleting).to_string(),
                field: sent.field.clone(),
            })
        });
        let reports = reports.collect();
        let stopped_by = match run.end {
            RunEnd::Skipped(index) => {
                self.config
                    .preconditions
                    .get(index)
                    .map(|precondition| Precondition {
                        name: precondition.name.clone(),
                        field: precondition.field(index),
                        expression: precondition.to_cel(),
                    })
            }
            _ => None,
        };
        AdapterRun {
            state: self.describe(run),
            deleting,
            guessed: run.guessed,
            may_finalize,
            is_last: run.end == RunEnd::Succeeded
                && run.state.failure.is_none()
                && !run.state.present.contains(&true)
                && !run.present.contains(&true),
            stopped_by,
            failed_early: matches!(run.end, RunEnd::NoParam(_) | RunEnd::PreconditionFailed(_)),
            applies: run.applied.clone(),
            deletes: run.deleted.clone(),
            leaves: Vec::from_iter(
                (0..)
                    .zip(&run.present)
                    .filter_map(|(index, is_present)| is_present.then_some(index)),
            ),
            reports,
        }
    }

    /// The request that posts a report. During a deletion, it also holds an earlier report on the
    /// live resource.
    fn request(&self, report: Value, deleting: bool) -> Value {
        json!({
            "resource": {
                "generation": GENERATION,
                "deleted_time": deleting.then(|| self.now.to_string()),
            },
            "previous": deleting.then(|| json!({"observed_generation": 1, "conditions": []})),
            "report": report,
        })
    }

    /// A run's state in words.
    pub(crate) fn describe(&self, run: &Run) -> String {
        let config = &self.config;
        let resource = |index: usize| {
            config
                .resources
                .get(index)
                .map_or("", |resource| &resource.name)
        };
        let precondition = |index: usize| {
            config
                .preconditions
                .get(index)
                .map_or("", |precondition| &precondition.name)
        };
        let outcome = match (run.end, run.state.failure) {
            (RunEnd::NoParam(index), _) => {
                let param = config.params.get(index).map_or("", |param| &param.name);
                format!("the param {param} has no value")
            }
            (RunEnd::Skipped(index), _) => format!("skipped at {}", precondition(index)),
            (RunEnd::PreconditionFailed(index), _) => {
                format!("the call of {} fails", precondition(index))
            }
            (RunEnd::ResourceFailed, Some(Failure::WriteFails(index))) => {
                format!("the write of {} fails", resource(index))
            }
            (RunEnd::ResourceFailed, _) => "discovery fails".to_owned(),
            (_, Some(Failure::StuckTerminating(index))) => {
                format!("succeeds, and {} lingers", resource(index))
            }
            (RunEnd::Succeeded, _) => "succeeds".to_owned(),
        };
        let present = (0..)
            .zip(&run.state.present)
            .filter(|(_, present)| **present);
        let present = Vec::from_iter(present.map(|(index, _)| resource(index)));
        let present = match present.len() {
            0 => "nothing".to_owned(),
            1..=MAX_RESOURCES_NAMED => present.join(", "),
            many => format!("{many} things"),
        };
        format!(
            "{}; {present} there; {outcome}",
            run.state.api_resource.describe(self)
        )
    }

    /// The config's own name for "is being deleted", or else a test of the resource.
    fn deletion_test(&self, runs: &[Run]) -> Option<String> {
        let without_failure = runs.iter().filter(|run| run.state.failure.is_none());
        let tracks_deletion = |name: &&String| {
            let is_right = |run: &Run| {
                (run.flags).contains(&((*name).clone(), run.state.api_resource.is_deleting()))
            };
            without_failure.clone().all(is_right)
        };
        let flags = runs.first()?.flags.iter().map(|(name, _)| name);
        let config = &self.config;
        let params = config
            .params
            .iter()
            .filter_map(|param| match &param.source {
                ParameterSource::Call { api_call } => Some((&param.name, api_call)),
                _ => None,
            });
        let preconditions = (config.preconditions.iter())
            .filter_map(|precondition| Some((&precondition.name, precondition.api_call.as_ref()?)));
        flags
            .into_iter()
            .find(tracks_deletion)
            .cloned()
            .or_else(|| {
                let (name, _) =
                    (params.chain(preconditions)).find(|(_, call)| config.reads_resource(call))?;
                Some(format!("has({name}.deleted_time)"))
            })
    }

    fn finalized_field(&self) -> Option<String> {
        self.config.report_actions().find_map(|(action, _, call)| {
            let payload = self.config.payload_of(call);
            let list = payload.and_then(|(index, payload)| {
                Some((index, payload.build.as_ref()?.get("conditions")?))
            });
            let Some((index, Value::Array(conditions))) = list else {
                return Some(format!("post.post_actions[{action}].api_call.body"));
            };
            let may_be = |part: Option<&Value>, word: &str| match part {
                Some(Value::String(text)) => text == word || text.contains("{{"),
                other => other.is_some_and(Value::is_object),
            };
            let condition_index = conditions.iter().position(|condition| {
                may_be(condition.get("type"), "Finalized")
                    && may_be(condition.get("status"), "True")
            })?;
            Some(format!(
                "post.payloads[{index}].build.conditions[{condition_index}].status.expression"
            ))
        })
    }
}

pub fn adapter_name(runs: &[Run]) -> &str {
    let names =
        (runs.iter().flat_map(|run| &run.sent)).filter_map(|sent| sent.report.get("adapter"));
    let name = names
        .filter(|name| !is_unknown(name))
        .find_map(Value::as_str);
    name.unwrap_or_default()
}

/// The report, with each unknown value replaced by one that no rule objects to. It is `None` if the
/// types of the report's conditions are unknown.
fn without_unknowns(
    sent: &SentReport,
    unknown: &mut Vec<UnknownExpression>,
    may_finalize: &mut bool,
) -> Option<Value> {
    let SentReport { field, report } = sent;
    let conditions = report.get("conditions").unwrap_or(report);
    let items = conditions.as_array().map_or(&[][..], Vec::as_slice);
    let types = items.iter().map(|item| item.get("type").unwrap_or(item));
    if let Some(value) = types.chain([conditions]).find(|value| is_unknown(value)) {
        unknown.push(UnknownExpression::new(
            format!("{field}.build.conditions"),
            value,
        ));
        *may_finalize = true;
        return None;
    }
    let mut filled = known(report);
    let harmless = [
        ("adapter", json!("unnamed")),
        ("observed_generation", json!(GENERATION)),
    ];
    for (key, harmless) in harmless {
        if report.get(key).is_some_and(is_unknown) {
            set(&mut filled, key, harmless);
        }
    }
    for (index, condition) in items.iter().enumerate() {
        let is_unknown_part = |part: &&str| condition.get(*part).is_some_and(is_unknown);
        let open = ["status", "reason"].into_iter().find(is_unknown_part);
        unknown.extend(open.and_then(|part| {
            let field = format!("{field}.build.conditions[{index}].{part}.expression");
            Some(UnknownExpression::new(field, condition.get(part)?))
        }));
        if let (Some("status"), Some(slot)) =
            (open, filled.pointer_mut(&format!("/conditions/{index}")))
        {
            let name = text(condition, "/type");
            *may_finalize |= name == "Finalized";
            *slot =
                json!({"type": name, "status": if name == "Health" { "True" } else { "False" }});
        }
    }
    Some(filled)
}

fn absent_param(runs: &[Run]) -> Option<usize> {
    let live = runs
        .iter()
        .filter(|run| !run.state.api_resource.is_deleting());
    let mut ends = live.map(|run| run.end);
    let first @ RunEnd::NoParam(position) = ends.next()? else {
        return None;
    };
    ends.all(|end| end == first).then_some(position)
}
