//! Words for a bad name: the field, what the name becomes, what is wrong, and what to use.

use super::{
    derive::Name,
    fields::Fields,
    inspect::{BadName, MOST_REPORTED},
    rule::{NameRule, OWN_NAME},
    suggest::Suggestion,
};
use crate::{
    admission::object::Object,
    policy::finding::{Action, Fault, Replacement},
    value::{path, text},
};

const GENERATE_NAME: &str = "metadata.generateName";

/// Longer than any limit in the presets.
const LONGEST_SHOWN: usize = 140;

/// `can_rename` is false for an object that exists.
pub fn fault(
    bad: &BadName<'_>,
    fields: &Fields<'_>,
    suggestion: Option<Suggestion>,
    can_rename: bool,
) -> Fault {
    let field = match bad.field {
        OWN_NAME if fields.object.name.is_empty() => GENERATE_NAME.to_owned(),
        field => path::locate(field, &bad.positions),
    };
    let replacement = match &suggestion {
        Some(Suggestion::Name(name)) => Some((OWN_NAME, name)),
        Some(Suggestion::GenerateName(prefix)) => Some((GENERATE_NAME, prefix)),
        Some(Suggestion::Field(value)) => Some((&*field, value)),
        Some(Suggestion::Cluster(_)) | None => None,
    };
    let replacement = replacement.map(|(field, value)| {
        Box::new(Replacement {
            field: field.into(),
            value: value.clone(),
        })
    });
    let mut fix = fix(bad, &field, suggestion, can_rename);
    if let Some(hint) = &bad.rule.hint {
        fix = format!("{fix} {hint}");
    }
    let mut fault = of_rule(bad.rule, cause(bad, &field, fields), fix).at(field);
    fault.replacement = replacement;
    if bad.assumes_cluster {
        // Nothing is denied on a guess.
        fault.default = fault.default.min(Action::Warn);
    }
    fault
}

/// The fault of a Cluster whose name makes a bad one in `part`.
pub fn of_part(bad: &BadName<'_>, part: &Fields<'_>) -> Fault {
    let (kind, name) = (&part.object.kind, &part.object.name);
    let field = path::locate(bad.field, &bad.positions);
    let cause = format!("In its {kind} {name}, {}", cause(bad, &field, part));
    let fix = match bad.rule.default {
        Some(_) => format!("Give the Cluster another name, or set {field} there."),
        None => "Give the Cluster another name.".to_owned(),
    };
    of_rule(bad.rule, cause, fix).at(OWN_NAME)
}

/// The fault of a Cluster whose ClusterClass would give a bad name to `made`.
pub fn of_topology(bad: &BadName<'_>, made: &Fields<'_>, class: &str, fix: String) -> Fault {
    let (kind, cause) = (&made.object.kind, cause(bad, OWN_NAME, made));
    let cause = format!("In the {kind} that ClusterClass {class} makes, {cause}");
    of_rule(bad.rule, cause, fix)
}

/// The fault of a `name` that `holder` already has.
pub fn taken(rule: &NameRule, name: &Name<'_, '_>, kind: &str, holder: &Object<'_>) -> Fault {
    let cause = format!(
        "{kind} {}/{} already has {} {}.",
        holder.namespace,
        holder.name,
        rule.becomes.as_deref().unwrap_or("the name"),
        quoted(name.text),
    );
    of_rule(rule, cause, "Rename one of the two.".into())
        .at(path::locate(name.field, name.positions))
}

/// Says that a name was judged only in part.
pub fn open(name: &BadName<'_>) -> Fault {
    let reason = format!("{} holds a placeholder; give --var", quoted(&name.text));
    Fault::not_judged(reason).at(path::locate(name.field, &name.positions))
}

fn of_rule(rule: &NameRule, cause: String, fix: String) -> Fault {
    Fault::new(rule.id.clone(), rule.level, cause, fix)
}

pub fn unreported(rule: &NameRule, count: usize) -> Fault {
    let cause = format!("{count} more names break this rule, which reports {MOST_REPORTED}.");
    of_rule(rule, cause, "Correct those first.".into())
}

fn cause(bad: &BadName<'_>, field: &str, fields: &Fields<'_>) -> String {
    let name = quoted(&bad.text);
    let result = bad.rule.becomes.as_deref().unwrap_or("the name");
    let origin = match (&bad.value, fields.cluster()) {
        (Some(value), _) if *value == bad.text => match &bad.rule.becomes {
            Some(result) => format!("{field} {name} becomes {result}, which"),
            None => format!("{field} {name}"),
        },
        (Some(_), Ok(Some(cluster))) if is_from_cluster_alone(bad) => {
            format!(
                "The Cluster's name {} makes {result} {name}, which",
                quoted(cluster)
            )
        }
        (Some(value), _) => format!("{field} {} makes {result} {name}, which", quoted(value)),
        (None, _) if bad.rule.required => field.to_owned(),
        (None, _) => format!("{field} is not set, so {result} is {name}, which"),
    };
    let flaws: Vec<_> = bad.flaws.iter().map(ToString::to_string).collect();
    let mut cause = format!("{origin} {}.", flaws.join(" and "));
    if bad.assumes_cluster {
        cause += " The Cluster's name is assumed to be this object's.";
    }
    cause
}

fn is_from_cluster_alone(bad: &BadName<'_>) -> bool {
    let template = bad.rule.template.as_deref().unwrap_or_default();
    template.contains("{cluster}") && !template.contains("{name}") && !template.contains("{value}")
}

fn fix(bad: &BadName<'_>, field: &str, suggestion: Option<Suggestion>, can_rename: bool) -> String {
    let is_default = bad.value.is_none();
    let rename = match suggestion {
        Some(Suggestion::Name(name)) => format!("Name it \"{name}\""),
        Some(Suggestion::GenerateName(prefix)) => format!("Use generateName \"{prefix}\""),
        Some(Suggestion::Cluster(name)) => format!("Name the Cluster \"{name}\""),
        Some(Suggestion::Field(value)) => return format!("Set {field} to \"{value}\"."),
        None if is_default => return format!("Set {field}."),
        None if bad.field == OWN_NAME && can_rename => return "Choose another name.".into(),
        None if bad.field == OWN_NAME => return "Make it anew under another name.".into(),
        None if bad.rule.reference => return "Change the rest of that name.".into(),
        None => return format!("Change {field}."),
    };
    if is_default {
        format!("{rename}, or set {field}.")
    } else {
        format!("{rename}.")
    }
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", text::shorten(name, LONGEST_SHOWN))
}
