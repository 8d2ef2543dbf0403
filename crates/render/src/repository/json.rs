//! Reads fields of JSON that may have any shape.

use serde_json::Value;

/// The string at a JSON pointer, or nothing.
pub fn text<'a>(value: &'a Value, pointer: &str) -> &'a str {
    value
        .pointer(pointer)
        .and_then(Value::as_str)
        .unwrap_or_default()
}

/// As [`text`], with a default for an empty one.
pub fn text_or<'a>(value: &'a Value, pointer: &str, default: &'a str) -> &'a str {
    Some(text(value, pointer))
        .filter(|it| !it.is_empty())
        .unwrap_or(default)
}

/// The list at a JSON pointer, or nothing.
pub fn items<'a>(value: &'a Value, pointer: &str) -> &'a [Value] {
    value
        .pointer(pointer)
        .and_then(Value::as_array)
        .map_or(&[], Vec::as_slice)
}

pub fn is_true(value: &Value, pointer: &str) -> bool {
    value.pointer(pointer) == Some(&Value::Bool(true))
}

/// A string, or what was meant for one.
pub fn as_text(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), String::from)
}
