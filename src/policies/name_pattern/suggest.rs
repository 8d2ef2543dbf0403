//! Finds a name to offer in place of a bad one. A candidate is repaired and tried against all of
//! the object's rules until none objects, so what is offered is known to pass.

use super::chars::Chars;
use super::derive::{Swap, View};
use super::fields::{self, Fields, LONGEST_PREFIX};
use super::format::{self, Violation};
use super::inspect::{Active, BadName, inspect};
use super::rule::{Form, OWN_NAME};
use crate::value::text;

const MOST_TRIES: usize = 16;
/// Each trial applies every rule to every list item again, so none starts after this many steps.
const MOST_STEPS: usize = 20_000;
/// No object's name, and no name in a cloud, is longer.
const LONGEST_OFFER: usize = 253;
/// What Kubernetes takes in an object's name.
const OBJECT_NAME: Option<Chars> = Chars::of("a-z0-9.-");

/// What to change, and to what.
#[derive(Debug, PartialEq, Eq)]
pub enum Suggestion {
    Name(String),
    GenerateName(String),
    Cluster(String),
    /// A value for the rule's field.
    Field(String),
}

/// One object, and all of its bad names.
pub struct Search<'s, 'a> {
    pub fields: &'s Fields<'a>,
    pub rules: &'s [Active<'a>],
    pub bad: &'s [BadName<'a>],
}

impl<'a> Search<'_, 'a> {
    /// `can_rename` is false for an object that exists.
    pub fn suggest(&self, target: &BadName<'a>, can_rename: bool) -> Option<Suggestion> {
        let has_field = target.field != OWN_NAME;
        let is_set = has_field && target.value.is_some();
        if is_set
            && !target.rule.reference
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
        // Of a field that is judged by its first label, the default does not tell the rest.
        (has_field && !is_set && !target.rule.first_label).then(|| self.field(target))?
    }

    fn name(&self, target: &BadName<'a>) -> Option<Suggestion> {
        let (name, prefix) = (&self.fields.name, &self.fields.object.generate_name);
        let prefix = prefix.get(..prefix.floor_char_boundary(LONGEST_PREFIX))?;
        if prefix.is_empty() || !name.starts_with(prefix) {
            let found = self.find(target, name, true, &|name| {
                self.objection(target, Swap::Name(name))
            });
            return found.map(Suggestion::Name);
        }
        let stem = prefix.trim_end_matches('-');
        let joint = if stem == prefix { "" } else { "-" };
        let found = self.find(target, stem, true, &|stem| {
            self.objection(
                target,
                Swap::Name(&fields::generated(&[stem, joint].concat())),
            )
        });
        found.map(|stem| Suggestion::GenerateName(stem + joint))
    }

    fn cluster(&self, target: &BadName<'a>) -> Option<Suggestion> {
        let name = self.fields.cluster().ok()??;
        let found = self.find(target, name, true, &|name| {
            self.objection(target, Swap::Cluster(name))
        });
        found.map(Suggestion::Cluster)
    }

    fn field(&self, target: &BadName<'a>) -> Option<Suggestion> {
        let value = target.value.as_ref().unwrap_or(&target.text);
        let end = value.find('.').filter(|_| target.rule.first_label);
        let (judged, domain) = value.split_at_checked(end.unwrap_or(value.len()))?;
        let found = self.find(target, judged, false, &|judged| {
            let swap = Swap::Field {
                path: target.field,
                positions: &target.positions,
                value: &[judged, domain].concat(),
            };
            self.objection(target, swap)
        });
        found.map(|judged| Suggestion::Field(judged + domain))
    }

    /// Repairs `start` until there is no `objection` to it.
    fn find(
        &self,
        target: &BadName<'a>,
        start: &str,
        is_object_name: bool,
        objection: &dyn Fn(&str) -> Option<Violation<'a>>,
    ) -> Option<String> {
        let mut candidate = text::first_chars(start, LONGEST_OFFER).to_owned();
        let mut flaw = *target.flaws.first()?;
        // Only a trial tells how much of an excess is this text's.
        let may_try = || self.fields.steps.get() <= MOST_STEPS;
        if matches!(flaw, Violation::TooLong { .. }) && may_try() {
            flaw = objection(&candidate).unwrap_or(flaw);
        }
        for _ in 0..MOST_TRIES {
            let mut repaired = repair(&candidate, flaw)?;
            if is_object_name {
                repaired = fit(&repaired, OBJECT_NAME.as_ref());
            }
            if repaired.is_empty() || repaired == candidate || !may_try() {
                return None;
            }
            candidate = repaired;
            match objection(&candidate) {
                Some(next) => flaw = next,
                None => return Some(candidate),
            }
        }
        None
    }

    /// A flaw that is left in `target` after `swap`, or in another name that `swap` changes.
    fn objection(&self, target: &BadName<'a>, swap: Swap<'_>) -> Option<Violation<'a>> {
        let view = View {
            fields: self.fields,
            swap: Some(swap),
        };
        let untouched = |name: &BadName<'a>| {
            let same = |known: &BadName<'a>| {
                known.is_beside(name) && known.text == name.text && known.value == name.value
            };
            !name.is_beside(target) && self.bad.iter().any(same)
        };
        let bad = inspect(&view, self.rules).bad;
        let name = bad.iter().find(|name| !untouched(name))?;
        let (Swap::Name(value) | Swap::Cluster(value) | Swap::Field { value, .. }) = swap;
        Some(match *name.flaws.first()? {
            // Each character that is cut counts as often as the template uses the value.
            Violation::TooLong { length, most } => {
                let uses = name.text.matches(value).count().max(1);
                let length = most + length.saturating_sub(most).div_ceil(uses);
                Violation::TooLong { length, most }
            }
            flaw => flaw,
        })
    }
}

