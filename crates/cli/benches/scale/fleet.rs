//! The objects that a management cluster stores for one hosted cluster.

use serde_json::{Value, json};

/// The placeholder for the cluster's number in each name.
const NUMBER: &str = "NNNN";

/// A hosted cluster's name is this and its number.
pub const PREFIX: &str = "hc-";

pub const PROTECT: &str = "fleetwarden/protect";

const NAME: &str = "hc-NNNN";
const NAMESPACE: &str = "clusters-hc-NNNN";
const CREATED: &str = "2026-01-05T08:00:00Z";
const HYPERSHIFT: &str = "hypershift.openshift.io/v1beta1";

const DEPLOYMENTS: usize = 45;

/// This many of the Deployments have three replicas and a budget. The others have one replica.
const BUDGETS: usize = 12;

/// One cluster in this many has a budget that blocks drains, and a deletion that is stuck.
pub const FAULTY_EVERY: usize = 10;

/// The texts of some objects, for a sound cluster and for a faulty one.
pub struct Templates([Vec<String>; 2]);

impl Templates {
    /// `print` gives the text of each object that is wanted.
    pub fn new(print: impl Fn(Value) -> Option<String>) -> Self {
        Self([false, true].map(|is_faulty| objects(is_faulty).filter_map(&print).collect()))
    }

    /// The texts for a cluster, still to be given to [`fill`].
    pub fn of(&self, cluster: usize) -> &[String] {
        let [sound, faulty] = &self.0;
        if cluster.is_multiple_of(FAULTY_EVERY) {
            faulty
        } else {
            sound
        }
    }
}

pub fn fill(template: &str, cluster: usize) -> String {
    template.replace(NUMBER, &format!("{cluster:04}"))
}

/// The `apiVersion` and `kind` of each kind of object, and whether it lives in a namespace.
pub const KINDS: [(&str, &str, bool); 7] = [
    ("v1", "Namespace", false),
    ("v1", "Node", false),
    (HYPERSHIFT, "HostedCluster", true),
    (HYPERSHIFT, "NodePool", true),
    ("apps/v1", "Deployment", true),
    ("policy/v1", "PodDisruptionBudget", true),
    ("v1", "Pod", true),
];

fn objects(is_faulty: bool) -> impl Iterator<Item = Value> {
    let namespace =
        json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": NAMESPACE}});
    let node =
        |zone| json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": node_name(zone)}});
    let cluster = json!({
        "apiVersion": HYPERSHIFT, "kind": "HostedCluster",
        "metadata": {"name": NAME, "namespace": "clusters", "labels": {PROTECT: "true"}},
        "spec": {"platform": {"type": "None"}},
    });
    let mut pool = json!({
        "apiVersion": HYPERSHIFT, "kind": "NodePool",
        "metadata": {"name": NAME, "namespace": "clusters", "finalizers": ["hypershift.openshift.io/finalizer"]},
        "spec": {"clusterName": NAME, "replicas": 3},
    });
    if is_faulty {
        pool["metadata"]["deletionTimestamp"] = CREATED.into();
    }
    let pods = |component| (0..replicas(component)).map(move |replica| pod(component, replica));
    [namespace, cluster, pool]
        .into_iter()
        .chain((0..3).map(node))
        .chain((0..DEPLOYMENTS).map(deployment))
        .chain((0..BUDGETS).map(move |component| budget(component, is_faulty && component == 0)))
        .chain((0..DEPLOYMENTS).flat_map(pods))
}

/// The audit scanner's report on a workload or a budget. A budget that blocks drains fails.
pub fn scan_report(object: &Value) -> Option<Value> {
    let (kind, metadata) = (object["kind"].as_str()?, &object["metadata"]);
    let mut result = json!({"source": "kubewarden", "policy": "clusterwide-fleetwarden-ha-pdb", "result": "pass"});
    if object["spec"]["maxUnavailable"] == 0 {
        result["result"] = "fail".into();
        result["message"] = "[blocks-drain] This budget allows no eviction.".into();
    }
    let scope = json!({"apiVersion": object["apiVersion"], "kind": kind, "namespace": NAMESPACE, "name": metadata["name"]});
    let report = json!({"metadata": {"name": metadata["uid"], "namespace": NAMESPACE}, "scope": scope, "results": [result]});
    matches!(kind, "Deployment" | "PodDisruptionBudget").then_some(report)
}

fn node_name(zone: usize) -> String {
    format!("node-{NUMBER}-{zone}")
}

fn replicas(component: usize) -> usize {
    if component < BUDGETS { 3 } else { 1 }
}

fn labels(component: usize) -> Value {
    json!({"app": format!("component-{component}"), "hypershift.openshift.io/hosted-control-plane": NAMESPACE})
}

