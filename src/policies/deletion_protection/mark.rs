//! What makes an object protected, and how that is lifted.

use std::fmt;

use super::{item::Item, settings::ProtectionSettings};
use crate::{
    admission::object::Object,
    policy::{finding::Fault, kubectl},
    value::{invalid::Invalid, text},
};

pub const LABEL: &str = "fleetwarden/protect";
pub const ON: &str = "true";
/// Takes an object out of the setting `protect`.
pub const OFF: &str = "false";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    On(&'static Convention),
    /// The position of an entry of `protect`.
    Setting(usize),
}

/// A label or an annotation, and the values with which it protects.
#[derive(Debug, PartialEq, Eq)]
pub struct Convention {
    place: Place,
    key: &'static str,
    values: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Label,
    Annotation,
}

pub const CONVENTIONS: &[Convention] = &[
    Convention {
        place: Place::Label,
        key: LABEL,
        values: &[ON],
    },
    // Hive reads it with Go's ParseBool.
    Convention {
        place: Place::Annotation,
        key: "hive.openshift.io/protected-delete",
        values: &["true", "True", "TRUE", "t", "T", "1"],
    },
    Convention {
        place: Place::Label,
        key: "resourcetemplate.karmada.io/deletion-protected",
        values: &["Always"],
    },
    // `Cascading` protects only while contents remain, which OpenKruise alone can tell.
    Convention {
        place: Place::Label,
        key: "policy.kruise.io/delete-protection",
        values: &["Always"],
    },
];

impl Convention {
    pub fn path(&self) -> String {
        format!("metadata.{}s[\"{}\"]", self.place.noun(), self.key)
    }

    fn is_on(&self, object: &Object<'_>) -> bool {
        let value = match self.place {
            Place::Label => object.label(self.key),
            Place::Annotation => object.annotation(self.key),
        };
        value.is_some_and(|it| self.values.contains(&&*it))
    }
}

impl Place {
    fn noun(self) -> &'static str {
        match self {
            Self::Label => "label",
            Self::Annotation => "annotation",
        }
    }

    fn verb(self) -> &'static str {
        match self {
            Self::Label => "label",
            Self::Annotation => "annotate",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::On(it) => write!(f, "the {} {}", it.place.noun(), it.key),
            Self::Setting(index) => write!(f, "the setting protect[{index}]"),
        }
    }
}

/// All that protects an object.
pub fn all(
    group: &str,
    kind: &str,
    object: &Object<'_>,
    settings: &ProtectionSettings,
) -> Vec<Mark> {
    let mut entries = settings.protect.iter();
    let entry = entries.position(|it| it.covers(group, kind, object));
    let entry = entry.filter(|_| object.label(LABEL).is_none_or(|it| it != OFF));
    let carried = CONVENTIONS.iter().filter(|it| it.is_on(object));
    carried
        .map(Mark::On)
        .chain(entry.map(Mark::Setting))
        .collect()
}

/// The fault of a label whose writer may think that it protects.
pub fn misspelt(object: &Object<'_>) -> Option<Fault> {
    let value = object.label(LABEL).filter(|it| it != ON && it != OFF)?;
    let value = text::shorten(&value, 63);
    let cause =
        format!("expected \"{ON}\" or \"{OFF}\", found \"{value}\", which protects nothing");
    let error = Invalid::new(cause).within(&format!("metadata.labels.{LABEL}"));
    Some(Fault::malformed(&error))
}

/// The marks that must each be lifted. Setting our label to `false` also takes it off.
fn to_lift(item: &Item) -> impl Iterator<Item = &Mark> {
    let is_set = matches!(item.marks.last(), Some(Mark::Setting(_)));
    let is_replaced = move |it: &Mark| is_set && matches!(it, Mark::On(it) if it.key == LABEL);
    item.marks.iter().filter(move |it| !is_replaced(it))
}

/// The command that leaves `item` unprotected.
pub fn lift(item: &Item) -> String {
    let object = kubectl::object(
        &item.id.group,
        &item.id.kind,
        &item.namespace,
        &item.id.name,
    );
    let commands = to_lift(item).map(|mark| match mark {
        Mark::On(it) => format!("kubectl {} {object} {}-", it.place.verb(), it.key),
        Mark::Setting(_) => format!("kubectl label {object} {LABEL}={OFF} --overwrite"),
    });
    Vec::from_iter(commands).join(" && ")
}

/// The same as an edit of its manifest.
pub fn lift_in_file(item: &Item) -> String {
    let edits = to_lift(item).map(|mark| match mark {
        Mark::On(_) => format!("take {mark} off {item}"),
        Mark::Setting(_) => format!("label {item} {LABEL}: \"{OFF}\""),
    });
    Vec::from_iter(edits).join(", and ")
}
