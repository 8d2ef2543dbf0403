//! Fills an ApplicationSet's templates, in either of its two syntaxes: `utils/utils.go`.

use std::collections::HashMap;

use fleetwarden_manifests::object::{is_true, items};
use serde_json::Value;

use crate::renderers::Renderers;
use crate::renderers::go_template::{self, Controller, Dialect, Job, MissingKey};
use crate::renderers::outcome::Failure;

#[derive(Clone, Copy)]
pub enum Syntax {
    /// `{{path.basename}}` stands for one of a flat list of strings.
    Flat,
    /// `{{.path.basename}}` is a Go template, and the parameters are a tree.
    Go(Dialect),
}

impl Syntax {
    pub fn of(spec: &Value) -> Self {
        if !is_true(spec, "/goTemplate") {
            return Self::Flat;
        }
        let mut options = items(spec, "/goTemplateOptions").iter().rev();
        let option = options.find_map(|option| option.as_str()?.strip_prefix("missingkey="));
        Self::Go(Dialect {
            controller: Controller::ArgoCd,
            missing_key: match option {
                Some("error") => MissingKey::Error,
                Some("zero") => MissingKey::Zero,
                _ => MissingKey::Invalid,
            },
        })
    }

    /// Fills every key and string of each value with its parameters. Helm is run once at most.
    pub fn fill(
        self,
        renderers: &Renderers<'_>,
        pairs: &[(&Value, &Value)],
    ) -> Result<Vec<Value>, Failure> {
        let Self::Go(dialect) = self else {
            let fill = |(value, parameters): &(&Value, &Value)| {
                map_strings(value, &mut |text| substitute(text, parameters))
            };
            return Ok(pairs.iter().map(fill).collect());
        };
        let jobs = Vec::from_iter(pairs.iter().map(|(value, data)| {
            let mut templates = Vec::new();
            add_templates(value, &mut templates);
            Job { templates, data }
        }));
        let results = go_template::execute(renderers, dialect, &jobs)?;
        let filled = pairs.iter().zip(jobs).zip(results);
        let filled = filled.map(|(((value, _), job), results)| {
            let results: HashMap<_, _> = job.templates.into_iter().zip(results).collect();
            map_strings(value, &mut |text| {
                results.get(text).map_or(text, String::as_str).to_owned()
            })
        });
        Ok(filled.collect())
    }

    /// Whether a template can be filled with these parameters alone. In the flat syntax it always can,
    /// since a name that is not among them stays as it is.
    pub fn can_fill(self, template: &str, parameters: &Value) -> bool {
        let Self::Go(dialect) = self else {
            return true;
        };
        dialect.fields(template).iter().all(|chain| {
            let found = chain.split('.').try_fold(parameters, Value::get);
            found.is_some()
        })
    }
}

fn add_templates<'a>(value: &'a Value, templates: &mut Vec<&'a str>) {
    let as_template = |text: &'a String| text.contains("{{").then_some(text.as_str());
    match value {
        Value::String(text) => templates.extend(as_template(text)),
        Value::Array(items) => items.iter().for_each(|item| add_templates(item, templates)),
        Value::Object(fields) => {
            for (key, field) in fields {
                templates.extend(as_template(key));
                add_templates(field, templates);
            }
        }
        _ => {}
    }
}

/// A copy with each key and string replaced. As in Argo CD, it lacks the fields that are null.
fn map_strings(value: &Value, replace: &mut impl FnMut(&str) -> String) -> Value {
    match value {
        Value::String(text) => replace(text).into(),
        Value::Array(items) => items
            .iter()
            .map(|item| map_strings(item, replace))
            .collect(),
        Value::Object(fields) => (fields.iter())
            .filter(|(_, field)| !field.is_null())
            .map(|(key, field)| (replace(key), map_strings(field, replace)))
            .collect(),
        other => other.clone(),
    }
}

/// Replaces each `{{name}}` that is the name of a string among the parameters.
fn substitute(mut text: &str, parameters: &Value) -> String {
    let mut filled = String::new();
    while let Some((before, rest)) = text.split_once("{{")
        && let Some((name, after)) = rest.split_once("}}")
    {
        match parameters[name.trim()].as_str() {
            Some(value) => filled.extend([before, value]),
            None => filled.extend([before, "{{", name, "}}"]),
        }
        text = after;
    }
    filled + text
}
