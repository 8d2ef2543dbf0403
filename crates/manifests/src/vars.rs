//! Fills in `${NAME}`, `${NAME:=default}` and `${NAME:-default}`, as Flux and clusterctl do.

use std::collections::BTreeMap;
use std::sync::Arc;

use fleetwarden_rules::placeholder;
use serde_json::Value;

use crate::read::{Dialect, Part};

/// How deep defaults may nest.
const MAX_DEPTH: usize = 8;

/// Under these keys, and any that ends in `Name`, Kubernetes takes only strings.
const TEXT_KEYS: [&str; 9] = [
    "metadata",
    "name",
    "namespace",
    "labels",
    "matchLabels",
    "matchExpressions",
    "data",
    "stringData",
    "substitute",
];

/// The values of placeholders.
///
/// ```
/// use serde_json::json;
///
/// let vars = fleetwarden_manifests::Vars::default().with([("TEAM".into(), Some("7".into()))]);
/// let mut spec = json!({"name": "${TEAM}", "replicas": "${N:=${TEAM}}", "zone": "${ZONE}-a"});
/// vars.fill(&mut spec);
/// assert_eq!(spec, json!({"name": "7", "replicas": 7, "zone": "${ZONE}-a"}));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Vars {
    values: Arc<BTreeMap<String, Option<String>>>,
    /// Whether an unknown source may set further variables. No default is used then.
    pub is_partial: bool,
    substitution: Substitution,
}

/// What is known of the program that fills in an object's placeholders.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Substitution {
    /// Some program may fill them in, and would use their defaults.
    #[default]
    Assumed,
    /// Flux fills them in, and also turns each `$$` into `$`.
    Flux,
    /// No program fills them in, so a placeholder without a value stays as it is written.
    Disabled,
}

impl Vars {
    /// Adds `others` under the names that have no value yet. `None` is a value that is set and
    /// unknown.
    pub fn with(&self, others: impl IntoIterator<Item = (String, Option<String>)>) -> Self {
        let own = self.values.as_ref().clone();
        Self {
            values: Arc::new(others.into_iter().chain(own).collect()),
            ..*self
        }
    }

    /// These values, as a Flux Kustomization substitutes them.
    pub fn as_flux(&self) -> Self {
        Self {
            substitution: Substitution::Flux,
            ..self.clone()
        }
    }

    /// These values, for objects in which nothing is substituted when they are deployed.
    pub fn without_defaults(&self) -> Self {
        Self {
            substitution: Substitution::Disabled,
            ..self.clone()
        }
    }

