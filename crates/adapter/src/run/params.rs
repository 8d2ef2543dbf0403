//! A run's `params`.

use serde_json::Value;

use super::{Executor, RunEnd};
use crate::cel::Outcome;
use crate::cel::partial::{follow, is_unknown, or_unknown_at, unknown};
use crate::config::{Param, ParameterSource};

impl Executor<'_> {
    pub(super) fn params(&mut self) -> Result<(), RunEnd> {
        for (index, param) in self.program.config.params.iter().enumerate() {
            let value = self.value_of(param);
            if value.is_none() && param.required {
                return Err(RunEnd::NoParam(index));
            }
            let value = match value.filter(|value| !value.is_null()) {
                Some(blank) if blank == "" => param.default.clone().or(Some(blank)),
                value => value.or_else(|| param.default.clone()),
            };
            if let Some(value) = value {
                self.define(&param.name, value);
            }
        }
        Ok(())
    }

    fn value_of(&self, param: &Param) -> Outcome {
        let path = match &param.source {
            ParameterSource::Call { api_call } => return Some(self.response_to(api_call)),
            ParameterSource::Expression { expression } => return self.evaluate(expression),
            ParameterSource::File { .. } => return Some(unknown()),
            ParameterSource::Path(path) => Vec::from_iter(path.split('.')),
        };
        let root = match self.scope.get(path.first()?) {
            Some(_) => &self.scope,
            None => self.scope.get("event")?,
        };
        let value = follow(root, &path).value()?;
        Some(match (param.r#type.as_str(), &value) {
            _ if is_unknown(&value) => or_unknown_at(value, &path.join(".")),
            ("int" | "int64", Value::Number(number)) => (number.as_f64()? as i64).into(),
            ("string", Value::Number(number)) => number.as_f64()?.to_string().into(),
            ("", _) | ("string", Value::String(_)) | ("bool", Value::Bool(_)) => value,
            _ => unknown(),
        })
    }
}
