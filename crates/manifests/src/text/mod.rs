//! Text for a person to read: escapes, tables and short lists.

mod escape;

use std::fmt::Display;

use fleetwarden_rules::shorten;

pub use self::escape::{printable, printable_json};

/// A word of this length is longer than any name that Kubernetes takes, with its namespace.
const MAX_WORD_LENGTH: usize = 400;
const MAX_MESSAGE_LENGTH: usize = 2_000;

/// Rows in aligned columns. The last column may be of any width.
pub fn table<const N: usize>(rows: &[[String; N]]) -> String {
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells
            .map(|cell| printable(cell).chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: [usize; N] = std::array::from_fn(width);
    let lines = rows.iter().map(|row| {
        let cells = row.iter().zip(widths).map(|(cell, width)| {
            let cell = printable(cell);
            let gap = " ".repeat(width + 2 - cell.chars().count());
            format!("{cell}{gap}")
        });
        format!("{}\n", String::from_iter(cells).trim_end())
    });
    lines.collect()
}

/// A [`table`] under a row of titles, or nothing if it has no rows.
pub fn headed<const N: usize>(titles: [&str; N], mut rows: Vec<[String; N]>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    rows.insert(0, titles.map(String::from));
    table(&rows)
}

/// Lists at most `most` items, as in `a, b and 3 more`.
pub fn some_of(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown = Vec::from_iter(items.by_ref().take(most).map(|item| item.to_string())).join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// Puts a number before a noun, as in `1 object` and `2 objects`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Shortens a message that repeats a very long value of the input.
pub fn cut_long_values(text: &mut String) {
    if text.len() > MAX_WORD_LENGTH {
        let words = text.split(' ').take(MAX_MESSAGE_LENGTH);
        let words = Vec::from_iter(words.map(|word| shorten(word, MAX_WORD_LENGTH)));
        *text = shorten(&words.join(" "), MAX_MESSAGE_LENGTH).into_owned();
    }
}
