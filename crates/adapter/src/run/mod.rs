//! One run of an adapter, in the order of hyperfleet-adapter's `internal/executor`: params,
//! preconditions, resources, and the report.

mod params;
mod post;
mod preconditions;
mod resources;

use fleetwarden_manifests::object::set;
use serde_json::{Value, json};

pub use self::post::SentReport;
use super::cel::Outcome;
use super::cel::partial::{is_unknown, unknown, why_unknown, with_unknown_keys};
use super::config::ApiCall;
use super::program::Program;
use super::state::{GENERATION, State};

/// How far a run came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunEnd {
    /// A required param has no value, and nothing is reported.
    NoParam(usize),
    /// The precondition at this position is not met.
    Skipped(usize),
    /// The precondition at this position could not be tested.
    PreconditionFailed(usize),
    ResourceFailed,
    Succeeded,
}

#[derive(Debug)]
pub struct Run {
    pub state: State,
    pub end: RunEnd,
    /// For each entry of `resources`, whether its object exists after the run.
    pub present: Vec<bool>,
    /// The indices of the resources that the run applied, and of those that it deleted.
    pub applied: Vec<usize>,
    pub deleted: Vec<usize>,
    pub sent: Vec<SentReport>,
    /// Whether the run continued past a test whose result is unknown.
    pub guessed: bool,
    /// The expressions that matter to a rule, and whose value is unknown.
    pub unknown: Vec<UnknownExpression>,
    /// The params and captures that are true, and those that are false.
    pub flags: Vec<(String, bool)>,
}

/// An expression whose value is unknown.
#[derive(Clone, Debug)]
pub struct UnknownExpression {
    /// The field that holds the expression.
    pub field: String,
    /// Why the value is unknown, in words that follow "this expression".
    pub why: String,
}

impl UnknownExpression {
    pub(crate) fn new(field: String, value: &Value) -> Self {
        let why = why_unknown(value);
        Self { field, why }
    }
}

/// A run under way.
struct Executor<'p> {
    program: &'p Program,
    /// An object with CEL's variables.
    scope: Value,
    run: Run,
}

impl Program {
    pub(crate) fn run(&self, state: State) -> Run {
        let event = with_unknown_keys(json!({"generation": f64::from(GENERATION)}), &[]);
        let mut executor = Executor {
            program: self,
            scope: json!({
                "event": event,
                "env": unknown(),
                "config": unknown(),
                "resources": {},
                "adapter": {
                    "executionStatus": "success",
                    "resourcesSkipped": false,
                    "skipReason": "",
                    "errorReason": "",
                    "errorMessage": "",
                    "executionError": null,
                    "resourceErrors": {},
                },
            }),
            run: Run {
                present: state.present.clone(),
                state,
                end: RunEnd::Succeeded,
                applied: Vec::new(),
                deleted: Vec::new(),
                sent: Vec::new(),
                guessed: false,
                unknown: Vec::new(),
                flags: Vec::new(),
            },
        };
        let end = (executor.params())
            .and_then(|()| executor.preconditions())
            .and_then(|()| executor.resources());
        executor.run.end = end.err().unwrap_or(RunEnd::Succeeded);
        if !matches!(executor.run.end, RunEnd::NoParam(_)) {
            executor.post();
        }
        executor.run
    }
}

impl Executor<'_> {
    fn evaluate(&self, expression: &str) -> Outcome {
        self.program.cel.evaluate(expression, &self.scope)
    }

    /// Whether a test passes. A test that ends in an error fails, and one whose result is unknown
    /// gives `guess`.
    fn passes(&mut self, outcome: Outcome, guess: bool, field: impl FnOnce() -> String) -> bool {
        match outcome.unwrap_or_default() {
            value if is_unknown(&value) => {
                self.run.guessed = true;
                self.run
                    .unknown
                    .push(UnknownExpression::new(field(), &value));
                guess
            }
            Value::Bool(passes) => passes,
            Value::Null => false,
            Value::Number(_) => true,
            Value::String(text) => !text.is_empty(),
            Value::Array(items) => !items.is_empty(),
            Value::Object(fields) => !fields.is_empty(),
        }
    }

    fn define(&mut self, name: &str, value: Value) {
        let flag = value.as_bool().map(|value| (name.to_owned(), value));
        self.run.flags.extend(flag);
        set(&mut self.scope, name, value);
    }

    /// Sets a key of the variable `adapter`.
    fn set_adapter_field(&mut self, key: &str, value: impl Into<Value>) {
        if let Some(adapter) = self.scope.get_mut("adapter") {
            set(adapter, key, value.into());
        }
    }

    fn fail(&mut self, reason: &str, phase: &str, step: &str) {
        const MESSAGE: &str = "the call failed";
        self.set_adapter_field("executionStatus", "failed");
        self.set_adapter_field("errorReason", reason);
        self.set_adapter_field("errorMessage", MESSAGE);
        let error = json!({"phase": phase, "step": step, "message": unknown()});
        self.set_adapter_field("executionError", error);
    }

    fn response_to(&self, call: &ApiCall) -> Value {
        match self.program.config.reads_resource(call) {
            true => self.run.state.api_resource.to_json(self.program),
            false => unknown(),
        }
    }
}
