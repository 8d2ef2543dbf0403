//! An input without its Secrets, to be shown to others.

use serde_json::Value;

use crate::inputs::Role;
use crate::read::{self, Dialect, Part, ReadError, SourceText};
use crate::reader::Reader;
use crate::secret::{VALUES, conceal, contains_secret_manifest, is_secret, words};

const SECRET_LEFT_OUT: &str = "# A Secret was left out here.\n";
const UNREAD_LEFT_OUT: &str =
    "# Text that could not be read was left out here: it may be a Secret.\n";

/// A text that may be passed on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shareable {
    /// The text, with a comment wherever something was left out.
    pub text: String,
    /// How many documents were left out, or written anew, because they hold a Secret.
    pub secrets: usize,
    /// How many documents were left out because they cannot be read, and may be a Secret.
    pub unread: usize,
}

/// Why a document cannot be shared as it was written.
enum Removal {
    /// The document holds a Secret. The text is what remains of it.
    Secret(String),
    Unread,
}

/// Leaves every Secret out of a text. If the text may hold one at all, each document that cannot
/// be read goes too, since nothing shows what it is. The other documents stay as they were written.
///
/// ```
/// let secret = "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {key: hunter2}}";
/// let shared = fleetwarden_manifests::without_secrets(secret)?;
/// assert_eq!(shared.text, "# A Secret was left out here.\n");
/// # Ok::<(), fleetwarden_manifests::ReadError>(())
/// ```
pub fn without_secrets(input: &str) -> Result<Shareable, ReadError> {
    let text = SourceText::decode(input.as_bytes())?;
    let (is_suspect, may_hide_secret) = (speaks_of_secrets(input), may_hide_secret(input));
    let mut allowance = read::alias_allowance(&text);
    let mut shared = Shareable {
        text: String::new(),
        secrets: 0,
        unread: 0,
    };
    for part in Part::split(text.as_str()) {
        let separator = if part.start == 0 { "" } else { "---\n" };
        match is_suspect.then(|| removal(&part, &mut allowance)).flatten() {
            Some(Removal::Secret(rest)) => {
                shared.text.extend([separator, SECRET_LEFT_OUT, &rest]);
                shared.secrets += 1;
            }
            Some(Removal::Unread) if may_hide_secret => {
                shared.text.extend([separator, UNREAD_LEFT_OUT]);
                shared.unread += 1;
            }
            _ => shared.text += part.text,
        }
    }
    Ok(shared)
}

/// Whether the comments of a YAML text hold a Secret's manifest.
pub fn has_commented_secret(text: &str) -> bool {
    let comments = text.lines().filter_map(|line| line.split_once('#'));
    contains_secret_manifest(&String::from_iter(
        comments.flat_map(|(_, text)| [text, "\n"]),
    ))
}

fn speaks_of_secrets(text: &str) -> bool {
    text.to_ascii_lowercase().contains("secret") || words(text).any(|word| VALUES.contains(&word))
}

/// Whether a text speaks of secrets in more than a pod's references and a ConfigMap's `data`.
fn may_hide_secret(text: &str) -> bool {
    const REFERENCES: [&str; 4] = [
        "secretKeyRef",
        "secretRef",
        "secretName",
        "imagePullSecrets",
    ];
    let pairs = words(text).zip(words(text).skip(1));
    let config_maps = pairs.filter(|pair| *pair == ("kind", "ConfigMap")).count();
    let mut others = words(text).filter(|word| *word != "data" && !REFERENCES.contains(word));
    others.any(speaks_of_secrets)
        || words(text).filter(|word| *word == "data").count() > config_maps
}

/// Why a part must go, unless it can stay.
fn removal(part: &Part<'_>, allowance: &mut usize) -> Option<Removal> {
    let Ok(documents) = part.read(Dialect::Kubectl, allowance) else {
        return Some(Removal::Unread);
    };
    let documents = documents.iter();
    let documents =
        documents.filter_map(|document| serde_json::from_str::<Value>(document.json()).ok());
    let mut rest = Value::from_iter(documents.filter(|document| !document.is_null()));
    let found = remove_secrets(&mut rest) | conceal(&mut rest);
    let rest = rest.as_array().map_or(&[][..], Vec::as_slice);
    if !rest.iter().all(is_understood) {
        // Nothing shows that the rest is free of the Secret's values.
        return Some(if found {
            Removal::Secret(String::new())
        } else {
            Removal::Unread
        });
    }
    // A Secret that is commented out goes with the comments.
    (found || has_commented_secret(part.text)).then(|| {
        let rest = Vec::from_iter(rest.iter().map(|document| format!("{document:#}\n")));
        Removal::Secret(rest.join("---\n"))
    })
}

