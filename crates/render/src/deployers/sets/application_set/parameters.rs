//! The parameters that a generator gives for one Application. They are a JSON mapping.

use fleetwarden_manifests::object::set;
use fleetwarden_manifests::read::{self, Dialect, SourceText};
use serde_json::{Map, Value};

use crate::deployers::sets::fields;

/// The longest DNS name.
const MAX_NAME_LEN: usize = 253;

/// Reads the first document of a YAML or JSON text, as Argo CD does. An empty text is null.
pub fn parse(bytes: &[u8]) -> Result<Value, String> {
    let text = read::decode(bytes).map_err(|error| error.cause)?;
    for part in text.split("\n---") {
        let part = SourceText::decode(part.as_bytes()).map_err(|error| error.cause)?;
        let document = read::single_document_in(Dialect::Kubectl, &part);
        let document = document.map_err(|error| error.cause.to_string())?;
        if document.json() != "null" {
            return serde_json::from_str(document.json()).map_err(|error| error.to_string());
        }
    }
    Ok(Value::Null)
}

/// Every scalar as a string, under its path with dots, such as `zones.0`.
pub fn flatten(parameters: &Value) -> Value {
    let mut flat = Map::new();
    let mut open = Vec::from_iter(fields(parameters).map(|(key, value)| (key.clone(), value)));
    while let Some((path, value)) = open.pop() {
        match value {
            Value::Object(fields) => {
                open.extend(
                    fields
                        .iter()
                        .map(|(key, field)| (format!("{path}.{key}"), field)),
                );
            }
            Value::Array(items) => {
                open.extend(
                    (0..)
                        .zip(items)
                        .map(|(at, item)| (format!("{path}.{at}"), item)),
                );
            }
            scalar => drop(flat.insert(path, as_go_prints(scalar).into())),
        }
    }
    flat.into()
}

/// A scalar as Go's `%v` prints it. Every number is a float there, so a million is `1e+06`.
fn as_go_prints(scalar: &Value) -> String {
    let Some(number) = scalar.as_f64() else {
        return match scalar {
            Value::Null => "<nil>".to_owned(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
    };
    let scientific = format!("{number:e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    match exponent.parse().unwrap_or(0) {
        -4..6 => number.to_string(),
        exponent => format!("{digits}e{exponent:+03}"),
    }
}

/// Merges mappings at any depth. Any other value of `winner` replaces that of `parameters`.
pub fn merge(parameters: &mut Value, winner: &Value) {
    for (key, value) in fields(winner) {
        match parameters.get_mut(key) {
            Some(inner) if inner.is_object() && value.is_object() => merge(inner, value),
            _ => set(parameters, key, value.clone()),
        }
    }
}

/// A text as a DNS name: `SanitizeName` in `utils/template_functions.go`.
pub fn normalize(text: &str) -> String {
    let allowed = |letter: char| match letter {
        'a'..='z' | '0'..='9' | '.' => letter,
        _ => '-',
    };
    let name = String::from_iter(text.to_lowercase().chars().map(allowed).take(MAX_NAME_LEN));
    name.trim_matches(['-', '.']).to_owned()
}
