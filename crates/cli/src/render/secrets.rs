//! Keeps Secrets' values out of what the renderers say.

use fleetwarden_check::Located;
use serde_json::Value;

use crate::repository::{items, text};

/// A shorter value would be found in other words, and is no secret.
const SHORTEST_VALUE: usize = 6;

/// What follows `data` or `stringData` in each of a file's Secrets, even if it is no sound YAML.
pub fn in_file(bytes: &[u8]) -> Vec<String> {
    if memchr::memmem::find(bytes, b"Secret").is_none() {
        return Vec::new();
    }
    let content = String::from_utf8_lossy(bytes).replace("metadata", "");
    let secrets = content
        .split("\n---")
        .filter(|it| it.contains("Secret") && !it.contains("CustomResourceDefinition"));
    let values = secrets.filter_map(|it| it.split_once("ata:").or(it.split_once("ata\":")));
    values.map(|(_, values)| values.to_owned()).collect()
}

/// The literals of a kustomization's Secrets, and its patches to Secrets. `read` gives a patch's file.
pub fn in_kustomization(content: &Value, read: impl Fn(&str) -> Option<Vec<u8>>) -> Vec<String> {
    let literals = items(content, "/secretGenerator")
        .iter()
        .map(|it| it["literals"].to_string());
    let patches = ["/patches", "/patchesJson6902"]
        .into_iter()
        .flat_map(|it| items(content, it));
    let patches = patches
        .filter(|it| text(it, "/target/kind") == "Secret")
        .map(|it| {
            let file = read(text(it, "/path")).unwrap_or_default();
            [text(it, "/patch"), &String::from_utf8_lossy(&file)].concat()
        });
    literals.chain(patches).collect()
}

/// The strings in a chart's values.
pub fn in_values(values: &str) -> Vec<String> {
    let (mut open, mut found) = (
        Vec::from_iter(
            Located::read("", values.as_bytes())
                .0
                .into_iter()
                .map(|it| it.value),
        ),
        Vec::new(),
    );
    while let Some(value) = open.pop() {
        match value {
            Value::String(text) if text.len() >= SHORTEST_VALUE => found.push(text),
            Value::Array(items) => open.extend(items),
            Value::Object(fields) => open.extend(fields.into_values()),
            _ => {}
        }
    }
    found
}

/// A renderer's message may quote its input. This takes every word of the `secrets` out of it.
pub fn without_secrets(message: &str, secrets: &[impl AsRef<str>]) -> String {
    let is_separator = |c: char| c.is_whitespace() || "{}[]():=,\"'`\\".contains(c);
    let words = secrets
        .iter()
        .flat_map(|it| it.as_ref().split(is_separator));
    let is_common =
        |word: &str| word.len() < 4 || ["kind", "name", "metadata", "type", "data"].contains(&word);
    let mut words = Vec::from_iter(words.filter(|it| !is_common(it) && message.contains(it)));
    words.sort_by_key(|word| std::cmp::Reverse(word.len()));
    words.iter().fold(message.to_owned(), |message, word| {
        message.replace(word, "***")
    })
}

/// An address without its user and password.
pub fn without_credentials(url: &str) -> String {
    let parts = url.split_once("://").and_then(|(scheme, rest)| {
        let (credentials, _) = rest.split('/').next()?.rsplit_once('@')?;
        Some(format!("{scheme}://{}", rest.get(credentials.len() + 1..)?))
    });
    parts.unwrap_or(url.to_owned())
}
