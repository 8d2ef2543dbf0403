//! Writes JSON values as block YAML that YAML 1.1 and 1.2 read alike.

use serde_json::Value;

use super::NOTICE;

/// A generated file that holds `value`.
pub fn file(value: &Value) -> String {
    format!("# {NOTICE}\n{}", document(value))
}

/// `value` as YAML, with a line break at the end.
pub fn document(value: &Value) -> String {
    // Lines are not folded, so that a changed word is a changed line.
    let options =
        serde_saphyr::ser_options! { compact_list_indent: false, folded_wrap_chars: 1 << 20 };
    // Serialising to a string in memory cannot fail.
    serde_saphyr::to_string_with_options(value, options).unwrap_or_default()
}

/// An object without its fields that are null.
pub fn without_nulls(mut value: Value) -> Value {
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|_, field| !field.is_null());
    }
    value
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn what_is_written_reads_back() {
        let value = json!({
            "texts": ["", "off", "1.0", "a: b", "a #b", "*", "a\nb", "a\n\n  b\n", " a\n", "a\n\n"],
            "nested": [{"a": [[1, 2], []], "b": {}, "c": "x\ny\n"}, null, true],
            "on": {"a/b": 1},
        });
        let read: Value = fleetwarden_manifests::from_yaml(document(&value).as_bytes()).unwrap();
        assert_eq!(read, value);
    }

    #[test]
    fn words_that_helm_takes_for_booleans_are_quoted() {
        assert_eq!(document(&json!(["off", "warn"])), "- \"off\"\n- warn\n");
    }
}
