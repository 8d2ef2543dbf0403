//! Tells the rules what a config does: its runs, without what is unknown in them.

use fleetwarden_manifests::object::text;
use fleetwarden_manifests::request::set;
use fleetwarden_rules::{AdapterRun, AdapterTask, PostedReport, Precondition, TaskResource};
use serde_json::{Value, json};

use super::cel::partial::{is_unknown, known};
use super::config::{LifecycleAction, ParameterSource};
use super::program::Program;
use super::run::{End, Run, Sent, UnknownExpression};
use super::state::{GENERATION, Mishap};

/// How many of the things that are there a state names.
const THINGS_NAMED: usize = 4;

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
        let things = self.config.resources.iter().map(|thing| TaskResource {
            name: thing.name.clone(),
            is_conditional: LifecycleAction::when(&thing.lifecycle.create).is_some(),
            has_delete: LifecycleAction::when(&thing.lifecycle.delete).is_some(),
        });
        let first_payload = (self.config.senders()).find_map(|it| self.config.payload_of(it.2));
        let task = AdapterTask {
            adapter: adapter_name(runs).to_owned(),
            is_deleting: self.deletion_test(runs),
            resources: things.collect(),
            conditions_field: first_payload.map_or("post".to_owned(), |(at, _)| {
                format!("post.payloads[{at}].build.conditions")
            }),
            finalized_field: self.finalized_field(),
            runs: Vec::from_iter(by_size.iter().map(|it| self.outline_run(it, &mut unknown))),
        };
        unknown.sort_by(|a, b| a.field.cmp(&b.field));
        unknown.dedup_by(|a, b| a.field == b.field);
        Outline {
            task,
            unknown,
            absent_param: absent_param(runs),
        }
    }

    fn outline_run(&self, run: &Run, unknown: &mut Vec<UnknownExpression>) -> AdapterRun {
        unknown.extend(run.unknown.iter().cloned());
        let deleting = run.state.facts.is_deleting();
        let mut may_finalize = false;
        let reports = run.sent.iter().filter_map(|sent| {
            let report = settle(sent, unknown, &mut may_finalize)?;
            Some(PostedReport {
                request: self.request(report, deleting).to_string(),
                field: sent.field.clone(),
            })
        });
        let reports = reports.collect();
        let stopped_by = match run.end {
            End::Skipped(at) => self.config.preconditions.get(at).map(|it| Precondition {
                name: it.name.clone(),
                field: it.field(at),
                expression: it.to_cel(),
            }),
            _ => None,
        };
        AdapterRun {
            state: self.describe(run),
            deleting,
            guessed: run.guessed,
            may_finalize,
            is_last: run.end == End::Succeeded
                && run.state.mishap.is_none()
                && !run.state.there.contains(&true)
                && !run.there.contains(&true),
            stopped_by,
            failed_early: matches!(run.end, End::NoParam(_) | End::PreconditionFailed(_)),
            applies: run.applied.clone(),
            deletes: run.deleted.clone(),
            leaves: Vec::from_iter(
                (0..)
                    .zip(&run.there)
                    .filter_map(|(at, it)| it.then_some(at)),
            ),
            reports,
        }
    }

    /// A deletion follows a report on the live resource.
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
        let thing = |at: usize| config.resources.get(at).map_or("", |it| &it.name);
        let precondition = |at: usize| config.preconditions.get(at).map_or("", |it| &it.name);
        let course = match (run.end, run.state.mishap) {
            (End::NoParam(at), _) => {
                let param = config.params.get(at).map_or("", |it| &it.name);
                format!("the param {param} has no value")
            }
            (End::Skipped(at), _) => format!("skipped at {}", precondition(at)),
            (End::PreconditionFailed(at), _) => format!("the call of {} fails", precondition(at)),
            (End::ResourceFailed, Some(Mishap::WriteFails(at))) => {
                format!("the write of {} fails", thing(at))
            }
            (End::ResourceFailed, _) => "discovery fails".to_owned(),
            (_, Some(Mishap::Lingers(at))) => format!("succeeds, and {} lingers", thing(at)),
            (End::Succeeded, _) => "succeeds".to_owned(),
        };
        let there = (0..).zip(&run.state.there).filter(|(_, there)| **there);
        let there = Vec::from_iter(there.map(|(at, _)| thing(at)));
        let there = match there.len() {
            0 => "nothing".to_owned(),
            1..=THINGS_NAMED => there.join(", "),
            many => format!("{many} things"),
        };
        format!(
            "{}; {there} there; {course}",
            run.state.facts.describe(self)
        )
    }

    /// The config's own name for "is being deleted", or else a test of the resource.
    fn deletion_test(&self, runs: &[Run]) -> Option<String> {
        let whole = runs.iter().filter(|run| run.state.mishap.is_none());
        let tells = |name: &&String| {
            let is_right =
                |run: &Run| (run.flags).contains(&((*name).clone(), run.state.facts.is_deleting()));
            whole.clone().all(is_right)
        };
        let flags = runs.first()?.flags.iter().map(|(name, _)| name);
        let config = &self.config;
        let params = config.params.iter().filter_map(|it| match &it.source {
            ParameterSource::Call { api_call } => Some((&it.name, api_call)),
            _ => None,
        });
        let older =
            (config.preconditions.iter()).filter_map(|it| Some((&it.name, it.api_call.as_ref()?)));
        flags.into_iter().find(tells).cloned().or_else(|| {
            let (name, _) = (params.chain(older)).find(|(_, call)| config.reads_resource(call))?;
            Some(format!("has({name}.deleted_time)"))
        })
    }

    fn finalized_field(&self) -> Option<String> {
        self.config.senders().find_map(|(action, _, call)| {
            let payload = self.config.payload_of(call);
            let list =
                payload.and_then(|(at, it)| Some((at, it.build.as_ref()?.get("conditions")?)));
            let Some((at, Value::Array(conditions))) = list else {
                return Some(format!("post.post_actions[{action}].api_call.body"));
            };
            let may_be = |part: Option<&Value>, word: &str| match part {
                Some(Value::String(text)) => text == word || text.contains("{{"),
                other => other.is_some_and(Value::is_object),
            };
            let index = conditions.iter().position(|it| {
                may_be(it.get("type"), "Finalized") && may_be(it.get("status"), "True")
            })?;
            Some(format!(
                "post.payloads[{at}].build.conditions[{index}].status.expression"
            ))
        })
    }
}

