//! What is wrong with one name under one rule.

use std::net::Ipv4Addr;

use regex_lite::{Regex, RegexBuilder};

use super::chars::Chars;
use super::rule::{Form, Rule, Text};
use crate::text;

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

/// Every flaw of `name`. `pattern` is the rule's own, compiled. A good name allocates nothing, and
/// runs little code but this.
#[inline(never)]
pub fn flaws<'r>(rule: &'r Rule, pattern: Option<&Regex>, name: &str) -> Vec<Flaw<'r>> {
    let mut flaws = Vec::new();
    if name.len() > LONGEST_NAME {
        add(&mut flaws, Flaw::Oversized);
        return flaws;
    }
    let bytes = name.as_bytes();
    let allowed = rule.characters.as_ref().unwrap_or(&Chars::ASCII);
    let is_allowed_ascii = bytes.iter().all(|byte| allowed.lists(*byte));
    let is_listed = |set: &Option<Chars>, byte: Option<&u8>| {
        set.as_ref()
            .zip(byte)
            .is_none_or(|(set, byte)| set.lists(*byte))
    };
    if !(is_allowed_ascii
        && is_listed(&rule.first, bytes.first())
        && is_listed(&rule.last, bytes.last()))
    {
        characters(rule, name, &mut flaws);
    }
    forbidden(rule, name, &mut flaws);

    let length = if is_allowed_ascii {
        name.len()
    } else {
        bytes.iter().filter(|byte| **byte & 0xc0 != 0x80).count()
    };
    if let Some(least) = rule.min_length.filter(|least| length < *least) {
        add(&mut flaws, Flaw::TooShort { length, least });
    }
    if let Some(most) = rule.max_length.filter(|most| length > *most) {
        add(&mut flaws, Flaw::TooLong { length, most });
    }
    if let (Some(pattern), Some(source)) = (pattern, &rule.pattern)
        && !is_match(pattern, name)
    {
        add(&mut flaws, Flaw::Pattern(source));
    }
    flaws
}

#[cold]
#[inline(never)]
fn add<'r>(flaws: &mut Vec<Flaw<'r>>, flaw: Flaw<'r>) {
    flaws.push(flaw);
}

#[inline(never)]
fn is_match(pattern: &Regex, name: &str) -> bool {
    pattern.is_match(name)
}

#[inline(never)]
fn characters<'r>(rule: &'r Rule, name: &str, flaws: &mut Vec<Flaw<'r>>) {
    let mut stray = None;
    if let Some(allowed) = &rule.characters
        && let Some(c) = name.chars().find(|c| !allowed.contains(*c))
    {
        stray = Some(c);
        add(flaws, Flaw::Character(c, allowed));
    }
    if let (Some(allowed), Some(c)) = (&rule.first, name.chars().next())
        && !allowed.contains(c)
        && stray != Some(c)
    {
        add(flaws, Flaw::First(c, allowed));
    }
    if let (Some(allowed), Some(c)) = (&rule.last, name.chars().next_back())
        && !allowed.contains(c)
        && stray != Some(c)
    {
        add(flaws, Flaw::Last(c, allowed));
    }
}

fn forbidden<'r>(rule: &'r Rule, name: &str, flaws: &mut Vec<Flaw<'r>>) {
    let bytes = name.as_bytes();
    for word in rule.forbidden_words.iter() {
        if find_word(name, word).is_some() {
            add(flaws, Flaw::Word(word));
        }
    }
    for prefix in rule.forbidden_prefixes.iter() {
        if starts_with(bytes, prefix) {
            add(flaws, Flaw::Prefix(prefix));
        }
    }
    for suffix in rule.forbidden_suffixes.iter() {
        let end = bytes.get(bytes.len().saturating_sub(suffix.len())..);
        if starts_with(end.unwrap_or_default(), suffix) {
            add(flaws, Flaw::Suffix(suffix));
        }
    }
    let is_name = |word: &Text| word.len() == name.len() && starts_with(bytes, word);
    if rule.forbidden_names.iter().any(is_name) {
        add(flaws, Flaw::Reserved);
    }
    for form in rule.forbidden_forms.iter() {
        if has_form(name, *form) {
            add(flaws, Flaw::Form(*form));
        }
    }
}

#[inline(never)]
fn has_form(name: &str, form: Form) -> bool {
    match form {
        Form::AllDigits => name.bytes().all(|byte| byte.is_ascii_digit()),
        Form::IpAddress => name.parse::<Ipv4Addr>().is_ok(),
    }
}

/// Ignores ASCII case.
#[inline(never)]
fn starts_with(name: &[u8], word: &str) -> bool {
    let mut pairs = name.iter().zip(word.bytes());
    name.len() >= word.len() && pairs.all(|(a, b)| a.eq_ignore_ascii_case(&b))
}

/// Where `word` starts in `name`, ignoring ASCII case.
pub fn find_word(name: &str, word: &str) -> Option<usize> {
    // The two cases of a letter differ in this bit.
    let first = word.bytes().next()? | 0x20;
    let mut parts = name.as_bytes().windows(word.len());
    parts.position(|part| {
        part.first().is_some_and(|it| it | 0x20 == first) && starts_with(part, word)
    })
}

impl Flaw<'_> {
    /// Completes "The name ..." at the end of `text`.
    #[inline(never)]
    pub fn describe(self, text: &mut String) {
        let mut stray = |verb, c: char, allowed: &Chars| {
            text::append(
                text,
                &[
                    "may not ",
                    verb,
                    " '",
                    c.encode_utf8(&mut [0; 4]),
                    "' (only ",
                ],
            );
            allowed.describe(text);
            text::append(text, &[")"]);
        };
        match self {
            Self::Character(c, allowed) => stray("contain", c, allowed),
            Self::First(c, allowed) => stray("start with", c, allowed),
            Self::Last(c, allowed) => stray("end with", c, allowed),
            Self::Word(word) => text::append(text, &["may not contain \"", word, "\""]),
            Self::Prefix(word) => text::append(text, &["may not start with \"", word, "\""]),
            Self::Suffix(word) => text::append(text, &["may not end with \"", word, "\""]),
            Self::Reserved => text::append(text, &["is a reserved word"]),
            Self::Form(Form::AllDigits) => text::append(text, &["may not be all digits"]),
            Self::Form(Form::IpAddress) => text::append(text, &["may not be an IP address"]),
            Self::Pattern(pattern) => text::append(text, &["does not match ", pattern]),
            Self::Oversized => *text += &format!("is over {LONGEST_NAME} bytes long"),
            Self::TooShort { length, least } => {
                *text += &format!("needs {least} characters and has {length}");
            }
            Self::TooLong { length, most } => {
                let excess = length.saturating_sub(most);
                *text += &format!("has {length} characters, {excess} over the limit of {most}");
            }
        }
    }
}
