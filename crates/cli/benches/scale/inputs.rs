//! The files that the benchmark gives the command, for a fleet of some size.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::api;
use crate::fleet::{FAULTY_EVERY, KINDS, Templates, fill};

/// Writes an input for this many clusters into a folder.
pub type Writer = fn(&Path, usize) -> Result<()>;

fn write(path: &Path, parts: impl IntoIterator<Item = String>) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = BufWriter::new(File::create(path)?);
    for part in parts {
        file.write_all(part.as_bytes())?;
    }
    Ok(file.flush()?)
}

fn yaml(value: &Value) -> String {
    serde_saphyr::to_string(value).unwrap_or_default()
}

fn documents(path: &Path, objects: impl IntoIterator<Item = Value>) -> Result<()> {
    write(
        path,
        objects
            .into_iter()
            .map(|object| format!("---\n{}", yaml(&object))),
    )
}

pub fn nothing(_: &Path, _: usize) -> Result<()> {
    Ok(())
}

pub fn live(folder: &Path, clusters: usize) -> Result<()> {
    write(&folder.join("kubeconfig"), [api::start(clusters)?])
}

/// Every object of the fleet as `print` gives it, a kind at a time as kubectl lists them.
fn items(clusters: usize, print: fn(Value) -> String) -> impl Iterator<Item = String> {
    KINDS.into_iter().flat_map(move |(_, kind, _)| {
        let templates = Templates::new(|object| (object["kind"] == kind).then(|| print(object)));
        (0..clusters).map(move |cluster| fill(&templates.of(cluster).concat(), cluster))
    })
}

pub fn json_dump(folder: &Path, clusters: usize) -> Result<()> {
    let print = |object: Value| {
        // kubectl indents by four, and serde_json by two.
        let indent = |line: &str| {
            format!(
                "\n{:1$}{line}",
                "",
                8 + line.len() - line.trim_start().len()
            )
        };
        format!(
            ",{}",
            String::from_iter(format!("{object:#}").lines().map(indent))
        )
    };
    let mut items = items(clusters, print);
    let first = items.next().unwrap_or_default();
    let head = format!(
        "{{\n    \"apiVersion\": \"v1\",\n    \"items\": [{}",
        first.trim_start_matches(',')
    );
    let tail = "\n    ],\n    \"kind\": \"List\"\n}\n".to_owned();
    write(
        &folder.join("dump"),
        [head].into_iter().chain(items).chain([tail]),
    )
}

pub fn yaml_dump(folder: &Path, clusters: usize) -> Result<()> {
    let print = |object| format!("- {}\n", yaml(&object).trim_end().replace('\n', "\n  "));
    let [head, tail] = ["apiVersion: v1\nitems:\n", "kind: List\n"].map(String::from);
    write(
        &folder.join("dump"),
        [head]
            .into_iter()
            .chain(items(clusters, print))
            .chain([tail]),
    )
}

pub fn gzipped_dump(folder: &Path, clusters: usize) -> Result<()> {
    json_dump(folder, clusters)?;
    let gzip = Command::new("gzip")
        .args(["--fast", "dump"])
        .current_dir(folder)
        .status()?;
    ensure!(gzip.success(), "gzip ended with {gzip}");
    Ok(())
}

/// A Deployment and its budget as people write them. All share one label, which an index must not be
/// misled by. One budget in [`FAULTY_EVERY`] selects nothing.
fn workload(index: usize, namespace: &str) -> [Value; 2] {
    let name = format!("app-{index}");
    let selected = if index.is_multiple_of(FAULTY_EVERY) {
        "renamed"
    } else {
        &name
    };
    let metadata = json!({"name": name, "namespace": namespace});
    let container = json!({"name": "app", "image": "registry.example/app:1.0", "ports": [{"containerPort": 8080}], "resources": {"requests": {"cpu": "100m", "memory": "128Mi"}}});
    let template = json!({"metadata": {"labels": {"fleet": "shop", "name": name}}, "spec": {"containers": [container]}});
    [
        json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": {"replicas": 3, "selector": {"matchLabels": {"name": name}}, "template": template}}),
        json!({"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": metadata, "spec": {"maxUnavailable": 1, "unhealthyPodEvictionPolicy": "AlwaysAllow", "selector": {"matchLabels": {"fleet": "shop", "name": selected}}}}),
    ]
}

fn workloads(count: usize, namespace: &str) -> impl Iterator<Item = Value> {
    (0..count).flat_map(move |index| workload(index, namespace))
}

/// A file for each cluster, with `count` workloads in a namespace of its own.
fn files(folder: &Path, clusters: usize, count: usize) -> Result<()> {
    let template = String::from_iter(
        workloads(count, "team-NNNN").map(|object| format!("---\n{}", yaml(&object))),
    );
    (0..clusters).try_for_each(|cluster| {
        write(
            &folder.join(format!("files/{cluster}.yaml")),
            [fill(&template, cluster)],
        )
    })
}

pub fn manifests(folder: &Path, clusters: usize) -> Result<()> {
    files(folder, clusters, 50)
}

/// `kwctl` writes a folder for each object.
pub fn few_manifests(folder: &Path, clusters: usize) -> Result<()> {
    files(folder, clusters, 2)
}

