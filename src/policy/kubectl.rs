//! The commands that messages offer, made to be pasted.

use std::borrow::Cow;

use crate::kinds::NAMESPACE;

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

/// A word that a shell takes as it is. Some kinds allow almost any name.
pub fn shell_word(word: &str) -> Cow<'_, str> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._:@/".contains(&byte);
    if word.bytes().all(is_plain) {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r"'\''")).into()
}
