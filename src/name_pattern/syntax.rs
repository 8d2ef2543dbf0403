//! The two small languages of a rule: field paths and name templates.
//!
//! The parsers are `const`, so that the compiler reads the presets with the code that reads a
//! user's rule.

/// What a random character, which the cluster will pick, is shown and judged as.
pub const RANDOM: char = 'x';

/// What `length` random characters are shown and judged as.
pub fn random(length: u8) -> &'static str {
    const MOST: &str = match str::from_utf8(&[RANDOM as u8; u8::MAX as usize]) {
        Ok(text) => text,
        Err(_) => "",
    };
    MOST.get(..length.into()).unwrap_or_default()
}

/// One step of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'p> {
    /// `.key` or `["key.with/dots"]`
    Key(&'p str),
    /// `[0]`
    Item(usize),
    /// `[]`
    Each,
}

/// The first step of `path`, and the rest of it. `None` at its end, or where it is malformed.
pub const fn step(path: &str) -> Option<(Step<'_>, &str)> {
    let [b'[', ..] = path.as_bytes() else {
        let path = if let [b'.', ..] = path.as_bytes() {
            after(path, 1)
        } else {
            path
        };
        let (key, rest) = split_before(path, *b".[");
        return if key.is_empty() {
            None
        } else {
            Some((Step::Key(key), rest))
        };
    };
    let (inside, rest) = split_before(after(path, 1), *b"]]");
    let step = match inside.as_bytes() {
        _ if rest.is_empty() => return None,
        [] => Step::Each,
        [b'"', .., b'"'] => Step::Key(unquote(inside)),
        _ => match usize::from_str_radix(inside, 10) {
            Ok(position) => Step::Item(position),
            Err(_) => return None,
        },
    };
    Some((step, after(rest, 1)))
}

/// `path` with a position in each of its `[]`, as far as there are `positions`.
pub fn locate(path: &str, positions: &[usize]) -> String {
    if positions.is_empty() {
        return path.into();
    }
    let (mut located, mut rest) = (String::new(), path);
    for position in positions {
        let Some((before, after)) = rest.split_once("[]") else {
            break;
        };
        located += &format!("{before}[{position}]");
        rest = after;
    }
    located + rest
}

/// Where a path starts: at a value that has been found already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Root,
    Spec,
    Metadata,
    Labels,
    Annotations,
    /// `@`: the list item that holds the rule's field.
    Item,
}

/// A path, with what its first steps tell. Most paths end there, or at a field that is absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path<'p> {
    pub text: &'p str,
    pub start: Start,
    /// The end of `text` that leads on from `start`.
    pub steps: &'p str,
    /// The first of `steps`, if it is a key, and whether it is the only one.
    pub key: Option<&'p str>,
    pub ends_at_key: bool,
    /// Whether there is a `[]`.
    pub branches: bool,
}

impl<'p> Path<'p> {
    pub const fn of(text: &'p str) -> Self {
        let (start, steps) = match text.as_bytes() {
            [b'@', b'.', ..] => (Start::Item, after(text, 2)),
            [b'@', ..] => (Start::Item, after(text, 1)),
            _ => section(text),
        };
        let (key, ends_at_key) = match step(steps) {
            Some((Step::Key(key), rest)) => (Some(key), rest.is_empty()),
            _ => (None, false),
        };
        let (mut rest, mut branches) = (steps, false);
        while let Some((next, after)) = step(rest) {
            (rest, branches) = (after, branches || matches!(next, Step::Each));
        }
        Self {
            text,
            start,
            steps,
            key,
            ends_at_key,
            branches,
        }
    }
}

const fn section(path: &str) -> (Start, &str) {
    let Some((Step::Key(first), rest)) = step(path) else {
        return (Start::Root, path);
    };
    match (first.as_bytes(), step(rest)) {
        (b"spec", _) => (Start::Spec, rest),
        (b"metadata", Some((Step::Key(second), inside))) => match second.as_bytes() {
            b"labels" => (Start::Labels, inside),
            b"annotations" => (Start::Annotations, inside),
            _ => (Start::Metadata, rest),
        },
        _ => (Start::Root, path),
    }
}

/// One piece of a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'t> {
    Literal(&'t str),
    /// The inside of `{...}`: [`Term`]s joined by `|`, of which the first that is set counts.
    Choice(&'t str),
}

/// The first piece of `template`, and the rest of it. `None` at its end, or at an unclosed brace.
pub const fn piece(template: &str) -> Option<(Piece<'_>, &str)> {
    match template.as_bytes() {
        [] => None,
        [b'{', ..] => match split_unquoted(after(template, 1), b'}') {
            (choice, Some(rest)) => Some((Piece::Choice(choice), rest)),
            (_, None) => None,
        },
        _ => {
            let (literal, rest) = split_before(template, *b"{{");
            Some((Piece::Literal(literal), rest))
        }
    }
}

/// One source of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term<'t> {
    /// Text outside a template's braces.
    Literal(&'t str),
    Name,
    Namespace,
    /// The name of the Cluster API Cluster that the object belongs to.
    Cluster,
    /// The value of the rule's field.
    Value,
    /// `random:5`
    Random(u8),
    /// `'text'`, itself a template.
    Quoted(&'t str),
    Path(Path<'t>),
}

/// The first term of `choice`, and the others if there are any.
pub const fn term(choice: &str) -> (Term<'_>, Option<&str>) {
    let (first, others) = split_unquoted(choice, b'|');
    let (word, number) = split_before(first, *b"::");
    let term = match (
        first.as_bytes(),
        word.as_bytes(),
        u8::from_str_radix(after(number, 1), 10),
    ) {
        (b"name" | b"metadata.name", ..) => Term::Name,
        (b"namespace" | b"metadata.namespace", ..) => Term::Namespace,
        (b"cluster", ..) => Term::Cluster,
        (b"value", ..) => Term::Value,
        ([b'\'', .., b'\''], ..) => Term::Quoted(unquote(first)),
        (_, b"random", Ok(length)) => Term::Random(length),
        _ => Term::Path(Path::of(first)),
    };
    (term, others)
}

/// `text` up to the first of two ASCII characters, and from there on.
const fn split_before(text: &str, stops: [u8; 2]) -> (&str, &str) {
    let mut rest = text.as_bytes();
    while let [next, others @ ..] = rest {
        if *next == stops[0] || *next == stops[1] {
            break;
        }
        rest = others;
    }
    split(text, text.len() - rest.len())
}

const fn split_unquoted(text: &str, separator: u8) -> (&str, Option<&str>) {
    let (mut rest, mut quoted) = (text.as_bytes(), false);
    while let [next, others @ ..] = rest {
        quoted ^= *next == b'\'';
        if *next == separator && !quoted {
            let (before, rest) = split(text, text.len() - rest.len());
            return (before, Some(after(rest, 1)));
        }
        rest = others;
    }
    (text, None)
}

const fn unquote(quoted: &str) -> &str {
    after(split(quoted, quoted.len().saturating_sub(1)).0, 1)
}

const fn after(text: &str, length: usize) -> &str {
    split(text, length).1
}

const fn split(text: &str, at: usize) -> (&str, &str) {
    match text.split_at_checked(at) {
        Some(halves) => halves,
        None => (text, ""),
    }
}
