//! Small helpers for text: globs, shortening and spelling.

mod lean;

use std::borrow::Cow;

pub use lean::*;

use crate::invalid::Invalid;

/// Whether `text` matches `pattern`, where `*` is any run of characters and `?` is one.
pub fn glob(pattern: &str, text: &str) -> bool {
    let (mut pattern, mut text) = (pattern.as_bytes(), text.as_bytes());
    // Users' names differ at their ends, after the namespace's `*`.
    while let [rest @ .., last] = pattern
        && !matches!(last, b'*' | b'?')
    {
        match text {
            [before @ .., same] if same == last => (pattern, text) = (rest, before),
            _ => return false,
        }
    }
    // Only the latest `*` ever needs to take more, so there is no exponential backtracking.
    let mut retry = None;
    loop {
        match (pattern, text) {
            ([], []) | ([b'*'], _) => return true,
            ([b'*', rest @ ..], _) => {
                pattern = rest;
                retry = Some((rest, text));
            }
            ([b'?', rest @ ..], [_, ..]) => (pattern, text) = (rest, after_char(text)),
            ([a, rest @ ..], [b, tail @ ..]) if a == b => (pattern, text) = (rest, tail),
            _ => match retry {
                Some((rest, taken @ [_, ..])) => {
                    (pattern, text) = (rest, after_char(taken));
                    retry = Some((pattern, text));
                }
                _ => return false,
            },
        }
    }
}

fn after_char(utf8: &[u8]) -> &[u8] {
    let continuation = utf8.iter().skip(1).take_while(|&&b| b & 0xc0 == 0x80);
    utf8.get(1 + continuation.count()..).unwrap_or_default()
}

/// Whether any of `patterns` matches `text`.
pub fn any_glob(patterns: &[impl AsRef<str>], text: &str) -> bool {
    patterns.iter().any(|pattern| glob(pattern.as_ref(), text))
}

/// `text` in at most `limit` bytes, with `...` for what is left out. Never cuts a character.
pub fn shorten(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit {
        return text.into();
    }
    shortened(text, limit).into()
}

#[cold]
#[inline(never)]
fn shortened(text: &str, limit: usize) -> String {
    join(&[first_bytes(text, limit.saturating_sub(3)), "..."])
}

/// The one of `known` that `word` is most likely a slip for.
pub fn nearest<'k>(word: &str, known: &[&'k str]) -> Option<&'k str> {
    let word = shorten(word, 100).to_ascii_lowercase();
    let distances = known.iter().map(|&candidate| {
        let distance = strsim::osa_distance(&word, &candidate.to_ascii_lowercase());
        (distance, candidate)
    });
    let (distance, candidate) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= word.len().max(candidate.len()).div_ceil(3)).then_some(candidate)
}

/// The error for a `word` that is none of the `known` ones. `noun` says what they are.
#[cold]
pub fn unknown(noun: &str, word: &str, known: &[&str]) -> Invalid {
    let advice = match nearest(word, known) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "there are none".to_owned(),
        None => format!("expected one of {}", shorten(&known.join(", "), 600)),
    };
    Invalid::new(format!("unknown {noun} `{}`; {advice}", shorten(word, 100)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_glob_equals_its_regex(pattern in "[abé*?]{0,6}", text in "[abé€]{0,7}") {
            let regex = format!("^{}$", pattern.replace('*', ".*").replace('?', "."));
            let expected = regex_lite::Regex::new(&regex).unwrap().is_match(&text);
            prop_assert_eq!(glob(&pattern, &text), expected);
        }
    }

    #[test]
    fn shortening_keeps_whole_characters() {
        assert_eq!(shorten("€€€", 9), "€€€");
        assert_eq!(shorten("€€€", 8), "€...");
    }

    #[test]
    fn only_a_close_spelling_is_suggested() {
        let known = ["levels", "exempt"];
        assert_eq!(nearest("Exmept", &known), Some("exempt"));
        assert_eq!(nearest("exit", &known), None);
    }
}
