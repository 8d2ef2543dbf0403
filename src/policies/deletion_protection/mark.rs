//! What makes an object protected, and how that is lifted.

use std::fmt;

use super::settings::ProtectionSettings;
use super::summary::ObjectSummary;
use crate::kubernetes::Object;
use crate::policy::cel::{self, Cel};
use crate::policy::finding::Fault;
use crate::upstream::hive;
use crate::upstream::marks::{self, Convention, MarkLocation, MarkValues};
use crate::upstream::role::Role;
use crate::value::invalid::Invalid;
use crate::value::text;

pub const LABEL: &str = "fleetwarden/protect";
pub const ON: &str = "true";
/// The value that excludes an object from the setting `protect`, and allows the deletion of a part
/// of a protected cluster.
pub const OFF: &str = "false";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Carried(&'static Convention),
    /// The position of an entry of `protect`.
    Setting(usize),
}

pub const CONVENTIONS: &[Convention] = &[
    // Whoever stored `True` or `yes` meant it to protect.
    Convention {
        place: MarkLocation::Label,
        key: LABEL,
        values: MarkValues::AllBut(OFF),
    },
    hive::PROTECTED_DELETE,
    marks::KARMADA,
    marks::OPEN_KRUISE,
];

impl Convention {
    pub fn path(&self) -> String {
        format!("metadata.{}s[\"{}\"]", self.place, self.key)
    }

    /// [`Self::is_on`] in CEL, for `object` or `oldObject`.
    pub fn is_on_in_cel(&self, object: &str) -> Cel {
        let value = format!("{object}{}", cel::select(&self.path()));
        Cel::test(match self.values {
            MarkValues::OneOf(values) => {
                cel::is_one_of(&format!("{value}.orValue('')"), values.iter().copied())
            }
            MarkValues::AllBut(off) => format!("{value}.orValue('{off}') != '{off}'"),
        })
    }

    /// The command that removes this mark from the object which kubectl finds by `arguments`.
    pub fn removal(&self, arguments: &str) -> String {
        let verb = match self.place {
            MarkLocation::Label => "label",
            MarkLocation::Annotation => "annotate",
        };
        format!("kubectl {verb} {arguments} {}-", self.key)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Carried(mark) => write!(f, "the {} {}", mark.place, mark.key),
            Self::Setting(index) => f.write_str(&setting(index)),
        }
    }
}

/// How a message names an entry of `protect`.
pub fn setting(index: impl fmt::Display) -> String {
    format!("the setting protect[{index}]")
}

/// Every mark that protects an object.
pub fn all(
    group: &str,
    kind: &str,
    object: &Object<'_>,
    settings: &ProtectionSettings,
) -> Vec<Mark> {
    if !settings.honours_marks_on(group, kind) {
        return Vec::new();
    }
    let mut entries = settings.protect.iter();
    let entry = entries.position(|entry| entry.covers(group, kind, object));
    let entry = entry.filter(|_| !is_off(object));
    let carried = CONVENTIONS.iter().filter(|mark| mark.is_on(object));
    let carried = carried.map(Mark::Carried);
    carried.chain(entry.map(Mark::Setting)).collect()
}

pub fn is_off(object: &Object<'_>) -> bool {
    object.label(LABEL).is_some_and(|value| value == OFF)
}

/// The fault for a value of the label that is neither `true` nor `false`.
pub fn misspelt(object: &Object<'_>) -> Option<Fault> {
    let value = (object.label(LABEL)).filter(|value| value != ON && value != OFF)?;
    let value = text::shorten(&value, 63);
    let cause = format!(
        "expected \"{ON}\" or \"{OFF}\", found \"{value}\", which counts as \"{ON}\" once stored"
    );
    let error = Invalid::new(cause).within(&format!("metadata.labels.{LABEL}"));
    Some(Fault::malformed(&error))
}

/// The command that gives our label this value, on the objects that kubectl finds by `arguments`.
pub fn set_label(arguments: &str, value: &str) -> String {
    format!("kubectl label {arguments} {LABEL}={value} --overwrite")
}

/// The changes that remove the protection of an object.
struct Unprotection {
    removed: Vec<&'static Convention>,
    /// Whether our label must say `false`, which also replaces its other values.
    turns_off: bool,
}

impl Unprotection {
    fn of(object: &ObjectSummary) -> Self {
        // A pool that loses its own mark would still have its cluster's.
        let turns_off =
            object.role == Role::Pool || !matches!(object.marks.last(), Some(Mark::Carried(_)));
        let removed = object.marks.iter().filter_map(|mark| match mark {
            Mark::Carried(mark) if !(turns_off && mark.key == LABEL) => Some(*mark),
            _ => None,
        });
        Self {
            removed: removed.collect(),
            turns_off,
        }
    }
}

/// The command that removes the protection of `object`.
pub fn unprotect_command(object: &ObjectSummary) -> String {
    let Unprotection { removed, turns_off } = Unprotection::of(object);
    let arguments = object.id.for_kubectl();
    let removals = removed.iter().map(|mark| mark.removal(&arguments));
    Vec::from_iter(removals.chain(turns_off.then(|| set_label(&arguments, OFF)))).join(" && ")
}

/// The edit of its manifest that removes the protection of `object`.
pub fn unprotect_edit(object: &ObjectSummary) -> String {
    let Unprotection { removed, turns_off } = Unprotection::of(object);
    let removals =
        (removed.into_iter()).map(|mark| format!("take {} off {object}", Mark::Carried(mark)));
    let label = turns_off.then(|| format!("label {object} {LABEL}: \"{OFF}\""));
    Vec::from_iter(removals.chain(label)).join(", and ")
}
