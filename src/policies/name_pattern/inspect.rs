//! Applies rules to the names of one object, and keeps those that are bad.

use std::sync::OnceLock;

use regex_lite::Regex;

use super::derive::{Name, View};
use super::format::{self, Violation};
use super::rule::NameRule;
use crate::value::invalid::Invalid;
use crate::value::placeholder;

/// How many bad names a rule reports on one object, and how many unreadable fields all rules do.
pub const MOST_REPORTED: usize = 32;

/// A user's pattern, compiled when a name first needs it.
pub type LazyPattern = OnceLock<Result<Regex, String>>;

/// A rule that applies to the kind at hand.
#[derive(Clone, Copy)]
pub struct Active<'a> {
    pub rule: &'a NameRule,
    pub compiled: Option<&'a LazyPattern>,
    /// In a file a placeholder is yet to be filled. In a request it is part of the name.
    pub is_in_file: bool,
}

impl<'a> Active<'a> {
    /// Only a user's rule can have a pattern.
    pub fn is_preset(self) -> bool {
        self.compiled.is_none()
    }

    pub fn is_open(self, name: &str) -> bool {
        self.is_in_file && placeholder::is_open(name)
    }

    pub fn flaws(self, name: &str) -> Result<Vec<Violation<'a>>, Invalid> {
        if name.is_empty() && self.rule.required {
            return Ok(vec![Violation::Missing]);
        }
        if self.is_open(name) {
            return Ok(format::certain_flaws(
                self.rule,
                &placeholder::literals(name),
            ));
        }
        let pattern = match self.compiled {
            Some(compiled) => compile(self.rule, compiled)?,
            None => None,
        };
        Ok(format::flaws(self.rule, pattern, name))
    }
}

fn compile<'a>(rule: &NameRule, compiled: &'a LazyPattern) -> Result<Option<&'a Regex>, Invalid> {
    let pattern = rule.pattern.as_ref();
    let compiled =
        pattern.map(|pattern| compiled.get_or_init(|| format::compile(pattern)).as_ref());
    compiled
        .transpose()
        .map_err(|cause| Invalid::new(cause).within("settings.rules"))
}

/// A name that breaks a rule.
pub struct BadName<'a> {
    pub rule: &'a NameRule,
    pub field: &'a str,
    pub positions: Vec<usize>,
    pub text: String,
    pub value: Option<String>,
    pub assumes_cluster: bool,
    pub flaws: Vec<Violation<'a>>,
}

impl<'a> BadName<'a> {
    fn new(rule: &'a NameRule, name: &Name<'_, 'a>, flaws: Vec<Violation<'a>>) -> Self {
        Self {
            rule,
            field: name.field,
            positions: name.positions.into(),
            text: name.text.into(),
            value: name.value.map(String::from),
            assumes_cluster: name.assumes_cluster,
            flaws,
        }
    }

    /// Whether both are what one rule makes of one field.
    pub fn is_beside(&self, other: &Self) -> bool {
        self.rule.id == other.rule.id
            && self.field == other.field
            && self.positions == other.positions
    }
}

/// All that is wrong with an object's names.
#[derive(Default)]
pub struct Inspection<'a> {
    pub bad: Vec<BadName<'a>>,
    pub unreadable: Vec<Invalid>,
    /// The first name that has no flaw but may get one, since it holds a placeholder.
    pub open: Option<BadName<'a>>,
    /// The rules that found more than [`MOST_REPORTED`] bad names, and how many more.
    pub unreported: Vec<(&'a NameRule, usize)>,
}

pub fn inspect<'a>(view: &View<'_, 'a>, rules: &[Active<'a>]) -> Inspection<'a> {
    let steps = &view.fields.steps;
    steps.update(|steps| steps.saturating_add(rules.len()));
    let mut found = Inspection::default();
    for active in rules {
        let mut count = 0;
        view.names(active.rule, &mut |name| match name
            .and_then(|name| Ok((active.flaws(name.text)?, name)))
        {
            Ok((flaws, name)) if flaws.is_empty() => {
                if found.open.is_none() && active.is_open(name.text) {
                    found.open = Some(BadName::new(active.rule, name, flaws));
                }
            }
            Ok((flaws, name)) => {
                count += 1;
                if count <= MOST_REPORTED {
                    found.bad.push(BadName::new(active.rule, name, flaws));
                }
            }
            Err(error) => {
                let known = &mut found.unreadable;
                if known.len() < MOST_REPORTED && !known.contains(&error) {
                    known.push(error);
                }
            }
        });
        if count > MOST_REPORTED {
            found.unreported.push((active.rule, count - MOST_REPORTED));
        }
    }
    found
}
