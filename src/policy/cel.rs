//! Match conditions: tests on a write, in CEL, that the API server makes before it calls a policy.

use std::fmt;

use crate::value::path::{self, Segment};

/// An expression that is true or false. It prints as CEL, with a line for each test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cel(Node);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Node {
    /// CEL that binds tighter than `&&`.
    Test(String),
    Joined(Connective, Vec<Cel>),
    /// `head` opens a parenthesis, as of the macro `exists`, in which `body` comes last.
    Macro {
        head: String,
        body: Box<Cel>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Connective {
    And,
    Or,
}

impl Cel {
    pub(crate) const TRUE: Self = Self(Node::Joined(Connective::And, Vec::new()));
    pub(crate) const FALSE: Self = Self(Node::Joined(Connective::Or, Vec::new()));

    pub(crate) fn test(text: impl Into<String>) -> Self {
        Self(Node::Test(text.into()))
    }

    pub(crate) fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(Connective::And, parts)
    }

    pub(crate) fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(Connective::Or, parts)
    }

    /// Joins `parts`, without duplicates and without constants that cannot change the outcome.
    fn join(connective: Connective, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            let flat = match part.0 {
                Node::Joined(inner, parts) if inner == connective => parts,
                Node::Joined(_, ref parts) if parts.is_empty() => return part,
                _ => vec![part],
            };
            for part in flat {
                if !kept.contains(&part) {
                    kept.push(part);
                }
            }
        }
        match <[Self; 1]>::try_from(kept) {
            Ok([only]) => only,
            Err(parts) => Self(Node::Joined(connective, parts)),
        }
    }

    /// The test that `body` holds for some item of `list`, which is bound to `name`.
    pub(crate) fn exists(list: &str, name: &str, body: Self) -> Self {
        let (head, body) = (format!("{list}.exists({name},"), Box::new(body));
        Self(Node::Macro { head, body })
    }

    /// The test that `body` holds for every item of `list`, which is bound to `name`.
    pub(crate) fn every(list: &str, name: &str, body: Self) -> Self {
        let (head, body) = (format!("{list}.all({name},"), Box::new(body));
        Self(Node::Macro { head, body })
    }

    /// The opposite of this test.
    pub(crate) fn negated(self) -> Self {
        let (head, body) = ("!(".to_owned(), Box::new(self));
        Self(Node::Macro { head, body })
    }

    /// The opposite of [`Cel::exists`].
    pub(crate) fn none(list: &str, name: &str, body: Self) -> Self {
        Self::exists(&format!("!{list}"), name, body)
    }

    /// Evaluates `body` with `name` bound to `value`. Kubernetes' CEL has no `bind`, so this
    /// iterates over a list of one item.
    pub(crate) fn with(name: &str, value: &str, body: Self) -> Self {
        Self::exists(&format!("[{value}]"), name, body)
    }

    /// The write leaves the object without a `deletionTimestamp`.
    pub(crate) fn is_live() -> Self {
        Self::test("!has(object.metadata.deletionTimestamp)")
    }

    /// The object has a `deletionTimestamp`, which no UPDATE can add or remove.
    pub(crate) fn is_deleting() -> Self {
        Self::test("has(object.metadata.deletionTimestamp)")
    }

    /// An UPDATE changes one of these fields. A path through a list stands for the whole list.
    pub(crate) fn changes(paths: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut fields: Vec<_> = paths
            .into_iter()
            .map(|path| select(path.as_ref()))
            .collect();
        fields.sort();
        let is_inside_another = |field: &String| {
            let mut rests = fields.iter().filter_map(|other| field.strip_prefix(other));
            rests.any(|rest| rest.starts_with(['.', '[']))
        };
        let outermost = fields.iter().filter(|field| !is_inside_another(field));
        Self::any(outermost.map(|field| Self::test(format!("object{field} != oldObject{field}"))))
    }

    /// Whether the expression is the constant `false`.
    pub fn is_false(&self) -> bool {
        *self == Self::FALSE
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        let (indent, deeper) = ("  ".repeat(depth), "  ".repeat(depth + 1));
        match &self.0 {
            Node::Test(text) => f.write_str(text),
            Node::Joined(connective, parts) if parts.is_empty() => {
                write!(f, "{}", *connective == Connective::And)
            }
            Node::Joined(connective, parts) => {
                let operator = if *connective == Connective::And {
                    "&&"
                } else {
                    "||"
                };
                for (index, part) in parts.iter().enumerate() {
                    if index > 0 {
                        write!(f, " {operator}\n{indent}")?;
                    }
                    if matches!(part.0, Node::Joined(..)) {
                        write!(f, "(\n{deeper}")?;
                        part.write(f, depth + 1)?;
                        write!(f, "\n{indent})")?;
                    } else {
                        part.write(f, depth)?;
                    }
                }
                Ok(())
            }
            Node::Macro { head, body } => {
                write!(f, "{head}\n{deeper}")?;
                body.write(f, depth + 1)?;
                f.write_str(")")
            }
        }
    }
}

