//! The path of a field, such as `spec.subnets[0].name` or `metadata.labels["example.com/team"]`.

/// One segment of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Segment<'p> {
    /// `.key`
    Key(&'p str),
    /// `["key.with/dots"]`
    QuotedKey(&'p str),
    /// `[0]`
    Item(usize),
    /// `[]`
    Each,
}

/// The first segment of `path`, and the rest of it. `None` at its end, or where it is malformed.
pub fn split_first(path: &str) -> Option<(Segment<'_>, &str)> {
    let Some(bracketed) = path.strip_prefix('[') else {
        let path = path.strip_prefix('.').unwrap_or(path);
        // A search by bytes takes less fuel than one by characters.
        let end = path.bytes().position(|byte| matches!(byte, b'.' | b'['));
        let end = end.unwrap_or(path.len());
        let (key, rest) = path.split_at_checked(end).filter(|_| end > 0)?;
        return Some((Segment::Key(key), rest));
    };
    let (inside, rest) = bracketed.split_once(']')?;
    let segment = match inside
        .strip_prefix('"')
        .and_then(|quoted| quoted.strip_suffix('"'))
    {
        Some(key) => Segment::QuotedKey(key),
        None if inside.is_empty() => Segment::Each,
        None => Segment::Item(inside.parse().ok()?),
    };
    Some((segment, rest))
}

/// Whether `path` has a `[]`. A quoted key cannot hold one, since it ends at its first `]`.
pub(crate) fn has_each(path: &str) -> bool {
    path.as_bytes().windows(2).any(|pair| matches!(pair, b"[]"))
}

/// The segments of a path that a user wrote, if it is well formed.
pub fn parse(path: &str) -> Option<Vec<Segment<'_>>> {
    let (mut segments, mut rest) = (Vec::new(), path);
    while segments.is_empty() || !rest.is_empty() {
        // A path starts with a key, and each later segment starts with `.` or `[`.
        if rest.starts_with(['.', '[']) == segments.is_empty() {
            return None;
        }
        let (segment, after) = split_first(rest)?;
        segments.push(segment);
        rest = after;
    }
    Some(segments)
}

/// Whether `path` has only plain keys, as Kubewarden's field masks must.
pub fn is_dotted(path: &str) -> bool {
    let is_plain = |segment: &Segment<'_>| matches!(segment, Segment::Key(key) if !key.contains(['*', '$', ' ', ']']));
    parse(path).is_some_and(|segments| segments.iter().all(is_plain))
}

/// Fills the `[]` segments of `path` with `positions`, from the left.
pub fn locate(path: &str, positions: &[usize]) -> String {
    positions.iter().fold(path.into(), |path, position| {
        path.replacen("[]", &format!("[{position}]"), 1)
    })
}

#[cfg(test)]
mod tests {
    use super::Segment::*;
    use super::*;

    #[test]
    fn a_path_is_keys_and_positions() {
        let segments = vec![Key("a"), Each, Key("b"), Item(2), QuotedKey("c.d/e")];
        assert_eq!(parse(r#"a[].b[2]["c.d/e"]"#), Some(segments));
        for malformed in ["", ".a", "[0]", "a.", "a..b", "a[", "a[x]", "a[0]b"] {
            assert_eq!(parse(malformed), None, "{malformed}");
        }
    }
}
