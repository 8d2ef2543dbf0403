//! Small helpers for text: globs, shortening and spelling.

use std::borrow::Cow;

use wildmatch::WildMatch;

use super::invalid::Invalid;

/// Whether `text` matches `pattern`, where `*` is any run of characters and `?` is one.
pub fn glob(pattern: &str, text: &str) -> bool {
    WildMatch::new(pattern).matches(text)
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
    format!("{}...", first_bytes(text, limit.saturating_sub(3))).into()
}

/// Shortens `text` in the middle, since a chain of errors has its cause at the end.
pub fn shorten_middle(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit {
        return text.into();
    }
    let start = shorten(text, limit / 3);
    let end = text.ceil_char_boundary(text.len() - limit.saturating_sub(start.len()));
    format!("{start}{}", text.get(end..).unwrap_or_default()).into()
}

/// As much of `text` as fits in `count` bytes. Never cuts a character.
pub fn first_bytes(text: &str, count: usize) -> &str {
    let end = text.floor_char_boundary(count);
    text.get(..end).unwrap_or_default()
}

/// The first `count` characters of `text`, or all that it has.
pub fn first_chars(text: &str, count: usize) -> &str {
    let end = text.char_indices().nth(count);
    end.and_then(|(end, _)| text.get(..end)).unwrap_or(text)
}

/// The word in `known` of which `word` is most likely a misspelling.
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
pub fn unknown(noun: &str, word: &str, known: &[&str]) -> Invalid {
    let advice = match nearest(word, known) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "there are none".to_owned(),
        None => format!("expected one of {}", shorten(&known.join(", "), 600)),
    };
    Invalid::unknown_name(format!("unknown {noun} `{}`; {advice}", shorten(word, 100)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortening_keeps_whole_characters() {
        assert_eq!(shorten("€€€", 9), "€€€");
        assert_eq!(shorten("€€€", 8), "€...");
        assert_eq!(shorten_middle("a€€€€€z", 17), "a€€€€€z");
        assert_eq!(shorten_middle("a€€€€€z", 16), "a...€€€z");
    }

    #[test]
    fn only_a_close_spelling_is_suggested() {
        let known = ["levels", "exempt"];
        assert_eq!(nearest("Exmept", &known), Some("exempt"));
        assert_eq!(nearest("exit", &known), None);
    }
}