    /// The values that still apply to an object once it is rendered. Flux's have been filled in by
    /// then, and a second pass would fill what was escaped.
    pub fn after_rendering(&self) -> Self {
        match self.substitution {
            Substitution::Flux => Self::default().without_defaults(),
            Substitution::Assumed | Substitution::Disabled => self.clone(),
        }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&String> {
        self.values.get(name)?.as_ref()
    }

    /// Fills every string in a value. A string that is one placeholder is parsed again, and may
    /// become a number. A placeholder that stays unfilled loses its default.
    pub fn fill(&self, value: &mut Value) {
        self.fill_in(value, false);
    }

    fn fill_in(&self, value: &mut Value, is_text: bool) {
        match value {
            Value::String(text) if text.contains('$') => {
                let is_whole = matches!(placeholder::split_first(text), Some(("", _, "")));
                let filled = self.filled(text, MAX_DEPTH);
                let read = is_whole.then(|| as_yaml(&filled)).flatten();
                *value =
                    (read.filter(|parsed| parsed.is_string() || !is_text)).unwrap_or(filled.into());
            }
            Value::Array(items) => items
                .iter_mut()
                .for_each(|item| self.fill_in(item, is_text)),
            Value::Object(fields) => {
                let entries = std::mem::take(fields).into_iter().map(|(key, mut value)| {
                    let holds_text = TEXT_KEYS.contains(&key.as_str()) || key.ends_with("Name");
                    self.fill_in(&mut value, is_text || holds_text);
                    (self.filled(&key, MAX_DEPTH), value)
                });
                *fields = entries.collect();
            }
            _ => {}
        }
    }

    fn filled(&self, mut text: &str, depth: usize) -> String {
        let mut filled = String::new();
        while let Some((before, inside, after)) = placeholder::split_first(text) {
            // `$${NAME}` is an escape.
            let mut is_escaped = before.ends_with('$');
            if self.substitution == Substitution::Flux {
                filled += &before.replace("$$", "$");
                is_escaped = (before.len() - before.trim_end_matches('$').len()) % 2 == 1;
                if is_escaped {
                    filled.push('{');
                    text = text.get(before.len() + "${".len()..).unwrap_or_default();
                    continue;
                }
            } else {
                filled += before;
            }
            let written = text.get(before.len()..text.len() - after.len());
            let is_form = !is_escaped && written.is_some_and(|form| form.ends_with('}'));
            let value = (is_form && depth > 0).then(|| self.value_of(inside, depth));
            filled += value.flatten().as_deref().or(written).unwrap_or_default();
            text = after;
        }
        match self.substitution {
            Substitution::Flux => filled + &text.replace("$$", "$"),
            Substitution::Assumed | Substitution::Disabled => filled + text,
        }
    }

    /// The text that replaces one placeholder, or `None` if it stays as it is written.
    fn value_of(&self, inside: &str, depth: usize) -> Option<String> {
        let end =
            inside.find(|character: char| !character.is_ascii_alphanumeric() && character != '_');
        let (name, rest) = inside.split_at_checked(end.unwrap_or(inside.len()))?;
        let default = [":=", ":-", "="]
            .iter()
            .find_map(|operator| rest.strip_prefix(operator));
        let is_left = self.substitution == Substitution::Disabled && self.get(name).is_none();
        if is_left || (!rest.is_empty() && default.is_none()) {
            return None;
        }
        Some(match (self.values.get(name), default) {
            (Some(Some(value)), _) if !value.is_empty() || default.is_none() => value.clone(),
            (Some(Some(_)), Some(default)) => self.filled(default, depth - 1),
            (None, Some(default)) if !self.is_partial => self.filled(default, depth - 1),
            _ => format!("${{{name}}}"),
        })
    }
}

/// What a text is when it stands bare in YAML, unless that is a mapping with no braces.
fn as_yaml(text: &str) -> Option<Value> {
    let documents = Part { text, start: 0 }
        .read(Dialect::Kubectl, &mut 0)
        .ok()?;
    let value: Value = documents
        .first()
        .map_or(Ok(Value::Null), |document| {
            serde_json::from_str(document.json())
        })
        .ok()?;
    let is_flow = text.starts_with(['{', '[']);
    (is_flow || !(value.is_object() || value.is_array())).then_some(value)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn filled(vars: &Vars, text: &str) -> Value {
        let mut value = json!(text);
        vars.fill(&mut value);
        value
    }

    #[test]
    fn a_value_comes_before_a_default() {
        let set = [("A", Some("2")), ("EMPTY", Some("")), ("HIDDEN", None)];
        let vars =
            Vars::default().with(set.map(|(name, value)| (name.into(), value.map(String::from))));
        for (text, expected) in [
            ("${A:=1}", json!(2)),
            ("${B:-1}", json!(1)),
            ("${EMPTY:=1}", json!(1)),
            ("${HIDDEN:=1}", json!("${HIDDEN}")),
            ("${A}%", json!("2%")),
            ("${B:=${C}}.x", json!("${C}.x")),
            ("${B:=\"\"}", json!("")),
            ("${B:=[]}", json!([])),
            ("${B:=a: b}", json!("a: b")),
            ("$${A} ${A/2/3} ${A", json!("$${A} ${A/2/3} ${A")),
        ] {
            assert_eq!(filled(&vars, text), expected, "{text}");
        }
    }

    #[test]
    fn flux_unescapes_once_and_nothing_else_does() {
        let vars = Vars::default().with([("A".into(), Some("a".into()))]);
        let text = "$$ $${A} $$${A} $${B:=${A}} ${B:=b}";
        let once = "$ ${A} $a ${B:=a} b";
        assert_eq!(filled(&vars.as_flux(), text), once);
        assert_eq!(filled(&vars.as_flux().after_rendering(), once), once);
        assert_eq!(filled(&vars.without_defaults(), text), text);
        assert_eq!(filled(&vars.without_defaults(), "${A:=b}"), "a");
    }

    #[test]
    fn no_default_counts_while_a_source_is_missing() {
        let vars = Vars {
            is_partial: true,
            ..Vars::default()
        };
        assert_eq!(filled(&vars, "${A:=1}"), "${A}");
    }
}