pub fn one_namespace(folder: &Path, clusters: usize) -> Result<()> {
    documents(
        &folder.join("files/all.yaml"),
        workloads(clusters * 50, "shop"),
    )
}

/// Three overlays for each ten clusters. They share a base that has findings.
pub fn overlays(folder: &Path, clusters: usize) -> Result<()> {
    let kustomization = |name: &str, content| {
        documents(
            &folder.join(format!("files/{name}/kustomization.yaml")),
            [content],
        )
    };
    documents(&folder.join("files/base/all.yaml"), workloads(100, "shop"))?;
    kustomization("base", json!({"resources": ["all.yaml"]}))?;
    (0..clusters * 3 / 10).try_for_each(|target| {
        let name = format!("team-{target}");
        kustomization(&name, json!({"namespace": name, "resources": ["../base"]}))
    })
}

/// Two revisions. The later one deletes every other protected cluster, with its Namespace.
pub fn revisions(folder: &Path, clusters: usize) -> Result<()> {
    let objects = |cluster| {
        let name = format!("fleet-{cluster}");
        [
            json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}),
            json!({"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Cluster", "metadata": {"name": name, "namespace": name, "labels": {"fleetwarden/protect": "true"}}}),
        ]
    };
    documents(
        &folder.join("old/all.yaml"),
        (0..clusters).flat_map(objects),
    )?;
    documents(
        &folder.join("new/all.yaml"),
        (0..clusters).step_by(2).flat_map(objects),
    )
}

/// An installer whose role has a rule for each cluster, and a binding for each of a role that it lacks.
pub fn roles(folder: &Path, clusters: usize) -> Result<()> {
    let (group, version) = ("rbac.authorization.k8s.io", "rbac.authorization.k8s.io/v1");
    let rule = |group: &str, resource: &str, verb: &str| json!({"apiGroups": [group], "resources": [resource], "verbs": [verb]});
    let rules =
        || (0..clusters).map(|number| rule("example.com", &format!("things{number}"), "get"));
    let role = |name: &str, extra: Value| json!({"apiVersion": version, "kind": "ClusterRole", "metadata": {"name": name}, "rules": Value::from_iter(rules().chain([extra]))});
    let binding = |kind: &str, metadata: Value, role: &str| json!({"apiVersion": version, "kind": kind, "metadata": metadata, "roleRef": {"apiGroup": group, "kind": "ClusterRole", "name": role}, "subjects": [{"apiGroup": group, "kind": "User", "name": role}]});
    let held = [
        role("installer", rule(group, "rolebindings", "*")),
        role("reader", rule("", "secrets", "get")),
        binding(
            "ClusterRoleBinding",
            json!({"name": "installer"}),
            "installer",
        ),
    ];
    documents(&folder.join("rbac.yaml"), held)?;
    let bindings = (0..clusters).map(|cluster| {
        binding(
            "RoleBinding",
            json!({"name": "reader", "namespace": format!("team-{cluster}")}),
            "reader",
        )
    });
    documents(&folder.join("files/all.yaml"), bindings)
}

/// A case that creates a budget and its Deployment for each cluster.
pub fn case(folder: &Path, clusters: usize) -> Result<()> {
    let objects =
        (0..clusters).flat_map(|cluster| workload(1, &format!("team-{cluster}")).into_iter().rev());
    let steps = Value::from_iter(objects.map(|object| json!({"create": object})));
    documents(
        &folder.join("case.yaml"),
        [json!({"title": "A fleet is made", "policy": "ha-pdb", "steps": steps})],
    )
}

/// A hundred writes for each cluster, of which one would be denied.
pub fn audit_log(folder: &Path, clusters: usize) -> Result<()> {
    let event = |annotations: Value| {
        let event = json!({
            "kind": "Event", "apiVersion": "audit.k8s.io/v1", "level": "Metadata", "stage": "ResponseComplete", "verb": "create",
            "user": {"username": "deployer"}, "responseStatus": {"code": 201}, "requestReceivedTimestamp": "2026-03-02T09:00:00.000000Z",
            "objectRef": {"resource": "deployments", "namespace": "team-NNNN", "apiGroup": "apps"}, "annotations": annotations,
        });
        format!("{event}\n")
    };
    let key = |name| format!("clusterwide-fleetwarden-ha-pdb-own.kubewarden.admission/{name}");
    let denied = json!({key("would-deny"): "missing-budget", key("missing-budget"): "[missing-budget] Deployment cart has 2 replicas and no PodDisruptionBudget."});
    let events = event(json!({key("policy-ran"): "true"})).repeat(99) + &event(denied);
    write(
        &folder.join("audit.log"),
        (0..clusters).map(|cluster| fill(&events, cluster)),
    )
}

/// A watch in which each cluster's budget is written a hundred times.
pub fn watch(folder: &Path, clusters: usize) -> Result<()> {
    let [_, mut budget] = workload(1, "team-NNNN");
    let mut event = |(kind, allowed): (&str, usize)| {
        budget["spec"]["maxUnavailable"] = allowed.into();
        format!("{}\n", json!({"type": kind, "object": budget}))
    };
    let changes = (1..100).map(|number| ("MODIFIED", 1 + number % 2));
    let events = String::from_iter([("ADDED", 1)].into_iter().chain(changes).map(&mut event));
    write(
        &folder.join("watch.json"),
        (0..clusters).map(|cluster| fill(&events, cluster)),
    )
}
