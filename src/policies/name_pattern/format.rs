//! What is wrong with one name under one rule.

use std::fmt;
use std::net::Ipv4Addr;

use regex_lite::{Regex, RegexBuilder};

use super::chars::Chars;
use super::rule::{Form, NameRule, Text};

/// No text longer than this many bytes is a name. With the limits on patterns, it bounds the cost
/// of a match.
pub const LONGEST_NAME: usize = 1024;
const LONGEST_PATTERN: usize = 1024;
const LARGEST_COMPILED_PATTERN: usize = 256 * 1024;

/// One way in which a name breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Violation<'r> {
    Missing,
    Oversized,
    Character(char, &'r Chars),
    First(char, &'r Chars),
    Last(char, &'r Chars),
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
    if pattern.len() > LONGEST_PATTERN {
        return Err(format!(
            "a pattern may have {LONGEST_PATTERN} bytes at most"
        ));
    }
    RegexBuilder::new(pattern)
        .size_limit(LARGEST_COMPILED_PATTERN)
        .build()
        .map_err(|error| format!("not a usable regular expression: {error}"))
}

/// Every flaw of `name`. `pattern` is the rule's own, compiled.
pub fn flaws<'r>(rule: &'r NameRule, pattern: Option<&Regex>, name: &str) -> Vec<Violation<'r>> {
    if name.len() > LONGEST_NAME {
        return vec![Violation::Oversized];
    }
    let mut flaws = Vec::new();
    characters(rule, name, &mut flaws);
    forbidden(rule, name, &mut flaws);

    let length = name.chars().count();
    if let Some(least) = rule.min_length.filter(|least| length < *least) {
        flaws.push(Violation::TooShort { length, least });
    }
    if let Some(most) = rule.max_length.filter(|most| length > *most) {
        flaws.push(Violation::TooLong { length, most });
    }
    if let (Some(pattern), Some(source)) = (pattern, &rule.pattern)
        && !pattern.is_match(name)
    {
        flaws.push(Violation::Pattern(source));
    }
    flaws
}

/// The flaws that a name with these `literals` has, whatever goes between them.
pub fn certain_flaws<'r>(rule: &'r NameRule, literals: &[&str]) -> Vec<Violation<'r>> {
    let mut certain = Vec::new();
    for (at, literal) in literals.iter().enumerate() {
        for flaw in flaws(rule, None, literal) {
            let holds = match flaw {
                Violation::Oversized | Violation::Character(..) | Violation::Word(_) => true,
                Violation::First(..) | Violation::Prefix(_) => at == 0,
                Violation::Last(..) | Violation::Suffix(_) => at + 1 == literals.len(),
                _ => false,
            };
            if holds && !certain.contains(&flaw) {
                certain.push(flaw);
            }
        }
    }
    let length = literals.iter().map(|it| it.chars().count()).sum();
    let most = rule.max_length.filter(|most| length > *most);
    certain.extend(most.map(|most| Violation::TooLong { length, most }));
    certain
}

fn characters<'r>(rule: &'r NameRule, name: &str, flaws: &mut Vec<Violation<'r>>) {
    let mut stray = None;
    if let Some(allowed) = &rule.characters
        && let Some(c) = name.chars().find(|c| !allowed.contains(*c))
    {
        stray = Some(c);
        flaws.push(Violation::Character(c, allowed));
    }
    if let (Some(allowed), Some(c)) = (&rule.first, name.chars().next())
        && !allowed.contains(c)
        && stray != Some(c)
    {
        flaws.push(Violation::First(c, allowed));
    }
    if let (Some(allowed), Some(c)) = (&rule.last, name.chars().next_back())
        && !allowed.contains(c)
        && stray != Some(c)
    {
        flaws.push(Violation::Last(c, allowed));
    }
}

fn forbidden<'r>(rule: &'r NameRule, name: &str, flaws: &mut Vec<Violation<'r>>) {
    let bytes = name.as_bytes();
    for word in rule.forbidden_words.iter() {
        if find_word(name, word).is_some() {
            flaws.push(Violation::Word(word));
        }
    }
    for prefix in rule.forbidden_prefixes.iter() {
        if starts_with(bytes, prefix) {
            flaws.push(Violation::Prefix(prefix));
        }
    }
    for suffix in rule.forbidden_suffixes.iter() {
        let end = bytes.get(bytes.len().saturating_sub(suffix.len())..);
        if starts_with(end.unwrap_or_default(), suffix) {
            flaws.push(Violation::Suffix(suffix));
        }
    }
    let is_name = |word: &Text| word.len() == name.len() && starts_with(bytes, word);
    if rule.forbidden_names.iter().any(is_name) {
        flaws.push(Violation::Reserved);
    }
    for form in rule.forbidden_forms.iter() {
        if has_form(name, *form) {
            flaws.push(Violation::Form(*form));
        }
    }
}

fn has_form(name: &str, form: Form) -> bool {
    match form {
        Form::AllDigits => name.bytes().all(|byte| byte.is_ascii_digit()),
        Form::IpAddress => name.parse::<Ipv4Addr>().is_ok(),
    }
}

/// Ignores ASCII case.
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
            Self::Character(c, allowed) => write!(f, "may not contain '{c}' (only {allowed})"),
            Self::First(c, allowed) => write!(f, "may not start with '{c}' (only {allowed})"),
            Self::Last(c, allowed) => write!(f, "may not end with '{c}' (only {allowed})"),
            Self::Word(word) => write!(f, "may not contain \"{word}\""),
            Self::Prefix(word) => write!(f, "may not start with \"{word}\""),
            Self::Suffix(word) => write!(f, "may not end with \"{word}\""),
            Self::Reserved => f.write_str("is a reserved word"),
            Self::Form(Form::AllDigits) => f.write_str("may not be all digits"),
            Self::Form(Form::IpAddress) => f.write_str("may not be an IP address"),
            Self::Pattern(pattern) => write!(f, "does not match {pattern}"),
            Self::Oversized => write!(f, "is over {LONGEST_NAME} bytes long"),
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
