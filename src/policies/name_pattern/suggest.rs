//! Finds a name to suggest in place of a bad one. A candidate is repaired and tried against all of
//! the object's rules until it passes, so every suggestion is known to pass.

use super::chars::CharSet;
use super::derive::{ObjectView, Substitution};
use super::fields::{self, MAX_PREFIX_LENGTH, ObjectFields};
use super::format::{self, Violation};
use super::inspect::{ActiveRule, BadName, inspect};
use super::rule::{Form, OWN_NAME};
use crate::value::text;

const MAX_REPAIRS: usize = 16;
/// Each trial applies every rule to every list item again, so none starts after this many steps.
const MAX_STEPS: usize = 20_000;
/// The longest suggestion. No object's name, and no name in a cloud, is longer.
const MAX_SUGGESTION_LENGTH: usize = 253;
/// The characters that Kubernetes allows in an object's name.
const OBJECT_NAME: Option<CharSet> = CharSet::of("a-z0-9.-");

/// What to change, and to what.
pub enum Suggestion {
    Name(String),
    GenerateName(String),
    Cluster(String),
    /// A value for the rule's field.
    Field(String),
}

/// One object, and all of its bad names.
pub struct NameSearch<'s, 'a> {
    pub fields: &'s ObjectFields<'a>,
    pub rules: &'s [ActiveRule<'a>],
    pub bad: &'s [BadName<'a>],
}

impl<'a> NameSearch<'_, 'a> {
    /// `can_rename` is false for an object that exists.
    pub fn suggest(&self, target: &BadName<'a>, can_rename: bool) -> Option<Suggestion> {
        let has_field = target.field != OWN_NAME;
        let is_set = has_field && target.value.is_some();
        if is_set
            && !target.rule.reference
            && !target.rule.keys
            && let Some(found) = self.field(target)
        {
            return Some(found);
        }
        if can_rename
            && (!is_set || target.rule.template.is_some())
            && let Some(found) = self.name(target).or_else(|| self.cluster(target))
        {
            return Some(found);
        }
        // If only a field's first label is judged, the default does not give the rest of its value.
        (has_field && !is_set && !target.rule.first_label).then(|| self.field(target))?
    }

    fn name(&self, target: &BadName<'a>) -> Option<Suggestion> {
        let (name, prefix) = (&self.fields.name, &self.fields.object.generate_name);
        let prefix = text::first_bytes(prefix, MAX_PREFIX_LENGTH);
        if prefix.is_empty() || !name.starts_with(prefix) {
            let found = self.find(target, name, true, &|name| {
                self.remaining_violation(target, Substitution::Name(name))
            });
            return found.map(Suggestion::Name);
        }
        let stem = prefix.trim_end_matches('-');
        let joint = if stem == prefix { "" } else { "-" };
        let found = self.find(target, stem, true, &|stem| {
            self.remaining_violation(
                target,
                Substitution::Name(&fields::generated(&[stem, joint].concat())),
            )
        });
        found.map(|stem| Suggestion::GenerateName(stem + joint))
    }

    fn cluster(&self, target: &BadName<'a>) -> Option<Suggestion> {
        let name = self.fields.cluster().ok()??;
        let found = self.find(target, name, true, &|name| {
            self.remaining_violation(target, Substitution::Cluster(name))
        });
        found.map(Suggestion::Cluster)
    }

    fn field(&self, target: &BadName<'a>) -> Option<Suggestion> {
        let value = target.value.as_ref().unwrap_or(&target.text);
        let end = value.find('.').filter(|_| target.rule.first_label);
        let (judged, domain) = value.split_at_checked(end.unwrap_or(value.len()))?;
        let found = self.find(target, judged, false, &|judged| {
            let substitution = Substitution::Field {
                path: target.field,
                positions: &target.positions,
                value: &[judged, domain].concat(),
            };
            self.remaining_violation(target, substitution)
        });
        found.map(|judged| Suggestion::Field(judged + domain))
    }

    /// Repairs `start` until `remaining_violation` finds nothing.
    fn find(
        &self,
        target: &BadName<'a>,
        start: &str,
        is_object_name: bool,
        remaining_violation: &dyn Fn(&str) -> Option<Violation<'a>>,
    ) -> Option<String> {
        let mut candidate = text::first_chars(start, MAX_SUGGESTION_LENGTH).to_owned();
        let mut violation = *target.violations.first()?;
        // Only a trial tells how many of the excess characters come from this text.
        let may_try = || self.fields.steps.get() <= MAX_STEPS;
        if matches!(violation, Violation::TooLong { .. }) && may_try() {
            violation = remaining_violation(&candidate).unwrap_or(violation);
        }
        for _ in 0..MAX_REPAIRS {
            let mut repaired = repair(&candidate, violation)?;
            if is_object_name {
                repaired = fit(&repaired, OBJECT_NAME.as_ref());
            }
            if repaired.is_empty() || repaired == candidate || !may_try() {
                return None;
            }
            candidate = repaired;
            match remaining_violation(&candidate) {
                Some(next) => violation = next,
                None => return Some(candidate),
            }
        }
        None
    }

    /// A violation that is left in `target` after the substitution, or is in another name that the
    /// substitution changes.
    fn remaining_violation(
        &self,
        target: &BadName<'a>,
        substitution: Substitution<'_>,
    ) -> Option<Violation<'a>> {
        let view = ObjectView {
            fields: self.fields,
            substitution: Some(substitution),
        };
        let untouched = |name: &BadName<'a>| {
            let same = |known: &BadName<'a>| {
                known.is_from_same_field(name)
                    && known.text == name.text
                    && known.value == name.value
            };
            !name.is_from_same_field(target) && self.bad.iter().any(same)
        };
        let bad = inspect(&view, self.rules).bad;
        let name = bad.iter().find(|name| !untouched(name))?;
        let (Substitution::Name(value)
        | Substitution::Cluster(value)
        | Substitution::Field { value, .. }) = substitution;
        Some(match *name.violations.first()? {
            // Each character that is cut counts as often as the template uses the value.
            Violation::TooLong { length, most } => {
                let uses = name.text.matches(value).count().max(1);
                let length = most + length.saturating_sub(most).div_ceil(uses);
                Violation::TooLong { length, most }
            }
            violation => violation,
        })
    }
}

