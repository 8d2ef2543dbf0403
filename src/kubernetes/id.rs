//! The identity of an object.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use super::kinds::{self, Kind, group_and_version};
use super::kubectl;

/// What tells one object of a cluster from every other. Prints as `Kind namespace/name`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct ObjectId {
    /// The API group; empty for a core kind.
    #[serde(skip)]
    pub group: String,
    /// The kind.
    pub kind: String,
    /// The namespace; empty for a cluster-scoped object.
    pub namespace: String,
    /// The name.
    pub name: String,
}

impl ObjectId {
    /// An object of a kind of the table.
    pub fn new(kind: &Kind, namespace: &str, name: &str) -> Self {
        Self {
            group: kind.group.to_owned(),
            namespace: namespace.to_owned(),
            ..Self::named(kind.name, name)
        }
    }

    /// An object of any kind. The namespace is dropped if the kind is known to be cluster-scoped.
    pub fn scoped(group: &str, kind: &str, namespace: &str, name: &str) -> Self {
        let is_cluster_scoped = kinds::is_cluster_scoped(group, kind);
        Self {
            group: group.to_owned(),
            namespace: if is_cluster_scoped { "" } else { namespace }.to_owned(),
            ..Self::named(kind, name)
        }
    }

    /// Something that is in no API group and no namespace, such as a chart.
    pub fn named(kind: &str, name: &str) -> Self {
        Self {
            kind: kind.to_owned(),
            name: name.to_owned(),
            ..Self::default()
        }
    }

    /// Stands for a file or a folder whose objects are not known.
    pub fn of_file(name: &str) -> Self {
        Self::named("File", name)
    }

    /// The identity of a manifest. A part that is absent, or is no string, is empty.
    pub fn of(manifest: &Value) -> Self {
        let metadata = &manifest["metadata"];
        let [api_version, kind, namespace, name] = [
            &manifest["apiVersion"],
            &manifest["kind"],
            &metadata["namespace"],
            &metadata["name"],
        ]
        .map(|field| field.as_str().unwrap_or_default());
        Self {
            group: group_and_version(api_version).0.to_owned(),
            namespace: namespace.to_owned(),
            ..Self::named(kind, name)
        }
    }

    /// Whether the object is of this kind.
    pub fn is(&self, kind: &Kind) -> bool {
        kind.is(&self.group, &self.kind)
    }

    /// The arguments by which kubectl finds the object.
    pub fn for_kubectl(&self) -> String {
        kubectl::object(&self.group, &self.kind, &self.namespace, &self.name)
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.namespace.as_str(), self.name.as_str()) {
            ("", "") => write!(f, "{}", self.kind),
            ("", name) => write!(f, "{} {name}", self.kind),
            (namespace, name) => write!(f, "{} {namespace}/{name}", self.kind),
        }
    }
}
