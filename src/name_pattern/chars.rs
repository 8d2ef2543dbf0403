//! Sets of characters, written like the inside of a regular expression's brackets.

use std::fmt;

use serde::{Deserialize, Deserializer, de};

/// Stands for the letters and digits of every script.
const ANY_SCRIPT: &str = r"\p{Alnum}";

/// A set of characters such as `a-z0-9-`. Testing one is a shift and a mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chars {
    ascii: [u32; 4],
    any_script: bool,
}

impl Chars {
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

    #[inline(always)]
    pub fn contains(&self, c: char) -> bool {
        let listed = self.ascii.get(c as usize / 32);
        listed.is_some_and(|bits| bits >> (c as u32 % 32) & 1 == 1)
            || (self.any_script && c.is_alphanumeric())
    }
}

/// The set in words: `a-z, 0-9 or '-'`.
impl fmt::Display for Chars {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        if self.any_script {
            parts.push("letters, digits".to_owned());
        } else {
            for kind in ['a'..='z', 'A'..='Z', '0'..='9'] {
                let mut members = kind.filter(|c| self.contains(*c)).peekable();
                while let Some(low) = members.next() {
                    let mut high = low;
                    while let Some(next) = members.next_if(|c| *c as u32 == high as u32 + 1) {
                        high = next;
                    }
                    parts.push(if low == high {
                        format!("'{low}'")
                    } else {
                        format!("{low}-{high}")
                    });
                }
            }
        }
        let marks = (' '..='~').filter(|c| !c.is_ascii_alphanumeric() && self.contains(*c));
        parts.extend(marks.map(|c| format!("'{c}'")));
        for (i, part) in parts.iter().enumerate() {
            let joint = match i {
                0 => "",
                _ if i + 1 == parts.len() => " or ",
                _ => ", ",
            };
            write!(f, "{joint}{part}")?;
        }
        Ok(())
    }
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
