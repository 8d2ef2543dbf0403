//! Keeps users' text from being taken for anything else.

use std::borrow::Cow;

/// GitHub's runner takes this for the start of a command, anywhere in a line of a job's log.
const RUNNER_COMMAND: &str = "##[";

/// The text on one line, with whatever a terminal or a CI runner would obey written as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) && !text.contains(RUNNER_COMMAND) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped.replace(RUNNER_COMMAND, "##\\[").into()
}

/// Controls, line separators, marks that reorder text, and the two characters that XML forbids.
fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// JSON with the same value, in which unprintable characters are escapes. It is also valid YAML.
pub(crate) fn printable_json(json: String) -> String {
    let json = match json.contains(RUNNER_COMMAND) {
        true => json.replace(RUNNER_COMMAND, "##\\u005b"),
        false => json,
    };
    let needs_escape = |character| character != '\n' && is_unprintable(character);
    if !json.contains(needs_escape) {
        return json;
    }
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if needs_escape(character) {
            escaped.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            escaped.push(character);
        }
    }
    escaped
}
