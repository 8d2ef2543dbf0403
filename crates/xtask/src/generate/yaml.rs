//! Writes JSON values as block YAML that YAML 1.1 and 1.2 read alike.

use serde_json::Value;

use super::NOTICE;

/// A generated file that holds `value`.
pub fn file(value: &Value) -> String {
    format!("# {NOTICE}\n{}", document(value))
}

/// `value`, with a line break at the end.
pub fn document(value: &Value) -> String {
    lines(value).join("\n") + "\n"
}

/// An object without its fields that are null.
pub fn without_nulls(mut value: Value) -> Value {
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|_, field| !field.is_null());
    }
    value
}

fn lines(value: &Value) -> Vec<String> {
    let mut all = Vec::new();
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            for (key, field) in fields {
                let key = scalar(key);
                if is_nested(field) {
                    all.push(format!("{key}:"));
                    all.extend(hang("  ", lines(field), "  "));
                } else {
                    all.extend(hang(&format!("{key}: "), lines(field), "  "));
                }
            }
        }
        Value::Array(items) if !items.is_empty() => {
            all.extend(items.iter().flat_map(|item| hang("- ", lines(item), "  ")));
        }
        Value::String(text) if is_block(text) => {
            all.push("|".to_owned());
            all.extend(text.lines().map(str::to_owned));
        }
        Value::String(text) => all.push(scalar(text)),
        other => all.push(other.to_string()),
    }
    all
}

/// Puts `first` before the first line and `rest` before each other one that is not empty.
fn hang(first: &str, lines: Vec<String>, rest: &str) -> Vec<String> {
    let prefixed = lines.into_iter().enumerate().map(|line| match line {
        (0, line) => format!("{first}{line}"),
        (_, line) if line.is_empty() => line,
        (_, line) => format!("{rest}{line}"),
    });
    prefixed.collect()
}

fn is_nested(value: &Value) -> bool {
    value.as_object().is_some_and(|it| !it.is_empty())
        || value.as_array().is_some_and(|it| !it.is_empty())
}

/// Whether a `|` block gives the text back unchanged.
fn is_block(text: &str) -> bool {
    text.ends_with('\n')
        && !text.ends_with("\n\n")
        && !text.starts_with(char::is_whitespace)
        && !text.contains(|it: char| it.is_control() && it != '\n')
}

/// Bare where no reader could take it for anything but text, else quoted as in JSON.
fn scalar(text: &str) -> String {
    const WORDS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];
    let is_bare = text.starts_with(|it: char| it.is_ascii_alphabetic())
        && !text.ends_with(' ')
        && (text.chars()).all(|it| it.is_ascii_alphanumeric() || " -_./".contains(it))
        && !WORDS.contains(&text.to_lowercase().as_str());
    if is_bare {
        text.to_owned()
    } else {
        Value::from(text).to_string()
    }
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
        let read: Value = fleetwarden_check::from_yaml(document(&value).as_bytes()).unwrap();
        assert_eq!(read, value);
    }

    #[test]
    fn words_that_helm_takes_for_booleans_are_quoted() {
        assert_eq!(document(&json!(["off", "warn"])), "- \"off\"\n- warn\n");
    }
}
