//! Stand-ins for the standard library's text functions, which run less code in a module.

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

/// An empty text with room for a usual message, so that the code which grows one need not run.
#[inline(always)]
pub fn buffer() -> String {
    String::with_capacity(256)
}

/// `parts` in a [`buffer`]. Costs a fraction of `format!`.
#[inline(never)]
pub fn join(parts: &[&str]) -> String {
    let mut text = buffer();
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

#[cfg(test)]
mod tests {
    use super::*;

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
    fn two_control_characters_in_the_same_place_of_two_words_are_seen() {
        assert!(!is_printable_ascii(&"abcdefg\n".repeat(2)));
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
}
