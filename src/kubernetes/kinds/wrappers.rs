//! The kinds whose objects carry other objects.

use super::{
    CONFIGURATION_POLICY, Kind, MANIFEST_WORK, MANIFEST_WORK_REPLICA_SET, POLICY,
    SELECTOR_SYNC_SET, SYNC_SET, TEMPLATE,
};

/// A kind whose objects embed other objects. Its paths are JSON pointers.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Wrapper {
    /// The kind.
    pub kind: Kind,
    /// The path of the wrapper's list of entries.
    pub entries: &'static str,
    /// The path of the object within an entry. It is empty if the entry is the object.
    pub object: &'static str,
    /// The form in which the embedded objects are written.
    pub content: Content,
    /// The cluster that receives the embedded objects.
    pub to: Destination,
}

/// How a wrapper's objects are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// The objects are written as they are applied.
    Whole,
    /// The objects refer to the wrapper's `parameters`. The wrapper itself is processed, and not
    /// applied.
    Parameterized,
    /// The objects say what a cluster must or must not have. They may be partial, or hold
    /// templates.
    Required,
}

/// The cluster that a wrapper's objects go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// The cluster that the wrapper is in.
    Here,
    /// The cluster that the wrapper's namespace is named after.
    Namespace,
    /// Each cluster that the list of references at this path names, in the wrapper's namespace.
    Named(&'static str),
    /// The clusters that the label selector at this path matches.
    Selected(&'static str),
    /// The clusters on which another object, such as a Placement, puts the wrapper.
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

/// Every kind that embeds objects.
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
