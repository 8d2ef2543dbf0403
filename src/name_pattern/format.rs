//! What is wrong with one name under one rule.

use std::fmt;
use std::net::Ipv4Addr;

use regex_lite::{Regex, RegexBuilder};

use super::chars::Chars;
use super::rule::{Form, Rule, Text};

/// No text longer than this many bytes is a name. With the limits on patterns, it bounds the cost
/// of a match.
pub const LONGEST_NAME: usize = 1024;
const LONGEST_PATTERN: usize = 1024;
const LARGEST_COMPILED_PATTERN: usize = 256 * 1024;

/// One way in which a name breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw<'r> {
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

/// Every flaw of `name`. `pattern` is the rule's own, compiled. A good name allocates nothing.
pub fn flaws<'r>(rule: &'r Rule, pattern: Option<&Regex>, name: &str) -> Vec<Flaw<'r>> {
    if name.len() > LONGEST_NAME {
        return vec![Flaw::Oversized];
    }
    let mut flaws = Vec::new();
    characters(rule, name, &mut flaws);
    forbidden(rule, name, &mut flaws);

    let length = if name.is_ascii() {
        name.len()
    } else {
        name.chars().count()
    };
    if let Some(least) = rule.min_length.filter(|least| length < *least) {
        flaws.push(Flaw::TooShort { length, least });
    }
    if let Some(most) = rule.max_length.filter(|most| length > *most) {
        flaws.push(Flaw::TooLong { length, most });
    }
    if let (Some(source), Some(pattern)) = (&rule.pattern, pattern)
        && !pattern.is_match(name)
    {
        flaws.push(Flaw::Pattern(source));
    }
    flaws
}

fn characters<'r>(rule: &'r Rule, name: &str, flaws: &mut Vec<Flaw<'r>>) {
    let mut stray = None;
    if let Some(allowed) = &rule.characters
        && let Some(c) = name.chars().find(|c| !allowed.contains(*c))
    {
        stray = Some(c);
        flaws.push(Flaw::Character(c, allowed));
    }
    if let (Some(allowed), Some(c)) = (&rule.first, name.chars().next())
        && !allowed.contains(c)
        && stray != Some(c)
    {
        flaws.push(Flaw::First(c, allowed));
    }
    if let (Some(allowed), Some(c)) = (&rule.last, name.chars().next_back())
        && !allowed.contains(c)
        && stray != Some(c)
    {
        flaws.push(Flaw::Last(c, allowed));
    }
}

fn forbidden<'r>(rule: &'r Rule, name: &str, flaws: &mut Vec<Flaw<'r>>) {
    let is = |part: Option<&str>, word: &Text| part.is_some_and(|p| p.eq_ignore_ascii_case(word));
    for word in rule.forbidden_words.iter() {
        if find_word(name, word).is_some() {
            flaws.push(Flaw::Word(word));
        }
    }
    for prefix in rule.forbidden_prefixes.iter() {
        if is(name.get(..prefix.len()), prefix) {
            flaws.push(Flaw::Prefix(prefix));
        }
    }
    for suffix in rule.forbidden_suffixes.iter() {
        if is(name.get(name.len().saturating_sub(suffix.len())..), suffix) {
            flaws.push(Flaw::Suffix(suffix));
        }
    }
    if rule.forbidden_names.iter().any(|word| is(Some(name), word)) {
        flaws.push(Flaw::Reserved);
    }
    for form in rule.forbidden_forms.iter() {
        let has_form = match form {
            Form::AllDigits => name.bytes().all(|byte| byte.is_ascii_digit()),
            Form::IpAddress => name.parse::<Ipv4Addr>().is_ok(),
        };
        if has_form {
            flaws.push(Flaw::Form(*form));
        }
    }
}

/// Where `word` starts in `name`, ignoring ASCII case.
pub fn find_word(name: &str, word: &str) -> Option<usize> {
    let mut parts = name.as_bytes().windows(word.len().max(1));
    parts.position(|part| part.eq_ignore_ascii_case(word.as_bytes()))
}

/// Completes "The name ...".
impl fmt::Display for Flaw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Oversized => write!(f, "is over {LONGEST_NAME} bytes long"),
            Self::Character(c, allowed) => write!(f, "may not contain '{c}' (only {allowed})"),
            Self::First(c, allowed) => write!(f, "may not start with '{c}' (only {allowed})"),
            Self::Last(c, allowed) => write!(f, "may not end with '{c}' (only {allowed})"),
            Self::Word(word) => write!(f, "may not contain \"{word}\""),
            Self::Prefix(prefix) => write!(f, "may not start with \"{prefix}\""),
            Self::Suffix(suffix) => write!(f, "may not end with \"{suffix}\""),
            Self::Reserved => f.write_str("is a reserved word"),
            Self::Form(Form::AllDigits) => f.write_str("may not be all digits"),
            Self::Form(Form::IpAddress) => f.write_str("may not be an IP address"),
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
            Self::Pattern(pattern) => write!(f, "does not match {pattern}"),
        }
    }
}