impl fmt::Display for Cel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

/// The optional field selectors for `path`, such as `.?spec.?replicas`, up to its first list.
pub fn select(path: &str) -> String {
    let steps = path::parse(path).unwrap_or_default().into_iter();
    let keys = steps.map_while(|step| match step {
        Segment::Key(key) | Segment::QuotedKey(key) => Some(key),
        Segment::Item(_) | Segment::Each => None,
    });
    keys.map(|key| {
        let is_name = key.starts_with(|first: char| first.is_ascii_alphabetic())
            && key.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && !["true", "false", "null", "in"].contains(&key);
        if is_name {
            format!(".?{key}")
        } else {
            format!("[?{}]", quote(key))
        }
    })
    .collect()
}

/// A string, as CEL writes it.
pub fn quote(text: &str) -> String {
    format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'"))
}

/// The test that the string `value` matches `glob`, as [`crate::glob`] has it. Both are CEL.
pub fn matches_glob(glob: &str, value: &str) -> String {
    // Between `\Q` and `\E`, a regular expression takes every other character as it is.
    let escapes = [(r"\", r"\\"), ("?", "."), ("*", ".*")].map(|(special, pattern)| {
        let replacement = quote(&format!(r"\E{pattern}\Q"));
        format!(".replace({}, {replacement})", quote(special))
    });
    let escapes = escapes.concat();
    format!(r"{value}.matches('^\\Q' + {glob}{escapes} + '\\E$')")
}

/// CEL for the name of the user who sends the request.
pub const USER: &str = "request.userInfo.username";

/// The test that the string `value` matches one of these built-in globs, whose other characters
/// must mean nothing in a regular expression.
pub fn matches_any<'a>(value: &str, globs: impl IntoIterator<Item = &'a str>) -> String {
    let globs = Vec::from_iter(globs).join("|");
    let pattern = globs.replace('*', ".*").replace('?', ".");
    format!("{value}.matches('^({pattern})$')")
}

/// The test that the settings' `entry` lacks the list of globs `key`, or that one matches `value`.
pub fn globs_match(key: &str, value: &str) -> Cel {
    let matches = Cel::test(matches_glob("glob", value));
    Cel::any([
        Cel::test(format!("!has(entry.{key})")),
        Cel::exists(&format!("entry.{key}"), "glob", matches),
    ])
}

/// A placeholder for the value of `expression`, in a text that is to be [`interpolated`].
pub fn hole(expression: &str) -> String {
    format!("\0{expression}\0")
}

/// CEL that gives `text`, with each [`hole`] filled.
pub fn interpolated(text: &str) -> String {
    let pieces = text.split('\0').enumerate();
    let pieces = pieces.filter(|(_, piece)| !piece.is_empty());
    let operands = pieces.map(|(index, piece)| match index % 2 {
        0 => quote(piece),
        _ => piece.to_owned(),
    });
    Vec::from_iter(operands).join(" + ")
}

/// The value of the first of `branches` whose test holds, or else `otherwise`.
pub fn first_of(branches: impl IntoIterator<Item = (Cel, String)>, otherwise: &str) -> String {
    let lines = (branches.into_iter()).map(|(test, value)| format!("({test}) ? {value} :\n"));
    String::from_iter(lines) + otherwise
}

/// The test that `value` is one of these strings.
pub fn is_one_of<'a>(value: &str, texts: impl IntoIterator<Item = &'a str>) -> String {
    match &*Vec::from_iter(texts.into_iter().map(quote)) {
        [only] => format!("{value} == {only}"),
        texts => format!("{value} in [{}]", texts.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(cel: &Cel) -> String {
        Vec::from_iter(cel.to_string().split_whitespace()).join(" ")
    }

    #[test]
    fn constants_and_repeats_fold_away() {
        let [first, second, third] = ["a", "b", "c"].map(Cel::test);
        let either = Cel::any([second.clone(), Cel::FALSE, Cel::any([third, second])]);
        assert_eq!(
            line(&Cel::all([first.clone(), Cel::TRUE, either])),
            "a && ( b || c )"
        );
        assert_eq!(line(&Cel::all([first.clone(), Cel::FALSE])), "false");
        assert_eq!(line(&Cel::any([first, Cel::TRUE])), "true");
    }

    #[test]
    fn a_change_is_sought_in_the_outermost_field_up_to_its_first_list() {
        let paths = ["a.b.c", "a.b", "a.bc[].d", r#"m["x/y"].in"#];
        assert_eq!(
            line(&Cel::changes(paths)),
            "object.?a.?b != oldObject.?a.?b || object.?a.?bc != oldObject.?a.?bc || \
             object.?m[?'x/y'][?'in'] != oldObject.?m[?'x/y'][?'in']"
        );
    }
}
