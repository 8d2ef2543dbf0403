//! Keeps a Secret's values out of every output.
//!
//! They are dropped as an object is read, so no rule, message or replay can repeat them. The other
//! way out is the source text, of which an excerpt quotes only what is known to hold no Secret.

use fleetwarden_rules::kubernetes::kinds::group_and_version;
use serde_json::{Map, Value};

/// The fields of a Secret that hold its values.
pub(crate) const VALUES: [&str; 2] = ["data", "stringData"];

/// Drops the values of every Secret at any depth, and tells whether there was a Secret.
pub fn conceal(value: &mut Value) -> bool {
    let mut found = false;
    match value {
        Value::Object(fields) => {
            if is_secret(fields) {
                drop_values(fields);
                found = true;
            }
            fields
                .values_mut()
                .for_each(|field| found |= conceal(field));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| found |= conceal(item)),
        Value::String(text) if contains_secret_manifest(text) => {
            text.clear();
            found = true;
        }
        _ => {}
    }
    found
}

fn drop_values(secret: &mut Map<String, Value>) {
    // A key that no Secret has is most likely a misspelt `data`.
    let says = |key: &str, word: &str| secret.get(key).is_some_and(|value| value == word);
    let is_core = says("kind", "Secret") || says("apiVersion", "v1");
    secret.retain(|key, _| match key.as_str() {
        "apiVersion" | "kind" | "metadata" | "type" | "immutable" => true,
        key => !is_core && !VALUES.contains(&key),
    });
    // kubectl, kapp and Rancher keep a copy of the whole object in an annotation.
    let metadata = secret.get_mut("metadata");
    let annotations =
        metadata.and_then(|metadata| metadata.get_mut("annotations")?.as_object_mut());
    for (key, value) in annotations.into_iter().flatten() {
        if value.is_string() && !key.starts_with("fleetwarden/") {
            *value = "".into();
        }
    }
}

/// Whether a mapping is a Secret, even one whose kind is misspelt or missing. A reference to a
/// Secret is not one.
pub(crate) fn is_secret(fields: &Map<String, Value>) -> bool {
    let has = |key: &str| fields.contains_key(key);
    let word = |key: &str| fields.get(key).and_then(Value::as_str).unwrap_or_default();
    if has("stringData") {
        return true;
    }
    // Nearly every mapping ends here.
    if !has("data") && word("kind") != "Secret" {
        return false;
    }
    let is_custom = group_and_version(word("apiVersion")).0.contains('.');
    match word("kind") {
        "ConfigMap" | "ControllerRevision" => false,
        // Cloud operators have kinds of this name, which only describe a secret.
        "Secret" => has("data") || (has("metadata") && !is_custom),
        _ => {
            let is_named = fields
                .get("metadata")
                .is_some_and(|metadata| metadata.get("name").is_some());
            !is_custom && (is_named || has("kind") || has("apiVersion"))
        }
    }
}

/// Whether a text has a Secret's manifest in it, as a ConfigMap's value or a comment may.
pub(crate) fn contains_secret_manifest(text: &str) -> bool {
    if !text.contains("Secret") {
        return false;
    }
    let mut pairs = words(text).zip(words(text).skip(1));
    pairs.any(|pair| pair == ("kind", "Secret")) && words(text).any(|word| VALUES.contains(&word))
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|character: char| !character.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_go_and_all_else_stays() {
        for (before, after) in [
            (
                "{kind: Secret, data: {a: b}, type: c}",
                "{kind: Secret, type: c}",
            ),
            ("{kind: Secrte, data: {a: b}}", "{kind: Secrte}"),
            (
                "{kind: Secret, metadata: {}, dat: {a: b}}",
                "{kind: Secret, metadata: {}}",
            ),
            ("{objects: [{stringData: {a: b}}]}", "{objects: [{}]}"),
            (
                "{kind: Secret, metadata: {annotations: {a: b, fleetwarden/waive: c}}}",
                "{kind: Secret, metadata: {annotations: {a: '', fleetwarden/waive: c}}}",
            ),
            (
                "{kind: ConfigMap, data: {a: '{kind: Secret, data: {b: c}}', d: e}}",
                "{kind: ConfigMap, data: {a: '', d: e}}",
            ),
        ] {
            let [mut before, after] = [before, after].map(read);
            assert!(conceal(&mut before));
            assert_eq!(before, after);
        }
    }

    #[test]
    fn what_only_looks_like_a_secret_is_left_alone() {
        for yaml in [
            "{kind: ConfigMap, metadata: {}, data: {a: 'kind: Secret'}}",
            "{apiVersion: a.test/v1, kind: A, metadata: {name: a}, data: {b: c}}",
            "{report: {adapter: a, metadata: {attempt: 1}, data: {b: c}}}",
            "{identityRef: {kind: Secret, name: a}}",
            "{apiVersion: a.test/v1, kind: Secret, metadata: {annotations: {a: b}}}",
            "{kind: ExternalSecret, metadata: {}, spec: {data: [a]}}",
        ] {
            assert!(!conceal(&mut read(yaml)), "{yaml}");
        }
    }

    fn read(yaml: &str) -> Value {
        crate::read::from_yaml(yaml.as_bytes()).unwrap()
    }
}
