//! The commands that messages offer, made to be pasted.

use std::borrow::Cow;

use crate::kubernetes::kinds::NAMESPACE;

/// The punctuation that means nothing to a shell.
const PLAIN: &str = "-._:@/";

/// The arguments by which kubectl finds one object.
pub fn object(group: &str, kind: &str, namespace: &str, name: &str) -> String {
    let resource = format!("{}.{group}", kind.to_ascii_lowercase());
    let mut arguments = format!("{} {}", resource.trim_end_matches('.'), shell_word(name));
    // A request about a Namespace gives its name as its namespace too.
    if !namespace.is_empty() && !NAMESPACE.is(group, kind) {
        arguments += &format!(" -n {}", shell_word(namespace));
    }
    arguments
}

/// [`object`] in CEL, for the `oldObject` of a request. A namespace's name needs no quotes.
pub(crate) fn old_object_in_cel() -> String {
    format!(
        r#"request.kind.kind.lowerAscii() + (request.kind.group == '' ? '' : '.' + request.kind.group) + ' ' +
(oldObject.metadata.name.matches('^[{PLAIN}A-Za-z0-9]*$') ? oldObject.metadata.name :
  "'" + oldObject.metadata.name.replace("'", "'\\''") + "'") +
(has(oldObject.metadata.namespace) ? ' -n ' + oldObject.metadata.namespace : '')"#
    )
}

/// A word that a shell takes as it is. Some kinds allow almost any name.
pub fn shell_word(word: &str) -> Cow<'_, str> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || PLAIN.contains(letter);
    if word.chars().all(is_plain) {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r"'\''")).into()
}
