//! Kubernetes objects as the API server would store them.

use fleetwarden_rules::{kinds::Kind, kubectl};
use serde::Serialize;
use serde_json::{Value, json};

/// What tells one object of a cluster from every other.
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
    /// Stands for a file or a folder whose objects are not known.
    pub fn of_file(name: &str) -> Self {
        Self::named("File", name)
    }

    /// Something that is in no API group and no namespace, such as a chart.
    pub fn named(kind: &str, name: &str) -> Self {
        Self {
            kind: kind.to_owned(),
            name: name.to_owned(),
            ..Self::default()
        }
    }

    /// An object of a kind of the table.
    pub(crate) fn new(kind: &Kind, namespace: &str, name: &str) -> Self {
        Self {
            group: kind.group.to_owned(),
            namespace: namespace.to_owned(),
            ..Self::named(kind.name, name)
        }
    }

    pub(crate) fn is(&self, kind: &Kind) -> bool {
        kind.is(&self.group, &self.kind)
    }

    /// The arguments by which kubectl finds it.
    pub(crate) fn for_kubectl(&self) -> String {
        kubectl::object(&self.group, &self.kind, &self.namespace, &self.name)
    }

    pub(crate) fn of(object: &Value) -> Self {
        Self {
            group: split_api_version(text(object, "/apiVersion")).0.to_owned(),
            kind: text(object, "/kind").to_owned(),
            namespace: text(object, "/metadata/namespace").to_owned(),
            name: text(object, "/metadata/name").to_owned(),
        }
    }
}

impl std::fmt::Display for ObjectId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.namespace.as_str(), self.name.as_str()) {
            ("", "") => write!(f, "{}", self.kind),
            ("", name) => write!(f, "{} {name}", self.kind),
            (namespace, name) => write!(f, "{} {namespace}/{name}", self.kind),
        }
    }
}

/// The string at a path of keys, such as `/metadata/name`, or nothing.
pub(crate) fn text<'a>(value: &'a Value, path: &str) -> &'a str {
    // `Value::pointer` allocates twice for each key, and this runs some twenty times an object.
    let mut keys = path.split('/').skip(1);
    let found = keys.try_fold(value, |value, key| value.get(key));
    found.and_then(Value::as_str).unwrap_or_default()
}

/// The group and the version.
pub(crate) fn split_api_version(api_version: &str) -> (&str, &str) {
    api_version.split_once('/').unwrap_or(("", api_version))
}

/// Sets the field at `path` unless it is there, or something on the way is not a mapping.
pub(crate) fn set_default(object: &mut Value, path: &[&str], value: Value) {
    let (Value::Object(fields), Some((key, rest))) = (object, path.split_first()) else {
        return;
    };
    if rest.is_empty() {
        fields.entry(*key).or_insert(value);
    } else {
        set_default(fields.entry(*key).or_insert(json!({})), rest, value);
    }
}
