//! A run's `post`: the payloads that it builds, and those that it sends as a report.

use serde_json::Value;

use super::Executor;
use crate::cel::partial::{field, follow, or_unknown_at, unknown};
use crate::config::{When, variable_in};

/// A report that a run sends.
#[derive(Debug)]
pub struct SentReport {
    /// The field of the payload, or of the action whose body is no single payload.
    pub field: String,
    /// The report, which may be unknown in whole or in part.
    pub report: Value,
}

impl Executor<'_> {
    pub(super) fn post(&mut self) {
        let config = &self.program.config;
        for (index, action, call) in config.report_actions() {
            let action_field = format!("post.post_actions[{index}]");
            let (field, when, build) = match config.payload_of(call) {
                Some((index, payload)) => (
                    format!("post.payloads[{index}]"),
                    &payload.when,
                    &payload.build,
                ),
                None => (action_field.clone(), &None, &None),
            };
            if self.allows(when, &field) && self.allows(&action.when, &action_field) {
                let report = build
                    .as_ref()
                    .map_or_else(unknown, |build| self.build(build));
                self.run.sent.push(SentReport { field, report });
            }
        }
    }

    fn allows(&mut self, when: &Option<When>, field: &str) -> bool {
        when.as_ref().is_none_or(|when| {
            let outcome = self.evaluate(&when.expression);
            self.passes(outcome, true, || format!("{field}.when.expression"))
        })
    }

    fn build(&self, part: &Value) -> Value {
        let source = |key| part.get(key).and_then(Value::as_str);
        let value = match (part, source("expression"), source("field")) {
            // The adapter's CEL hands `null` over as protobuf's enum, which Go writes as 0.
            (_, Some(expression), _) => match self.evaluate(expression) {
                Some(Value::Null) => Some(0.into()),
                outcome => outcome,
            },
            (_, _, Some(path)) => field(&self.scope, path),
            (Value::Array(items), ..) => {
                return items.iter().map(|item| self.build(item)).collect();
            }
            (Value::Object(fields), ..) => {
                let built = fields
                    .iter()
                    .map(|(key, field)| (key.clone(), self.build(field)));
                return built.collect();
            }
            (Value::String(text), ..) if text.contains("{{") => return self.render(text),
            (scalar, ..) => return scalar.clone(),
        };
        let value = value.filter(|value| !value.is_null());
        as_go_writes((value.or_else(|| part.get("default").cloned())).unwrap_or_default())
    }

    /// Renders a Go template. The result is known only if the template just prints a variable.
    fn render(&self, template: &str) -> Value {
        let value = variable_in(template).and_then(|path| {
            let value = follow(&self.scope, &Vec::from_iter(path.split('.'))).value()?;
            Some(or_unknown_at(value, path))
        });
        match value.map(as_go_writes) {
            Some(text @ Value::String(_)) => text,
            Some(scalar @ (Value::Bool(_) | Value::Number(_))) => scalar.to_string().into(),
            _ => unknown(),
        }
    }
}

/// Go writes a double that is whole as an integer.
fn as_go_writes(value: Value) -> Value {
    match value.as_f64() {
        Some(number) if value.is_f64() && number.fract() == 0.0 => (number as i64).into(),
        _ => value,
    }
}
