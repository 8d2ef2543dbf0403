//! Small helpers for text: globs, shortening and spelling.

use std::borrow::Cow;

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

/// The text before and after the first `separator`, an ASCII character. On short text this
/// costs a fraction of `str::split_once`.
pub fn split_at_byte(text: &str, separator: u8) -> (&str, Option<&str>) {
    match text.bytes().position(|byte| byte == separator) {
        Some(at) => (text.get(..at).unwrap_or_default(), text.get(at + 1..)),
        None => (text, None),
    }
}

/// As `==`. Wasm's `memcmp` takes one byte at a time, and this takes eight.
#[inline(always)]
pub fn equal(a: &str, b: &str) -> bool {
    a.len() == b.len() && same_bytes(a.as_bytes(), b.as_bytes())
}

#[inline(never)]
fn same_bytes(mut a: &[u8], mut b: &[u8]) -> bool {
    while let (Some((x, a_rest)), Some((y, b_rest))) =
        (a.split_first_chunk::<8>(), b.split_first_chunk::<8>())
    {
        if x != y {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    a.iter().zip(b).all(|(x, y)| x == y)
}

/// `parts` as one text, with room to add to it. Costs a fraction of `format!`.
#[inline(never)]
pub fn join(parts: &[&str]) -> String {
    let mut text = String::with_capacity(256);
    append(&mut text, parts);
    text
}

/// As [`join`], at the end of `text`.
#[inline(never)]
pub fn append(text: &mut String, parts: &[&str]) {
    for part in parts {
        text.push_str(part);
    }
}

/// As `String::push`, in one place.
#[inline(never)]
pub fn push(text: &mut String, c: char) {
    text.push(c);
}

/// As much of `text` as fits in `count` bytes. Never cuts a character.
#[inline(always)]
pub fn first_bytes(text: &str, count: usize) -> &str {
    #[cold]
    #[inline(never)]
    fn cut(text: &str, count: usize) -> &str {
        text.get(..text.floor_char_boundary(count))
            .unwrap_or_default()
    }
    if text.len() <= count {
        text
    } else {
        cut(text, count)
    }
}

/// The first `count` characters of `text`, or all that it has.
#[inline(always)]
pub fn first_chars(text: &str, count: usize) -> &str {
    #[cold]
    #[inline(never)]
    fn cut(text: &str, count: usize) -> &str {
        let end = text.char_indices().nth(count);
        end.and_then(|(end, _)| text.get(..end)).unwrap_or(text)
    }
    if text.len() <= count {
        text
    } else {
        cut(text, count)
    }
}

/// Whether every byte is from a space to a tilde. Tests eight at a time.
pub fn is_printable_ascii(text: &str) -> bool {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (chunks, rest) = text.as_bytes().as_chunks();
    // A byte below a space borrows, and one above a tilde carries, into its top bit.
    let outside = |word: u64| word | word.wrapping_sub(ONES * 0x20) | word.wrapping_add(ONES);
    let words = chunks
        .iter()
        .map(|chunk| outside(u64::from_le_bytes(*chunk)));
    words.fold(0, |all, word| all | word) & (ONES << 7) == 0
        && rest.iter().all(|byte| (b' '..=b'~').contains(byte))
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
    fn every_character_is_judged_printable_or_not_at_every_position() {
        for character in '\0'..='\u{100}' {
            for position in 0..18 {
                let text = format!(
                    "{}{character}{}",
                    " ".repeat(position),
                    "~".repeat(17 - position)
                );
                assert_eq!(
                    is_printable_ascii(&text),
                    matches!(character, ' '..='~'),
                    "{text:?}"
                );
            }
        }
    }

    #[test]
    fn texts_that_differ_in_any_one_place_are_not_equal() {
        let all = "abcdefghijklmnopqrstuvwxyz";
        for text in (0..all.len()).map(|length| &all[..length]) {
            assert!(equal(text, text) && !equal(text, all) && !equal(all, text));
            for letter in text.chars() {
                assert!(
                    !equal(text, &text.replace(letter, "-")),
                    "{letter} of {text}"
                );
            }
        }
    }

    #[test]
    fn the_start_of_a_text_is_whole_characters() {
        let starts = [0, 1, 3, 4, 5, 6].map(|count| first_bytes("a€b", count));
        assert_eq!(starts, ["", "a", "a", "a€", "a€b", "a€b"]);
        let starts = [0, 2, 3, 4, 5].map(|count| first_chars("a€b", count));
        assert_eq!(starts, ["", "a€", "a€b", "a€b", "a€b"]);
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
