//! Keeps Secrets' values out of what the renderers say.

use std::cmp::Reverse;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use fleetwarden_manifests::Located;
use fleetwarden_manifests::object::text;
use serde_json::Value;

use crate::repository::kustomization::is_same_key;

/// What stands in place of a value.
pub const HIDDEN: &str = "***";

/// The shortest value that is hidden in a finding. A shorter one would match parts of other words.
const SHORTEST_VALUE: usize = 6;

/// The shortest word that is hidden in a renderer's message, for the same reason.
const SHORTEST_WORD: usize = 4;

/// Where the renderers quote their input: the words before a quote, and any that end it. A quote may
/// be cut short, escaped or computed by a template, so that no search for a value would find it.
const QUOTES: [(&str, Option<&str>); 8] = [
    ("with config: `", Some("`: ")),
    ("[patch: \"", Some("\"]")),
    ("unknown anchor '", Some("' referenced")),
    ("!!str `", Some("`")),
    ("invalid map key: ", None),
    ("unsupported map key ", None),
    ("out of bounds for value ", None),
    ("map[", Some("]")),
];

/// The renderers' own words. A message would have them whatever the values are.
const VOCABULARY: &str = "apiVersion chart data default error false file json kind line metadata \
    name namespace parse patch path secret stringData template templates true type value values yaml";

/// The functions of a template whose first argument is a name or a message, and not a value.
const TAKE_NO_VALUE: [&str; 4] = ["required", "fail", "include", "template"];

/// What follows `data` or `stringData` in each of a file's Secrets, even if it is no sound YAML.
pub fn in_file(bytes: &[u8]) -> Vec<String> {
    let content = String::from_utf8_lossy(bytes);
    let secrets = content.split("\n---").filter(|document| {
        let has = |word| document.contains(word);
        let may_be_one = has("Secret") || has("stringData") || !has("ConfigMap");
        may_be_one && !has("CustomResourceDefinition")
    });
    let values = secrets.filter_map(|document| {
        let is_of_values = |(at, _): &(usize, &str)| {
            let (before, after) = document.split_at(*at);
            let is_key = ["ata:", "ata\":"].iter().any(|end| after.starts_with(end));
            is_key && !before.ends_with("metad")
        };
        let start = document.match_indices("ata").find(is_of_values);
        let start = start.map(|(at, _)| at + "ata".len());
        // With no such key, the values may stand under a misspelt one.
        let whole = || document.contains("kind: Secret\n").then_some(0);
        document.get(start.or_else(whole)?..)
    });
    values.map(String::from).collect()
}

/// The values that a chart's template spells out in its Secrets, without its keys and expressions.
pub fn in_template(bytes: &[u8]) -> Vec<String> {
    let mut found = Vec::new();
    for line in in_file(bytes).iter().flat_map(|values| values.lines()) {
        let is_key = |(key, _): &(&str, &str)| !key.contains("{{");
        let value = line.split_once(": ").filter(is_key);
        for piece in value.map_or(line, |(_, value)| value).split("{{") {
            let (action, plain) = piece.split_once("}}").unwrap_or(("", piece));
            let parts = Vec::from_iter(action.split('"'));
            let literals = parts.as_chunks().0.iter().filter(|[before, _]| {
                let takes_none = |function: &&str| before.trim_end().ends_with(function);
                !TAKE_NO_VALUE.iter().any(takes_none)
            });
            found.extend(literals.map(|[_, literal]| (*literal).to_owned()));
            found.push(plain.to_owned());
        }
    }
    found
}

/// What a kustomization or a plugin's config gives to Secrets: literals, and patches in any field.
/// `read` gives a patch's file.
pub fn in_kustomization(content: &Value, read: impl Fn(&str) -> Option<Vec<u8>>) -> Vec<String> {
    let mut found = Vec::new();
    for value in descendants(content) {
        if let Value::String(inline) = value {
            found.extend(in_patch(inline));
        }
        for (key, field) in value.as_object().into_iter().flatten() {
            let is_named = |name: &&str| is_same_key(key, name);
            if ["literals", "sourceValue"].iter().any(is_named) {
                found.extend(scalars(field));
            } else if key.contains('=') {
                // A literal that has lost its dash or its indentation becomes a key.
                found.push(key.clone());
            }
        }
        if value.get("target").is_some() {
            let file = read(text(value, "/path")).unwrap_or_default();
            let file = String::from_utf8_lossy(&file);
            found.extend(in_patch(&file));
            if text(value, "/target/kind").contains("Secret") {
                let patches = [text(value, "/patch"), text(value, "/jsonOp"), &file];
                found.extend(patches.map(String::from));
            }
        }
    }
    found
}

