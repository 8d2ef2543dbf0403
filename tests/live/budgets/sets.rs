//! Random sets of workloads, autoscalers and budgets, each in a namespace of its own.

use serde_json::{Value, json};

use crate::random::Random;

/// How many pods a DaemonSet gets.
pub const NODES: u64 = 2;

const APPS: [&str; 2] = ["cart", "search"];
const TIERS: [&str; 2] = ["web", "data"];
const NAMES: [&str; 3] = ["a", "b", "c"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Deployment,
    StatefulSet,
    Job,
    DaemonSet,
}

impl Kind {
    pub const ALL: [Self; 4] = [
        Self::Deployment,
        Self::StatefulSet,
        Self::Job,
        Self::DaemonSet,
    ];

    pub fn api_version(self) -> &'static str {
        match self {
            Self::Job => "batch/v1",
            _ => "apps/v1",
        }
    }

    pub fn scales(self) -> bool {
        matches!(self, Self::Deployment | Self::StatefulSet)
    }

    /// The status field that counts the workload's pods once they are ready, or have ended.
    pub fn settled_field(self) -> &'static str {
        match self {
            Self::Deployment | Self::StatefulSet => "readyReplicas",
            Self::Job => "succeeded",
            Self::DaemonSet => "numberReady",
        }
    }
}

pub struct Workload {
    pub kind: Kind,
    /// The workload's name, which is also the value of its pods' label `workload`.
    pub name: &'static str,
    /// The number of pods that the workload has once the controllers are done.
    pub pods: u64,
    pub manifest: Value,
    pub autoscaler: Option<Value>,
}

pub struct Set {
    pub namespace: String,
    pub workloads: Vec<Workload>,
    /// Pods with no owner.
    pub bare: Vec<Value>,
    pub budgets: Vec<Value>,
}

impl Set {
    pub fn random(namespace: String, random: &mut Random) -> Self {
        let names = NAMES.into_iter().take(random.pick([1, 1, 2, 2, 3]));
        let workloads = names
            .map(|name| workload(name, &namespace, random))
            .collect();
        let budgets = (0..random.pick([1, 1, 1, 2, 2, 3]))
            .map(|number| budget(&format!("budget-{number}"), &namespace, random))
            .collect();
        Self {
            namespace,
            workloads,
            bare: Vec::new(),
            budgets,
        }
    }

    /// The workloads, each followed by its autoscaler.
    pub fn workload_manifests(&self) -> impl Iterator<Item = &Value> {
        let both = self
            .workloads
            .iter()
            .map(|workload| [Some(&workload.manifest), workload.autoscaler.as_ref()]);
        both.flatten().flatten()
    }
}

fn workload(name: &'static str, namespace: &str, random: &mut Random) -> Workload {
    let kind = match random.between(1, 12) {
        1 => Kind::Job,
        2 => Kind::DaemonSet,
        3..=6 => Kind::StatefulSet,
        _ => Kind::Deployment,
    };
    let mut labels = json!({"workload": name, "app": random.pick(APPS)});
    if !random.one_in(3) {
        labels["tier"] = random.pick(TIERS).into();
    }
    let mut spec = json!({
        "selector": {"matchLabels": {"workload": name}},
        "template": {
            "metadata": {"labels": labels},
            "spec": {"containers": [{"name": "main", "image": "registry.example/app"}]},
        },
    });
    let mut pods = random.pick([0, 1, 1, 2, 2, 2, 3, 3, 4, 5, 7]);
    match kind {
        Kind::Job => {
            pods = random.between(1, 2);
            spec["template"]["spec"]["restartPolicy"] = "Never".into();
            spec = json!({"parallelism": pods, "completions": pods, "template": spec["template"]});
        }
        Kind::DaemonSet => pods = NODES,
        // The field `replicas` defaults to one.
        _ if pods == 1 && random.one_in(2) => {}
        _ => spec["replicas"] = pods.into(),
    }
    if kind == Kind::StatefulSet {
        spec["podManagementPolicy"] = "Parallel".into();
        spec["ordinals"] = json!({"start": random.pick([0, 0, 0, 1, 2])});
    }
    // With no metrics to go by, an autoscaler raises its target to the floor and leaves it there.
    let autoscaler = (kind.scales() && random.one_in(6)).then(|| {
        let floor = (pods + random.between(0, 2)).max(1);
        if pods > 0 {
            pods = floor;
        }
        let target = json!({"apiVersion": "apps/v1", "kind": format!("{kind:?}"), "name": name});
        json!({
            "apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler",
            "metadata": {"name": name, "namespace": namespace},
            "spec": {"scaleTargetRef": target, "minReplicas": floor, "maxReplicas": 20},
        })
    });
    let mut manifest = json!({
        "apiVersion": kind.api_version(), "kind": format!("{kind:?}"),
        // Budgets select pods, so this label must count for nothing.
        "metadata": {"name": name, "namespace": namespace, "labels": {"app": random.pick(APPS)}},
        "spec": spec,
    });
    if kind == Kind::DaemonSet {
        // A manifest cannot say how many nodes there are in any other way.
        manifest["status"] = json!({"desiredNumberScheduled": NODES});
    }
    Workload {
        kind,
        name,
        pods,
        manifest,
        autoscaler,
    }
}

