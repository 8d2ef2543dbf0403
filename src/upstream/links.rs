//! How the objects of a cluster name each other, in every project that makes clusters.

use super::role::Role;
use super::{PROJECTS, all, cluster_api, hive, rancher};
use crate::kubernetes::kinds::{Kind, SECRET};
use crate::kubernetes::{Object, ObjectId, ObjectReference};

/// The size of a pool, in every project that has pools.
pub(crate) const REPLICAS: &str = "spec.replicas";

/// The fields that the links of clusters and pools are read from, as masks for a look-up.
pub(crate) const FIELDS: [&str; 10] = [
    "metadata",
    cluster_api::CLUSTER_FIELD,
    cluster_api::CLUSTER_PARTS[0],
    cluster_api::CLUSTER_PARTS[1],
    hive::CLUSTER_DEPLOYMENT_FIELD,
    hive::CLUSTER_POOL_FIELD,
    cluster_api::POOL_INFRASTRUCTURE,
    rancher::MANAGEMENT_CLUSTER_FIELD,
    REPLICAS,
    "spec.template.metadata.labels",
];

/// The pools and clusters that an object says it belongs to, pools first.
///
/// `owner` is the owner whose deletion cascades to the object. It counts only where a project's
/// controller made the object for that owner.
pub fn wholes(id: &ObjectId, owner: Option<&ObjectId>, object: &Object<'_>) -> Vec<ObjectId> {
    let projects = PROJECTS.iter().filter_map(|project| project.wholes);
    let mut wholes = Vec::from_iter(projects.flat_map(|wholes| wholes(id, owner, object)));
    wholes.sort_by_key(|whole| Role::of(&whole.group, &whole.kind) != Role::Pool);
    wholes
}

/// Whether an object of this API group may have parts in other namespaces.
pub(crate) fn spans_namespaces(group: &str) -> bool {
    let projects = PROJECTS.iter().filter(|project| project.spans_namespaces);
    (projects.flat_map(|project| project.kinds)).any(|(kind, _)| kind.group == group)
}

/// The identity or the Secret that an object names. An identity may name a Secret in turn.
pub fn credentials(id: &ObjectId, object: &Object<'_>) -> Option<ObjectId> {
    let by_provider = (PROJECTS.iter()).find_map(|project| (project.credentials)(id, object));
    by_provider.or_else(|| cluster_api::default_credentials(id, object))
}

/// The credentials that the reference at `path` names. They are of `default_kind` unless it gives a kind.
pub(super) fn credentials_at(
    id: &ObjectId,
    object: &Object<'_>,
    path: &str,
    default_kind: Option<&'static str>,
) -> Option<ObjectId> {
    let written = object.reference(path)?;
    let kind = match written.kind.is_empty() {
        true => default_kind?.into(),
        false => written.kind.clone(),
    };
    // The identities are in this group, even those that a control plane names.
    let group = match kind == SECRET.name {
        true => SECRET.group,
        false => cluster_api::INFRASTRUCTURE_GROUP.group,
    };
    Some(ObjectReference { kind, ..written }.id(group, &id.namespace))
}

/// The Secret that the reference at `path` names.
pub(super) fn secret_at(id: &ObjectId, object: &Object<'_>, path: &str) -> Option<ObjectId> {
    credentials_at(id, object, path, Some(SECRET.name))
}

/// The kind that a CRD defines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Definition {
    pub group: String,
    pub kind: String,
}

impl Definition {
    pub(super) fn new(group: &str, kind: &str) -> Self {
        Self {
            group: group.into(),
            kind: kind.into(),
        }
    }

    pub(super) fn of(kind: &Kind) -> Self {
        Self::new(kind.group, kind.name)
    }
}

/// The CRDs that a cluster or a pool with these [`parts`](cluster_api::parts) needs, including its
/// own.
pub(crate) fn definitions(id: &ObjectId, parts: &[ObjectId]) -> Vec<Definition> {
    let mut needed = vec![Definition::new(&id.group, &id.kind)];
    for project in PROJECTS {
        needed.append(&mut (project.definitions)(id, parts));
    }
    needed
}

/// A list in a spec whose entries stand for objects. When an entry is removed, the controller
/// deletes its object.
pub(crate) struct ManagedList {
    /// The kinds that have the list.
    pub holders: &'static [Kind],
    pub path: &'static str,
    pub of: Entries,
}

/// What the entries of a [`ManagedList`] stand for.
#[derive(Clone, Copy)]
pub(crate) enum Entries {
    Pools {
        kind: &'static Kind,
        /// The field of an entry that gives the pool's size.
        replicas: &'static str,
        /// The field of an entry that gives the pool's labels.
        labels: &'static str,
        /// The field of a pool that has the name of its entry.
        entry_name: &'static str,
    },
    /// Whole objects of Azure Service Operator.
    AzureResources,
}

impl ManagedList {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        all(|project| project.lists)
    }

    /// The name that a pool has in the list that it was made from.
    pub fn entry_name(pool: &Object<'_>) -> Option<String> {
        let name = Self::all().find_map(|list| match list.of {
            Entries::Pools { entry_name, .. } => pool.str_at(entry_name),
            Entries::AzureResources => None,
        });
        name.map(String::from)
    }
}
