//! The labels and annotations by which other projects protect an object from deletion.

use crate::kubernetes::Object;

/// The values that Go's ParseBool reads as true.
pub const GO_TRUE: &[&str] = &["true", "True", "TRUE", "t", "T", "1"];

/// A label or an annotation, and the values with which it protects.
#[derive(Debug, PartialEq, Eq)]
pub struct Convention {
    pub place: MarkLocation,
    pub key: &'static str,
    pub values: MarkValues,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum MarkLocation {
    Label,
    Annotation,
}

#[derive(Debug, PartialEq, Eq)]
pub enum MarkValues {
    OneOf(&'static [&'static str]),
    AllBut(&'static str),
}

/// karmada-io/karmada, `pkg/webhook`.
pub const KARMADA: Convention = Convention {
    place: MarkLocation::Label,
    key: "resourcetemplate.karmada.io/deletion-protected",
    values: MarkValues::OneOf(&["Always"]),
};

/// `Cascading` protects only while contents remain, which OpenKruise alone can tell.
/// openkruise/kruise, `apis/policy`.
pub const OPEN_KRUISE: Convention = Convention {
    place: MarkLocation::Label,
    key: "policy.kruise.io/delete-protection",
    values: MarkValues::OneOf(&["Always"]),
};

impl Convention {
    pub fn is_on(&self, object: &Object<'_>) -> bool {
        let value = match self.place {
            MarkLocation::Label => object.label(self.key),
            MarkLocation::Annotation => object.annotation(self.key),
        };
        value.is_some_and(|value| match self.values {
            MarkValues::OneOf(values) => values.contains(&&*value),
            MarkValues::AllBut(off) => value != off,
        })
    }
}
