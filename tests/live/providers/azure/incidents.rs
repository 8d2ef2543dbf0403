//! Faults that stop the deletion of a pool. `stuck` must name each, and its advice must end the
//! deletion with nothing left in Azure.

use anyhow::{Context, Result};
use serde_json::Value;
use ureq::http::Method;

use super::cloud::{Fault, ResourceType};
use super::cluster::Cluster;
use super::diagnosis::Diagnosis;
use super::objects::{self, Os, Pool};
use super::replay;
use crate::rig::audit_log::Finding;

#[derive(Clone, Copy, Debug)]
pub enum Incident {
    ApplicationDeleted,
    SecretDeleted,
    IdentityDeleted,
    Locked(ResourceType),
}

/// CAPZ cuts a Windows machine's name after nine characters, and this one has a dash there.
const WINDOWS: Pool = Pool {
    os: Os::Windows,
    ..Pool::named("win-pool")
};

/// Each incident, with the pool that it befalls.
pub const ALL: [(Incident, Pool); 5] = [
    (Incident::ApplicationDeleted, Pool::named("no-application")),
    (Incident::SecretDeleted, WINDOWS),
    (Incident::IdentityDeleted, Pool::named("no-identity")),
    (
        Incident::Locked(ResourceType::VirtualMachine),
        Pool::named("locked-vm"),
    ),
    (
        Incident::Locked(ResourceType::NetworkInterface),
        Pool::named("locked-nic"),
    ),
];

impl Incident {
    /// Plays the incident to its end, and returns the findings that it planted.
    pub fn play(self, cluster: Cluster<'_>, pool: Pool) -> Result<Vec<Finding>> {
        let api = &cluster.plane.api;
        if let Some(fault) = self.fault(cluster, pool)? {
            cluster.cloud.inject(fault);
        }
        if let Some(object) = self.lost_object() {
            api.call(Method::DELETE, &api.path_of(&object)?, None)?;
        }
        cluster.delete_pool(pool)?;
        self.diagnosis().holds(cluster, pool, "--older-than 0s")?;
        let planted = replay::only_the_operator_may_give_up(cluster, pool)?;

        cluster.cloud.repair();
        if let Some(object) = self.lost_object() {
            api.create(&object)?;
        }
        cluster.loses("MachineDeployment", pool.name)?;
        cluster.has_nothing_in_azure(pool.name)?;
        Ok(planted)
    }

    /// What goes wrong in Azure.
    fn fault(self, cluster: Cluster<'_>, pool: Pool) -> Result<Option<Fault>> {
        Ok(match self {
            Self::ApplicationDeleted => Some(Fault::ApplicationDeleted),
            Self::Locked(type_) => {
                let mut resources = cluster.resources(pool.name).into_iter();
                let resource = resources.find(|resource| resource.type_ == type_);
                Some(Fault::Locked(resource.context("there is nothing to lock")?))
            }
            Self::SecretDeleted | Self::IdentityDeleted => None,
        })
    }

    /// What is deleted from the management cluster.
    fn lost_object(self) -> Option<Value> {
        match self {
            Self::SecretDeleted => Some(objects::client_secret()),
            Self::IdentityDeleted => Some(objects::identity()),
            Self::ApplicationDeleted | Self::Locked(_) => None,
        }
    }

    fn diagnosis(self) -> Diagnosis {
        match self {
            Self::ApplicationDeleted => Diagnosis {
                reason: "DeletionFailed",
                says: &["AADSTS700016"],
                next: "restore their identity",
            },
            Self::SecretDeleted => Diagnosis {
                reason: "CredentialsGone",
                says: &["Secret clusters-east/client-secret"],
                next: "Create Secret clusters-east/client-secret again",
            },
            Self::IdentityDeleted => Diagnosis {
                reason: "CredentialsGone",
                says: &["AzureClusterIdentity clusters-east/east"],
                next: "Create AzureClusterIdentity clusters-east/east again",
            },
            Self::Locked(_) => Diagnosis {
                reason: "DeletionFailed",
                says: &["ScopeLocked", "HyperShift orphans it after ten minutes"],
                next: "Repair what that reports, unless it is a lock",
            },
        }
    }
}
