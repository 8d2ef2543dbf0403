//! Sets of characters, written like the inside of a regular expression's brackets.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, de};

/// The class of the letters and digits of every script.
const ANY_SCRIPT: &str = r"\p{Alnum}";
const ANY_SCRIPT_BYTES: &[u8] = ANY_SCRIPT.as_bytes();

/// The runs of characters that a range may span.
const RANGES: [RangeInclusive<char>; 3] = ['a'..='z', 'A'..='Z', '0'..='9'];

/// A set of characters such as `a-z0-9-`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CharSet {
    /// One bit for each ASCII character. As a `u128`, its alignment would pad every preset.
    ascii: [u8; 16],
    any_script: bool,
}

impl CharSet {
    const fn bits(self) -> u128 {
        u128::from_le_bytes(self.ascii)
    }

    /// Parses a class such as `a-z0-9-`. A misspelt class gives `None`, which the presets' tests
    /// catch.
    pub const fn of(class: &str) -> Option<Self> {
        let mut set = Self {
            ascii: [0; 16],
            any_script: false,
        };
        let mut rest = class.as_bytes();
        loop {
            if let Some((ANY_SCRIPT_BYTES, tail)) = rest.split_at_checked(ANY_SCRIPT.len()) {
                set.any_script = true;
                rest = tail;
            }
            let (low, high, tail) = match rest {
                [] if class.is_empty() => return None,
                [] => return Some(set),
                [low, b'-', high, tail @ ..] => (*low, *high, tail),
                [one, tail @ ..] => (*one, *one, tail),
            };
            // A range across kinds of character, such as `_-.` or `A-z`, is always a mistake.
            let same_kind = (low.is_ascii_lowercase() && high.is_ascii_lowercase())
                || (low.is_ascii_uppercase() && high.is_ascii_uppercase())
                || (low.is_ascii_digit() && high.is_ascii_digit());
            let plain = matches!(low, b' '..=b'~') && !matches!(low, b'\\' | b'[' | b']' | b'^');
            if !plain || low > high || (low < high && !same_kind) {
                return None;
            }
            set.ascii = (set.bits() | ((1 << (high + 1)) - (1 << low))).to_le_bytes();
            rest = tail;
        }
    }

    pub fn contains(&self, character: char) -> bool {
        (character.is_ascii() && self.bits() >> u32::from(character) & 1 == 1)
            || (self.any_script && character.is_alphanumeric())
    }
}

/// The set in words: `a-z, 0-9 or '-'`.
impl fmt::Display for CharSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        if self.any_script {
            parts.push("letters, digits".to_owned());
        } else {
            for range in RANGES {
                let members: Vec<char> = range
                    .filter(|character| self.contains(*character))
                    .collect();
                let runs =
                    members.chunk_by(|left, right| u32::from(*left) + 1 == u32::from(*right));
                parts.extend(runs.filter_map(|run| match run {
                    [first, .., last] => Some(format!("{first}-{last}")),
                    _ => run.first().map(|one| format!("'{one}'")),
                }));
            }
        }
        let others = (' '..='~')
            .filter(|character| !character.is_alphanumeric() && self.contains(*character));
        parts.extend(others.map(|character| format!("'{character}'")));
        match parts.split_last() {
            Some((last, others @ [_, ..])) => write!(f, "{} or {last}", others.join(", ")),
            _ => f.write_str(&parts.concat()),
        }
    }
}

impl<'de> Deserialize<'de> for CharSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let class = String::deserialize(deserializer)?;
        Self::of(&class).ok_or_else(|| {
            de::Error::custom(format_args!(
                "\"{class}\" is not a set of characters: list ASCII characters, ranges such as \
                 a-z and {ANY_SCRIPT}, with no brackets and any hyphen last, as in \"a-z0-9.-\""
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_is_described_by_its_ranges_and_then_its_other_characters() {
        for (class, words) in [
            ("a-z", "a-z"),
            ("_", "'_'"),
            ("0-9A-Za-z", "a-z, A-Z or 0-9"),
            ("xa-fh0-1", "a-f, 'h', 'x' or 0-1"),
            ("~z{/:9 @`", "'z', '9', ' ', '/', ':', '@', '`', '{' or '~'"),
            (r"\p{Alnum}", "letters, digits"),
            (r"\p{Alnum}_.-", "letters, digits, '-', '.' or '_'"),
        ] {
            assert_eq!(CharSet::of(class).unwrap().to_string(), words, "{class}");
        }
    }
}
