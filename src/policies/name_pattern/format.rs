//! What is wrong with one name under one rule.

use std::fmt;
use std::net::Ipv4Addr;

use regex_lite::{Regex, RegexBuilder};

use super::chars::CharSet;
use super::rule::{Form, NameRule, Text};

/// The most bytes that a name may have. With the limits on patterns, it bounds the cost of a match.
pub const MAX_NAME_BYTES: usize = 1024;
const MAX_PATTERN_BYTES: usize = 1024;
const MAX_COMPILED_PATTERN_BYTES: usize = 256 * 1024;

/// One way in which a name breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Violation<'r> {
    Missing,
    Oversized,
    Character(char, &'r CharSet),
    First(char, &'r CharSet),
    Last(char, &'r CharSet),
    Word(&'r str),
    Prefix(&'r str),
    Suffix(&'r str),
    Reserved,
    Form(Form),
    TooShort { length: usize, least: usize },
    TooLong { length: usize, most: usize },
    Pattern(&'r str),
}

/// Compiles a user's pattern, within the limits.
pub fn compile(pattern: &str) -> Result<Regex, String> {
    if pattern.len() > MAX_PATTERN_BYTES {
        return Err(format!(
            "a pattern may have {MAX_PATTERN_BYTES} bytes at most"
        ));
    }
    RegexBuilder::new(pattern)
        .size_limit(MAX_COMPILED_PATTERN_BYTES)
        .build()
        .map_err(|error| format!("not a usable regular expression: {error}"))
}

/// Every violation of `name`. `pattern` is the rule's compiled pattern.
pub fn violations<'r>(
    rule: &'r NameRule,
    pattern: Option<&Regex>,
    name: &str,
) -> Vec<Violation<'r>> {
    if name.len() > MAX_NAME_BYTES {
        return vec![Violation::Oversized];
    }
    let mut violations = Vec::new();
    characters(rule, name, &mut violations);
    forbidden(rule, name, &mut violations);

    let length = name.chars().count();
    if let Some(least) = rule.min_length.filter(|least| length < *least) {
        violations.push(Violation::TooShort { length, least });
    }
    if let Some(most) = rule.max_length.filter(|most| length > *most) {
        violations.push(Violation::TooLong { length, most });
    }
    if let (Some(pattern), Some(source)) = (pattern, &rule.pattern)
        && !pattern.is_match(name)
    {
        violations.push(Violation::Pattern(source));
    }
    violations
}

/// The violations that a name with these `literals` has, whatever goes between them.
pub fn certain_violations<'r>(rule: &'r NameRule, literals: &[&str]) -> Vec<Violation<'r>> {
    let mut certain = Vec::new();
    for (index, literal) in literals.iter().enumerate() {
        for violation in violations(rule, None, literal) {
            let holds = match violation {
                Violation::Oversized | Violation::Character(..) | Violation::Word(_) => true,
                Violation::First(..) | Violation::Prefix(_) => index == 0,
                Violation::Last(..) | Violation::Suffix(_) => index + 1 == literals.len(),
                _ => false,
            };
            if holds && !certain.contains(&violation) {
                certain.push(violation);
            }
        }
    }
    let length = literals.iter().map(|literal| literal.chars().count()).sum();
    let most = rule.max_length.filter(|most| length > *most);
    certain.extend(most.map(|most| Violation::TooLong { length, most }));
    certain
}

fn characters<'r>(rule: &'r NameRule, name: &str, violations: &mut Vec<Violation<'r>>) {
    let mut disallowed = None;
    if let Some(allowed) = &rule.characters
        && let Some(character) = name.chars().find(|character| !allowed.contains(*character))
    {
        disallowed = Some(character);
        violations.push(Violation::Character(character, allowed));
    }
    if let (Some(allowed), Some(character)) = (&rule.first, name.chars().next())
        && !allowed.contains(character)
        && disallowed != Some(character)
    {
        violations.push(Violation::First(character, allowed));
    }
    if let (Some(allowed), Some(character)) = (&rule.last, name.chars().next_back())
        && !allowed.contains(character)
        && disallowed != Some(character)
    {
        violations.push(Violation::Last(character, allowed));
    }
}

fn forbidden<'r>(rule: &'r NameRule, name: &str, violations: &mut Vec<Violation<'r>>) {
    let bytes = name.as_bytes();
    for word in rule.forbidden_words.iter() {
        if find_word(name, word).is_some() {
            violations.push(Violation::Word(word));
        }
    }
    for prefix in rule.forbidden_prefixes.iter() {
        if starts_with(bytes, prefix) {
            violations.push(Violation::Prefix(prefix));
        }
    }
    for suffix in rule.forbidden_suffixes.iter() {
        let end = bytes.get(bytes.len().saturating_sub(suffix.len())..);
        if starts_with(end.unwrap_or_default(), suffix) {
            violations.push(Violation::Suffix(suffix));
        }
    }
    let is_name = |word: &Text| word.len() == name.len() && starts_with(bytes, word);
    if rule.forbidden_names.iter().any(is_name) {
        violations.push(Violation::Reserved);
    }
    for form in rule.forbidden_forms.iter() {
        if has_form(name, *form) {
            violations.push(Violation::Form(*form));
        }
    }
}

fn has_form(name: &str, form: Form) -> bool {
    match form {
        Form::AllDigits => name.bytes().all(|byte| byte.is_ascii_digit()),
        Form::IpAddress => name.parse::<Ipv4Addr>().is_ok(),
    }
}

/// Whether `name` starts with `word`, ignoring ASCII case.
fn starts_with(name: &[u8], word: &str) -> bool {
    (name.get(..word.len())).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
}

/// Where `word` starts in `name`, ignoring ASCII case.
pub fn find_word(name: &str, word: &str) -> Option<usize> {
    name.to_ascii_lowercase().find(&word.to_ascii_lowercase())
}

/// Completes "The name ...".
impl fmt::Display for Violation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Missing => f.write_str("is required, and is not set"),
            Self::Character(character, allowed) => {
                write!(f, "may not contain '{character}' (only {allowed})")
            }
            Self::First(character, allowed) => {
                write!(f, "may not start with '{character}' (only {allowed})")
            }
            Self::Last(character, allowed) => {
                write!(f, "may not end with '{character}' (only {allowed})")
            }
            Self::Word(word) => write!(f, "may not contain \"{word}\""),
            Self::Prefix(word) => write!(f, "may not start with \"{word}\""),
            Self::Suffix(word) => write!(f, "may not end with \"{word}\""),
            Self::Reserved => f.write_str("is a reserved word"),
            Self::Form(Form::AllDigits) => f.write_str("may not be all digits"),
            Self::Form(Form::IpAddress) => f.write_str("may not be an IP address"),
            Self::Pattern(pattern) => write!(f, "does not match {pattern}"),
            Self::Oversized => write!(f, "is over {MAX_NAME_BYTES} bytes long"),
            Self::TooShort { length, least } => {
                write!(f, "needs {least} characters and has {length}")
            }
            Self::TooLong { length, most } => {
                let excess = length.saturating_sub(most);
                write!(
                    f,
                    "has {length} characters, {excess} over the limit of {most}"
                )
            }
        }
    }
}
