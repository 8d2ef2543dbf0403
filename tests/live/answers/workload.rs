//! `--workload-clusters`, from a management cluster into a second real API server.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::http::Method;

use super::stuck::causes;
use crate::admission::objects::{budget, install_kind, object};
use crate::management::{CORE, certificate};
use crate::rig::{ControlPlane, Options, free_address, items, text, until};

const CLUSTER_API: &str = "cluster.x-k8s.io/v1beta2";
const INFRASTRUCTURE: &str = "infrastructure.cluster.x-k8s.io";
const MACHINES: &str = "/apis/cluster.x-k8s.io/v1beta2/namespaces/fleet/machines";

/// The nodes of the Cluster `east`, each with the outcome of its drain. Each has a Machine and a pod
/// of its own name.
const NODES: [(&str, &str); 9] = [
    ("blocked", "hangs"),
    ("excluded", "drains"),
    ("finished", "hangs"),
    ("labelled", "drains"),
    ("ordered", "hangs"),
    ("ruled", "drains"),
    ("timed", "times-out"),
    ("unreachable", "drains"),
    ("unruled", "hangs"),
];

/// What `stuck` says once the Machines whose drains hang are deleting.
const CAUSES: [&str; 4] = [
    "PodDisruptionBudget/blocked BudgetBlocksDrain",
    "Pod/finished PodAwaited",
    "PodDisruptionBudget/ordered BudgetBlocksDrain",
    "PodDisruptionBudget/unruled BudgetBlocksDrain",
];

pub fn are_asked_by_cluster_apis_rules() -> Result<()> {
    let management = ControlPlane::start("workload-management")?;
    for kind in ["Cluster", "Machine", "MachineDrainRule"] {
        install_kind(&management, "cluster.x-k8s.io", &["v1beta2"], kind)?;
    }
    let workload = start_workload("workload")?;
    create_east(&management, &workload, "")?;
    ensure_predictions(&management)?;
    ensure_hosted_and_unreached(&management, &workload)?;

    // The test plays Cluster API, which would report a drain on each of these Machines.
    let draining = json!({"type": "Deleting", "status": "True", "reason": "DrainingNode"});
    let patch = json!({"metadata": {"finalizers": ["machine.cluster.x-k8s.io"]}, "status": {"conditions": [draining]}});
    for node in hanging().chain(["labelled", "ruled", "unreachable"]) {
        let path = format!("{MACHINES}/{node}");
        management.api.call(Method::PATCH, &path, Some(&patch))?;
        management.api.call(Method::DELETE, &path, None)?;
    }
    let answer = ask_stuck(&management)?;
    let (not_blamed, blamed): (Vec<_>, Vec<_>) =
        (causes(&answer).into_iter()).partition(|cause| cause.ends_with(" DrainingNode"));
    ensure!(blamed == CAUSES && not_blamed.len() == 3, "{answer:#}");
    ensure!(
        !answer.to_string().contains("Delete the Node"),
        "{answer:#}"
    );
    Ok(())
}

/// Deletes every Machine under Cluster API's own controller, which must end just those drains that
/// were predicted to end.
pub fn drain_as_cluster_api_does() -> Result<()> {
    let folder = TempDir::new()?;
    let webhooks = certificate(folder.path(), &[&CORE])?;
    let options = Options {
        trusted: Some(&webhooks.file),
        ..Options::default()
    };
    let management = ControlPlane::start_with("workload-cluster-api", options)?;
    CORE.install(&management, &webhooks, &[])?;
    for kind in ["TestCluster", "TestMachine"] {
        install_kind(&management, INFRASTRUCTURE, &["v1beta2"], kind)?;
        let definition = format!("{}s.{INFRASTRUCTURE}", kind.to_lowercase());
        let label = format!("kubectl label crd {definition} {CLUSTER_API}=v1beta2");
        management.run(&label, "")?.succeeds()?;
    }
    let _manager = CORE.start(&management)?;
    let workload = start_workload("workload-drained")?;
    create_east(&management, &workload, "/status")?;
    ensure_predictions(&management)?;

    for (node, _) in NODES {
        let path = format!("{MACHINES}/{node}");
        until("the Machine's finalizer", || {
            let machine = management.api.get(&path)?;
            ensure!(machine["metadata"]["finalizers"].is_array(), "{machine}");
            Ok(())
        })?;
        management.api.call(Method::DELETE, &path, None)?;
    }
    let staying = BTreeSet::from_iter(hanging().chain(["control-plane"]));
    until("the drains to end, or to name their pods", || {
        let machines = management.api.list(CLUSTER_API, "Machine")?;
        let names = (machines.iter()).map(|machine| text(&machine["metadata"]["name"]));
        let names = BTreeSet::from_iter(names);
        ensure!(names == staying, "these remain: {names:?}");
        for node in hanging() {
            let status = management.api.get(&format!("{MACHINES}/{node}"))?["status"].to_string();
            ensure!(status.contains(&format!("shop/{node}")), "{status}");
        }
        Ok(())
    })?;
    let answer = ask_stuck(&management)?;
    ensure!(causes(&answer) == CAUSES, "{answer:#}");
    Ok(())
}