fn budget(name: &str, namespace: &str, random: &mut Random) -> Value {
    let mut spec = json!({"unhealthyPodEvictionPolicy": "AlwaysAllow"});
    let amount: Value = match random.between(1, 4) {
        1 | 2 => random.pick([0, 1, 1, 1, 2, 2, 3, 5]).into(),
        3 => random
            .pick(["0%", "1%", "33%", "34%", "50%", "51%", "80%", "99%", "100%"])
            .into(),
        _ => format!("{}%", random.between(0, 100)).into(),
    };
    if !random.one_in(25) {
        spec[random.pick(["minAvailable", "maxUnavailable"])] = amount;
    }
    if !random.one_in(25) {
        spec["selector"] = selector(random);
    }
    json!({
        "apiVersion": "policy/v1", "kind": "PodDisruptionBudget",
        "metadata": {"name": name, "namespace": namespace}, "spec": spec,
    })
}

fn selector(random: &mut Random) -> Value {
    let mut selector = json!({});
    let mut expressions = Vec::new();
    for _ in 0..random.pick([0, 1, 1, 1, 1, 1, 2, 2]) {
        let (key, values) = match random.between(1, 12) {
            1..=3 => ("app", random.some(APPS)),
            4..=5 => ("tier", random.some(TIERS)),
            6..=8 => ("workload", random.some(["a", "a", "b"])),
            9 => (
                "apps.kubernetes.io/pod-index",
                random.some(["0", "1", "2", "3"]),
            ),
            10 => (
                "statefulset.kubernetes.io/pod-name",
                random.some(["a-0", "a-1", "a-2", "b-1"]),
            ),
            _ => {
                let operator = random.pick(["Exists", "DoesNotExist", "DoesNotExist"]);
                expressions.push(json!({"key": added_label(random), "operator": operator}));
                continue;
            }
        };
        match random.pick([
            "=",
            "=",
            "=",
            "In",
            "In",
            "NotIn",
            "NotIn",
            "Exists",
            "DoesNotExist",
        ]) {
            "=" => selector["matchLabels"][key] = json!(values.first()),
            operator @ ("In" | "NotIn") => {
                expressions.push(json!({"key": key, "operator": operator, "values": values}));
            }
            operator => expressions.push(json!({"key": key, "operator": operator})),
        }
    }
    if !expressions.is_empty() {
        selector["matchExpressions"] = expressions.into();
    }
    selector
}

/// A label that some controller puts on its pods.
fn added_label(random: &mut Random) -> &'static str {
    random.pick([
        "pod-template-hash",
        "controller-revision-hash",
        "pod-template-generation",
        "job-name",
        "controller-uid",
        "batch.kubernetes.io/job-name",
        "batch.kubernetes.io/controller-uid",
    ])
}
