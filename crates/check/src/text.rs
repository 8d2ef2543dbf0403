//! Tables and short lists for a person to read.

use std::fmt::Display;

use crate::printable;

/// Rows in aligned columns. The last column may be of any width.
pub(crate) fn table<const N: usize>(rows: &[[String; N]]) -> String {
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
pub(crate) fn headed<const N: usize>(titles: [&str; N], mut rows: Vec<[String; N]>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    rows.insert(0, titles.map(String::from));
    table(&rows)
}

/// `a, b and 3 more`.
pub(crate) fn some_of(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown = Vec::from_iter(items.by_ref().take(most).map(|it| it.to_string())).join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
