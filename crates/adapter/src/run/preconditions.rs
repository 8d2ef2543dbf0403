//! A run's `preconditions`, with the older form's calls and captures.

use fleetwarden_manifests::object::set;
use serde_json::{Value, json};

use super::{Executor, RunEnd};
use crate::cel::Outcome;
use crate::cel::partial::{field, is_unknown, known, unknown};
use crate::config::{Capture, Precondition};
use crate::program::COMPARED;
use crate::state::Failure;

impl Precondition {
    /// The field that holds the test of the precondition at this index. `conditions` win over an
    /// expression.
    pub fn field(&self, index: usize) -> String {
        match self.conditions.is_empty() {
            true => format!("preconditions[{index}].expression"),
            false => format!("preconditions[{index}].conditions"),
        }
    }
}

impl Executor<'_> {
    pub(super) fn preconditions(&mut self) -> Result<(), RunEnd> {
        for (index, precondition) in self.program.config.preconditions.iter().enumerate() {
            let name = &precondition.name;
            if self.run.state.failure == Some(Failure::CallFails(index)) {
                self.fail("PreconditionFailed", "preconditions", name);
                self.set_adapter_field("resourcesSkipped", true);
                self.set_adapter_field("skipReason", unknown());
                return Err(RunEnd::PreconditionFailed(index));
            }
            if let Some(call) = &precondition.api_call {
                self.capture(precondition, self.response_to(call));
            }
            let outcome = self.test(precondition);
            let is_plain = precondition.conditions.is_empty() && outcome.is_some();
            if !self.passes(outcome, true, || precondition.field(index)) {
                let plain = format!("precondition '{name}' not met: no specific details available");
                self.set_adapter_field("resourcesSkipped", true);
                self.set_adapter_field(
                    "skipReason",
                    if is_plain { plain.into() } else { unknown() },
                );
                return Err(RunEnd::Skipped(index));
            }
        }
        Ok(())
    }

    /// Captures see the reply's keys, and the reply under the precondition's name.
    fn capture(&mut self, precondition: &Precondition, reply: Value) {
        let keys = known(&reply);
        let mut scope = json!({});
        for (key, value) in reply.as_object().into_iter().flatten() {
            if keys.get(key).is_some() || is_unknown(value) {
                set(&mut scope, key, value.clone());
            }
        }
        set(&mut scope, &precondition.name, reply.clone());
        for capture in &precondition.capture {
            let value = match capture {
                _ if is_unknown(&reply) => Some(unknown()),
                Capture {
                    field: Some(path), ..
                } => field(&scope, path).or_else(|| capture.default.clone()),
                Capture { expression, .. } => (expression.as_ref())
                    .and_then(|source| self.program.cel.evaluate(source, &scope)),
            };
            self.define(&capture.name, value.unwrap_or_default());
        }
        self.define(&precondition.name, reply);
    }

    fn test(&self, precondition: &Precondition) -> Outcome {
        if precondition.conditions.is_empty() {
            return match &precondition.expression {
                Some(expression) => self.evaluate(expression),
                None => Some(true.into()),
            };
        }
        let mut all = Some(Value::Bool(true));
        for comparison in &precondition.conditions {
            let scope = json!({COMPARED: field(&self.scope, &comparison.field)});
            let cel = &self.program.cel;
            match cel.evaluate(&comparison.to_cel(COMPARED), &scope)? {
                Value::Bool(true) => {}
                Value::Bool(false) => return Some(false.into()),
                open => all = Some(open),
            }
        }
        all
    }
}
