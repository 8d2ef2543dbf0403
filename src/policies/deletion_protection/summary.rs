//! What the rules need to know of an object: its marks, and its links to others.

use std::fmt;

use super::mark::{self, Mark};
use super::settings::ProtectionSettings;
use crate::kubernetes::{Object, ObjectId};
use crate::upstream::links::{self, ManagedList};
use crate::upstream::role::Role;
use crate::upstream::{azure, cluster_api, hypershift, rancher};
use crate::value::json::Json;

/// The labels of a Machine that runs an API server or etcd. Any other Machine may be replaced.
pub const CONTROL_PLANE_LABELS: [&str; 2] = [cluster_api::CONTROL_PLANE_LABEL, rancher::ETCD_LABEL];

/// An object's marks and links. A link that cannot be read counts as absent, since the API server
/// stores no such object.
#[derive(Clone, Debug)]
pub struct ObjectSummary {
    pub id: ObjectId,
    pub role: Role,
    pub marks: Vec<Mark>,
    pub is_deleting: bool,
    /// Whether it may be deleted although it is a part of a protected object.
    pub is_expendable: bool,
    /// The owner whose deletion takes it along: its controller, or its only one.
    pub owner: Option<ObjectId>,
    /// The objects that it names as its parents, nearest first.
    pub belongs_to: Vec<ObjectId>,
    /// For a Cluster, its infrastructure and control plane. For a pool, its machines' template.
    pub refers_to: Vec<ObjectId>,
    /// For a HostedCluster, the namespace of its control plane.
    pub control_plane_namespace: Option<String>,
    /// For a pool that a cluster's spec lists, the name that it has there.
    pub name_in_spec: Option<String>,
}

impl ObjectSummary {
    pub fn new(
        group: &str,
        kind: &str,
        object: &Object<'_>,
        settings: &ProtectionSettings,
    ) -> Self {
        let id = ObjectId::scoped(group, kind, &object.namespace, &object.name);
        let role = Role::of(group, kind);
        let owners = object.owners().unwrap_or_default();
        let owner = (owners.iter()).find(|owner| owner.controller || owners.len() == 1);
        let owner = owner.map(|owner| owner.id(&id.namespace));
        let has_label = |key: &&str| object.label(key).is_some();
        // An object of any other role is found through the parent that refers to it.
        let names_its_parent = match role {
            Role::Cluster | Role::ClusterHolder | Role::Pool | Role::MachineSet => true,
            Role::Machine => CONTROL_PLANE_LABELS.iter().any(has_label),
            Role::Template => has_label(&cluster_api::TOPOLOGY_LABEL),
            _ => false,
        };
        let is_empty = || object.at(links::REPLICAS).map(Json::text) == Ok("0");
        Self {
            marks: mark::all(group, kind, object, settings),
            is_deleting: object.is_terminating(),
            is_expendable: match role {
                Role::Pool | Role::MachineSet => mark::is_off(object) || is_empty(),
                Role::Machine | Role::Template | Role::VolumeClaim => mark::is_off(object),
                Role::AzureResource => mark::is_off(object) || azure::keeps_resource(object),
                _ => false,
            },
            belongs_to: match names_its_parent {
                true => links::wholes(&id, owner.as_ref(), object),
                false => Vec::new(),
            },
            refers_to: match role {
                Role::Cluster | Role::Pool => cluster_api::parts(&id, object),
                _ => Vec::new(),
            },
            control_plane_namespace: (role == Role::Cluster)
                .then(|| hypershift::control_plane_namespace_of(&id, object))
                .flatten(),
            name_in_spec: (role == Role::Pool)
                .then(|| ManagedList::entry_name(object))
                .flatten(),
            owner,
            id,
            role,
        }
    }

    pub fn is_protected(&self) -> bool {
        !self.marks.is_empty() && !self.is_deleting
    }

    /// Whether it is a HostedCluster whose control plane runs in `namespace`.
    pub fn is_hosted_in(&self, namespace: &str) -> bool {
        self.control_plane_namespace.as_deref() == Some(namespace)
    }
}

impl fmt::Display for ObjectSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(f)
    }
}
