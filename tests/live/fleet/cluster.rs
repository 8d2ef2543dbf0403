//! A workload cluster of the in-memory ClusterClass, and what its owner does to it with kubectl.

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use crate::rig::{ControlPlane, Ran, items, text, until};
use crate::upstream::{self, CLUSTER_API_SOURCE};

pub const NAMESPACE: &str = "fleet";
const API_VERSION: &str = "cluster.x-k8s.io/v1beta2";
pub const PROTECT: &str = "fleetwarden/protect";
const REMEDIATE: &str = "cluster.x-k8s.io/remediate-machine";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    ControlPlane,
    Worker,
}

/// The desired state of a workload cluster.
#[derive(Clone, Copy)]
pub struct Cluster {
    pub name: &'static str,
    pub version: &'static str,
    pub control_planes: usize,
    pub workers: usize,
}

pub fn kubectl(plane: &ControlPlane, line: &str) -> Result<Ran> {
    plane.run(&format!("kubectl --namespace {NAMESPACE} {line}"), "")
}

pub fn create_class(plane: &ControlPlane) -> Result<()> {
    let file = "test/infrastructure/docker/templates/clusterclass-in-memory.yaml";
    let mut kubectl = plane.client("kubectl");
    kubectl.args(["--namespace", NAMESPACE, "create", "--filename"]);
    kubectl.arg(upstream::source(CLUSTER_API_SOURCE)?.join(file));
    Ran::command(&mut kubectl, "")?.is_accepted()
}

/// The object's condition of this type, or null.
pub fn condition<'a>(object: &'a Value, type_: &str) -> &'a Value {
    let mut conditions = items(&object["status"]["conditions"]).iter();
    (conditions.find(|condition| condition["type"] == type_)).unwrap_or(&Value::Null)
}

pub fn get(plane: &ControlPlane, kind: &str, name: &str) -> Result<Value> {
    let collection = plane.api.collection(API_VERSION, kind, NAMESPACE)?;
    plane.api.get(&format!("{collection}/{name}"))
}

impl Cluster {
    pub fn apply(self, plane: &ControlPlane) -> Result<()> {
        self.apply_with(plane, &[("workers", self.workers)])?
            .is_accepted()
    }

    /// Moves the workers to another pool of the topology, by the steps that the denial gives.
    pub fn replace_pool(self, plane: &ControlPlane) -> Result<()> {
        let (emptied, new) = (("workers", 0), ("successors", self.workers));
        self.apply_with(plane, &[emptied, new])?.is_accepted()?;
        self.apply_with(plane, &[new])?.is_accepted()?;
        until("the old pool to go", || {
            let pools = self.parts(plane, API_VERSION, "MachineDeployment")?;
            ensure!(
                pools.len() == 1 && pools[0]["spec"]["replicas"] == self.workers,
                "{pools:?}"
            );
            Ok(())
        })?;
        self.converge(plane)
    }

    /// Applies the Cluster with pools of these names and sizes.
    fn apply_with(self, plane: &ControlPlane, pools: &[(&str, usize)]) -> Result<Ran> {
        let pools = Vec::from_iter(pools.iter().map(
            |(name, replicas)| json!({"class": "default-worker", "name": name, "replicas": replicas}),
        ));
        let cluster = json!({
            "apiVersion": API_VERSION, "kind": "Cluster",
            "metadata": {"name": self.name, "namespace": NAMESPACE, "labels": {PROTECT: "true"}},
            "spec": {"topology": {
                "classRef": {"name": "in-memory"},
                "version": self.version,
                "controlPlane": {"replicas": self.control_planes},
                "workers": {"machineDeployments": pools},
            }},
        });
        let line = "kubectl apply --server-side --filename -";
        plane.run(line, &cluster.to_string())
    }

    /// Waits until the cluster is available, with just the desired machines, all healthy.
    pub fn converge(self, plane: &ControlPlane) -> Result<()> {
        until(&format!("the cluster {}", self.name), || {
            for (role, wanted) in [
                (Role::ControlPlane, self.control_planes),
                (Role::Worker, self.workers),
            ] {
                let machines = self.machines(plane, role)?;
                ensure!(machines.len() == wanted, "{} machines", machines.len());
                for machine in &machines {
                    let metadata = &machine["metadata"];
                    let is_doomed = metadata["deletionTimestamp"].is_string()
                        || metadata["annotations"][REMEDIATE].is_string();
                    ensure!(
                        !is_doomed && machine["spec"]["version"] == self.version,
                        "{} is yet to be replaced: {}",
                        metadata["name"],
                        machine["status"]
                    );
                    let ready = condition(machine, "Ready");
                    ensure!(ready["status"] == "True", "{}: {ready}", metadata["name"]);
                }
            }
            let cluster = get(plane, "Cluster", self.name)?;
            let topology = cluster["spec"]
                .get("topology")
                .map(|_| "TopologyReconciled");
            for type_ in topology.into_iter().chain(["Available"]) {
                let condition = condition(&cluster, type_);
                ensure!(condition["status"] == "True", "{type_}: {condition}");
            }
            Ok(())
        })
    }

    /// The name of one of the cluster's machines.
    pub fn machine(self, plane: &ControlPlane, role: Role) -> Result<String> {
        let machines = self.machines(plane, role)?;
        let machine = machines.first().context("no such machine")?;
        Ok(text(&machine["metadata"]["name"]).to_owned())
    }

    /// Makes the cluster's MachineHealthCheck replace a machine.
    pub fn remediate(self, plane: &ControlPlane, role: Role) -> Result<()> {
        let machine = self.machine(plane, role)?;
        kubectl(plane, &format!("annotate machine/{machine} {REMEDIATE}="))?.is_accepted()?;
        self.converge(plane)
    }

    /// Lifts the cluster's protection, deletes it, and waits until nothing of it is left.
    pub fn delete(self, plane: &ControlPlane) -> Result<()> {
        let name = self.name;
        kubectl(plane, &format!("label cluster/{name} {PROTECT}-"))?
            .is_warned_of("protection-removed")?;
        kubectl(plane, &format!("delete cluster/{name} --wait=false"))?.is_accepted()?;
        until(&format!("the cluster {name} to go"), || self.is_gone(plane))
    }

    pub fn is_gone(self, plane: &ControlPlane) -> Result<()> {
        for (api_version, kind) in [
            (API_VERSION, "Cluster"),
            (API_VERSION, "Machine"),
            ("infrastructure.cluster.x-k8s.io/v1beta2", "DevMachine"),
        ] {
            if let Some(left) = self.parts(plane, api_version, kind)?.first() {
                let name = &left["metadata"]["name"];
                bail!("{kind} {name} is left: {}", condition(left, "Deleting"));
            }
        }
        Ok(())
    }

    fn machines(self, plane: &ControlPlane, role: Role) -> Result<Vec<Value>> {
        let mut machines = self.parts(plane, API_VERSION, "Machine")?;
        machines.retain(|machine| {
            let label = &machine["metadata"]["labels"]["cluster.x-k8s.io/control-plane"];
            label.is_string() == (role == Role::ControlPlane)
        });
        Ok(machines)
    }

    fn parts(self, plane: &ControlPlane, api_version: &str, kind: &str) -> Result<Vec<Value>> {
        let mut parts = plane.api.list(api_version, kind)?;
        parts.retain(|part| {
            part["metadata"]["labels"]["cluster.x-k8s.io/cluster-name"] == self.name
        });
        Ok(parts)
    }
}
