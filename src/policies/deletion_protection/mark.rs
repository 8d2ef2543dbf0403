//! What makes an object protected, and how that is lifted.

use std::fmt;

use super::item::Item;
use super::settings::ProtectionSettings;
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
/// Takes an object out of the setting `protect`, and lets a part of a protected cluster go.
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

    /// The command that takes it off the object which kubectl finds by `arguments`.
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

/// The words for an entry of `protect`.
pub fn setting(index: impl fmt::Display) -> String {
    format!("the setting protect[{index}]")
}

/// All that protects an object.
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

/// The fault of a label whose value leaves its writer's meaning open.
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

/// The steps that let an object go.
struct Lifting {
    removed: Vec<&'static Convention>,
    /// Whether our label must say `false`, which also replaces its other values.
    turns_off: bool,
}

impl Lifting {
    fn of(item: &Item) -> Self {
        // A pool that loses its own mark would still have its cluster's.
        let turns_off =
            item.role == Role::Pool || !matches!(item.marks.last(), Some(Mark::Carried(_)));
        let removed = item.marks.iter().filter_map(|mark| match mark {
            Mark::Carried(mark) if !(turns_off && mark.key == LABEL) => Some(*mark),
            _ => None,
        });
        Self {
            removed: removed.collect(),
            turns_off,
        }
    }
}

/// The command that lets `item` go.
pub fn lift(item: &Item) -> String {
    let Lifting { removed, turns_off } = Lifting::of(item);
    let arguments = item.id.for_kubectl();
    let removals = removed.iter().map(|mark| mark.removal(&arguments));
    Vec::from_iter(removals.chain(turns_off.then(|| set_label(&arguments, OFF)))).join(" && ")
}

/// The same as an edit of its manifest.
pub fn lift_in_file(item: &Item) -> String {
    let Lifting { removed, turns_off } = Lifting::of(item);
    let removals =
        (removed.into_iter()).map(|mark| format!("take {} off {item}", Mark::Carried(mark)));
    let label = turns_off.then(|| format!("label {item} {LABEL}: \"{OFF}\""));
    Vec::from_iter(removals.chain(label)).join(", and ")
}
