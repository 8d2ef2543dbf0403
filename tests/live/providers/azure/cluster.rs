//! One cluster, as the management cluster and Azure each hold it.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use ureq::http::Method;

use super::cloud::{Cloud, Resource};
use super::objects::{self, AZURE_VERSION, CORE_VERSION, NAMESPACE, Pool};
use crate::admission::objects::RELEASE;
use crate::providers::find_condition;
use crate::rig::{ControlPlane, Ran, text, until};

#[derive(Clone, Copy)]
pub struct Cluster<'a> {
    pub plane: &'a ControlPlane,
    pub cloud: &'a Cloud,
}

impl<'a> Cluster<'a> {
    /// Creates the cluster, and waits for its pools' VMs.
    pub fn create(plane: &'a ControlPlane, cloud: &'a Cloud, pools: &[Pool]) -> Result<Self> {
        let (cluster, api) = (Self { plane, cloud }, &plane.api);
        plane.create_namespace(NAMESPACE)?;
        api.create(&objects::client_secret())?;
        api.create(&objects::user_data())?;
        api.create(&objects::identity())?;
        // Whoever manages an AzureCluster from outside also reports it ready.
        let status = api.path_of(&api.create(&objects::azure_cluster())?)? + "/status";
        let ready = json!({"status": {"ready": true}});
        api.call(Method::PATCH, &status, Some(&ready))?;
        api.create(&objects::cluster())?;
        for pool in pools {
            api.create(&pool.template())?;
            api.create(&pool.deployment())?;
        }
        pools.iter().try_for_each(|pool| cluster.converge(*pool))?;
        Ok(cluster)
    }

    /// Waits until a pool has all of its machines, and no other.
    pub fn converge(self, pool: Pool) -> Result<()> {
        until(&format!("the machines of {}", pool.name), || {
            let machines = self.machines(pool)?;
            for machine in &machines {
                let is_live = machine["metadata"]["deletionTimestamp"].is_null();
                ensure!(is_live && machine["status"]["ready"] == true, "{machine}");
            }
            ensure!(machines.len() == pool.replicas, "it has {}", machines.len());
            Ok(())
        })
    }

    /// The AzureMachines of a pool.
    pub fn machines(self, pool: Pool) -> Result<Vec<Value>> {
        let mut machines = self.plane.api.list(AZURE_VERSION, "AzureMachine")?;
        machines.retain(|machine| text(&machine["metadata"]["name"]).starts_with(pool.name));
        Ok(machines)
    }

    pub fn machine(self, pool: Pool) -> Result<Value> {
        let machine = self.machines(pool)?.pop();
        machine.with_context(|| format!("{} has no machine", pool.name))
    }

    /// Deletes a pool, and waits until that reaches its AzureMachine.
    pub fn delete_pool(self, pool: Pool) -> Result<()> {
        self.delete(&format!("machinedeployment/{}", pool.name))?;
        until("the AzureMachine's deletion to begin", || {
            let machine = self.machine(pool)?;
            ensure!(machine["metadata"]["deletionTimestamp"].is_string());
            Ok(())
        })
    }

    pub fn delete(self, object: &str) -> Result<()> {
        (self.kubectl(&format!("delete {object} --wait=false"))?).is_accepted()
    }

    /// Waits until an object of Cluster API's is gone.
    pub fn loses(self, kind: &str, name: &str) -> Result<()> {
        until(&format!("{kind} {name} to go"), || {
            let mut objects = self.plane.api.list(CORE_VERSION, kind)?.into_iter();
            let left = objects.find(|object| object["metadata"]["name"] == name);
            ensure!(left.is_none(), "{}", json!(left));
            Ok(())
        })
    }

    /// The resources that are named after a pool or a machine.
    pub fn resources(self, owner: &str) -> BTreeSet<Resource> {
        let mut resources = self.cloud.resources();
        resources.retain(|resource| resource.name.contains(owner));
        resources
    }

    pub fn has_nothing_in_azure(self, owner: &str) -> Result<()> {
        let left = self.resources(owner);
        ensure!(left.is_empty(), "Azure still has {left:#?}");
        Ok(())
    }

    /// Removes the finalizers of an AzureMachine, with these further options for kubectl.
    pub fn strip(self, machine: &Value, options: &str) -> Result<Ran> {
        let name = text(&machine["metadata"]["name"]);
        self.kubectl(&format!("patch azuremachine/{name} {RELEASE} {options}"))
    }

    pub fn kubectl(self, line: &str) -> Result<Ran> {
        (self.plane).run(&format!("kubectl --namespace {NAMESPACE} {line}"), "")
    }
}

/// The reason of an object's condition.
pub fn reason<'a>(object: &'a Value, type_: &str) -> &'a str {
    find_condition(object, type_).map_or("", |condition| text(&condition["reason"]))
}