pub fn adapter_name(runs: &[Run]) -> &str {
    let names = (runs.iter().flat_map(|run| &run.sent)).filter_map(|it| it.report.get("adapter"));
    let name = names.filter(|it| !is_unknown(it)).find_map(Value::as_str);
    name.unwrap_or_default()
}

/// The report, where each unknown value has given way to one that no rule objects to. None if it
/// is unknown which conditions it has.
fn settle(
    sent: &Sent,
    unknown: &mut Vec<UnknownExpression>,
    may_finalize: &mut bool,
) -> Option<Value> {
    let Sent { field, report } = sent;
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
    let mut settled = known(report);
    let harmless = [
        ("adapter", json!("unnamed")),
        ("observed_generation", json!(GENERATION)),
    ];
    for (key, harmless) in harmless {
        if report.get(key).is_some_and(is_unknown) {
            set(&mut settled, key, harmless);
        }
    }
    for (at, condition) in items.iter().enumerate() {
        let is_open = |part: &&str| condition.get(*part).is_some_and(is_unknown);
        let open = ["status", "reason"].into_iter().find(is_open);
        unknown.extend(open.and_then(|part| {
            let field = format!("{field}.build.conditions[{at}].{part}.expression");
            Some(UnknownExpression::new(field, condition.get(part)?))
        }));
        if let (Some("status"), Some(it)) =
            (open, settled.pointer_mut(&format!("/conditions/{at}")))
        {
            let name = text(condition, "/type");
            *may_finalize |= name == "Finalized";
            *it = json!({"type": name, "status": if name == "Health" { "True" } else { "False" }});
        }
    }
    Some(settled)
}

fn absent_param(runs: &[Run]) -> Option<usize> {
    let live = runs.iter().filter(|run| !run.state.facts.is_deleting());
    let mut ends = live.map(|run| run.end);
    let first @ End::NoParam(position) = ends.next()? else {
        return None;
    };
    ends.all(|end| end == first).then_some(position)
}
