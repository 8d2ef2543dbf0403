//! The kinds whose objects carry other objects.

use super::{
    CONFIGURATION_POLICY, Kind, MANIFEST_WORK, MANIFEST_WORK_REPLICA_SET, POLICY,
    SELECTOR_SYNC_SET, SYNC_SET, TEMPLATE,
};

/// A kind that carries objects. Places are JSON pointers.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Wrapper {
    /// The kind.
    pub kind: Kind,
    /// Where its list of entries is.
    pub entries: &'static str,
    /// Where the object is in an entry; empty if the entry is the object.
    pub object: &'static str,
    /// What those objects are.
    pub content: Content,
    /// Which cluster gets them.
    pub to: Destination,
}

/// How a wrapper's objects are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// As they are applied.
    Whole,
    /// With the wrapper's `parameters`. The wrapper itself is processed, and not applied.
    Parameterized,
    /// As what a cluster must or must not have, which may be a few fields or hold templates.
    Required,
}

/// The cluster that a wrapper's objects go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// The one that the wrapper is in.
    Here,
    /// The one that its namespace is named after.
    Namespace,
    /// Each one that this list of references names, in its namespace.
    Named(&'static str),
    /// Those that this label selector matches.
    Selected(&'static str),
    /// Those that another object places it on.
    Placed,
}

const fn row(kind: Kind, entries: &'static str, to: Destination) -> Wrapper {
    Wrapper {
        kind,
        entries,
        object: "",
        content: Content::Whole,
        to,
    }
}

/// Every such kind.
#[rustfmt::skip]
pub const WRAPPERS: &[Wrapper] = {
    use {Content::*, Destination::*};
    &[
        Wrapper { content: Parameterized, ..row(TEMPLATE, "/objects", Here) },
        row(MANIFEST_WORK, "/spec/workload/manifests", Namespace),
        row(MANIFEST_WORK_REPLICA_SET, "/spec/manifestWorkTemplate/workload/manifests", Placed),
        row(SYNC_SET, "/spec/resources", Named("/spec/clusterDeploymentRefs")),
        row(SELECTOR_SYNC_SET, "/spec/resources", Selected("/spec/clusterDeploymentSelector")),
        Wrapper { object: "/objectDefinition", ..row(POLICY, "/spec/policy-templates", Placed) },
        Wrapper { object: "/objectDefinition", content: Required, ..row(CONFIGURATION_POLICY, "/spec/object-templates", Here) },
    ]
};
