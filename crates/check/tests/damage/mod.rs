//! A marker to plant in Secrets, and the typos that may bring it into a message.

use proptest::prelude::*;
use proptest::sample::{Index, select};

/// The value of every Secret here. Half of it would be a leak too.
pub const MARKER: &str = "zq7zq7zq7zq7";
pub const TRACE: &str = "zq7zq7";

#[derive(Clone, Debug)]
pub enum Damage {
    Insert(&'static str),
    BeforeValue(&'static str),
    Delete(usize),
    DeleteLine,
    RepeatLine,
    Indent(&'static str),
    CutOffEnd,
}

impl Damage {
    pub fn any() -> impl Strategy<Value = Self> {
        let text = || {
            select(
                &[
                    ":", ": ", "\"", "'", "{", "}", "[", "]", ",", "\t", " ", "\n", "- ", "? ",
                    "# ", "*", "&", "!", "%", "@", "|", "\\", "{{", "\u{a0}", "\n---\n", "!!int ",
                    "!!bool ", "<<: ", "x",
                ][..],
            )
        };
        prop_oneof![
            3 => text().prop_map(Self::Insert),
            2 => text().prop_map(Self::BeforeValue),
            3 => (1..6usize).prop_map(Self::Delete),
            1 => Just(Self::DeleteLine),
            1 => Just(Self::RepeatLine),
            1 => select(&["", " ", "    ", "      "][..]).prop_map(Self::Indent),
            1 => Just(Self::CutOffEnd),
        ]
    }

    pub fn apply(&self, file: &mut String, place: Index) {
        let at = file.floor_char_boundary(place.index(file.len() + 1));
        let start = file[..at].rfind('\n').map_or(0, |offset| offset + 1);
        let end = file[at..]
            .find('\n')
            .map_or(file.len(), |offset| at + offset + 1);
        let line = file[start..end].to_owned();
        match *self {
            Self::Insert(text) => file.insert_str(at, text),
            Self::BeforeValue(text) => file.insert_str(
                file[at..].find(MARKER).map_or(at, |offset| at + offset),
                text,
            ),
            Self::Delete(length) => {
                file.replace_range(at..file.floor_char_boundary(at + length), "")
            }
            Self::DeleteLine => file.replace_range(start..end, ""),
            Self::RepeatLine => file.insert_str(start, &line),
            Self::Indent(depth) => {
                file.replace_range(start..end, &[depth, line.trim_start()].concat())
            }
            Self::CutOffEnd => file.truncate(at),
        }
    }
}
