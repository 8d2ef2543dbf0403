//! Reads fields of JSON that may have any shape.

use fleetwarden_manifests::object::text;
use serde_json::Value;

/// As [`text`], with a default for an empty one.
pub fn text_or<'a>(value: &'a Value, pointer: &str, default: &'a str) -> &'a str {
    Some(text(value, pointer))
        .filter(|text| !text.is_empty())
        .unwrap_or(default)
}

/// The list at a JSON pointer, or an empty one.
pub fn items<'a>(value: &'a Value, pointer: &str) -> &'a [Value] {
    value
        .pointer(pointer)
        .and_then(Value::as_array)
        .map_or(&[], Vec::as_slice)
}

pub fn is_true(value: &Value, pointer: &str) -> bool {
    value.pointer(pointer) == Some(&Value::Bool(true))
}

/// A string's text, or the JSON of any other value.
pub fn as_text(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), String::from)
}
