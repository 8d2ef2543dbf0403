//! The two small languages of a rule: field paths and name templates. Both are read in place, a
//! step at a time, so that a preset needs no parsing and no memory.

use crate::text::split_at_byte;

/// What a random character, which the cluster will pick, is shown and judged as.
pub const RANDOM: char = 'x';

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
pub fn step(path: &str) -> Option<(Step<'_>, &str)> {
    let Some(bracketed) = path.strip_prefix('[') else {
        let path = path.strip_prefix('.').unwrap_or(path);
        let end = path.bytes().position(|byte| byte == b'.' || byte == b'[');
        let (key, rest) = path.split_at_checked(end.unwrap_or(path.len()))?;
        return (!key.is_empty()).then_some((Step::Key(key), rest));
    };
    let (inside, rest) = split_at_byte(bracketed, b']');
    let step = match inside.strip_prefix('"') {
        Some(quoted) => Step::Key(quoted.strip_suffix('"')?),
        None if inside.is_empty() => Step::Each,
        None => Step::Item(inside.parse().ok()?),
    };
    Some((step, rest?))
}

/// `path` with a position in each of its `[]`, as far as there are `positions`.
pub fn locate(path: &str, positions: &[usize]) -> String {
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

/// One piece of a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'t> {
    Literal(&'t str),
    /// The inside of `{...}`: [`Term`]s joined by `|`, of which the first that is set counts.
    Choice(&'t str),
}

/// The first piece of `template`, and the rest of it. `None` at its end, or at an unclosed brace.
pub fn piece(template: &str) -> Option<(Piece<'_>, &str)> {
    let Some(open) = template.strip_prefix('{') else {
        let end = template.bytes().position(|byte| byte == b'{');
        let (literal, rest) = template.split_at_checked(end.unwrap_or(template.len()))?;
        return (!literal.is_empty()).then_some((Piece::Literal(literal), rest));
    };
    let (choice, rest) = split_unquoted(open, b'}');
    Some((Piece::Choice(choice), rest?))
}

/// One source of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term<'t> {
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
    /// A path from the object or, after `@`, from the list item that holds the field.
    Path(&'t str),
}

/// The first term of `choice`, and the others if there are any.
pub fn term(choice: &str) -> (Term<'_>, Option<&str>) {
    let (first, others) = split_unquoted(choice, b'|');
    let quoted = || first.strip_prefix('\'')?.strip_suffix('\'');
    let random = || first.strip_prefix("random:")?.parse().ok();
    let term = match first {
        "name" | "metadata.name" => Term::Name,
        "namespace" | "metadata.namespace" => Term::Namespace,
        "cluster" => Term::Cluster,
        "value" => Term::Value,
        _ => (quoted().map(Term::Quoted))
            .or_else(|| random().map(Term::Random))
            .unwrap_or(Term::Path(first)),
    };
    (term, others)
}

fn split_unquoted(text: &str, separator: u8) -> (&str, Option<&str>) {
    let mut quoted = false;
    let end = text.bytes().position(|byte| {
        quoted ^= byte == b'\'';
        byte == separator && !quoted
    });
    match end {
        Some(end) => (text.get(..end).unwrap_or_default(), text.get(end + 1..)),
        None => (text, None),
    }
}
