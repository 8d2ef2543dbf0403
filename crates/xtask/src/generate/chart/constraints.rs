//! The checks of a module that its settings' types do not show, as far as JSON Schema can make them.
//!
//! No constraint may refuse settings that a module accepts. The chart's property tests compare the
//! two.

use fleetwarden_rules::Finding;
use serde_json::{Value, json};

/// humantime's grammar without `M` for months, because `10M` is easily mistaken for ten minutes.
const DURATION: &str = concat!(
    r"^(0|(\s*[0-9][0-9\s]*(\.[0-9\s]+)?",
    r"(nanos|nsec|ns|usec|us|µs|millis|msec|ms|s|secs?|seconds?|m|mins?|minutes?",
    r"|h|hrs?|hours?|d|days?|w|wks?|weeks?|months?|y|yrs?|years?))+\s*)$",
);
const RULE_ID: &str = "^[A-Za-z0-9]([A-Za-z0-9_.-]{0,61}[A-Za-z0-9])?$";
const KIND: &str = "^([a-z0-9.-]*/(v[a-z0-9]*/)?)?[A-Z][A-Za-z0-9]*$";
const KIND_GLOB: &str = "^([a-z0-9.*?-]*/(v[a-z0-9]*/)?)?[A-Z*?][A-Za-z0-9*?]*$";
const DOTTED_PATH: &str = r"^[^.\[\]*$ ]+(\.[^.\[\]*$ ]+)*$";
const NOT_EMPTY: &str = r"[\s\S]";

/// Adds the extra constraints of the setting at `path` to `schema`. The path has no list indexes.
pub fn add(schema: &mut Value, path: &[&str]) {
    if let Some(constraint) = of_a_value(path).or_else(|| Some(json!({"items": of_an_item(path)?})))
    {
        schema["allOf"] = json!([constraint]);
    }
}

fn of_a_value(path: &[&str]) -> Option<Value> {
    let at_least_one = |mut schema: Value| {
        schema["minItems"] = 1.into();
        schema
    };
    Some(match path {
        [.., "stuckAfter" | "minAge"] => matching(DURATION),
        [.., "id"] => matching(RULE_ID),
        // `onLookupError` sets the level of this rule.
        ["levels"] => json!({"propertyNames": {"not": {"const": Finding::LOOKUP_FAILED}}}),
        ["exempt", "until"] => json!({"anyOf": [{"format": "date"}, {"format": "date-time"}]}),
        [.., "matchExpressions", "key"] => matching(NOT_EMPTY),

        ["rules", "kinds"] => at_least_one(matching(KIND_GLOB)),
        ["rules", "versions"] => matching("^[v*?][^/]*$"),
        ["rules", "field"] | ["rules", "when", "in" | "notIn"] => json!({"minItems": 1}),
        ["rules", "maxLength"] => json!({"minimum": 1}),
        ["rules", key] if key.starts_with("forbidden") => matching(NOT_EMPTY),

        ["workloadKinds", "apiVersion"] => matching("^([^/]*/[^/.*]+|[^/.*]*)$"),
        ["workloadKinds", "kind"] => matching(&format!("^[A-Za-z0-9]+$|{KIND}")),
        [
            "workloadKinds",
            "replicas" | "template" | "labels" | "shards" | "workloadRef" | "runTimeLabels",
        ]
        | ["workloadKinds", "budget", "enabled" | "limits"]
        | [.., "states" | "gates", "field"]
        | [.., "sources", "path"] => matching(DOTTED_PATH),

        ["resources", "kind"] => matching(KIND),
        [.., "related", "kind"] => matching(&format!("^[^/]+$|{KIND}")),
        [.., "sources", "versions"] => matching("^[^/]*$"),
        [.., "states", "name"] => json!({"not": {"enum": ["", "*"]}}),
        [.., "related", "name" | "namespace"]
        | [.., "alternatives", "users" | "groups" | "annotation"] => matching(NOT_EMPTY),
        [.., "gates", "finalizer"] => matching("^[^*?]+$"),
        [.., "gates", "alternatives"] => json!({"minItems": 1}),
        ["controllers"] => json!({"additionalProperties": matching(NOT_EMPTY)}),
        _ => return None,
    })
}

fn of_an_item(path: &[&str]) -> Option<Value> {
    let has_some = |keys: &[&str]| json!({"anyOf": Vec::from_iter(keys.iter().copied().map(has))});
    let has_one = |keys: &[&str]| json!({"oneOf": Vec::from_iter(keys.iter().copied().map(has))});
    // A kind with no version needs one beside it.
    let has_version =
        |key| json!({"anyOf": [has(key), {"properties": {"kind": matching("^v1/|/.*/")}}]});
    Some(match path {
        ["exempt"] => json!({"anyOf": [
            has_some(&["rules", "namespaces", "names", "users", "groups"]),
            {"required": ["labels"], "properties": {"labels": {"minProperties": 1}}},
        ]}),
        [.., "matchExpressions"] => json!({
            "if": {"properties": {"operator": {"enum": ["In", "NotIn"]}}},
            "then": {"required": ["values"], "properties": {"values": {"type": "array", "minItems": 1}}},
            "else": {"properties": {"values": {"maxItems": 0}}},
        }),
        ["rules", "when"] => has_one(&["in", "notIn", "present", "sameAs", "differentFrom"]),
        ["workloadKinds"] => has_version("apiVersion"),
        ["resources"] => json!({"properties": {"related": has_version("apiVersions")}}),
        [.., "states"] => has_one(&["type", "field"]),
        [.., "transitions"] => has_some(&["edges", "order"]),
        [.., "invariants"] => has_some(&["require", "forbid", "sameReason"]),
        _ => return None,
    })
}

/// The schema of a string, or a list of strings, that matches `pattern`.
fn matching(pattern: &str) -> Value {
    json!({"pattern": pattern, "items": {"pattern": pattern}})
}

/// The schema of an object in which `key` is set and not null.
fn has(key: &str) -> Value {
    json!({"required": [key], "properties": {key: {"not": {"type": "null"}}}})
}
