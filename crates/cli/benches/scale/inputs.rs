//! The files that the benchmark gives the command, for a fleet of some size.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::iter;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::api;
use crate::fleet::{FAULTY_EVERY, KINDS, PROTECT, Templates, fill};
use crate::program::Program;

const RBAC: &str = "rbac.authorization.k8s.io";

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
    write(&folder.join("dump"), json_list(clusters))
}

fn json_list(clusters: usize) -> impl Iterator<Item = String> {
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
    [head].into_iter().chain(items).chain([tail])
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
    let mut gzip = Command::new("gzip")
        .arg("--fast")
        .stdin(Stdio::piped())
        .stdout(File::create(folder.join("dump.gz"))?)
        .spawn()?;
    if let Some(mut pipe) = gzip.stdin.take() {
        json_list(clusters).try_for_each(|text| pipe.write_all(text.as_bytes()))?;
    }
    let gzip = gzip.wait()?;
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

/// A file for each cluster, with `count` workloads.
fn files(folder: &Path, clusters: usize, count: usize, namespace: &str) -> Result<()> {
    let template = String::from_iter(
        workloads(count, namespace).map(|object| format!("---\n{}", yaml(&object))),
    );
    (0..clusters).try_for_each(|cluster| {
        write(
            &folder.join(format!("files/{cluster}.yaml")),
            [fill(&template, cluster)],
        )
    })
}

pub fn manifests(folder: &Path, clusters: usize) -> Result<()> {
    files(folder, clusters, 50, "team-NNNN")
}

/// `kwctl` writes a folder for each object.
pub fn few_manifests(folder: &Path, clusters: usize) -> Result<()> {
    files(folder, clusters, 2, "team-NNNN")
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

/// Two revisions of clusters that an ApplicationSet makes from one chart. One cluster is renamed.
pub fn application_set(folder: &Path, clusters: usize) -> Result<()> {
    let repository = "https://git.example/team/fleet";
    let set = json!({
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "ApplicationSet",
        "metadata": {"name": "fleet"},
        "spec": {
            "goTemplate": true,
            "generators": [{"git": {"repoURL": repository, "directories": [{"path": "fleet/*"}]}}],
            "template": {
                "metadata": {"name": "{{ .path.basename }}"},
                "spec": {
                    "syncPolicy": {"automated": {"prune": true}},
                    "source": {"repoURL": repository, "path": "chart", "helm": {"valueFiles": ["/{{ .path.path }}/values.yaml"]}},
                },
            },
        },
    });
    let cluster = json!({
        "apiVersion": "cluster.x-k8s.io/v1beta2",
        "kind": "Cluster",
        "metadata": {"name": "{{ .Values.name }}", "labels": {PROTECT: "true"}},
    });
    let chart = json!({"apiVersion": "v2", "name": "cluster", "version": "1.0.0"});
    for revision in ["old", "new"] {
        let file = |name: &str, content: &Value| {
            documents(&folder.join(revision).join(name), [content.clone()])
        };
        file("set.yaml", &set)?;
        file("chart/Chart.yaml", &chart)?;
        file("chart/templates/cluster.yaml", &cluster)?;
        for number in 0..clusters {
            let prefix = if number == 0 { revision } else { "cluster" };
            let values = json!({"name": format!("{prefix}-{number}")});
            file(&format!("fleet/cluster-{number}/values.yaml"), &values)?;
        }
    }
    Ok(())
}

/// The manifests, and a report on them as the baseline. The clusters' files are alike, and only
/// their paths tell the findings apart.
pub fn baselined(folder: &Path, clusters: usize) -> Result<()> {
    files(folder, clusters, 10, "shop")?;
    Program::Command
        .command("check files/* --separately -o json", folder)?
        .current_dir(folder)
        .stdout(File::create(folder.join("baseline.json"))?)
        .stderr(Stdio::null())
        .status()?;
    Ok(())
}

/// Two revisions, of which the later one lacks the `deleted` objects.
fn revisions(
    folder: &Path,
    kept: impl Iterator<Item = Value> + Clone,
    deleted: impl Iterator<Item = Value>,
) -> Result<()> {
    documents(&folder.join("old/all.yaml"), kept.clone().chain(deleted))?;
    documents(&folder.join("new/all.yaml"), kept)
}

/// Two revisions, of which the later one lacks the objects of every other cluster.
fn halved<const N: usize>(
    folder: &Path,
    clusters: usize,
    objects: fn(usize) -> [Value; N],
) -> Result<()> {
    let [kept, deleted] = [0, 1].map(|first| (first..clusters).step_by(2).flat_map(objects));
    revisions(folder, kept, deleted)
}

fn cluster_with_namespace(cluster: usize) -> [Value; 2] {
    let name = format!("fleet-{cluster}");
    [
        json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}),
        json!({"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Cluster", "metadata": {"name": name, "namespace": name, "labels": {PROTECT: "true"}}}),
    ]
}

