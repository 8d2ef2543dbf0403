//! Tables of settings, from their JSON Schemas.

use std::collections::BTreeSet;

use fleetwarden_rules::PolicyName;
use serde_json::Value;

use super::rules::cell;

const COMMON: &str = "[the settings that every policy takes](../../docs/settings.md)";

const HEADER: &str = "| Setting | Type | Default | Meaning |\n|---|---|---|---|";

/// How a row starts whose key belongs to the condition model, which three policies share.
const CONDITION_MODEL_ROW: &str = "| `resources[].";

/// The settings that a policy has beside the common ones and the condition model's.
pub fn own_table(policy: PolicyName) -> String {
    let mut rows = own_rows(policy);
    rows.retain(|row| !row.starts_with(CONDITION_MODEL_ROW));
    if rows.is_empty() {
        return format!("This policy has only {COMMON}.");
    }
    let rows = rows.join("\n");
    format!("This policy has {COMMON}, and these:\n\n{HEADER}\n{rows}")
}

/// The keys of an entry of `resources`, in all policies that take it.
pub fn condition_model_table() -> String {
    let rows = PolicyName::ALL.iter().flat_map(|&policy| own_rows(policy));
    let rows =
        rows.filter_map(|row| Some(format!("| `{}", row.strip_prefix(CONDITION_MODEL_ROW)?)));
    // A related object's sources and states have the keys of the object's own.
    let is_repeated = |row: &String| {
        row.starts_with("| `related.sources[]") || row.starts_with("| `related.states[]")
    };
    let mut seen = BTreeSet::new();
    let rows = rows.filter(|row| !is_repeated(row) && seen.insert(row.clone()));
    format!("{HEADER}\n{}", Vec::from_iter(rows).join("\n"))
}

fn own_rows(policy: PolicyName) -> Vec<String> {
    let common = common_keys();
    let schema = policy.settings_schema();
    let mut rows = Vec::new();
    for (key, field) in properties(&schema).filter(|(key, _)| !common.contains(*key)) {
        add_rows(&mut rows, key, field, false);
    }
    rows
}

/// The settings that every policy has. Only their names are compared, because each policy's schema
/// lists its own rule ids under `levels` and `exempt`.
fn common_keys() -> BTreeSet<String> {
    let keys = PolicyName::ALL.iter().map(|policy| {
        let schema = policy.settings_schema();
        BTreeSet::from_iter(properties(&schema).map(|(key, _)| key.to_owned()))
    });
    keys.reduce(|common, keys| &common & &keys)
        .unwrap_or_default()
}

pub fn properties(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let fields = schema.get("properties").and_then(Value::as_object);
    fields
        .into_iter()
        .flatten()
        .map(|(key, field)| (key.as_str(), field))
}

/// The schema itself, or the alternatives that it is made of.
pub fn alternatives(schema: &Value) -> Vec<&Value> {
    let lists = ["anyOf", "oneOf", "allOf"].map(|key| schema.get(key).and_then(Value::as_array));
    match lists.into_iter().flatten().next() {
        Some(list) if schema.get("properties").is_none() => {
            list.iter().flat_map(alternatives).collect()
        }
        _ => vec![schema],
    }
}

/// Adds a row for the setting at `path`, and one for each setting inside it.
fn add_rows(rows: &mut Vec<String>, path: &str, schema: &Value, required: bool) {
    let default = match schema.get("default").map(Value::to_string).as_deref() {
        _ if required => "required".to_owned(),
        None | Some("null" | "[]" | "{}" | "\"\"") => String::new(),
        Some(value) => format!("`{}`", value.replace("\",\"", "\", \"")),
    };
    let meaning = schema
        .get("description")
        .and_then(Value::as_str)
        .unwrap_or_default();
    let cells = [&format!("`{path}`"), &type_name(schema), &default, meaning];
    rows.push(format!("| {} |", cells.map(cell).join(" | ")));
    add_inner_rows(rows, path, schema);
}

fn add_inner_rows(rows: &mut Vec<String>, path: &str, schema: &Value) {
    for schema in alternatives(schema) {
        let required = schema.get("required").and_then(Value::as_array);
        for (key, field) in properties(schema) {
            let required = required.is_some_and(|keys| keys.iter().any(|name| name == key));
            add_rows(rows, &format!("{path}.{key}"), field, required);
        }
        for (key, step) in [("items", "[]"), ("additionalProperties", ".*")] {
            if let Some(inner) = schema.get(key) {
                add_inner_rows(rows, &format!("{path}{step}"), inner);
            }
        }
    }
}

fn type_name(schema: &Value) -> String {
    let mut names: Vec<_> = alternatives(schema)
        .into_iter()
        .flat_map(type_names)
        .collect();
    names.dedup();
    if names.is_empty() {
        "any".to_owned()
    } else {
        names.join(" or ")
    }
}

fn type_names(schema: &Value) -> Vec<String> {
    let words = |key| {
        let values = schema.get(key).map(|value| {
            value
                .as_array()
                .map_or(std::slice::from_ref(value), Vec::as_slice)
        });
        values.into_iter().flatten().filter_map(Value::as_str)
    };
    let literals: Vec<_> = words("enum")
        .chain(words("const"))
        .map(|word| format!("`{word}`"))
        .collect();
    if !literals.is_empty() {
        return literals;
    }
    let inner = |key| {
        schema
            .get(key)
            .filter(|inner| inner.is_object())
            .map(type_name)
    };
    let name = |word| match (word, inner("items"), inner("additionalProperties")) {
        ("array", Some(items), _) => format!("list of {items}"),
        ("object", _, Some(values)) => format!("map to {values}"),
        _ => str::to_owned(word),
    };
    words("type")
        .filter(|word| *word != "null")
        .map(name)
        .collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_policys_table_has_only_its_own_settings_and_explains_each() {
        assert!(own_table(PolicyName::HaPdb).contains("| `minReplicas` | integer | `2` | The"));
        for &policy in PolicyName::ALL {
            for row in own_rows(policy) {
                let is_common = row.starts_with("| `levels") || row.starts_with("| `exempt");
                assert!(!is_common && !row.ends_with("|  |"), "{policy}: {row}");
            }
        }
    }

    #[test]
    fn the_page_on_settings_has_each_that_the_tables_leave_out() {
        let page = crate::repo::read(&crate::repo::root().join("docs/settings.md")).unwrap();
        let common = common_keys();
        assert!(common.contains("exempt"));
        for key in common {
            assert!(page.contains(&format!("\n| `{key}` |")), "{key}");
        }
    }

    #[test]
    fn nested_settings_get_a_row_each() {
        let schema = json!({
            "type": ["array", "null"],
            "description": "One | or\nmore.",
            "items": {"type": "object", "required": ["id"], "properties": {
                "id": {"type": "string"},
                "level": {"anyOf": [{"enum": ["deny", "warn"]}, {"type": "null"}], "default": "deny"},
                "tags": {"type": "object", "additionalProperties": {"type": "integer"}},
            }},
        });
        let mut rows = Vec::new();
        add_rows(&mut rows, "rules", &schema, false);
        assert_eq!(
            rows,
            [
                r"| `rules` | list of object |  | One \| or more. |",
                "| `rules[].id` | string | required |  |",
                "| `rules[].level` | `deny` or `warn` | `\"deny\"` |  |",
                "| `rules[].tags` | map to integer |  |  |",
            ]
        );
    }
}
