//! Placeholders such as `${NAME}`, which Flux and clusterctl fill in. One that is still unfilled
//! stands for an unknown value.

/// The text before the first placeholder, what is between its braces, and the text after it.
///
/// Placeholders nest. One that is never closed runs to the end.
///
/// ```
/// use fleetwarden_rules::placeholder::split_first;
///
/// assert_eq!(split_first("a-${B:=${C}}.d"), Some(("a-", "B:=${C}", ".d")));
/// assert_eq!(split_first("a-$B"), None);
/// ```
pub fn split_first(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once("${")?;
    let mut depth = 1_usize;
    for (at, brace) in rest.match_indices(['{', '}']) {
        depth = if brace == "{" { depth + 1 } else { depth - 1 };
        if depth == 0 {
            return Some((before, rest.get(..at)?, rest.get(at + 1..)?));
        }
    }
    Some((before, rest, ""))
}

/// Whether the text holds a placeholder.
pub fn is_open(text: &str) -> bool {
    text.contains("${")
}

/// The text before, between and after the placeholders. Any of it may be empty.
pub(crate) fn literals(mut text: &str) -> Vec<&str> {
    let mut literals = Vec::new();
    while let Some((before, _, after)) = split_first(text) {
        literals.push(before);
        text = after;
    }
    literals.push(text);
    literals
}

/// Whether two texts could be equal once they are filled in, judging by their literal prefixes and
/// suffixes.
pub(crate) fn may_equal(left: &str, right: &str) -> bool {
    if !is_open(left) && !is_open(right) {
        return left == right;
    }
    let [(left_start, left_end), (right_start, right_end)] =
        [left, right].map(|text| match literals(text)[..] {
            [start, .., end] => (start, end),
            _ => (text, text),
        });
    (left_start.starts_with(right_start) || right_start.starts_with(left_start))
        && (left_end.ends_with(right_end) || right_end.ends_with(left_end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_text_around_a_placeholder_is_known() {
        assert_eq!(literals("${A}.b-${C:=${D}}"), ["", ".b-", ""]);
        assert_eq!(literals("a${B"), ["a", ""]);
        assert!(may_equal("${APP}-web", "cart-web") && may_equal("${A}", "${B}-x"));
        assert!(!may_equal("${APP}-web", "cart") && !may_equal("a", "ab"));
    }
}
