//! How `fleetwarden can-drain` grows up to Kubernetes' stated limit. Fails if it misses a target.

#[path = "scale/cost.rs"]
mod cost;
#[path = "../tests/cli/cluster/server.rs"]
mod server;

use std::fs;

use anyhow::{Result, ensure};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::{Value, json};

use self::cost::{Cost, count_in_output};

const NODES: [usize; 2] = [500, 5_000];
const PODS_PER_NODE: usize = 30;
const REPLICAS: usize = 3;
const PAGE: usize = 500;

/// One budget in this many allows nothing.
const BLOCKING_EVERY: usize = 100;

/// One workload in this many has two pods on one node, so that a drain waits for a replacement.
const WAITING_EVERY: usize = 10;

/// One workload in this many is among those, and no node has room for its replacement. The proof
/// has to look at every node.
const STRANDED_EVERY: usize = 100;

const POOLS: usize = 5;
const ZONE: &str = "topology.kubernetes.io/zone";
const HOSTNAME: &str = "kubernetes.io/hostname";

fn main() -> Result<()> {
    println!("| Nodes | Pods | CPU time | Memory |\n|---|---|---|---|");
    let [small, large] = NODES;
    let (small, large) = (measure(small)?, measure(large)?);
    let (time, memory) = large.growth_from(small);
    println!("| Growth | | {time:.1} | {memory:.1} |");
    ensure!(large.meets_targets(small), "a target is missed");
    Ok(())
}

/// All pods are in one namespace, where each could match every budget.
fn measure(nodes: usize) -> Result<Cost> {
    let pods = nodes * PODS_PER_NODE;
    let url = server::start(move |request| {
        let (total, item): (_, &dyn Fn(usize) -> Value) = match request.uri().path() {
            "/api/v1/pods" => (pods, &|at| pod(at, nodes)),
            "/api/v1/nodes" => (nodes, &node),
            "/apis/policy/v1/poddisruptionbudgets" => (pods / REPLICAS, &budget),
            path if path.contains("/configmaps/") => {
                return Some(StatusCode::NOT_FOUND.into_response());
            }
            _ => (0, &|_| Value::Null),
        };
        let start = server::offset(request);
        let end = total.min(start + PAGE);
        let items = Value::from_iter((start..end).map(item));
        Some(axum::Json(json!({"metadata": {"continue": (end < total).then(|| end.to_string())}, "items": items})).into_response())
    })?;
    let folder = tempfile::tempdir()?;
    fs::write(
        folder.path().join("kubeconfig"),
        server::kubeconfig(&json!({"server": url}), &json!({})),
    )?;
    let mut command = cost::fleetwarden();
    command.args(["can-drain", "--format", "json"]);
    let (cost, _) = Cost::of(command, folder.path())?;
    let blockers = count_in_output(folder.path(), "\"pod\":")?;
    ensure!(
        blockers == pods / BLOCKING_EVERY + pods / REPLICAS / STRANDED_EVERY,
        "{blockers} pods are blocked"
    );
    let Cost { time, memory } = cost;
    println!("| {nodes} | {pods} | {time:.1?} | {} MiB |", memory >> 20);
    Ok(cost)
}

fn labels(workload: usize) -> Value {
    json!({"app.kubernetes.io/instance": "shop", "app.kubernetes.io/name": format!("app-{workload}")})
}

fn node(at: usize) -> Value {
    let name = format!("node-{at}");
    let labels = json!({
        HOSTNAME: name, ZONE: format!("zone-{}", at % 3), "kubernetes.io/os": "linux", "pool": format!("pool-{}", at % POOLS),
    });
    json!({
        "metadata": {"name": name, "labels": labels},
        "status": {"allocatable": {"cpu": "63500m", "memory": "256Gi", "ephemeral-storage": "100Gi", "pods": "110"}},
    })
}

/// What a pod asks of the scheduler. Each has requests, tolerations, a node affinity, and either a
/// spread or an anti-affinity.
fn needs(workload: usize) -> Value {
    const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
    let tolerations = ["not-ready", "unreachable"].map(|state| {
        json!({"key": format!("node.kubernetes.io/{state}"), "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300})
    });
    let pool =
        json!({"key": "pool", "operator": "In", "values": [format!("pool-{}", workload % POOLS)]});
    let cpu = if workload % STRANDED_EVERY == 1 {
        "60"
    } else {
        "250m"
    };
    let mut spec = json!({
        "containers": [{"name": "main", "image": "registry.example/app:1", "resources": {"requests": {"cpu": cpu, "memory": "512Mi"}}}],
        "priority": 0, "schedulerName": "default-scheduler", "tolerations": tolerations, "nodeSelector": {"kubernetes.io/os": "linux"},
        "affinity": {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [{"matchExpressions": [pool]}]}}},
    });
    let own = json!({"matchLabels": labels(workload)});
    if workload.is_multiple_of(2) {
        spec["affinity"]["podAntiAffinity"][REQUIRED] =
            json!([{"labelSelector": own, "topologyKey": HOSTNAME}]);
    } else {
        spec["topologySpreadConstraints"] = json!([{"labelSelector": own, "topologyKey": ZONE, "maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule"}]);
    }
    spec
}

/// The node of a pod, which is in its workload's pool.
fn node_of(at: usize, nodes: usize) -> usize {
    let workload = at / REPLICAS;
    let replica = match at % REPLICAS {
        1 if workload % WAITING_EVERY == 1 => 0,
        replica => replica,
    };
    ((workload / POOLS * REPLICAS + replica) * POOLS + workload % POOLS) % nodes
}

/// A pod of about 5 KB, as a real one is.
fn pod(at: usize, nodes: usize) -> Value {
    let (workload, hash) = (at / REPLICAS, "6d4cf56db6");
    let mut labels = labels(workload);
    labels["pod-template-hash"] = hash.into();
    let owner = json!({"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": format!("app-{workload}-{hash}"), "uid": format!("{workload:036}"), "controller": true});
    let env = Value::from_iter((0..60).map(|index| json!({"name": format!("SETTING_{index}"), "value": "a value of an ordinary length for one"})));
    let conditions = ["Initialized", "Ready", "ContainersReady", "PodScheduled"]
        .map(|condition| json!({"type": condition, "status": "True"}));
    let mut spec = needs(workload);
    spec["nodeName"] = format!("node-{}", node_of(at, nodes)).into();
    spec["containers"][0]["env"] = env;
    json!({
        "metadata": {"name": format!("app-{workload}-{hash}-{at}"), "namespace": "shop", "uid": format!("{at:036}"), "labels": labels, "ownerReferences": [owner]},
        "spec": spec,
        "status": {"phase": "Running", "conditions": conditions, "containerStatuses": [{"name": "main", "state": {"running": {}}}]},
    })
}

fn budget(workload: usize) -> Value {
    let allowed = usize::from(!workload.is_multiple_of(BLOCKING_EVERY));
    json!({
        "metadata": {"name": format!("app-{workload}"), "namespace": "shop"},
        "spec": {"maxUnavailable": allowed, "selector": {"matchLabels": labels(workload)}},
        "status": {"disruptionsAllowed": allowed, "currentHealthy": REPLICAS, "desiredHealthy": REPLICAS - allowed, "expectedPods": REPLICAS},
    })
}
