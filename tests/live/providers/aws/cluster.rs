//! A workload cluster on AWS, and what its owner does to it with kubectl. No node ever joins it.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::moto::REGION;
use crate::admission::objects::object;
use crate::providers::find_condition;
use crate::rig::{ControlPlane, Ran, text, until};

pub const NAMESPACE: &str = "external";
const CORE: &str = "cluster.x-k8s.io/v1beta2";
const INFRASTRUCTURE: &str = "infrastructure.cluster.x-k8s.io/v1beta2";
const CLUSTER_LABEL: &str = "cluster.x-k8s.io/cluster-name";
const BOOTSTRAP_DATA: &str = "bootstrap-data";

/// moto takes any image.
pub const IMAGE: &str = "ami-12c6146b";

pub struct Cluster<'a> {
    pub plane: &'a ControlPlane,
    pub name: &'static str,
    /// The AWSCluster, as its owner wrote it.
    pub infrastructure: Value,
}

pub fn kubectl(plane: &ControlPlane, line: &str) -> Result<Ran> {
    plane.run(&format!("kubectl --namespace {NAMESPACE} {line}"), "")
}

/// Creates the namespace, and the bootstrap data that every machine names.
pub fn prepare(plane: &ControlPlane) -> Result<()> {
    plane.create_namespace(NAMESPACE)?;
    kubectl(
        plane,
        &format!("create secret generic {BOOTSTRAP_DATA} --from-literal value=#cloud-config"),
    )?
    .is_accepted()
}

impl<'a> Cluster<'a> {
    /// Creates a cluster in one zone, with `more` in its AWSCluster's spec, and waits for its network.
    pub fn create(plane: &'a ControlPlane, name: &'static str, more: &Value) -> Result<Self> {
        let mut spec = json!({
            "region": REGION, "sshKeyName": "",
            // moto fails on Calico's default rule for IP-in-IP, which has no ports.
            "network": {"vpc": {"availabilityZoneUsageLimit": 1}, "cni": {"cniIngressRules": []}},
            "controlPlaneLoadBalancer": {"dnsResolutionCheck": "None"},
        });
        json_patch::merge(&mut spec, more);
        // The name differs from the Cluster's, to show which of the two reaches the cloud.
        let mut infrastructure = object(INFRASTRUCTURE, "AWSCluster", &format!("{name}-aws"), spec);
        infrastructure["metadata"]["labels"] = json!({CLUSTER_LABEL: name});
        let spec = json!({"infrastructureRef": reference(&infrastructure)});
        let cluster = Self {
            plane,
            name,
            infrastructure,
        };
        cluster.apply(&[
            cluster.infrastructure.clone(),
            object(CORE, "Cluster", name, spec),
        ])?;
        until("the cluster's infrastructure", || {
            let status = cluster.get(CORE, "Cluster", name)?["status"].take();
            ensure!(
                status["initialization"]["infrastructureProvisioned"] == true,
                "{status}"
            );
            Ok(())
        })?;
        Ok(cluster)
    }

    /// Adds a Machine and its AWSMachine, both of this name, and waits for the instance.
    pub fn add_machine(&self, name: &str, labels: &Value) -> Result<()> {
        let infrastructure = object(INFRASTRUCTURE, "AWSMachine", name, instance());
        let mut machine = object(CORE, "Machine", name, self.machine_spec(&infrastructure));
        machine["metadata"]["labels"] = labels.clone();
        self.apply(&[infrastructure, machine])?;
        self.reaches(name, "True", "")
    }

    /// Adds a MachineDeployment, and returns the names of its machines once they run.
    pub fn add_pool(&self, replicas: usize) -> Result<Vec<String>> {
        let template = object(
            INFRASTRUCTURE,
            "AWSMachineTemplate",
            "workers",
            json!({"template": {"spec": instance()}}),
        );
        let spec = json!({
            "clusterName": self.name, "replicas": replicas, "selector": {},
            "template": {"spec": self.machine_spec(&template)},
        });
        self.apply(&[template, object(CORE, "MachineDeployment", "workers", spec)])?;
        self.workers(replicas)
    }

