//! Sets of characters, written like the inside of a regular expression's brackets.

use serde::{Deserialize, Deserializer, de};

use crate::text;

/// Stands for the letters and digits of every script.
const ANY_SCRIPT: &str = r"\p{Alnum}";

/// A set of characters such as `a-z0-9-`. Testing one is a shift and a mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chars {
    ascii: [u32; 4],
    any_script: bool,
}

impl Chars {
    pub const ASCII: Self = Self {
        ascii: [u32::MAX; 4],
        any_script: false,
    };

    /// The set that `class` spells, for presets. A misspelt one is `None`, which their tests catch.
    pub const fn of(class: &str) -> Option<Self> {
        let mut set = Self {
            ascii: [0; 4],
            any_script: false,
        };
        let mut rest = class.as_bytes();
        loop {
            let (low, high, tail) = match rest {
                [] if class.is_empty() => return None,
                [] => return Some(set),
                [
                    b'\\',
                    b'p',
                    b'{',
                    b'A',
                    b'l',
                    b'n',
                    b'u',
                    b'm',
                    b'}',
                    tail @ ..,
                ] => {
                    set.any_script = true;
                    let mut ranges = RANGES.as_slice();
                    while let [(word, members), others @ ..] = ranges {
                        set.ascii[*word] |= *members;
                        ranges = others;
                    }
                    rest = tail;
                    continue;
                }
                [low, b'-', high, tail @ ..] => (*low, *high, tail),
                [one, tail @ ..] => (*one, *one, tail),
            };
            // A range across kinds of character, such as `_-.` or `A-z`, is always a slip.
            let same_kind = (low.is_ascii_lowercase() && high.is_ascii_lowercase())
                || (low.is_ascii_uppercase() && high.is_ascii_uppercase())
                || (low.is_ascii_digit() && high.is_ascii_digit());
            let plain = matches!(low, b' '..=b'~') && !matches!(low, b'\\' | b'[' | b']' | b'^');
            if !plain || low > high || (low < high && !same_kind) {
                return None;
            }
            let mut byte = low;
            while byte <= high {
                set.ascii[byte as usize / 32] |= 1 << (byte % 32);
                byte += 1;
            }
            rest = tail;
        }
    }

    /// Whether `byte` is one of the set's ASCII characters.
    #[inline(always)]
    pub fn lists(&self, byte: u8) -> bool {
        let bits = self.ascii.get(usize::from(byte / 32));
        bits.is_some_and(|bits| bits >> (byte % 32) & 1 == 1)
    }

    #[inline(never)]
    pub fn contains(&self, c: char) -> bool {
        u8::try_from(c).is_ok_and(|byte| self.lists(byte))
            || (self.any_script && is_alphanumeric(c))
    }

    /// Adds the set in words to `text`: `a-z, 0-9 or '-'`.
    #[inline(never)]
    pub fn describe(&self, text: &mut String) {
        let (mut left, mut is_first) = (self.ascii, !self.any_script);
        if self.any_script {
            text.push_str("letters, digits");
            RANGES
                .iter()
                .for_each(|&(word, members)| left[word % 4] &= !members);
        }
        while let Some((low, high)) = take_run(&mut left) {
            let joint = match left {
                _ if is_first => "",
                [0, 0, 0, 0] => " or ",
                _ => ", ",
            };
            text::append(text, &[joint]);
            for byte in if low == high {
                [b'\'', low, b'\'']
            } else {
                [low, b'-', high]
            } {
                text::push(text, byte.into());
            }
            is_first = false;
        }
    }
}

/// Where a-z, A-Z and 0-9 are in a set: the word, and its bits.
const RANGES: [(usize, u32); 3] = [(3, 0x07ff_fffe), (2, 0x07ff_fffe), (1, 0x03ff_0000)];

/// Removes the first range of letters or digits from `set`, or else the first character.
fn take_run(set: &mut [u32; 4]) -> Option<(u8, u8)> {
    let mut in_range = RANGES
        .iter()
        .map(|&(word, members)| (word, set[word % 4] & members));
    let (word, bits) = match in_range.find(|(_, bits)| *bits != 0) {
        Some(found) => found,
        None => {
            let (word, bits) = set.iter().enumerate().find(|(_, bits)| **bits != 0)?;
            (word, 1 << bits.trailing_zeros())
        }
    };
    // Adding the lowest bit carries through the run that it starts.
    let run = bits & !bits.wrapping_add(1 << bits.trailing_zeros());
    set[word % 4] &= !run;
    let byte = |bit: u32| (word as u32 * 32 + bit) as u8;
    Some((byte(run.trailing_zeros()), byte(31 - run.leading_zeros())))
}

#[cold]
#[inline(never)]
fn is_alphanumeric(c: char) -> bool {
    c.is_alphanumeric()
}

impl<'de> Deserialize<'de> for Chars {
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
            let mut text = String::new();
            Chars::of(class).unwrap().describe(&mut text);
            assert_eq!(text, words, "{class}");
        }
    }
}
