//! Words for a bad name: the field, what the name becomes, what is wrong, and what to use.

use std::borrow::Cow;

use super::{
    derive::Name,
    inspect::{BadName, MOST_REPORTED},
    rule::{OWN_NAME, Rule},
    subject::Subject,
    suggest::Suggestion,
    syntax,
};
use crate::{
    finding::{Action, Fault},
    object::Object,
    text,
};

/// Longer than any limit in the presets.
const LONGEST_SHOWN: usize = 140;

/// `can_rename` is false for an object that exists.
#[inline(never)]
pub fn fault(
    bad: &BadName<'_>,
    subject: &Subject<'_>,
    suggestion: Option<Suggestion>,
    can_rename: bool,
) -> Fault {
    let field = match bad.field {
        OWN_NAME if subject.object.name.is_empty() => "metadata.generateName".to_owned(),
        field => syntax::locate(field, &bad.positions),
    };
    let mut fix = fix(bad, &field, suggestion, can_rename);
    if let Some(hint) = &bad.rule.hint {
        text::append(&mut fix, &[" ", hint]);
    }
    let mut fault = of_rule(bad.rule, cause(bad, &field, subject), fix).at(field);
    if bad.assumes_cluster {
        // Nothing is denied on a guess.
        fault.default = fault.default.min(Action::Warn);
    }
    fault
}

/// The fault of a Cluster whose name makes a bad one in `part`.
pub fn of_part(bad: &BadName<'_>, part: &Subject<'_>) -> Fault {
    let (kind, name) = (&part.object.kind, &part.object.name);
    let field = syntax::locate(bad.field, &bad.positions);
    let cause = format!("In its {kind} {name}, {}", cause(bad, &field, part));
    let fix = match bad.rule.default {
        Some(_) => format!("Give the Cluster another name, or set {field} there."),
        None => "Give the Cluster another name.".to_owned(),
    };
    of_rule(bad.rule, cause, fix).at(OWN_NAME)
}

/// The fault of a `name` that `holder` already has.
pub fn taken(rule: &Rule, name: &Name<'_, '_>, kind: &str, holder: &Object<'_>) -> Fault {
    let cause = format!(
        "{kind} {}/{} already has {} {}.",
        holder.namespace,
        holder.name,
        rule.becomes.as_deref().unwrap_or("the name"),
        quoted(name.text),
    );
    of_rule(rule, cause, "Rename one of the two.".into())
        .at(syntax::locate(name.field, name.positions))
}

fn of_rule(rule: &Rule, cause: String, fix: String) -> Fault {
    Fault::new(rule.id.clone(), rule.level, cause, fix)
}

#[cold]
#[inline(never)]
pub fn unreported(rule: &Rule, count: usize) -> Fault {
    let cause = format!("{count} more names break this rule, which reports {MOST_REPORTED}.");
    of_rule(rule, cause, "Correct those first.".into())
}

fn cause(bad: &BadName<'_>, field: &str, subject: &Subject<'_>) -> String {
    let mut cause = match (&bad.value, &bad.rule.becomes) {
        (Some(value), becomes) if text::equal(value, &bad.text) => {
            let mut cause = text::join(&[field, " \"", &shown(value), "\""]);
            if let Some(result) = becomes {
                text::append(&mut cause, &[" becomes ", result, ", which"]);
            }
            cause
        }
        _ => derivation(bad, field, subject),
    };
    for (position, flaw) in bad.flaws.iter().enumerate() {
        text::append(&mut cause, &[if position == 0 { " " } else { " and " }]);
        flaw.describe(&mut cause);
    }
    let end = if bad.assumes_cluster {
        ". The Cluster's name is assumed to be this object's."
    } else {
        "."
    };
    text::append(&mut cause, &[end]);
    cause
}

/// Where a name comes from that no field holds.
#[inline(never)]
fn derivation(bad: &BadName<'_>, field: &str, subject: &Subject<'_>) -> String {
    let result = bad.rule.becomes.as_deref().unwrap_or("the name");
    let mut words = match (&bad.value, subject.cluster()) {
        (None, _) => text::join(&[field, " is not set, so ", result, " is"]),
        (Some(_), Ok(Some(cluster))) if is_from_cluster_alone(bad) => {
            text::join(&["The Cluster's name ", &quoted(cluster), " makes ", result])
        }
        (Some(value), _) => text::join(&[field, " ", &quoted(value), " makes ", result]),
    };
    text::append(&mut words, &[" ", &quoted(&bad.text), ", which"]);
    words
}

fn is_from_cluster_alone(bad: &BadName<'_>) -> bool {
    let template = bad.rule.template.as_deref().unwrap_or_default();
    template.contains("{cluster}") && !template.contains("{name}") && !template.contains("{value}")
}

fn fix(bad: &BadName<'_>, field: &str, suggestion: Option<Suggestion>, can_rename: bool) -> String {
    let is_default = bad.value.is_none();
    let (words, name) = match suggestion {
        Some(Suggestion::Name(name)) => ("Name it \"", name),
        Some(Suggestion::GenerateName(prefix)) => ("Use generateName \"", prefix),
        Some(Suggestion::Cluster(name)) => ("Name the Cluster \"", name),
        Some(Suggestion::Field(value)) => {
            return text::join(&["Set ", field, " to \"", &value, "\"."]);
        }
        None if is_default => return text::join(&["Set ", field, "."]),
        None if bad.field == OWN_NAME && can_rename => return "Choose another name.".into(),
        None if bad.field == OWN_NAME => return "Make it anew under another name.".into(),
        None if bad.rule.reference => return "Change the rest of that name.".into(),
        None => return text::join(&["Change ", field, "."]),
    };
    if is_default {
        text::join(&[words, &name, "\", or set ", field, "."])
    } else {
        text::join(&[words, &name, "\"."])
    }
}

fn quoted(name: &str) -> String {
    text::join(&["\"", &shown(name), "\""])
}

fn shown(name: &str) -> Cow<'_, str> {
    text::shorten(name, LONGEST_SHOWN)
}
