//! Templates for names, such as `{namespace}-{spec.group|'main'|dashed}`.
//!
//! Braces hold a choice of terms joined by `|`, and the first term that is set is used. A final
//! `dashed` replaces its dots with dashes. The caller decides what each word stands for.

use std::borrow::Cow;

use super::invalid::Invalid;
use super::text;

/// One term of a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term<'t> {
    /// A path, or one of the caller's own words.
    Word(&'t str),
    /// `'text'`, which is itself a template.
    Quoted(&'t str),
}

enum Piece<'t> {
    Literal(&'t str),
    Choice { choice: &'t str, is_dashed: bool },
}

/// Gives the text of a word, which is empty if it is not set.
pub type Resolve<'r, 't, 'v> = &'r dyn Fn(&'t str) -> Result<Cow<'v, str>, Invalid>;

pub type CheckWord<'c> = &'c dyn Fn(&str) -> Result<(), Invalid>;

/// Renders `template`, up to `limit` bytes. The result is empty when no term of a choice is set,
/// since the object then says too little to tell the name.
pub fn render<'t>(
    template: &'t str,
    limit: usize,
    resolve: Resolve<'_, 't, '_>,
) -> Result<String, Invalid> {
    let (mut name, mut rest) = (String::new(), template);
    while !rest.is_empty() {
        let piece;
        (piece, rest) = split_first(rest)?;
        let part = match piece {
            Piece::Literal(text) => text.into(),
            Piece::Choice { choice, is_dashed } => match choose(choice, limit, resolve)? {
                text if text.is_empty() => return Ok(String::new()),
                text if is_dashed => text.replace('.', "-").into(),
                text => text,
            },
        };
        name += text::first_bytes(&part, limit.saturating_sub(name.len()));
    }
    Ok(name)
}

fn choose<'t, 'v>(
    choice: &'t str,
    limit: usize,
    resolve: Resolve<'_, 't, 'v>,
) -> Result<Cow<'v, str>, Invalid> {
    for term in terms(choice) {
        let text = match term {
            Term::Word(word) => resolve(word)?,
            Term::Quoted(template) => render(template, limit, resolve)?.into(),
        };
        if !text.is_empty() {
            return Ok(text);
        }
    }
    Ok("".into())
}

pub fn terms(choice: &str) -> impl Iterator<Item = Term<'_>> {
    choice.split(unquoted('|')).map(|term| {
        let quoted = term
            .strip_prefix('\'')
            .and_then(|rest| rest.strip_suffix('\''));
        quoted.map_or(Term::Word(term), Term::Quoted)
    })
}

/// The words in a template, as far as it is well formed.
pub fn words(template: &str) -> Vec<&str> {
    let (mut found, mut rest) = (Vec::new(), template);
    while !rest.is_empty()
        && let Ok((piece, after)) = split_first(rest)
    {
        if let Piece::Choice { choice, .. } = piece {
            found.extend(words_of_choice(choice));
        }
        rest = after;
    }
    found
}

pub fn words_of_choice(choice: &str) -> impl Iterator<Item = &str> {
    terms(choice).flat_map(|term| match term {
        Term::Word(word) => vec![word],
        Term::Quoted(template) => words(template),
    })
}

/// Checks a template that a user wrote.
pub fn check(template: &str, check_word: CheckWord<'_>) -> Result<(), Invalid> {
    let mut rest = template;
    while !rest.is_empty() {
        let piece;
        (piece, rest) = split_first(rest)?;
        match piece {
            Piece::Literal(text) if text.contains('}') => {
                return Err(Invalid::new("a `}` has no `{`"));
            }
            Piece::Literal(_) => {}
            Piece::Choice { choice, .. } => check_choice(choice, check_word)?,
        }
    }
    Ok(())
}

pub fn check_choice(choice: &str, check_word: CheckWord<'_>) -> Result<(), Invalid> {
    terms(choice)
        .enumerate()
        .try_for_each(|(position, term)| match term {
            Term::Word(word) if position > 0 && text::nearest(word, &["dashed"]).is_some() => {
                Err(text::unknown("filter", word, &["dashed"]))
            }
            Term::Word(word) => check_word(word),
            Term::Quoted(inner) if inner.contains('\'') => {
                Err(Invalid::new("quotes cannot be nested"))
            }
            Term::Quoted("") => Err(Invalid::new("quotes may not be empty")),
            Term::Quoted(inner) => check(inner, check_word),
        })
}

/// Splits a non-empty template into its first piece and the rest.
fn split_first(template: &str) -> Result<(Piece<'_>, &str), Invalid> {
    let Some(opened) = template.strip_prefix('{') else {
        let split = template
            .find('{')
            .and_then(|end| template.split_at_checked(end));
        let (literal, rest) = split.unwrap_or((template, ""));
        return Ok((Piece::Literal(literal), rest));
    };
    let unclosed = || Invalid::new("a `{` has no `}`, or a quote is not closed");
    let (inside, rest) = opened.split_once(unquoted('}')).ok_or_else(unclosed)?;
    let undashed = inside.strip_suffix("|dashed");
    let piece = Piece::Choice {
        choice: undashed.unwrap_or(inside),
        is_dashed: undashed.is_some(),
    };
    Ok((piece, rest))
}

/// A pattern that matches `mark` outside quotes. It works only in a search from the start.
fn unquoted(mark: char) -> impl FnMut(char) -> bool {
    let mut is_quoted = false;
    move |next| {
        is_quoted ^= next == '\'';
        next == mark && !is_quoted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_found_inside_quotes_too() {
        assert_eq!(words("x-{a|'{b}-y'|dashed}{c}"), ["a", "b", "c"]);
    }

    #[test]
    fn the_first_term_that_is_set_counts_and_none_leaves_no_name() {
        let name = |template| {
            render(template, 12, &|word| {
                Ok(if word == "a" { "x.y" } else { "" }.into())
            })
            .unwrap()
        };
        assert_eq!(name("{b|a}-{a|dashed}"), "x.y-x-y");
        assert_eq!(name("{b|'{a}|}'|a}"), "x.y|}");
        assert_eq!(name("{'{b}!'|a}"), "x.y");
        assert_eq!(name("pre-{b}"), "");
        assert_eq!(name("{a}{a}{a}{a}{a}"), "x.yx.yx.yx.y");
    }
}
