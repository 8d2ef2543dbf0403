//! A random namespace, whose pods are on a node of its own or on a spare one.

use anyhow::Result;
use serde_json::{Value, json};

use crate::admission::objects::object;
use crate::random::Random;
use crate::rig::ControlPlane;

pub const SPARE: &str = "spare";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Health {
    Ready,
    /// An unready pod whose replacement will be ready.
    Unready,
    /// A crashing pod whose replacement will crash too.
    Crashing,
    Pending,
    Succeeded,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    ReplicaSet,
    StatefulSet,
    Job,
    DaemonSet,
    Nobody,
    /// A mirror pod.
    Kubelet,
}

#[derive(Debug)]
pub struct Workload {
    pub name: String,
    pub owner: Owner,
    /// Whether each pod is on the node that is drained, and its health.
    pub pods: Vec<(bool, Health)>,
}

#[derive(Debug)]
pub struct Scenario {
    /// The name of both the namespace and the node.
    pub name: String,
    pub workloads: Vec<Workload>,
    pub budgets: Vec<Value>,
}

impl Scenario {
    pub fn random(number: usize, random: &mut Random) -> Self {
        use Health::*;
        use Owner::*;
        let workloads = (0..random.between(1, 2)).map(|at| {
            let owner = match at {
                0 => random.pick([ReplicaSet, ReplicaSet, ReplicaSet, StatefulSet, Nobody]),
                _ => random.pick([ReplicaSet, Job, DaemonSet, Nobody, Kubelet]),
            };
            let pods = match owner {
                Job => vec![(!random.one_in(3), Succeeded)],
                DaemonSet | Kubelet => vec![(true, Ready)],
                _ => Vec::from_iter((0..random.between(1, 4)).map(|_| {
                    (
                        random.one_in(2),
                        random.pick([
                            Ready, Ready, Ready, Ready, Ready, Unready, Crashing, Pending,
                        ]),
                    )
                })),
            };
            Workload {
                name: format!("w{at}"),
                owner,
                pods,
            }
        });
        let workloads = Vec::from_iter(workloads);
        let budgets = (0..random.pick([0, 1, 1, 1, 1, 1, 1, 2])).map(|at| {
            let mut spec = random.pick([
                json!({"maxUnavailable": 1}),
                json!({"maxUnavailable": 1}),
                json!({"maxUnavailable": 2}),
                json!({"maxUnavailable": "50%"}),
                json!({"maxUnavailable": 0}),
                json!({"minAvailable": 1}),
                json!({"minAvailable": 1}),
                json!({"minAvailable": 2}),
                json!({"minAvailable": "60%"}),
            ]);
            spec["selector"] = random.pick([json!({}), json!({"matchLabels": {"app": "w0"}})]);
            spec["unhealthyPodEvictionPolicy"] =
                random.pick([Value::Null, "AlwaysAllow".into(), "IfHealthyBudget".into()]);
            object("policy/v1", "PodDisruptionBudget", &format!("b{at}"), spec)
        });
        Self {
            name: format!("n{number:03}"),
            workloads,
            budgets: budgets.collect(),
        }
    }

    pub fn create(&self, plane: &ControlPlane) -> Result<()> {
        plane.create_namespace(&self.name)?;
        let mut node = object("v1", "Node", &self.name, json!({}));
        node["metadata"]["labels"] = json!({"scenario": self.name});
        plane.api.create(&node)?;
        let objects = self
            .workloads
            .iter()
            .flat_map(|workload| workload.manifests(&self.name));
        for mut object in objects.chain(self.budgets.clone()) {
            object["metadata"]["namespace"] = self.name.as_str().into();
            plane.api.create(&object)?;
        }
        Ok(())
    }
}

impl Workload {
    fn manifests(&self, node: &str) -> Vec<Value> {
        let labels = json!({"app": self.name});
        // With no grace period, an evicted pod needs no kubelet to go. But if one of the same name came
        // at once, its budget would count that as evicted for two minutes.
        let grace = if self.owner == Owner::StatefulSet {
            30
        } else {
            0
        };
        // A DaemonSet keeps to its own node. Any other replacement goes to the spare one.
        let selector = (self.owner == Owner::DaemonSet).then(|| json!({"scenario": node}));
        let pod = json!({
            "containers": [{"name": "main", "image": "registry.example/app:1"}], "terminationGracePeriodSeconds": grace,
            "restartPolicy": if self.owner == Owner::Job { "Never" } else { "Always" }, "nodeSelector": selector,
        });
        let template = json!({"metadata": {"labels": labels}, "spec": pod});
        let mut spec = json!({"selector": {"matchLabels": labels}, "template": template, "replicas": self.pods.len()});
        let bare = |at| {
            let mut pod = object("v1", "Pod", &format!("{}-{at}", self.name), pod.clone());
            pod["metadata"]["labels"] = labels.clone();
            pod
        };
        match self.owner {
            Owner::Nobody => (0..self.pods.len()).map(bare).collect(),
            Owner::Kubelet => {
                let mut pod = bare(0);
                pod["metadata"]["annotations"] = json!({"kubernetes.io/config.mirror": "1"});
                pod["spec"]["nodeName"] = node.into();
                vec![pod]
            }
            Owner::Job => vec![object(
                "batch/v1",
                "Job",
                &self.name,
                json!({"template": template}),
            )],
            kind => {
                spec["podManagementPolicy"] = "Parallel".into();
                vec![object("apps/v1", &format!("{kind:?}"), &self.name, spec)]
            }
        }
    }
}
