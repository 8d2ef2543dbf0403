//! Reads and sets the fields of an object that is held as a tree.

use serde_json::{Value, json};

/// The string at a path of keys, such as `/metadata/name`, or the empty string.
pub fn text<'a>(value: &'a Value, path: &str) -> &'a str {
    // `Value::pointer` allocates twice for each key, and this runs some twenty times an object.
    let mut keys = path.split('/').skip(1);
    let found = keys.try_fold(value, |value, key| value.get(key));
    found.and_then(Value::as_str).unwrap_or_default()
}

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

/// Whether the value at a JSON pointer is `true`.
pub fn is_true(value: &Value, pointer: &str) -> bool {
    value.pointer(pointer) == Some(&Value::Bool(true))
}

/// A string's text, or the JSON of any other value.
pub fn as_text(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), String::from)
}

/// Whether a key or a string at any depth contains `part`.
pub fn mentions(value: &Value, part: &str) -> bool {
    match value {
        Value::String(text) => text.contains(part),
        Value::Array(items) => items.iter().any(|item| mentions(item, part)),
        Value::Object(fields) => {
            (fields.iter()).any(|(key, field)| key.contains(part) || mentions(field, part))
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => false,
    }
}

/// Sets one key of a mapping. Any other value stays as it is.
pub fn set(object: &mut Value, key: &str, value: Value) {
    if let Value::Object(fields) = object {
        fields.insert(key.to_owned(), value);
    }
}

/// Sets the field at `path` unless it is there, or something on the way is not a mapping.
pub fn set_default(object: &mut Value, path: &[&str], value: Value) {
    let (Value::Object(fields), Some((key, rest))) = (object, path.split_first()) else {
        return;
    };
    if rest.is_empty() {
        fields.entry(*key).or_insert(value);
    } else {
        set_default(fields.entry(*key).or_insert(json!({})), rest, value);
    }
}