/// Takes Secrets out of lists. Elsewhere, as in a request, only the type and the name stay.
fn remove_secrets(value: &mut Value) -> bool {
    let mut found = false;
    match value {
        Value::Object(fields) if is_secret(fields) => {
            fields.retain(|key, _| matches!(key.as_str(), "apiVersion" | "kind" | "metadata"));
            if let Some(Value::Object(metadata)) = fields.get_mut("metadata") {
                metadata.retain(|key, _| matches!(key.as_str(), "name" | "namespace"));
            }
            found = true;
        }
        Value::Object(fields) => {
            fields
                .values_mut()
                .for_each(|field| found |= remove_secrets(field));
            // A line of the last item that has lost its indentation becomes a key of the list.
            if found && fields.get("kind").is_some_and(|kind| kind == "List") {
                fields.retain(|key, _| matches!(key.as_str(), "apiVersion" | "kind" | "items"));
            }
        }
        Value::Array(items) => items.retain_mut(|item| {
            let goes = item.as_object().is_some_and(is_secret);
            found |= goes || remove_secrets(item);
            !goes
        }),
        _ => {}
    }
    found
}

fn is_understood(document: &Value) -> bool {
    let mut reader = Reader::new("default");
    let is_used = reader.add_found("", document.to_string().as_bytes(), Role::Plain);
    // A list of Secrets is empty by now.
    let is_empty_list = document.get("items").is_some_and(Value::is_array);
    reader.inputs().problems.is_empty() && (is_used || is_empty_list)
}

#[cfg(test)]
mod tests {
    use super::*;

    const WEB: &str = "# mine\n{apiVersion: v1, kind: Pod, metadata: {name: web}}\n";
    const SECRET: &str = "{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {b: c}}\n";

    fn shared(text: &str) -> String {
        let shared = without_secrets(text).unwrap();
        let comments = [SECRET_LEFT_OUT, UNREAD_LEFT_OUT];
        let counts = comments.map(|comment| shared.text.matches(comment).count());
        assert_eq!([shared.secrets, shared.unread], counts);
        shared.text
    }

    #[test]
    fn only_the_secret_goes() {
        assert_eq!(
            shared(&format!("{WEB}---\n{SECRET}---\n{WEB}")),
            format!("{WEB}---\n{SECRET_LEFT_OUT}---\n{WEB}")
        );
        assert_eq!(shared(&format!("# {SECRET}")), SECRET_LEFT_OUT);
        let list = shared(&format!(
            "{{kind: List, items: [{SECRET},\n{WEB}], stray: c}}"
        ));
        let read = |yaml: &str| crate::read::from_yaml::<Value>(yaml.as_bytes()).unwrap();
        assert_eq!(
            read(&list),
            read(&format!("{{kind: List, items: [\n{WEB}]}}"))
        );
    }

    #[test]
    fn a_broken_document_goes_only_if_it_may_be_a_secret() {
        let broken = format!("{WEB}---\na: b: c\n");
        assert_eq!(shared(&broken), broken);
        assert_eq!(
            shared(&format!("{SECRET}---\n{broken}")),
            format!("{SECRET_LEFT_OUT}---\n{WEB}---\n{UNREAD_LEFT_OUT}")
        );
    }

    #[test]
    fn a_broken_document_stays_if_it_only_refers_to_a_secret_or_is_a_config_map() {
        let pod = "kind: Pod\nenv: [{valueFrom: {secretKeyRef: {name: a}}\n";
        let config_map = "kind: ConfigMap\ndata: a: b\n";
        for text in [pod, config_map] {
            assert_eq!(shared(text), text);
            let merged = format!("{text}kind: Scret\ndata: {{b: c}}\n");
            assert_eq!(shared(&merged), UNREAD_LEFT_OUT);
        }
    }

    #[test]
    fn a_reference_to_a_secret_stays() {
        let text = "{apiVersion: a.test/v1, kind: A, metadata: {name: a}, spec: {refs: [{kind: Secret, name: b}]}}";
        assert_eq!(shared(text), text);
    }
}
