//! The labels and annotations by which other projects protect an object from deletion.

use crate::kubernetes::Object;

/// A label or an annotation, and the values with which it protects.
#[derive(Debug, PartialEq, Eq)]
pub struct Convention {
    pub place: Place,
    pub key: &'static str,
    pub values: Values,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Place {
    Label,
    Annotation,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Values {
    OneOf(&'static [&'static str]),
    AllBut(&'static str),
}

/// karmada-io/karmada, `pkg/webhook`.
pub const KARMADA: Convention = Convention {
    place: Place::Label,
    key: "resourcetemplate.karmada.io/deletion-protected",
    values: Values::OneOf(&["Always"]),
};

/// `Cascading` protects only while contents remain, which OpenKruise alone can tell.
/// openkruise/kruise, `apis/policy`.
pub const OPEN_KRUISE: Convention = Convention {
    place: Place::Label,
    key: "policy.kruise.io/delete-protection",
    values: Values::OneOf(&["Always"]),
};

impl Convention {
    pub fn is_on(&self, object: &Object<'_>) -> bool {
        let value = match self.place {
            Place::Label => object.label(self.key),
            Place::Annotation => object.annotation(self.key),
        };
        value.is_some_and(|value| match self.values {
            Values::OneOf(values) => values.contains(&&*value),
            Values::AllBut(off) => value != off,
        })
    }
}