fn hanging() -> impl Iterator<Item = &'static str> {
    (NODES.into_iter()).filter_map(|(node, outcome)| (outcome == "hangs").then_some(node))
}

fn ask_stuck(management: &ControlPlane) -> Result<Value> {
    let line = "stuck cl east -n fleet --workload-clusters --older-than 0s";
    let (code, answer) = management.ask(line, "")?;
    ensure!(code == 1 && answer["partial"] == false, "{answer:#}");
    Ok(answer)
}

fn ensure_predictions(management: &ControlPlane) -> Result<()> {
    let (code, answer) = management.ask("can-drain --workload-clusters -A", "")?;
    let nodes = items(&answer["clusters"][0]["nodes"]).iter();
    let outcomes = nodes.map(|node| (text(&node["name"]), text(&node["outcome"])));
    ensure!(
        code == 1 && answer["partial"] == false && outcomes.eq(NODES),
        "{answer:#}"
    );
    Ok(())
}

/// Adds a HostedCluster with its inner Cluster, and a Cluster whose API server is down.
fn ensure_hosted_and_unreached(management: &ControlPlane, workload: &ControlPlane) -> Result<()> {
    let group = "hypershift.openshift.io";
    install_kind(management, group, &["v1beta1"], "HostedCluster")?;
    management.create_namespace("fleet-west")?;
    let mut inner = within("fleet-west", cluster("west-x7k"));
    inner["metadata"]["annotations"] = json!({"hypershift.openshift.io/cluster": "fleet/west"});
    let host = object(
        &format!("{group}/v1beta1"),
        "HostedCluster",
        "west",
        json!({}),
    );
    let closed = format!("https://{}", free_address()?);
    let (up, down) = (
        kubeconfig(workload, &workload.api.url)?,
        kubeconfig(workload, &closed)?,
    );
    for object in [
        inner,
        within("fleet", host),
        secret("west-admin-kubeconfig", "kubeconfig", &up),
        within("fleet", cluster("down")),
        secret("down-kubeconfig", "value", &down),
    ] {
        management.api.create(&object)?;
    }
    for (arguments, expected_code, expected) in [
        (
            "--workload-clusters",
            1,
            "down unknown, east hangs, west hangs",
        ),
        ("hc/west", 1, "west hangs"),
        ("cluster down -n fleet", 2, "down unknown"),
    ] {
        let (code, answer) = management.ask(&format!("can-drain {arguments}"), "")?;
        let outcomes = (items(&answer["clusters"]).iter())
            .map(|cluster| format!("{} {}", text(&cluster["name"]), text(&cluster["outcome"])));
        ensure!(
            code == expected_code && Vec::from_iter(outcomes).join(", ") == expected,
            "{arguments}: {answer:#}"
        );
    }
    Ok(())
}

