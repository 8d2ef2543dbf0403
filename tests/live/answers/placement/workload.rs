//! A random workload, with rules for the scheduler and a node for each of its pods.

use serde_json::{Value, json};

use super::cluster::{Cluster, HOSTNAME, Node, ZONE, cordon};
use crate::admission::objects::object;
use crate::random::Random;

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";

#[derive(Debug)]
pub struct Workload {
    pub name: String,
    /// The position of each pod's node. The rules need not have put it there, as when labels or
    /// other pods have changed since.
    pub nodes: Vec<usize>,
    pub cpu: u64,
    pub memory: u64,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub enum Rule {
    /// A node selector for the drained node's zone.
    SameZone,
    /// A node affinity for the drained node's generation, or later ones.
    NoOlder,
    ToleratesTaint,
    ToleratesCordon,
    Priority(&'static str),
    /// A volume for each pod, which reaches the nodes that share this label with the pod's node.
    Volume(&'static str),
    /// An affinity to a workload, by a topology key.
    Beside(String, &'static str),
    ApartFrom(String, &'static str),
    Spread(Value),
}

/// The PriorityClasses that the rules name.
pub fn priority_classes() -> [Value; 3] {
    let (preempts, never) = ("PreemptLowerPriority", "Never");
    [("low", -10, preempts), ("high", 10, preempts), ("patient", 10, never)].map(|(name, value, policy)| {
        json!({
            "apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": name},
            "value": value, "preemptionPolicy": policy,
        })
    })
}

impl Rule {
    fn random(own: &str, earlier: &[Workload], random: &mut Random) -> Self {
        let key = random.pick([HOSTNAME, ZONE]);
        let other = earlier.last().map_or(own, |workload| &workload.name);
        let spread = json!({
            "topologyKey": key, "maxSkew": random.pick([1, 1, 2]), "minDomains": random.pick([1, 1, 1, 3]),
            "nodeTaintsPolicy": random.pick(["Ignore", "Ignore", "Honor"]),
            "whenUnsatisfiable": random.pick(["DoNotSchedule", "DoNotSchedule", "DoNotSchedule", "ScheduleAnyway"]),
            "labelSelector": {"matchLabels": {"app": own}},
        });
        let (class, peer) = (
            random.pick(["low", "high", "high", "patient"]),
            random.pick([own, other, other]),
        );
        random.pick([
            Self::SameZone,
            Self::NoOlder,
            Self::ToleratesTaint,
            Self::ToleratesCordon,
            Self::Priority(class),
            Self::Priority(class),
            Self::Volume(key),
            Self::Beside(peer.into(), key),
            Self::ApartFrom(peer.into(), key),
            Self::Spread(spread.clone()),
            Self::Spread(spread),
        ])
    }
}

impl Workload {
    pub fn plain(name: String, nodes: Vec<usize>) -> Self {
        Self {
            name,
            nodes,
            cpu: 100,
            memory: 128,
            rules: Vec::new(),
        }
    }

    /// The first workload has two or three pods on the drained node, so that one may have to wait.
    pub fn random(name: String, nodes: &[Node], earlier: &[Self], random: &mut Random) -> Self {
        let here = if earlier.is_empty() {
            random.between(2, 3)
        } else {
            random.between(0, 2)
        };
        let elsewhere = random.between(2 - here.min(2), 3);
        let last = nodes.len() as u64 - 1;
        let others =
            Vec::from_iter((0..elsewhere).map(|_| random.between(last.min(1), last) as usize));
        let mut rules =
            Vec::from_iter((0..random.between(0, 2)).map(|_| Rule::random(&name, earlier, random)));
        rules.dedup_by_key(|rule| std::mem::discriminant(rule));
        Self {
            name,
            nodes: (0..here).map(|_| 0).chain(others).collect(),
            cpu: random.pick([100, 250, 500, 1000]),
            memory: random.pick([128, 256, 1024]),
            rules,
        }
    }

    pub fn manifest(&self, cluster: &Cluster) -> Value {
        let requests =
            json!({"cpu": format!("{}m", self.cpu), "memory": format!("{}Mi", self.memory)});
        let mut pod = json!({
            "containers": [{"name": "main", "image": "registry.example/app:1", "resources": {"requests": requests}}],
            "nodeSelector": {"cluster": cluster.name},
        });
        let term = |app, key| json!([{"labelSelector": {"matchLabels": {"app": app}}, "topologyKey": key}]);
        let mut tolerations = Vec::new();
        for rule in &self.rules {
            match rule {
                Rule::SameZone => pod["nodeSelector"][ZONE] = cluster.zone(0).into(),
                Rule::NoOlder => {
                    let older = (cluster.nodes[0].generation - 1).to_string();
                    let newer = json!({"key": "generation", "operator": "Gt", "values": [older]});
                    pod["affinity"]["nodeAffinity"][REQUIRED] =
                        json!({"nodeSelectorTerms": [{"matchExpressions": [newer]}]});
                }
                Rule::ToleratesTaint => {
                    tolerations.push(json!({"key": "dedicated", "operator": "Exists"}))
                }
                Rule::ToleratesCordon => tolerations.push(cordon()),
                Rule::Priority(class) => pod["priorityClassName"] = (*class).into(),
                Rule::Volume(_) => {}
                Rule::Beside(app, key) => pod["affinity"]["podAffinity"][REQUIRED] = term(app, key),
                Rule::ApartFrom(app, key) => {
                    pod["affinity"]["podAntiAffinity"][REQUIRED] = term(app, key)
                }
                Rule::Spread(spread) => {
                    let mut spread = spread.clone();
                    if spread["whenUnsatisfiable"] == "ScheduleAnyway" {
                        spread["minDomains"].take();
                    }
                    pod["topologySpreadConstraints"] = json!([spread]);
                }
            }
        }
        pod["tolerations"] = tolerations.into();
        let labels = json!({"app": self.name});
        let mut spec = json!({
            "replicas": self.nodes.len(), "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": pod},
        });
        if cluster.volume_key(&self.name).is_none() {
            return object("apps/v1", "ReplicaSet", &self.name, spec);
        }
        let claim = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
        spec["volumeClaimTemplates"] = json!([{"metadata": {"name": "data"}, "spec": claim}]);
        spec["podManagementPolicy"] = "Parallel".into();
        object("apps/v1", "StatefulSet", &self.name, spec)
    }
}