/// What follows `=` in the entries of a Secret's generator that should name files, but name none.
/// Such an entry may be a literal in the wrong list.
pub fn in_place_of_files(content: &Value, exists: impl Fn(&str) -> bool) -> Vec<String> {
    let fields = |object: &Value, names: &[&str]| {
        let all = object.as_object().into_iter().flatten();
        let named = all.filter(|(key, _)| names.iter().any(|name| is_same_key(key, name)));
        Vec::from_iter(named.map(|(_, field)| field.clone()))
    };
    let mut generators = fields(content, &["secretGenerator"]);
    if text(content, "/kind") == "SecretGenerator" {
        generators.push(content.clone());
    }
    let lists = generators
        .iter()
        .flat_map(descendants)
        .flat_map(|generator| fields(generator, &["files", "envs", "env"]));
    let values = lists.flat_map(|list| scalars(&list)).filter_map(|entry| {
        let (_, value) = entry.split_once('=')?;
        (!value.is_empty() && !exists(value) && !exists(&entry)).then(|| value.to_owned())
    });
    values.collect()
}

/// The parts of a patch that may be a Secret's values. A JSON patch counts whole, since it has no
/// kind and its values may come before their paths.
fn in_patch(patch: &str) -> Vec<String> {
    match patch.contains("/data") || patch.contains("/stringData") {
        true => vec![patch.to_owned()],
        false => in_file(patch.as_bytes()),
    }
}

/// The strings in a chart's values that are long enough to be looked for in a finding.
pub fn in_values(values: &str) -> Vec<String> {
    let documents = Located::read("", values.as_bytes()).0;
    let all = documents
        .iter()
        .flat_map(|document| descendants(&document.value));
    let strings = all.filter_map(Value::as_str);
    let long = strings.filter(|string| string.len() >= SHORTEST_VALUE);
    long.map(String::from).collect()
}

/// Every value in a values file, since a chart may put any of them into a Secret.
pub fn all_values(bytes: &[u8]) -> Vec<String> {
    let (documents, problems) = Located::read("", bytes);
    if documents.is_empty() || !problems.is_empty() {
        return vec![String::from_utf8_lossy(bytes).into_owned()];
    }
    let values = documents.iter().map(|document| scalars(&document.value));
    values.flatten().collect()
}

fn scalars(value: &Value) -> Vec<String> {
    let scalars = descendants(value).filter_map(|value| match value {
        Value::String(string) => Some(string.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    });
    scalars.collect()
}

/// A value and all that is in it.
fn descendants(value: &Value) -> impl Iterator<Item = &Value> {
    let mut open = vec![value];
    std::iter::from_fn(move || {
        let value = open.pop()?;
        match value {
            Value::Array(items) => open.extend(items),
            Value::Object(fields) => open.extend(fields.values()),
            _ => {}
        }
        Some(value)
    })
}

/// A renderer's message without its quotes of the input, and without any word of the `secrets`.
pub fn without_secrets(message: &str, secrets: &[impl AsRef<str>]) -> String {
    let is_separator =
        |character: char| character.is_whitespace() || "{}[]():=,\"'`\\".contains(character);
    let words = secrets.iter().flat_map(|secret| {
        let secret = secret.as_ref();
        secret.split(is_separator).chain([secret])
    });
    let words = Vec::from_iter(words.filter(|word| may_be_secret(word)));
    let message = without_quotes(message);
    let spellings = words
        .iter()
        .flat_map(|word| [(*word).to_owned(), BASE64_STANDARD.encode(word)]);
    let mut quoted = Vec::from_iter(spellings.filter(|word| message.contains(word)));
    // A renderer may quote only part of a value.
    let parts = message.split(|character: char| !character.is_alphanumeric());
    let parts = parts.filter(|part| {
        let is_prose = part.chars().all(char::is_lowercase)
            && !['"', '\'', '`']
                .map(|quote| format!("{quote}{part}"))
                .iter()
                .any(|start| message.contains(start));
        !is_prose && may_be_secret(part) && words.iter().any(|word| word.contains(part))
    });
    quoted.extend(parts.map(String::from));
    quoted.sort_by_key(|word| Reverse(word.len()));
    let hide = |text: &str| {
        let hide_word = |text: String, word: &String| text.replace(word, HIDDEN);
        quoted.iter().fold(text.to_owned(), hide_word)
    };
    // A template's path says where the fault is, and it often has a value's words in it.
    let pieces = message.split_inclusive(' ');
    let paths = pieces.filter(|piece| is_template_path(piece));
    let (mut shown, mut rest) = (String::new(), message.as_str());
    for path in paths {
        if let Some((before, after)) = rest.split_once(path) {
            shown += &(hide(before) + path);
            rest = after;
        }
    }
    shown + &hide(rest)
}

fn is_template_path(word: &str) -> bool {
    word.contains("/templates/")
        && [".yaml", ".yml", ".tpl", ".txt"]
            .iter()
            .any(|end| word.contains(end))
}

fn may_be_secret(word: &str) -> bool {
    let mut known = VOCABULARY.split_whitespace();
    word.len() >= SHORTEST_WORD && !known.any(|known| known.eq_ignore_ascii_case(word))
}

fn without_quotes(message: &str) -> String {
    let cut = |message: String, (opening, closing): &(&str, Option<&str>)| {
        let Some((before, quote)) = message.split_once(opening) else {
            return message;
        };
        // The last of the closing words counts, since a value may have them too.
        let after = closing.and_then(|closing| quote.get(quote.rfind(closing)?..));
        [before, opening, HIDDEN, after.unwrap_or_default()].concat()
    };
    QUOTES.iter().fold(message.to_owned(), cut)
}
