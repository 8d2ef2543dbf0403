//! Pauses, which make a controller leave an object alone, even while that object is being deleted.

use std::fmt;

use super::{PROJECTS, cluster_api};
use crate::kubernetes::{Object, ObjectId};

/// A pause that an object carries itself. A paused Cluster also pauses each of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// A Cluster's `spec.paused`.
    Spec,
    /// The annotation with this key.
    Annotation(&'static str),
}

impl Pause {
    /// The pause of an object, if it has one.
    pub fn of(id: &ObjectId, object: &Object<'_>) -> Option<Self> {
        (PROJECTS.iter()).find_map(|project| (project.pause)(id, object))
    }
}

impl fmt::Display for Pause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spec => write!(f, "{}=true", cluster_api::PAUSED_FIELD),
            Self::Annotation(key) => write!(f, "the annotation {key}"),
        }
    }
}
