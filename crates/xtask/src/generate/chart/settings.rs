//! A policy's settings schema, adapted to accept and refuse the same settings as its module.

use fleetwarden_rules::PolicyName;
use serde_json::{Value, json};

use super::constraints;

/// The lists in which an entry matches more objects for each criterion that it leaves out. A
/// criterion becomes null by accident when its last item is commented out.
const FILTERS: [&str; 3] = ["exempt", "alternatives", "protect"];

/// The keys of those entries that are not criteria.
const NON_CRITERIA: [&str; 5] = ["reason", "id", "fix", "verdict", "exclusive"];

pub fn schema(policy: PolicyName) -> Value {
    let mut schema = policy.settings_schema();
    if let Some(fields) = schema.as_object_mut() {
        fields.remove("$schema");
    }
    adapt(&mut schema, &[]);

    let level = &mut schema["properties"]["levels"]["additionalProperties"];
    *level = nullable(level.take());
    nullable(schema)
}

/// The schema of the top-level `exempt`.
pub fn shared_exempt() -> Value {
    let mut schema = PolicyName::shared_exempt_schema();
    adapt(&mut schema, &["exempt"]);
    constraints::add(&mut schema, &["exempt"]);
    nullable(schema)
}

/// Lets a key be null where unset is safe, and adds its [`constraints`]. `schema` is that of the
/// setting at `path`, or of its items.
fn adapt(schema: &mut Value, path: &[&str]) {
    let is_filter = path.last().is_some_and(|key| FILTERS.contains(key));
    let required = schema["required"].as_array().cloned().unwrap_or_default();
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    for (key, property) in properties.into_iter().flatten() {
        let path = [path, &[key]].concat();
        adapt(property, &path);
        constraints::add(property, &path);
        if is_filter && !NON_CRITERIA.contains(&key.as_str()) {
            refuse_null(property);
        } else if !required.iter().any(|name| name == key) {
            *property = nullable(property.take());
        }
    }
    if let Some(items) = schema.get_mut("items") {
        adapt(items, path);
    }
}

fn refuse_null(schema: &mut Value) {
    for keyword in ["type", "enum"] {
        if let Some(Value::Array(choices)) = schema.get_mut(keyword) {
            choices.retain(|choice| !choice.is_null() && choice != "null");
        }
    }
}

/// Makes `schema` accept null too.
pub fn nullable(mut schema: Value) -> Value {
    let nulls = [
        ("type", json!("null")),
        ("enum", Value::Null),
        ("anyOf", json!({"type": "null"})),
    ];
    for (keyword, choice) in nulls {
        match schema.get_mut(keyword) {
            Some(Value::Array(choices)) if !choices.contains(&choice) => choices.push(choice),
            Some(only @ Value::String(_)) => *only = json!([only, choice]),
            _ => {}
        }
    }
    schema
}
