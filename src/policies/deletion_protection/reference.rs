//! The identity of an object, as another object or a message refers to it.

use std::fmt;

use crate::{
    kubernetes::{
        ObjectId,
        kinds::{self, Kind, group_and_version},
        kubectl,
    },
    value::json::Json,
};

/// Names one object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Reference {
    /// Empty for a cluster-scoped object.
    pub namespace: String,
    /// Such as `Cluster`.
    pub kind: String,
    /// Its `metadata.name`.
    pub name: String,
    /// Empty for a core kind.
    pub group: String,
}

impl Reference {
    pub(super) fn new(group: &str, kind: &str, namespace: &str, name: &str) -> Self {
        let is_cluster_scoped = kinds::is_cluster_scoped(group, kind);
        Self {
            namespace: if is_cluster_scoped { "" } else { namespace }.into(),
            kind: kind.into(),
            name: name.into(),
            group: group.into(),
        }
    }

    pub(super) fn to(kind: &Kind, namespace: &str, name: &str) -> Self {
        Self::new(kind.group, kind.name, namespace, name)
    }

    /// Reads one of Cluster API's, which has `apiVersion` in v1beta1 and `apiGroup` in v1beta2.
    pub(super) fn read(reference: Json<'_>, namespace: &str) -> Option<Self> {
        let part = |key| reference.read(key, Json::str).ok().flatten();
        let api_version = part("apiVersion").unwrap_or_default();
        let group = part("apiGroup").unwrap_or(group_and_version(&api_version).0.into());
        Some(Self::new(&group, &part("kind")?, namespace, &part("name")?))
    }

    pub(super) fn is(&self, kind: &Kind) -> bool {
        kind.is(&self.group, &self.kind)
    }

    /// The arguments by which kubectl finds it.
    pub fn for_kubectl(&self) -> String {
        kubectl::object(&self.group, &self.kind, &self.namespace, &self.name)
    }
}

impl From<&Reference> for ObjectId {
    fn from(reference: &Reference) -> Self {
        Self {
            group: reference.group.clone(),
            namespace: reference.namespace.clone(),
            ..Self::named(&reference.kind, &reference.name)
        }
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, name, .. } = self;
        match &*self.namespace {
            "" => write!(f, "{kind} {name}"),
            namespace => write!(f, "{kind} {namespace}/{name}"),
        }
    }
}
