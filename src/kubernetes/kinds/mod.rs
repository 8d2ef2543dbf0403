//! The one table of the kinds that the rules know, and what Kubernetes' names for them are.
//!
//! ```
//! use fleetwarden_rules::kubernetes::kinds::{self, Kind};
//!
//! assert_eq!(Kind::find("apps", "Deployment"), Some(&kinds::DEPLOYMENT));
//! assert_eq!(kinds::MACHINE.api_version(), "cluster.x-k8s.io/v1beta2");
//! ```

mod scope;
mod table;
pub mod wrappers;

pub use scope::{Scope, is_cluster_scoped};
pub use table::*;

use crate::value::text;

/// The wildcard that stands for every kind of an API group, and for every resource.
pub const ANY: &str = "*";

/// The stored kinds that have no API group.
pub const CORE_KINDS: [&str; 14] = [
    "ConfigMap",
    "Endpoints",
    "LimitRange",
    "Namespace",
    "Node",
    "PersistentVolume",
    "PersistentVolumeClaim",
    "Pod",
    "PodTemplate",
    "ReplicationController",
    "ResourceQuota",
    "Secret",
    "Service",
    "ServiceAccount",
];

/// A kind, as the API server serves it. The name of its resource is its [`plural`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kind {
    /// The API group. The core group is empty.
    pub group: &'static str,
    /// The kind's name, such as `Deployment`.
    pub name: &'static str,
    /// `group/Kind`, as settings write it. A core kind has no group.
    pub group_kind: &'static str,
    /// Each `apiVersion` that the rules know, from the oldest.
    pub api_versions: &'static [&'static str],
    /// Whether the kind is namespaced.
    pub scope: Scope,
    /// The subresources that the kind serves.
    pub subresources: &'static [Subresource],
}

impl Kind {
    /// Looks a kind up in the table.
    pub fn find(group: &str, name: &str) -> Option<&'static Self> {
        ALL.iter().find(|kind| kind.is(group, name))
    }

    /// Whether the kind has this group and name.
    pub fn is(&self, group: &str, name: &str) -> bool {
        self.name == name && self.group == group
    }

    /// The newest `apiVersion`.
    pub const fn api_version(&self) -> &'static str {
        match self.api_versions {
            [.., newest] => newest,
            [] => "",
        }
    }

    /// `subresource`, if the kind serves it.
    pub fn serving(&self, subresource: Subresource) -> Option<Subresource> {
        self.subresources
            .contains(&subresource)
            .then_some(subresource)
    }
}

/// A part of an object that is written at an address of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, serde::Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Subresource {
    /// `/status`
    Status,
    /// `/scale`, whose requests carry a Scale in place of the object.
    Scale,
    /// A Namespace's `/finalize`.
    Finalize,
}

/// The group and the version in an `apiVersion`. The core group is empty.
pub fn group_and_version(api_version: &str) -> (&str, &str) {
    api_version.split_once('/').unwrap_or(("", api_version))
}

/// Whether a glob for `group/Kind` names this kind. A core kind has no group, and `*` is every kind.
pub(crate) fn matches(pattern: &str, group: &str, kind: &str) -> bool {
    let (groups, names) = group_and_version(pattern);
    pattern == "*" || (text::glob(names, kind) && text::glob(groups, group))
}

/// Each ending of a kind in lower case, and what replaces it in the plural. The first that fits applies.
#[rustfmt::skip]
pub const PLURAL_ENDINGS: [(&str, &str); 14] = [
    (ANY, ANY), ("endpoints", "endpoints"),
    ("ay", "ays"), ("ey", "eys"), ("iy", "iys"), ("oy", "oys"), ("uy", "uys"), ("y", "ies"),
    ("s", "ses"), ("x", "xes"), ("z", "zes"), ("ch", "ches"), ("sh", "shes"),
    ("", "s"),
];

/// The name of a kind's resource, by the rule that nearly every API follows.
///
/// ```
/// assert_eq!(fleetwarden_rules::kubernetes::kinds::plural("Proxy"), "proxies");
/// assert_eq!(fleetwarden_rules::kubernetes::kinds::plural("Gateway"), "gateways");
/// assert_eq!(fleetwarden_rules::kubernetes::kinds::plural("Ingress"), "ingresses");
/// ```
pub fn plural(kind: &str) -> String {
    let kind = kind.to_ascii_lowercase();
    let mut endings = PLURAL_ENDINGS.iter();
    let plural =
        endings.find_map(|(ending, plural)| Some([kind.strip_suffix(ending)?, plural].concat()));
    plural.unwrap_or(kind)
}
