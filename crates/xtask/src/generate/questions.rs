//! questions-ui.yml: the form that Kubewarden's UI shows for a policy's settings.

use anyhow::Result;
use fleetwarden_rules::PolicyName;
use serde_json::{Value, json};

use super::settings::{alternatives, properties};
use super::yaml::without_nulls;

/// A question for each setting that the form can hold. Users' own rules nest too deeply for it,
/// and are edited as YAML.
pub fn of(policy: PolicyName) -> Result<Value> {
    let mut all = questions("", &policy.settings_schema(), false);
    for rule in policy.load("{}")?.explain() {
        all.push(json!({
            "variable": format!("levels.{}", rule.rule),
            "label": rule.rule,
            "description": rule.what,
            "group": "Rule levels",
            "type": "enum",
            "options": ["deny", "warn", "off"],
            "required": false,
        }));
    }
    Ok(json!({"questions": all}))
}

fn questions(prefix: &str, parent: &Value, in_list: bool) -> Vec<Value> {
    let mut all = Vec::new();
    for (key, field) in properties(parent).filter(|(key, _)| *key != "levels") {
        let variable = format!("{prefix}{key}");
        let mut forms = alternatives(field);
        forms.retain(|form| form.get("type").is_none_or(|name| name != "null"));
        let Some(form) = forms.first() else { continue };
        let options = options(&forms);
        let items = form.get("items");
        let mut inner = None;
        let type_ = if !options.is_empty() {
            "enum"
        } else if properties(form).next().is_some() {
            all.extend(questions(&format!("{variable}."), form, in_list));
            continue;
        } else if let Some(record) = items.filter(|items| has_records(items)) {
            let nests = |(_, field): (&str, &Value)| field.get("items").is_some_and(has_records);
            if in_list || properties(record).any(nests) {
                continue;
            }
            inner = Some(questions("", record, true));
            "sequence["
        } else if let Some(type_) = simple_type(form) {
            type_
        } else {
            continue;
        };
        let required = parent.get("required").and_then(Value::as_array);
        all.push(without_nulls(json!({
            "variable": variable,
            "label": variable,
            "description": field.get("description").and_then(Value::as_str).map(|text| text.replace('\n', " ")),
            "group": "Settings",
            "type": type_,
            "default": field.get("default"),
            "options": (!options.is_empty()).then_some(options),
            "required": required.is_some_and(|keys| keys.iter().any(|name| name == key)),
            "sequence_questions": inner,
        })));
    }
    all
}

fn has_records(items: &Value) -> bool {
    properties(items).next().is_some()
}

fn options<'a>(forms: &[&'a Value]) -> Vec<&'a Value> {
    let of = |form: &&'a Value| {
        let listed = form.get("enum").and_then(Value::as_array);
        listed.into_iter().flatten().chain(form.get("const"))
    };
    forms
        .iter()
        .flat_map(of)
        .filter(|option| !option.is_null())
        .collect()
}

fn simple_type(form: &Value) -> Option<&'static str> {
    let is = |form: &Value, name: &str| match form.get("type") {
        Some(Value::Array(names)) => names.iter().any(|declared| declared == name),
        other => other.is_some_and(|declared| declared == name),
    };
    let holds_text = form
        .get("additionalProperties")
        .is_some_and(|values| is(values, "string"));
    let types = [
        ("array", "array["),
        ("boolean", "boolean"),
        ("integer", "int"),
        ("string", "string"),
    ];
    let found = types.into_iter().find(|(name, _)| is(form, name));
    found
        .map(|(_, question_type)| question_type)
        .or(holds_text.then_some("map["))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_setting_gets_its_kind_of_question() {
        let form = of(PolicyName::HaPdb).unwrap();
        let questions = form["questions"].as_array().unwrap();
        for (variable, type_) in [
            ("level", "enum"),
            ("allowWaivers", "boolean"),
            ("minReplicas", "int"),
            ("exempt", "sequence["),
            ("workloadSelector.matchLabels", "map["),
            ("workloadFirstInstallers.users", "array["),
            ("levels.missing-budget", "enum"),
        ] {
            let question = questions
                .iter()
                .find(|question| question["variable"] == variable);
            assert_eq!(question.expect(variable)["type"], type_, "{variable}");
        }
    }

    #[test]
    fn every_default_and_option_is_a_valid_setting() {
        for &policy in PolicyName::ALL {
            for question in of(policy).unwrap()["questions"].as_array().unwrap() {
                let options = question["options"].as_array().into_iter().flatten();
                for answer in options.chain(question.get("default")) {
                    let path = question["variable"].as_str().unwrap().rsplit('.');
                    let settings = path.fold(answer.clone(), |inner, key| json!({key: inner}));
                    let loaded = policy.load(&settings.to_string());
                    assert!(loaded.is_ok(), "{policy}: {settings}: {loaded:?}");
                }
            }
        }
    }
}
