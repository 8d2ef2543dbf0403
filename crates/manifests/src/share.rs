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
    /// Whether anything was left out.
    pub left_out: bool,
}

/// Leaves every Secret out of a text. If the text speaks of secrets at all, each document that cannot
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
    let is_suspect = input.to_ascii_lowercase().contains("secret")
        || words(input).any(|word| VALUES.contains(&word));
    let mut allowance = read::alias_allowance(&text);
    let mut shared = Shareable {
        text: String::new(),
        left_out: false,
    };
    for part in Part::split(text.as_str()) {
        match is_suspect
            .then(|| replacement(&part, &mut allowance))
            .flatten()
        {
            Some(replacement) => {
                shared.text += if part.start == 0 { "" } else { "---\n" };
                shared.text += &replacement;
                shared.left_out = true;
            }
            None => shared.text += part.text,
        }
    }
    Ok(shared)
}

/// What takes a part's place, unless it can stay.
fn replacement(part: &Part<'_>, allowance: &mut usize) -> Option<String> {
    let Ok(documents) = part.read(Dialect::Kubectl, allowance) else {
        return Some(UNREAD_LEFT_OUT.to_owned());
    };
    let documents = documents.iter();
    let documents =
        documents.filter_map(|document| serde_json::from_str::<Value>(document.json()).ok());
    let mut rest = Value::from_iter(documents.filter(|document| !document.is_null()));
    let found = remove_secrets(&mut rest) | conceal(&mut rest);
    let rest = rest.as_array().map_or(&[][..], Vec::as_slice);
    if !rest.iter().all(is_understood) {
        return Some(UNREAD_LEFT_OUT.to_owned());
    }
    // A Secret that is commented out goes with the comments.
    let comments = part.text.lines().filter_map(|line| line.split_once('#'));
    let commented: String = comments.flat_map(|(_, text)| [text, "\n"]).collect();
    (found || contains_secret_manifest(&commented)).then(|| {
        let rest: Vec<_> = rest
            .iter()
            .map(|document| format!("{document:#}\n"))
            .collect();
        SECRET_LEFT_OUT.to_owned() + &rest.join("---\n")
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
        assert_eq!(shared.left_out, shared.text != text);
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
    fn a_reference_to_a_secret_stays() {
        let text = "{apiVersion: a.test/v1, kind: A, metadata: {name: a}, spec: {refs: [{kind: Secret, name: b}]}}";
        assert_eq!(shared(text), text);
    }
}