/// Digits that do not compress, as those of a UID or a digest do not.
fn hex(seed: usize, length: usize) -> String {
    let word = |index: usize| {
        let mixed = ((seed * 8 + index + 1) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        format!("{mixed:016x}")
    };
    (0..4)
        .map(word)
        .collect::<String>()
        .chars()
        .take(length)
        .collect()
}

fn metadata(name: &str, component: usize, owner: [&str; 3]) -> Value {
    let [api_version, kind, owner] = owner;
    json!({
        "name": name, "namespace": NAMESPACE, "labels": labels(component),
        "uid": format!("{NUMBER}-{}", hex(component, 31)), "resourceVersion": "48211907", "creationTimestamp": CREATED,
        "annotations": {"hypershift.openshift.io/cluster": format!("clusters/{NAME}"), "hypershift.openshift.io/config-hash": hex(component + 100, 64)},
        "ownerReferences": [{"apiVersion": api_version, "kind": kind, "name": owner, "uid": hex(component + 200, 36), "controller": true, "blockOwnerDeletion": true}],
    })
}

fn conditions(types: &[&str]) -> Value {
    let condition = |name| json!({"type": name, "status": "True", "reason": "AsExpected", "lastTransitionTime": CREATED});
    types.iter().map(condition).collect()
}

fn pod_spec(component: usize) -> Value {
    let list = |count: usize, item: fn(usize) -> Value| Value::from_iter((0..count).map(item));
    let container = |name: &str| {
        json!({
            "name": name, "image": format!("registry.example/release@sha256:{}", hex(component + 300, 64)),
            "args": list(14, |at| format!("--setting-number-{at}=/etc/kubernetes/config/value-{at}").into()),
            "env": list(6, |at| json!({"name": format!("SETTING_{at}"), "value": hex(at + 400, 16)})),
            "volumeMounts": list(8, |at| json!({"name": format!("volume-{at}"), "mountPath": format!("/etc/kubernetes/secrets/{at}")})),
            "readinessProbe": {"httpGet": {"path": "/readyz", "port": 8443, "scheme": "HTTPS"}, "periodSeconds": 10, "timeoutSeconds": 5},
            "resources": {"requests": {"cpu": "10m", "memory": "80Mi"}},
        })
    };
    json!({
        "containers": [container("main"), container("proxy")], "restartPolicy": "Always",
        "volumes": list(8, |at| json!({"name": format!("volume-{at}"), "secret": {"secretName": format!("secret-{at}"), "defaultMode": 416}})),
    })
}

fn deployment(component: usize) -> Value {
    let (name, replicas) = (format!("component-{component}"), replicas(component));
    json!({
        "apiVersion": "apps/v1", "kind": "Deployment",
        "metadata": metadata(&name, component, [HYPERSHIFT, "HostedControlPlane", NAME]),
        "spec": {
            "replicas": replicas, "selector": {"matchLabels": labels(component)},
            "template": {"metadata": {"labels": labels(component)}, "spec": pod_spec(component)},
        },
        "status": {"replicas": replicas, "readyReplicas": replicas, "conditions": conditions(&["Available", "Progressing"])},
    })
}

fn budget(component: usize, blocks: bool) -> Value {
    let (name, allowed) = (format!("component-{component}"), usize::from(!blocks));
    json!({
        "apiVersion": "policy/v1", "kind": "PodDisruptionBudget",
        "metadata": metadata(&name, component, [HYPERSHIFT, "HostedControlPlane", NAME]),
        "spec": {"maxUnavailable": allowed, "unhealthyPodEvictionPolicy": "AlwaysAllow", "selector": {"matchLabels": labels(component)}},
        "status": {"disruptionsAllowed": allowed, "currentHealthy": 3, "desiredHealthy": 3 - allowed, "expectedPods": 3},
    })
}

fn pod(component: usize, replica: usize) -> Value {
    let hash = "6d4cf56db6";
    let set = format!("component-{component}-{hash}");
    let mut metadata = metadata(
        &format!("{set}-{replica}"),
        component,
        ["apps/v1", "ReplicaSet", &set],
    );
    metadata["labels"]["pod-template-hash"] = hash.into();
    let mut spec = pod_spec(component);
    spec["nodeName"] = node_name(replica).into();
    let running = |name| json!({"name": name, "ready": true, "restartCount": 0, "state": {"running": {"startedAt": CREATED}}});
    json!({
        "apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec,
        "status": {
            "phase": "Running", "containerStatuses": [running("main"), running("proxy")],
            "conditions": conditions(&["Initialized", "Ready", "ContainersReady", "PodScheduled"]),
        },
    })
}
