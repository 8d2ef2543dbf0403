//! What the rules need to know of an object: its marks, and its links to others.

use std::fmt;

use super::{
    links,
    mark::{self, Mark},
    reference::Reference,
    role::Role,
    settings::ProtectionSettings,
};
use crate::{
    kubernetes::{
        Object,
        kinds::{self, group_and_version, links::control_plane_namespace},
    },
    value::json::Json,
};

/// A link that cannot be read is none: the API server stores no such object.
#[derive(Clone, Debug)]
pub struct Item {
    pub id: Reference,
    pub role: Role,
    pub marks: Vec<Mark>,
    pub is_deleting: bool,
    /// Whether it may go although it is a part of something protected.
    pub is_released: bool,
    /// The owner whose deletion takes it along: its controller, or its only one.
    pub owner: Option<Reference>,
    /// What it names as the whole that it is a part of, the nearest first.
    pub belongs_to: Vec<Reference>,
    /// For a Cluster, its infrastructure and control plane. For a pool, its machines' template.
    pub refers_to: Vec<Reference>,
    /// For a HostedCluster, the namespace of its control plane.
    pub hosts: Option<String>,
    /// For a pool that a cluster's spec lists, the name that it has there.
    pub entry: Option<String>,
}

impl Item {
    pub fn new(
        group: &str,
        kind: &str,
        object: &Object<'_>,
        settings: &ProtectionSettings,
    ) -> Self {
        let id = Reference::new(group, kind, &object.namespace, &object.name);
        let role = Role::of(group, kind);
        let owners = object.owners().unwrap_or_default();
        let owner = (owners.iter()).find(|owner| owner.controller || owners.len() == 1);
        let owner = owner.map(|owner| {
            let (group, _) = group_and_version(&owner.api_version);
            Reference::new(group, &owner.kind, &id.namespace, &owner.name)
        });
        let is_empty = || object.at(links::REPLICAS).map(Json::text) == Ok("0");
        Self {
            marks: mark::all(group, kind, object, settings),
            is_deleting: object.is_terminating(),
            is_released: match role {
                Role::Pool | Role::MachineSet => mark::is_off(object) || is_empty(),
                Role::Machine | Role::Template | Role::VolumeClaim => mark::is_off(object),
                Role::AzureResource => mark::is_off(object) || links::leaves_azure_alone(object),
                _ => false,
            },
            belongs_to: links::wholes(&id, role, owner.as_ref(), object),
            refers_to: links::parts(role, object),
            hosts: (id.is(&kinds::HOSTED_CLUSTER))
                .then(|| control_plane_namespace(&id.namespace, &id.name)),
            entry: (role == Role::Pool).then(|| links::entry(object)).flatten(),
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
        self.hosts.as_deref() == Some(namespace)
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(f)
    }
}
