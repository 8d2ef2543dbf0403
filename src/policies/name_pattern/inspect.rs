//! Applies rules to the names of one object, and keeps those that are bad.

use std::sync::OnceLock;

use regex_lite::Regex;

use super::derive::{Name, ObjectView};
use super::format::{self, Violation};
use super::rule::NameRule;
use crate::value::invalid::Invalid;
use crate::value::placeholder;

/// The most bad names that one rule reports on an object, and the most unreadable fields that all
/// rules report together.
pub const MAX_REPORTED: usize = 32;

/// A user's pattern, compiled when a name first needs it.
pub type LazyPattern = OnceLock<Result<Regex, String>>;

/// A rule that applies to the kind at hand.
#[derive(Clone, Copy)]
pub struct ActiveRule<'a> {
    pub rule: &'a NameRule,
    pub compiled: Option<&'a LazyPattern>,
    /// Whether the object is in a file, where a placeholder is yet to be filled. In a request, a
    /// placeholder is part of the name.
    pub is_in_file: bool,
}

impl<'a> ActiveRule<'a> {
    /// Whether the rule is built in. Only a user's rule has a slot for a compiled pattern.
    pub fn is_preset(self) -> bool {
        self.compiled.is_none()
    }

    pub fn has_placeholder(self, name: &str) -> bool {
        self.is_in_file && placeholder::is_open(name)
    }

    pub fn violations(self, name: &str) -> Result<Vec<Violation<'a>>, Invalid> {
        if name.is_empty() && self.rule.required {
            return Ok(vec![Violation::Missing]);
        }
        if self.has_placeholder(name) {
            return Ok(format::certain_violations(
                self.rule,
                &placeholder::literals(name),
            ));
        }
        let pattern = match self.compiled {
            Some(compiled) => compile(self.rule, compiled)?,
            None => None,
        };
        Ok(format::violations(self.rule, pattern, name))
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
    pub violations: Vec<Violation<'a>>,
}

impl<'a> BadName<'a> {
    fn new(rule: &'a NameRule, name: &Name<'_, 'a>, violations: Vec<Violation<'a>>) -> Self {
        Self {
            rule,
            field: name.field,
            positions: name.positions.into(),
            text: name.text.into(),
            value: name.value.map(String::from),
            assumes_cluster: name.assumes_cluster,
            violations,
        }
    }

    /// Whether both names come from the same rule, field and list item.
    pub fn is_from_same_field(&self, other: &Self) -> bool {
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
    /// The first name that has no violation but may get one, since it holds a placeholder.
    pub with_placeholder: Option<BadName<'a>>,
    /// The rules that found more than [`MAX_REPORTED`] bad names, and how many more.
    pub unreported: Vec<(&'a NameRule, usize)>,
}

pub fn inspect<'a>(view: &ObjectView<'_, 'a>, rules: &[ActiveRule<'a>]) -> Inspection<'a> {
    let steps = &view.fields.steps;
    steps.update(|steps| steps.saturating_add(rules.len()));
    let mut found = Inspection::default();
    for active in rules {
        let mut count = 0;
        view.names(active.rule, &mut |name| match name
            .and_then(|name| Ok((active.violations(name.text)?, name)))
        {
            Ok((violations, name)) if violations.is_empty() => {
                if found.with_placeholder.is_none() && active.has_placeholder(name.text) {
                    found.with_placeholder = Some(BadName::new(active.rule, name, violations));
                }
            }
            Ok((violations, name)) => {
                count += 1;
                if count <= MAX_REPORTED {
                    found.bad.push(BadName::new(active.rule, name, violations));
                }
            }
            Err(error) => {
                let known = &mut found.unreadable;
                if known.len() < MAX_REPORTED && !known.contains(&error) {
                    known.push(error);
                }
            }
        });
        if count > MAX_REPORTED {
            found.unreported.push((active.rule, count - MAX_REPORTED));
        }
    }
    found
}