    /// The names of the pool's machines, once there are just so many and all of them run.
    pub fn workers(&self, replicas: usize) -> Result<Vec<String>> {
        until("the pool's instances", || {
            let mut machines = self.plane.api.list(INFRASTRUCTURE, "AWSMachine")?;
            machines.retain(|machine| text(&machine["metadata"]["name"]).starts_with("workers-"));
            let runs = |machine: &Value| {
                machine["status"]["ready"] == true
                    && machine["metadata"]["deletionTimestamp"].is_null()
            };
            ensure!(
                machines.len() == replicas && machines.iter().all(runs),
                "{machines:?}"
            );
            Ok(machines
                .iter()
                .map(|machine| text(&machine["metadata"]["name"]).to_owned())
                .collect())
        })
    }

    /// Waits until an AWSMachine's `InstanceReady` has this status and reason.
    pub fn reaches(&self, machine: &str, status: &str, reason: &str) -> Result<()> {
        until("InstanceReady", || {
            let machine = self.get(INFRASTRUCTURE, "AWSMachine", machine)?;
            let ready = find_condition(&machine, "InstanceReady").context("it is absent")?;
            ensure!(
                ready["status"] == status && text(&ready["reason"]) == reason,
                "{ready}"
            );
            Ok(())
        })
    }

    pub fn instance_id(&self, machine: &str) -> Result<String> {
        let machine = self.get(INFRASTRUCTURE, "AWSMachine", machine)?;
        Ok(text(&machine["spec"]["instanceID"]).to_owned())
    }

    pub fn infrastructure_name(&self) -> &str {
        text(&self.infrastructure["metadata"]["name"])
    }

    pub fn vpc_id(&self) -> Result<String> {
        let stored = self.get(INFRASTRUCTURE, "AWSCluster", self.infrastructure_name())?;
        Ok(text(&stored["spec"]["network"]["vpc"]["id"]).to_owned())
    }

    /// Begins to delete a Machine or a Cluster.
    pub fn delete(&self, kind: &str, name: &str) -> Result<()> {
        kubectl(
            self.plane,
            &format!("delete {kind}.cluster.x-k8s.io/{name} --wait=false"),
        )?
        .is_accepted()
    }

    /// Waits until a Machine or a Cluster is gone, which is after its parts.
    pub fn is_gone(&self, kind: &str, name: &str) -> Result<()> {
        until(&format!("{kind} {name} to go"), || {
            let mut objects = self.plane.api.list(CORE, kind)?.into_iter();
            let left = objects.find(|object| object["metadata"]["name"] == name);
            ensure!(left.is_none(), "{}", json!(left)["status"]);
            Ok(())
        })
    }

    fn machine_spec(&self, infrastructure: &Value) -> Value {
        json!({
            "clusterName": self.name, "version": "v1.34.0", "bootstrap": {"dataSecretName": BOOTSTRAP_DATA},
            "infrastructureRef": reference(infrastructure),
        })
    }

    fn apply(&self, objects: &[Value]) -> Result<()> {
        let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
        let line = format!("kubectl --namespace {NAMESPACE} create --filename -");
        self.plane.run(&line, &list.to_string())?.is_accepted()
    }

    fn get(&self, api_version: &str, kind: &str, name: &str) -> Result<Value> {
        let collection = self.plane.api.collection(api_version, kind, NAMESPACE)?;
        self.plane.api.get(&format!("{collection}/{name}"))
    }
}

fn instance() -> Value {
    json!({"instanceType": "t3.large", "ami": {"id": IMAGE}})
}

fn reference(infrastructure: &Value) -> Value {
    json!({
        "apiGroup": "infrastructure.cluster.x-k8s.io", "kind": infrastructure["kind"],
        "name": infrastructure["metadata"]["name"],
    })
}
