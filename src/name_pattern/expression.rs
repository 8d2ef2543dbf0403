//! A rule's paths and templates. The compiler parses a preset's, and a user's stay text until a
//! request needs them. So does a template that is quoted inside another.

use std::{borrow::Cow, cell::RefCell, fmt, ops::Deref, ptr, rc::Rc};

use serde::{Deserialize, Deserializer};

use super::syntax::{self, Path, Piece, Term};

/// The text of an expression and, for a preset, its parsed form.
#[derive(Clone, Debug)]
pub struct Expression<T> {
    pub text: Cow<'static, str>,
    pub parsed: Option<T>,
}

/// The path of a rule's field.
pub type Field = Expression<Path<'static>>;

/// A template, or the choice of terms that a condition tests.
pub type Terms = Expression<&'static [Part<'static>]>;

impl<T> From<String> for Expression<T> {
    fn from(text: String) -> Self {
        Self {
            text: text.into(),
            parsed: None,
        }
    }
}

impl<T> Deref for Expression<T> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl<T> fmt::Display for Expression<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl<'de, T> Deserialize<'de> for Expression<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}

/// For the defaults in the schema.
#[cfg(feature = "schema")]
impl<T> serde::Serialize for Expression<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

/// A term in its place. A literal is a choice of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part<'t> {
    pub term: Term<'t>,
    pub ends_choice: bool,
}

/// The parts that are still to be read from some text.
#[derive(Clone, Copy)]
pub struct Parts<'t> {
    choice: Option<&'t str>,
    template: &'t str,
}

impl<'t> Parts<'t> {
    pub const fn of_template(template: &'t str) -> Self {
        Self {
            choice: None,
            template,
        }
    }

    pub const fn of_choice(choice: &'t str) -> Self {
        Self {
            choice: Some(choice),
            template: "",
        }
    }

    const fn pop(&mut self) -> Option<Part<'t>> {
        let choice = match self.choice {
            Some(choice) => choice,
            None => {
                let Some((piece, rest)) = syntax::piece(self.template) else {
                    return None;
                };
                self.template = rest;
                match piece {
                    Piece::Literal(text) => {
                        return Some(Part {
                            term: Term::Literal(text),
                            ends_choice: true,
                        });
                    }
                    Piece::Choice(choice) => choice,
                }
            }
        };
        let term;
        (term, self.choice) = syntax::term(choice);
        Some(Part {
            term,
            ends_choice: self.choice.is_none(),
        })
    }

    pub const fn count(mut self) -> usize {
        let mut count = 0;
        while self.pop().is_some() {
            count += 1;
        }
        count
    }

    /// For use at compile time, with `N` from [`Parts::count`].
    pub const fn to_array<const N: usize>(mut self) -> [Part<'t>; N] {
        let mut parts = [Part {
            term: Term::Name,
            ends_choice: true,
        }; N];
        let mut index = 0;
        while let Some(part) = self.pop() {
            parts[index] = part;
            index += 1;
        }
        parts
    }

    /// All of them. Those that are `known` are not parsed again.
    #[cold]
    #[inline(never)]
    pub fn parse(mut self, known: Option<&Known<'t>>) -> Parsed<'t> {
        let text = self.choice.unwrap_or(self.template);
        let mut known = known.map(|known| known.0.borrow_mut());
        let mut earlier = known.iter().flat_map(|known| known.iter());
        if let Some((_, parts)) = earlier.find(|(other, _)| ptr::eq(*other, text)) {
            return parts.clone();
        }
        let parts: Parsed<'t> = Rc::new(std::iter::from_fn(|| self.pop()).collect());
        if let Some(known) = &mut known {
            known.push((text, parts.clone()));
        }
        parts
    }
}

type Parsed<'t> = Rc<Vec<Part<'t>>>;

/// The expressions of one rule that have been parsed, which each item of a list needs again.
#[derive(Default)]
pub struct Known<'t>(RefCell<Vec<(&'t str, Parsed<'t>)>>);
