//! Where an object goes, and which workloads something that was not read may concern.

use std::collections::BTreeMap;
use std::sync::Arc;

use fleetwarden_rules::kubernetes::ObjectId;
use serde_json::Value;

use crate::location::Location;

/// Another cluster than the one that the input is for, or a set of them.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Remote {
    pub(crate) name: String,
    /// For a set, the labels that each is known to have.
    pub(crate) labels: Option<BTreeMap<String, String>>,
}

impl Remote {
    /// Whether one cluster could be in both.
    pub fn may_overlap(&self, other: &Self) -> bool {
        match (&self.labels, &other.labels) {
            (None, None) => self == other,
            (Some(ours), Some(theirs)) => {
                (ours.iter()).all(|(key, value)| theirs.get(key).is_none_or(|it| it == value))
            }
            _ => true,
        }
    }
}

/// Something that was not read, and that may hold a budget.
#[derive(Clone, Debug)]
pub struct BlindSpot {
    /// The cluster that it goes to, unless that is the one that the input is for.
    pub cluster: Option<Arc<Remote>>,
    /// The workloads that such a budget may be for.
    pub reach: Reach,
    /// Where it is named.
    pub location: Location,
}

/// The workloads whose budget may be in something that was not rendered.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// None if they may be in any.
    pub namespace: Option<String>,
    /// If there are any, only a workload with one of these in its name, or as a label's value.
    pub names: Vec<String>,
}

impl Reach {
    /// Whether a workload, given as JSON, is one of them.
    pub fn has(&self, workload: &Value) -> bool {
        let id = ObjectId::of(workload);
        let labels = ["/metadata/labels", "/spec/template/metadata/labels"];
        let labels = labels
            .iter()
            .filter_map(|it| workload.pointer(it)?.as_object());
        let values = Vec::from_iter(labels.flat_map(|it| it.values()));
        let is_named =
            |name: &String| id.name.contains(name) || values.iter().any(|it| *it == name);
        self.namespace.as_ref().is_none_or(|it| *it == id.namespace)
            && (self.names.is_empty() || self.names.iter().any(is_named))
    }
}
