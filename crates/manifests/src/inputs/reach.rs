//! Where an object goes, and which workloads something that was not read may concern.

use std::collections::BTreeMap;
use std::sync::Arc;

use fleetwarden_rules::kubernetes::ObjectId;
use serde_json::Value;

use crate::location::Location;

/// A cluster other than the one that the input is for, or a set of such clusters.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Remote {
    pub(crate) name: String,
    /// For a set of clusters, the labels that each is known to have.
    pub(crate) labels: Option<BTreeMap<String, String>>,
}

impl Remote {
    /// Whether the two destinations could have a cluster in common.
    pub fn may_overlap(&self, other: &Self) -> bool {
        match (&self.labels, &other.labels) {
            (None, None) => self == other,
            (Some(ours), Some(theirs)) => (ours.iter()).all(|(key, value)| {
                theirs
                    .get(key)
                    .is_none_or(|their_value| their_value == value)
            }),
            _ => true,
        }
    }
}

/// Something that was not read, and that may hold a budget.
#[derive(Clone, Debug)]
pub struct BlindSpot {
    /// The cluster that the unread input goes to, or `None` for the cluster that the input is for.
    pub cluster: Option<Arc<Remote>>,
    /// The workloads that such a budget may be for.
    pub reach: Reach,
    /// The place that refers to the unread input.
    pub location: Location,
}

/// The workloads whose budget may be in something that was not rendered.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// The workloads' namespace, or `None` if they may be in any.
    pub namespace: Option<String>,
    /// A workload must have one of these in its name, or as a label's value. An empty list matches
    /// every workload.
    pub names: Vec<String>,
}

impl Reach {
    /// Whether a workload, given as JSON, matches the namespace and the names.
    pub fn has(&self, workload: &Value) -> bool {
        let id = ObjectId::of(workload);
        let labels = ["/metadata/labels", "/spec/template/metadata/labels"];
        let labels = labels
            .iter()
            .filter_map(|pointer| workload.pointer(pointer)?.as_object());
        let values = Vec::from_iter(labels.flat_map(|labels| labels.values()));
        let is_named =
            |name: &String| id.name.contains(name) || values.iter().any(|value| *value == name);
        self.namespace
            .as_ref()
            .is_none_or(|namespace| *namespace == id.namespace)
            && (self.names.is_empty() || self.names.iter().any(is_named))
    }
}
