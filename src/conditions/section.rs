//! The parts of a resource that only some of the policies act on.

use strum::VariantArray;

use super::model::Resource;

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum Section {
    Transitions,
    HeldBy,
    Related,
    Invariants,
    Gates,
}

impl Section {
    /// Every section but the `own` ones of a policy.
    pub fn others(own: &[Self]) -> impl Iterator<Item = Self> {
        Self::VARIANTS
            .iter()
            .copied()
            .filter(|section| !own.contains(section))
    }

    /// The section's key in the settings.
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// The name of a policy that acts on the section.
    pub fn policy(self) -> &'static str {
        match self {
            Self::Transitions | Self::HeldBy => "deletion-conditions",
            Self::Related | Self::Invariants => "condition-propagation",
            Self::Gates => "finalizer-guard",
        }
    }

    pub fn is_in(self, resource: &Resource) -> bool {
        match self {
            Self::Transitions => !resource.transitions.is_empty(),
            Self::HeldBy => !resource.held_by.is_empty(),
            Self::Related => resource.related.is_some(),
            Self::Invariants => !resource.invariants.is_empty(),
            Self::Gates => !resource.gates.is_empty(),
        }
    }

    /// Takes the sections that a policy refuses out of the schema of its `resources`.
    #[cfg(feature = "schema")]
    pub fn keep(own: &'static [Self]) -> impl FnMut(&mut schemars::Schema) {
        move |schema| {
            let keys = schema.pointer_mut("/items/properties");
            if let Some(keys) = keys.and_then(serde_json::Value::as_object_mut) {
                keys.retain(|key, _| Self::others(own).all(|other| other.key() != key));
            }
        }
    }
}
