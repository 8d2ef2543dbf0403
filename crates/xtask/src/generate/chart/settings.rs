//! A policy's settings schema, made to take and refuse what its module does.

use fleetwarden_rules::PolicyName;
use serde_json::{Value, json};

/// The lists whose entries match more for each test that they leave out. A test with no
/// value is what remains when its last item is commented out.
const FILTERS: [&str; 3] = ["exempt", "alternatives", "protect"];

/// The keys of those entries that test nothing.
const NO_TESTS: [&str; 5] = ["reason", "id", "fix", "verdict", "exclusive"];

/// The keys that hold a length of time.
const DURATIONS: [&str; 2] = ["stuckAfter", "minAge"];

/// humantime's grammar, less `M` for months: `10M` is not ten minutes.
const DURATION: &str = concat!(
    r"^(0|(\s*[0-9][0-9\s]*(\.[0-9\s]+)?",
    r"(nanos|nsec|ns|usec|us|µs|millis|msec|ms|s|secs?|seconds?|m|mins?|minutes?",
    r"|h|hrs?|hours?|d|days?|w|wks?|weeks?|months?|y|yrs?|years?))+\s*)$",
);

pub fn schema(policy: PolicyName) -> Value {
    let mut schema = policy.settings_schema();
    if let Some(fields) = schema.as_object_mut() {
        fields.remove("$schema");
    }
    adapt(&mut schema, None);

    let level = &mut schema["properties"]["levels"]["additionalProperties"];
    *level = nullable(level.take());
    nullable(schema)
}

/// The top-level `exempt`.
pub fn shared_exempt() -> Value {
    let mut schema = PolicyName::shared_exempt_schema();
    adapt(&mut schema, Some("exempt"));
    nullable(schema)
}

/// Lets a key be null where unset is safe, and gives the durations their grammar. `schema` is that
/// of the key `parent`, or of its items.
fn adapt(schema: &mut Value, parent: Option<&str>) {
    let is_filter = parent.is_some_and(|key| FILTERS.contains(&key));
    let required = schema["required"].as_array().cloned().unwrap_or_default();
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    for (key, property) in properties.into_iter().flatten() {
        adapt(property, Some(key));
        if DURATIONS.contains(&key.as_str()) {
            property["pattern"] = DURATION.into();
        }
        if is_filter && !NO_TESTS.contains(&key.as_str()) {
            refuse_null(property);
        } else if !required.iter().any(|it| it == key) {
            *property = nullable(property.take());
        }
    }
    if let Some(items) = schema.get_mut("items") {
        adapt(items, parent);
    }
}

fn refuse_null(schema: &mut Value) {
    for keyword in ["type", "enum"] {
        if let Some(Value::Array(choices)) = schema.get_mut(keyword) {
            choices.retain(|it| !it.is_null() && it != "null");
        }
    }
}

/// `schema`, also taking null.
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
