//! The message for a bad name: the field, what the name becomes, what is wrong, and what to use.

use super::derive::Name;
use super::fields::ObjectFields;
use super::inspect::{BadName, MAX_REPORTED};
use super::object_state::ObjectState;
use super::rule::{NameRule, OWN_NAME};
use super::suggest::Suggestion;
use crate::kubernetes::Object;
use crate::policy::finding::{Action, Fault, Replacement};
use crate::value::{path, text};

const GENERATE_NAME: &str = "metadata.generateName";

/// The most characters of a name that a message shows, which is more than any preset allows.
const MAX_SHOWN_LENGTH: usize = 140;

/// The fix for a bad name of an object that exists.
const KEEP_THE_NAME: &str = "It exists, and renaming deletes it. If it works, exempt it. Make it anew only if not, beside the old one.";

/// The warning for a manifest, which does not show whether its object exists.
const RENAME_WARNING: &str = "If it is already applied, renaming deletes it: exempt it instead.";

/// The warning for a changed field. A provider follows the field, and forgets the resource that it
/// made under the old value.
const CHANGE_WARNING: &str =
    "It exists, so that may replace or leak what has the old name. If it works, exempt it instead.";

/// The kind of change that a fix asks for, with its sentence. The kind decides which warning an
/// existing object gets.
pub enum Fix {
    /// Give the object another name.
    Rename(String),
    /// Give some object another name. The sentence itself says that this deletes one that exists.
    RenameWithCost(String),
    /// Put another value in a field.
    SetField(String),
    /// Leave the name as it is.
    KeepTheName,
    /// Do something that changes no name.
    Other(&'static str),
}

impl Fix {
    fn sentence(&self) -> &str {
        match self {
            Self::Rename(text) | Self::RenameWithCost(text) | Self::SetField(text) => text,
            Self::KeepTheName => KEEP_THE_NAME,
            Self::Other(text) => text,
        }
    }
}

pub fn fault(
    bad: &BadName<'_>,
    fields: &ObjectFields<'_>,
    suggestion: Option<Suggestion>,
    state: ObjectState,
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
    // A costly change gets no replacement, since nobody reads the warning on a one-click fix.
    let is_costly = state == ObjectState::Existing && bad.rule.becomes.is_some();
    let replacement = replacement.filter(|_| !is_costly).map(|(field, value)| {
        Box::new(Replacement {
            field: field.into(),
            value: value.clone(),
        })
    });
    let fix = fix(bad, &field, suggestion, state);
    let mut fault = of_rule(bad.rule, cause(bad, &field, fields), &fix).at(field);
    if is_costly && !matches!(fix, Fix::KeepTheName) {
        fault.fix += &format!(" {CHANGE_WARNING}");
        fault.fix_if_deployed = None;
    }
    if let Some(hint) = &bad.rule.hint {
        fault.fix += &format!(" {hint}");
    }
    match fix {
        Fix::Rename(_) if state == ObjectState::Manifest => {
            fault.fix += &format!(" {RENAME_WARNING}");
        }
        Fix::SetField(_) if !is_costly => {
            fault.fix_if_deployed = Some(format!("{} {CHANGE_WARNING}", fault.fix));
        }
        _ => {}
    }
    fault.replacement = replacement;
    if bad.assumes_cluster {
        // Nothing is denied on a guess.
        fault.default = fault.default.min(Action::Warn);
    }
    fault
}

/// The fault of a Cluster whose name makes a bad one in `part`.
pub fn of_part(bad: &BadName<'_>, part: &ObjectFields<'_>, state: ObjectState) -> Fault {
    let (kind, name) = (&part.object.kind, &part.object.name);
    let field = path::locate(bad.field, &bad.positions);
    let cause = format!("In its {kind} {name}, {}", cause(bad, &field, part));
    let fix = match bad.rule.default {
        _ if state == ObjectState::Existing => Fix::KeepTheName,
        Some(_) => Fix::Rename(format!(
            "Give the Cluster another name, or set {field} there."
        )),
        None => Fix::Rename("Give the Cluster another name.".into()),
    };
    of_rule(bad.rule, cause, &fix).at(OWN_NAME)
}

/// The fault of a Cluster whose ClusterClass would give a bad name to `made`.
pub fn of_topology(bad: &BadName<'_>, made: &ObjectFields<'_>, class: &str, fix: Fix) -> Fault {
    let (kind, cause) = (&made.object.kind, cause(bad, OWN_NAME, made));
    let cause = format!("In the {kind} that ClusterClass {class} makes, {cause}");
    of_rule(bad.rule, cause, &fix)
}

/// The fault of a `name` that `holder` already has.
pub fn taken(
    rule: &NameRule,
    name: &Name<'_, '_>,
    kind: &str,
    holder: &Object<'_>,
    state: ObjectState,
) -> Fault {
    let cause = format!(
        "{kind} {}/{} already has {} {}.",
        holder.namespace,
        holder.name,
        rule.becomes.as_deref().unwrap_or("the name"),
        quoted(name.text),
    );
    let fix = if state.may_be_new() {
        Fix::RenameWithCost(
            "Rename one that does not exist yet: renaming the other deletes it.".into(),
        )
    } else {
        Fix::Other(
            "It exists, and renaming deletes it, perhaps with what the two share. Build its successor first, and save the data of both.",
        )
    };
    of_rule(rule, cause, &fix).at(path::locate(name.field, name.positions))
}

/// Says that a name was judged only in part.
pub fn placeholder(name: &BadName<'_>) -> Fault {
    let reason = format!("{} holds a placeholder; give --var", quoted(&name.text));
    Fault::not_checked(reason).at(path::locate(name.field, &name.positions))
}

fn of_rule(rule: &NameRule, cause: String, fix: &Fix) -> Fault {
    let renames = matches!(fix, Fix::Rename(_) | Fix::RenameWithCost(_));
    Fault {
        fix_if_deployed: renames.then(|| KEEP_THE_NAME.into()),
        ..Fault::new(rule.id.clone(), rule.level, cause, fix.sentence())
    }
}

pub fn unreported(rule: &NameRule, count: usize) -> Fault {
    let cause = format!("{count} more names break this rule, which reports {MAX_REPORTED}.");
    of_rule(rule, cause, &Fix::Other("Correct those first."))
}

fn cause(bad: &BadName<'_>, field: &str, fields: &ObjectFields<'_>) -> String {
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
    let violations: Vec<_> = bad.violations.iter().map(ToString::to_string).collect();
    let mut cause = format!("{origin} {}.", violations.join(" and "));
    if bad.assumes_cluster {
        cause += " The Cluster's name is assumed to be this object's.";
    }
    cause
}

fn is_from_cluster_alone(bad: &BadName<'_>) -> bool {
    let template = bad.rule.template.as_deref().unwrap_or_default();
    template.contains("{cluster}") && !template.contains("{name}") && !template.contains("{value}")
}

fn fix(bad: &BadName<'_>, field: &str, suggestion: Option<Suggestion>, state: ObjectState) -> Fix {
    let is_default = bad.value.is_none();
    let or_set = if is_default {
        format!(", or set {field}")
    } else {
        String::new()
    };
    match suggestion {
        Some(Suggestion::Name(name)) => Fix::Rename(format!("Name it \"{name}\"{or_set}.")),
        Some(Suggestion::GenerateName(prefix)) => {
            Fix::Rename(format!("Use generateName \"{prefix}\"{or_set}."))
        }
        // The Cluster may be much older than this part of it.
        Some(Suggestion::Cluster(name)) => Fix::RenameWithCost(format!(
            "Name the Cluster \"{name}\"{or_set}. If the Cluster exists, renaming deletes it."
        )),
        Some(Suggestion::Field(value)) => Fix::SetField(format!("Set {field} to \"{value}\".")),
        None if is_default => Fix::SetField(format!("Set {field}.")),
        None if bad.field == OWN_NAME && state.may_be_new() => {
            Fix::Rename("Choose another name.".into())
        }
        None if bad.field == OWN_NAME => Fix::KeepTheName,
        None if bad.rule.keys => Fix::SetField(format!("Change that key of {field}.")),
        None if bad.rule.reference && state == ObjectState::Existing => Fix::KeepTheName,
        None if bad.rule.reference => Fix::SetField("Change the rest of that name.".into()),
        None => Fix::SetField(format!("Change {field}.")),
    }
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", text::shorten(name, MAX_SHOWN_LENGTH))
}
