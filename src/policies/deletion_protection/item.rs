//! What the rules need to know of an object: its marks, and its links to others.

use std::fmt;

use super::{
    mark::{self, Mark},
    role::Role,
    settings::ProtectionSettings,
};
use crate::{
    admission::object::{Object, Owner},
    kinds::{
        self, Kind, group_and_version,
        links::{CLUSTER_FIELD, CLUSTER_LABEL, CLUSTER_PARTS},
    },
    value::json::Json,
};

const MACHINES: &str = "spec.template.spec.infrastructureRef";

/// What a look-up must keep. One list of masks makes one watch for each kind.
pub const MASKS: [&str; 5] = [
    "metadata",
    CLUSTER_FIELD,
    CLUSTER_PARTS[0],
    CLUSTER_PARTS[1],
    MACHINES,
];

/// An object within its namespace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Id {
    pub group: String,
    pub kind: String,
    pub name: String,
}

/// A link that cannot be read is none: the API server stores no such object.
#[derive(Debug)]
pub struct Item {
    pub id: Id,
    /// Empty for a cluster-scoped object.
    pub namespace: String,
    pub role: Role,
    pub marks: Vec<Mark>,
    pub is_deleting: bool,
    /// The owner whose deletion takes it along: its controller, or its only one.
    pub owner: Option<Id>,
    /// For a pool or its infrastructure, the cluster.
    pub cluster: Option<Id>,
    /// Whether a Cluster's topology made it.
    pub is_of_topology: bool,
    /// For a Cluster, its infrastructure and control plane. For a pool, its machines' template.
    pub refers_to: Vec<Id>,
}

impl Id {
    pub fn of(kind: &Kind, name: &str) -> Self {
        Self::new(kind.group, kind.name, name)
    }

    fn new(group: &str, kind: &str, name: &str) -> Self {
        Self {
            group: group.into(),
            kind: kind.into(),
            name: name.into(),
        }
    }

    pub fn is(&self, kind: &Kind) -> bool {
        kind.is(&self.group, &self.kind)
    }

    /// A reference has `apiVersion` in v1beta1, and `apiGroup` in v1beta2.
    fn read(reference: Json<'_>) -> Option<Self> {
        let part = |key| reference.read(key, Json::str).ok().flatten();
        let api_version = part("apiVersion").unwrap_or_default();
        let group = part("apiGroup").unwrap_or(group_and_version(&api_version).0.into());
        Some(Self::new(&group, &part("kind")?, &part("name")?))
    }
}

impl Item {
    pub fn new(
        group: &str,
        kind: &str,
        object: &Object<'_>,
        settings: &ProtectionSettings,
    ) -> Self {
        let (id, role) = (Id::new(group, kind, &object.name), Role::of(group, kind));
        let field = || object.field(CLUSTER_FIELD, Json::str).ok().flatten();
        let cluster = match role {
            Role::Pool if id.is(&kinds::NODE_POOL) => field().zip(Some(&kinds::HOSTED_CLUSTER)),
            Role::Pool => field().zip(Some(&kinds::CLUSTER)),
            Role::PoolInfrastructure => object.label(CLUSTER_LABEL).zip(Some(&kinds::CLUSTER)),
            _ => None,
        };
        let references = match role {
            Role::Cluster => &CLUSTER_PARTS[..],
            Role::Pool => &[MACHINES],
            _ => &[],
        };
        let owners = object.owners().unwrap_or_default();
        let owner = (owners.iter()).find(|it| it.controller || owners.len() == 1);
        let owner_id =
            |it: &Owner<'_>| Id::new(group_and_version(&it.api_version).0, &it.kind, &it.name);
        Self {
            namespace: match role {
                Role::Namespace => String::new(),
                _ => object.namespace.to_string(),
            },
            marks: mark::all(group, kind, object, settings),
            is_deleting: object.is_terminating(),
            owner: owner.map(owner_id),
            cluster: cluster.map(|(name, kind)| Id::of(kind, &name)),
            is_of_topology: object.label("topology.cluster.x-k8s.io/owned").is_some(),
            refers_to: (references.iter())
                .filter_map(|path| Id::read(object.at(path).ok()?))
                .collect(),
            id,
            role,
        }
    }

    pub fn is_protected(&self) -> bool {
        !self.marks.is_empty() && !self.is_deleting
    }

    pub fn is_pool_of(&self, cluster: &Self) -> bool {
        self.role == Role::Pool
            && self.cluster.as_ref() == Some(&cluster.id)
            && self.namespace == cluster.namespace
    }

    /// Whether it is a HostedCluster whose control plane runs in `namespace`.
    pub fn is_hosted_in(&self, namespace: &str) -> bool {
        self.id.is(&kinds::HOSTED_CLUSTER)
            && namespace == kinds::links::control_plane_namespace(&self.namespace, &self.id.name)
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Id { kind, name, .. } = &self.id;
        match &*self.namespace {
            "" => write!(f, "{kind} {name}"),
            namespace => write!(f, "{kind} {namespace}/{name}"),
        }
    }
}
