//! A small random cluster. Many share one control plane, each with its own namespace and nodes.

use anyhow::Result;
use serde_json::{Value, json};

use super::workload::{Rule, Workload};
use crate::admission::objects::object;
use crate::random::Random;
use crate::rig::ControlPlane;

pub const HOSTNAME: &str = "kubernetes.io/hostname";
pub const ZONE: &str = "topology.kubernetes.io/zone";

/// The workload that serves a cluster's webhook.
pub const GUARD: &str = "guard";

#[derive(Debug)]
pub struct Cluster {
    /// The name of the namespace, and the value of the nodes' label `cluster`.
    pub name: String,
    /// The nodes, of which the first is drained.
    pub nodes: Vec<Node>,
    pub workloads: Vec<Workload>,
    budgets: Vec<Value>,
    pub has_surge: bool,
    pub webhook: Option<Webhook>,
}

#[derive(Debug)]
pub struct Node {
    pub zone: &'static str,
    pub generation: u64,
    is_cordoned: bool,
    is_tainted: bool,
    /// The millicores and the MiB that no pod requests.
    spare: (u64, u64),
}

/// Which pods a webhook that fails closed is asked about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Webhook {
    AllPods,
    AllButItsOwn,
}

impl Node {
    fn random(is_drained: bool, random: &mut Random) -> Self {
        Self {
            zone: random.pick(["a", "a", "b", "c"]),
            generation: random.between(1, 3),
            is_cordoned: !is_drained && random.one_in(8),
            is_tainted: !is_drained && random.one_in(6),
            spare: (
                random.pick([0, 300, 600, 1200, 2500, 4000, 8000]),
                random.pick([200, 1000, 4000, 8000, 8000, 16000]),
            ),
        }
    }
}

impl Cluster {
    /// Every budget allows an eviction at first, so that each hang is for lack of a replacement.
    pub fn random(number: usize, random: &mut Random) -> Self {
        let size = random.pick([1, 2, 2, 3, 3, 3, 4, 4, 5]);
        let nodes = Vec::from_iter((0..size).map(|at| Node::random(at == 0, random)));
        let mut workloads = Vec::new();
        for at in 0..random.between(1, 3) {
            let workload = Workload::random(format!("w{at}"), &nodes, &workloads, random);
            workloads.push(workload);
        }
        let budget = |name: &str, selector: Value, replicas: usize, random: &mut Random| {
            let mut spec = random.pick([
                json!({"maxUnavailable": 1}),
                json!({"maxUnavailable": 1}),
                json!({"maxUnavailable": "25%"}),
                json!({"maxUnavailable": 2}),
                json!({"minAvailable": replicas - 1}),
            ]);
            spec["selector"] = selector;
            object("policy/v1", "PodDisruptionBudget", name, spec)
        };
        let (mut budgets, mut webhook) = (Vec::new(), None);
        if random.one_in(6) {
            let replicas = workloads.iter().map(|workload| workload.nodes.len()).sum();
            budgets.push(budget("all", json!({}), replicas, random));
        } else {
            for (at, Workload { name, nodes, .. }) in workloads.iter().enumerate() {
                if at == 0 || random.one_in(2) {
                    let selector = json!({"matchLabels": {"app": name}});
                    budgets.push(budget(name, selector, nodes.len(), random));
                }
            }
            if random.one_in(6) {
                webhook = Some(random.pick([Webhook::AllPods, Webhook::AllButItsOwn]));
                let elsewhere = random.one_in(3).then_some(size - 1);
                let nodes = [0].into_iter().chain(elsewhere).collect();
                workloads.push(Workload::plain(GUARD.into(), nodes));
            }
        }
        Self {
            name: format!("c{number:03}"),
            nodes,
            workloads,
            budgets,
            has_surge: random.one_in(5),
            webhook,
        }
    }

    pub fn node_name(&self, at: usize) -> String {
        format!("{}-{at}", self.name)
    }

    pub fn create(&self, plane: &ControlPlane) -> Result<()> {
        plane.create_namespace(&self.name)?;
        for at in 0..self.nodes.len() {
            plane.api.create(&self.node(at, &self.node_name(at)))?;
        }
        let workloads = self
            .workloads
            .iter()
            .map(|workload| workload.manifest(self));
        for mut object in workloads.chain(self.budgets.clone()) {
            object["metadata"]["namespace"] = self.name.as_str().into();
            plane.api.create(&object)?;
        }
        Ok(())
    }

    /// The manifest of the node at this position, under a name.
    pub fn node(&self, at: usize, name: &str) -> Value {
        let node = &self.nodes[at];
        let (mut cpu, mut memory) = node.spare;
        for workload in &self.workloads {
            let pods = workload.nodes.iter().filter(|node| **node == at).count() as u64;
            cpu += pods * workload.cpu;
            memory += pods * workload.memory;
        }
        let dedicated = json!({"key": "dedicated", "value": "batch", "effect": "NoSchedule"});
        let taints = [(node.is_tainted, dedicated), (node.is_cordoned, cordon())];
        let taints = Value::from_iter(
            taints
                .into_iter()
                .filter_map(|(has, taint)| has.then_some(taint)),
        );
        let resources =
            json!({"cpu": format!("{cpu}m"), "memory": format!("{memory}Mi"), "pods": "110"});
        let labels = json!({
            "cluster": self.name, HOSTNAME: name, ZONE: self.zone(at), "generation": node.generation.to_string(),
        });
        json!({
            "apiVersion": "v1", "kind": "Node", "metadata": {"name": name, "labels": labels},
            "spec": {"unschedulable": node.is_cordoned, "taints": taints},
            "status": {"capacity": resources, "allocatable": resources},
        })
    }

    pub fn zone(&self, at: usize) -> String {
        format!("{}-{}", self.name, self.nodes[at].zone)
    }

    /// The key by which the volumes of a workload are bound to their nodes.
    pub fn volume_key(&self, app: &str) -> Option<&'static str> {
        let workload = self
            .workloads
            .iter()
            .find(|workload| workload.name == app)?;
        workload.rules.iter().find_map(|rule| match rule {
            Rule::Volume(key) => Some(*key),
            _ => None,
        })
    }
}

/// The taint that the node lifecycle controller gives a cordoned node.
pub fn cordon() -> Value {
    json!({"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"})
}