/// `text` without `flaw`, which was found in it or in a name made from it.
fn repair(text: &str, flaw: Violation<'_>) -> Option<String> {
    let without = |word: &str| {
        let (before, rest) = text.split_at_checked(format::find_word(text, word)?)?;
        match tidy(&[before, "-", rest.get(word.len()..)?].concat()) {
            // The word was all there was: keep most of it.
            left if left.is_empty() => Some(text.get(..text.len().checked_sub(1)?)?.to_owned()),
            left => Some(left),
        }
    };
    let repaired = match flaw {
        Violation::Character(_, allowed) => return Some(fit(text, Some(allowed))),
        Violation::First(c, allowed) => match text.strip_prefix(c)? {
            rest if allowed.contains(c.to_ascii_lowercase()) => {
                format!("{}{rest}", c.to_ascii_lowercase())
            }
            _ => match text.trim_start_matches(|c| !allowed.contains(c)) {
                "" => format!("n{text}"),
                rest => rest.to_owned(),
            },
        },
        Violation::Last(_, allowed) => text.trim_end_matches(|c| !allowed.contains(c)).to_owned(),
        Violation::Word(word) | Violation::Prefix(word) => without(word)?,
        Violation::Suffix(word) => text.get(..text.len().checked_sub(word.len())?)?.to_owned(),
        Violation::Reserved => format!("{text}-1"),
        Violation::Form(Form::AllDigits) => format!("n{text}"),
        Violation::Form(Form::IpAddress) => text.replace('.', "-"),
        Violation::TooShort { length, least } => {
            let missing = least.saturating_sub(length).min(LONGEST_OFFER);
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

/// As [`tidy`], after each character that is not `allowed` has given way to one that is.
fn fit(text: &str, allowed: Option<&Chars>) -> String {
    let stand_in = |c: char| match allowed {
        Some(allowed) => [c, c.to_ascii_lowercase(), '-']
            .into_iter()
            .find(|c| allowed.contains(*c)),
        None => Some(c),
    };
    let mut fitted = String::new();
    let mut is_after_separator = true;
    for c in text.chars().filter_map(stand_in) {
        let is_separator = matches!(c, '-' | '_' | '.');
        if !(is_separator && is_after_separator) {
            fitted.push(c);
        }
        is_after_separator = is_separator;
    }
    if is_after_separator {
        fitted.pop();
    }
    fitted
}