/// Changes `text` to remove a violation that was found in it, or in a name derived from it.
fn repair(text: &str, violation: Violation<'_>) -> Option<String> {
    let without = |word: &str| {
        let (before, rest) = text.split_at_checked(format::find_word(text, word)?)?;
        match tidy(&[before, "-", rest.get(word.len()..)?].concat()) {
            // The text is only the forbidden word, so most of it is kept.
            left if left.is_empty() => Some(text.get(..text.len().checked_sub(1)?)?.to_owned()),
            left => Some(left),
        }
    };
    let repaired = match violation {
        Violation::Character(_, allowed) => return Some(fit(text, Some(allowed))),
        Violation::First(character, allowed) => match text.strip_prefix(character)? {
            rest if allowed.contains(character.to_ascii_lowercase()) => {
                format!("{}{rest}", character.to_ascii_lowercase())
            }
            _ => match text.trim_start_matches(|character| !allowed.contains(character)) {
                "" => format!("n{text}"),
                rest => rest.to_owned(),
            },
        },
        Violation::Last(_, allowed) => text
            .trim_end_matches(|character| !allowed.contains(character))
            .to_owned(),
        Violation::Word(word) | Violation::Prefix(word) => without(word)?,
        Violation::Suffix(word) => text.get(..text.len().checked_sub(word.len())?)?.to_owned(),
        Violation::Reserved => format!("{text}-1"),
        Violation::Form(Form::AllDigits) => format!("n{text}"),
        Violation::Form(Form::IpAddress) => text.replace('.', "-"),
        Violation::TooShort { length, least } => {
            let missing = least.saturating_sub(length).min(MAX_SUGGESTION_LENGTH);
            text.chars().chain((0..missing).map(|_| '0')).collect()
        }
        Violation::TooLong { length, most } => {
            let kept = text
                .chars()
                .count()
                .checked_sub(length.saturating_sub(most))?;
            text.chars().take(kept).collect()
        }
        Violation::Missing | Violation::Oversized | Violation::Pattern(_) => return None,
    };
    Some(tidy(&repaired))
}

/// Drops the separators that a repair left doubled or at an end.
fn tidy(text: &str) -> String {
    fit(text, None)
}

/// Replaces or drops each character that is not `allowed`, then does the same as [`tidy`].
fn fit(text: &str, allowed: Option<&CharSet>) -> String {
    let stand_in = |character: char| match allowed {
        Some(allowed) => [character, character.to_ascii_lowercase(), '-']
            .into_iter()
            .find(|character| allowed.contains(*character)),
        None => Some(character),
    };
    let mut fitted = String::new();
    let mut is_after_separator = true;
    for character in text.chars().filter_map(stand_in) {
        let is_separator = matches!(character, '-' | '_' | '.');
        if !(is_separator && is_after_separator) {
            fitted.push(character);
        }
        is_after_separator = is_separator;
    }
    if is_after_separator {
        fitted.pop();
    }
    fitted
}