/// Starts the workload cluster, with the nodes, their pods and the budgets.
fn start_workload(name: &str) -> Result<ControlPlane> {
    let plane = ControlPlane::start(name)?;
    plane.create_namespace("shop")?;
    let pods = NODES.map(|(node, _)| (node, node));
    for (node, _) in NODES {
        let ready = if node == "unreachable" {
            "Unknown"
        } else {
            "True"
        };
        let mut node = object("v1", "Node", node, json!({}));
        node["status"] = json!({"conditions": [{"type": "Ready", "status": ready}]});
        plane.api.create(&node)?;
    }
    for (name, node) in pods.into_iter().chain([("later", "ordered")]) {
        let container = json!({"name": "main", "image": "registry.example/app:1"});
        let spec = json!({"nodeName": node, "containers": [container]});
        let mut pod = within("shop", object("v1", "Pod", name, spec));
        pod["metadata"]["labels"] = match name {
            "labelled" => json!({"app": name, "cluster.x-k8s.io/drain": "skip"}),
            "finished" => json!({"app": name, "cluster.x-k8s.io/drain": "wait-completed"}),
            _ => json!({"app": name}),
        };
        let status = match name {
            "finished" => json!({"phase": "Succeeded"}),
            _ => json!({"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}),
        };
        let path = format!("{}/status", plane.api.path_of(&plane.api.create(&pod)?)?);
        (plane.api).call(Method::PATCH, &path, Some(&json!({"status": status})))?;
        if !["finished", "unreachable"].contains(&name) {
            plane.api.create(&within("shop", budget(name, name, 0)))?;
        }
    }
    Ok(plane)
}

/// Creates the Cluster `east` with its Secret, rules and Machines. `status` is the path of a
/// Machine's status below that of the Machine.
fn create_east(management: &ControlPlane, workload: &ControlPlane, status: &str) -> Result<()> {
    let api = &management.api;
    management.create_namespace("fleet")?;
    let config = kubeconfig(workload, &workload.api.url)?;
    let mut secret = secret("east-kubeconfig", "value", &config);
    secret["metadata"]["labels"] = json!({"cluster.x-k8s.io/cluster-name": "east"});
    api.create(&secret)?;
    api.create(&within("fleet", cluster("east")))?;

    let labels = |key: &str, value: &str| json!({"matchLabels": {key: value}});
    let skip = json!({
        "drain": {"behavior": "Skip"},
        "machines": [{"selector": labels("pool", "ruled")}],
        "pods": [{"namespaceSelector": labels("kubernetes.io/metadata.name", "shop")}],
    });
    let later = json!({
        "drain": {"behavior": "Drain", "order": 10},
        "pods": [{"selector": labels("app", "later")}],
    });
    for (name, spec) in [("skip", skip), ("later", later)] {
        let rule = object(CLUSTER_API, "MachineDrainRule", name, spec);
        api.create(&within("fleet", rule))?;
    }

    let infrastructure = format!("{INFRASTRUCTURE}/v1beta2");
    let has_provider = api.get("/apis")?.to_string().contains(&infrastructure);
    if has_provider {
        let endpoint = json!({"controlPlaneEndpoint": {"host": "127.0.0.1", "port": 6443}});
        let mut network = object(&infrastructure, "TestCluster", "east", endpoint);
        network["status"] = json!({"initialization": {"provisioned": true}});
        api.create(&within("fleet", network))?;
    }
    // Cluster API drains no node of a cluster that has no control plane Machine.
    for name in NODES
        .map(|(node, _)| node)
        .into_iter()
        .chain(["control-plane"])
    {
        if has_provider {
            let instance = object(&infrastructure, "TestMachine", name, json!({}));
            api.create(&within("fleet", instance))?;
        }
        let spec = json!({
            "clusterName": "east", "bootstrap": {"dataSecretName": "none"},
            "infrastructureRef": {"apiGroup": INFRASTRUCTURE, "kind": "TestMachine", "name": name},
        });
        let mut machine = within("fleet", object(CLUSTER_API, "Machine", name, spec));
        machine["metadata"]["labels"] = json!({"pool": name});
        match name {
            "control-plane" => {
                machine["metadata"]["labels"]["cluster.x-k8s.io/control-plane"] = "".into();
            }
            "excluded" => {
                machine["metadata"]["annotations"] =
                    json!({"machine.cluster.x-k8s.io/exclude-node-draining": "true"});
            }
            "timed" => machine["spec"]["deletion"] = json!({"nodeDrainTimeoutSeconds": 5}),
            _ => {}
        }
        api.create(&machine)?;
        let node = json!({"status": {"nodeRef": {"name": name}}});
        let path = format!("{MACHINES}/{name}{status}");
        api.call(Method::PATCH, &path, Some(&node))?;
    }
    Ok(())
}

fn within(namespace: &str, mut object: Value) -> Value {
    object["metadata"]["namespace"] = namespace.into();
    object
}

fn cluster(name: &str) -> Value {
    let network = json!({"apiGroup": INFRASTRUCTURE, "kind": "TestCluster", "name": name});
    let spec = json!({"infrastructureRef": network});
    object(CLUSTER_API, "Cluster", name, spec)
}

fn secret(name: &str, key: &str, kubeconfig: &str) -> Value {
    json!({
        "apiVersion": "v1", "kind": "Secret",
        "metadata": {"name": name, "namespace": "fleet"}, "stringData": {key: kubeconfig},
    })
}

/// The administrator's kubeconfig for this server, with the certificate in it and not in a file.
fn kubeconfig(plane: &ControlPlane, server: &str) -> Result<String> {
    let written = fs::read_to_string(plane.folder.join("admin.kubeconfig"))?;
    let mut config: Value = serde_json::from_str(&written)?;
    let authority = BASE64_STANDARD.encode(&plane.certificate.pem);
    *(config.pointer_mut("/clusters/0/cluster")).context("the kubeconfig has no cluster")? =
        json!({"server": server, "certificate-authority-data": authority});
    Ok(config.to_string())
}