pub fn deleted_clusters(folder: &Path, clusters: usize) -> Result<()> {
    halved(folder, clusters, cluster_with_namespace)
}

/// The HostedClusters share a namespace, and an owner that neither revision has.
pub fn deleted_orphans(folder: &Path, clusters: usize) -> Result<()> {
    halved(folder, clusters, |cluster| {
        let owner =
            json!({"apiVersion": "example.com/v1", "kind": "Fleet", "name": "fleet", "uid": "1"});
        let metadata = json!({"name": format!("hc-{cluster}"), "namespace": "clusters", "labels": {PROTECT: "true"}, "ownerReferences": [owner]});
        [
            json!({"apiVersion": "hypershift.openshift.io/v1beta1", "kind": "HostedCluster", "metadata": metadata}),
        ]
    })
}

/// The clusters stay, and as many CRDs go. One in [`FAULTY_EVERY`] of those is protected.
pub fn deleted_definitions(folder: &Path, clusters: usize) -> Result<()> {
    let definition = |number: usize| {
        let is_protected = number.is_multiple_of(FAULTY_EVERY).to_string();
        json!({
            "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
            "metadata": {"name": format!("thing{number}s.example.com"), "labels": {PROTECT: is_protected}},
            "spec": {"group": "example.com", "scope": "Namespaced", "names": {"kind": format!("Thing{number}"), "plural": format!("thing{number}s")}},
        })
    };
    let kept = (0..clusters).flat_map(cluster_with_namespace);
    revisions(folder, kept, (0..clusters).map(definition))
}

/// A budget for each five clusters, all in one namespace. Each changes, and still blocks drains.
pub fn changed_faulty_budgets(folder: &Path, clusters: usize) -> Result<()> {
    for (revision, allowed) in [("old", json!(0)), ("new", json!("0%"))] {
        let workloads = sound_workloads(clusters / 5).flat_map(|[deployment, mut budget]| {
            budget["spec"]["maxUnavailable"] = allowed.clone();
            [deployment, budget]
        });
        documents(&folder.join(revision).join("all.yaml"), workloads)?;
    }
    Ok(())
}

fn sound_workloads(count: usize) -> impl Iterator<Item = [Value; 2]> {
    (0..count).map(|number| workload(number * FAULTY_EVERY + 1, "shop"))
}

fn rule(group: &str, resource: &str, verb: &str) -> Value {
    json!({"apiGroups": [group], "resources": [resource], "verbs": [verb]})
}

fn rule_for_cluster(cluster: usize) -> Value {
    rule("example.com", &format!("things{cluster}"), "get")
}

/// A ClusterRole or a ClusterRoleBinding, or with a cluster's number its form in that namespace.
fn rbac_object(kind: &str, name: &str, cluster: Option<usize>) -> Value {
    let (kind, metadata) = match cluster {
        Some(cluster) => (
            kind.to_owned(),
            json!({"name": name, "namespace": format!("team-{cluster}")}),
        ),
        None => (format!("Cluster{kind}"), json!({"name": name})),
    };
    json!({"apiVersion": format!("{RBAC}/v1"), "kind": kind, "metadata": metadata})
}

