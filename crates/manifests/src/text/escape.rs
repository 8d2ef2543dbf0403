//! Keeps users' text from being taken for anything else.

use std::borrow::Cow;

/// The runners of GitHub and Azure Pipelines take each of these, with a `[` after it, for the start
/// of a command, anywhere in a line of a job's log.
const RUNNER_COMMANDS: [&str; 2] = ["##", "##vso"];

/// GitHub's runner takes a line for a command if it starts with this, after any white space.
const WORKFLOW_COMMAND: &str = "::";

/// The text on one line, with whatever a terminal or a CI runner would obey written as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_command = |text: &str| text.trim_start().starts_with(WORKFLOW_COMMAND);
    if !text.contains(is_unprintable) && !text.contains("##") && !is_command(text) {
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
    if is_command(&escaped) {
        escaped = escaped.replacen(WORKFLOW_COMMAND, "\\::", 1);
    }
    without_runner_commands(escaped, "\\[").into()
}

/// Writes `bracket` for the one that would open a runner's command.
fn without_runner_commands(mut text: String, bracket: &str) -> String {
    for start in RUNNER_COMMANDS {
        let command = format!("{start}[");
        if text.contains(&command) {
            text = text.replace(&command, &format!("{start}{bracket}"));
        }
    }
    text
}

/// Controls, line separators, marks that reorder text, and the two characters that XML forbids.
fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// JSON with the same value, in which unprintable characters are escapes. It is also valid YAML.
pub fn printable_json(json: String) -> String {
    let json = without_runner_commands(json, "\\u005b");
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