fn role(name: &str, cluster: Option<usize>, rules: impl IntoIterator<Item = Value>) -> Value {
    let mut role = rbac_object("Role", name, cluster);
    role["rules"] = Value::from_iter(rules);
    role
}

/// Binds a role to the user of the same name.
fn binding(role: &Value, cluster: Option<usize>) -> Value {
    let name = role["metadata"]["name"].as_str().unwrap_or_default();
    let mut binding = rbac_object("RoleBinding", name, cluster);
    binding["roleRef"] = json!({"apiGroup": RBAC, "kind": role["kind"], "name": name});
    binding["subjects"] = json!([{"apiGroup": RBAC, "kind": "User", "name": name}]);
    binding
}

/// A role with a rule for each cluster and one more, which is to be bound in each cluster's
/// namespace. The installer has the `held` roles, each with the cluster that it is for.
fn bindings(
    folder: &Path,
    clusters: usize,
    held: impl Iterator<Item = (Option<usize>, Vec<Value>)>,
) -> Result<()> {
    let rules = (0..clusters).map(rule_for_cluster);
    let reader = role("reader", None, rules.chain([rule("", "secrets", "get")]));
    let bindings = (0..clusters).map(|cluster| binding(&reader, Some(cluster)));
    documents(&folder.join("files/all.yaml"), bindings)?;
    let held = held.flat_map(|(cluster, rules)| {
        let rules = rules.into_iter().chain([rule(RBAC, "rolebindings", "*")]);
        let installer = role("installer", cluster, rules);
        [binding(&installer, cluster), installer]
    });
    documents(&folder.join("rbac.yaml"), held.chain([reader]))
}

pub fn role_nearly_held(folder: &Path, clusters: usize) -> Result<()> {
    let rules = (0..clusters).map(rule_for_cluster).collect();
    bindings(folder, clusters, iter::once((None, rules)))
}

/// The installer has one rule of the role in each namespace, and another one in the next.
pub fn role_lacked(folder: &Path, clusters: usize) -> Result<()> {
    let held = (0..clusters).map(|cluster| (Some(cluster), vec![rule_for_cluster(cluster)]));
    bindings(folder, clusters, held)
}

/// A case that creates each budget and then its Deployment.
fn case(folder: &Path, workloads: impl Iterator<Item = [Value; 2]>) -> Result<()> {
    let objects = workloads.flat_map(|objects| objects.into_iter().rev());
    let steps = Value::from_iter(objects.map(|object| json!({"create": object})));
    documents(
        &folder.join("case.yaml"),
        [json!({"title": "A fleet is made", "policy": "ha-pdb", "steps": steps})],
    )
}

pub fn case_in_many_namespaces(folder: &Path, clusters: usize) -> Result<()> {
    let workload = |cluster| workload(1, &format!("team-{cluster}"));
    case(folder, (0..clusters).map(workload))
}

/// A sound workload for each five clusters.
pub fn case_in_one_namespace(folder: &Path, clusters: usize) -> Result<()> {
    case(folder, sound_workloads(clusters / 5))
}

/// The fleet with one component in each control plane, which keeps 1,000 clusters within the size
/// of a file that the page opens.
pub fn small_control_planes(folder: &Path, clusters: usize) -> Result<()> {
    let templates = Templates::new(|object| {
        let component = object["metadata"]["labels"]["app"].as_str();
        let is_kept = component.is_none_or(|name| name == "component-0");
        is_kept.then(|| format!("---\n{}", yaml(&object)))
    });
    let texts = (0..clusters).map(|cluster| fill(&templates.of(cluster).concat(), cluster));
    write(&folder.join("dump"), texts)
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
