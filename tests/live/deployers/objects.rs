//! A scenario's objects, as the cluster holds them and as we render them, in a form that compares.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use fleetwarden_check::Report;
use fleetwarden_manifests::{Inputs, Vars};
use fleetwarden_render::{Access, Fetcher, RenderOptions, Survey};
use serde_json::{Value, json};

use super::BOOTSTRAP;
use crate::rig::{Api, PATIENCE, text};

pub const CLUSTER: (&str, &str) = ("cluster.x-k8s.io/v1beta1", "Cluster");

/// The beginnings of the labels and annotations by which the tools recognise their objects.
const BOOKKEEPING: [&str; 9] = [
    "kustomize.toolkit.fluxcd.io/name",
    "helm.toolkit.fluxcd.io/name",
    "meta.helm.sh/",
    "app.kubernetes.io/managed-by",
    "argocd.argoproj.io/tracking-id",
    "argocd.argoproj.io/refresh",
    "argocd.argoproj.io/hydrate",
    "kubectl.kubernetes.io/last-applied-configuration",
    "reconcile.fluxcd.io/",
];

/// What matters of each object, by its kind and name.
pub type Objects = BTreeMap<String, Value>;

/// Whether an object is one of a scenario's. Applications all live in Argo CD's namespace, so their
/// names tell.
pub fn belongs_to(scenario: &str, object: &Value) -> bool {
    let [namespace, name] = ["namespace", "name"].map(|field| text(&object["metadata"][field]));
    namespace == scenario
        || name
            .split_once('.')
            .is_some_and(|(first, _)| first == scenario)
}

pub fn list(api: &Api, (api_version, kind): (&str, &str), scenario: &str) -> Result<Vec<Value>> {
    let mut objects = api.list(api_version, kind)?;
    objects.retain(|object| belongs_to(scenario, object));
    Ok(objects)
}

pub fn deployed(api: &Api, kinds: &[(&str, &str)], scenario: &str) -> Result<Objects> {
    let mut objects = Objects::new();
    for kind in kinds {
        objects.extend(list(api, *kind, scenario)?.iter().map(comparable));
    }
    Ok(objects)
}

/// The objects of these kinds that the repository's deployers bring, by our rendering.
pub fn rendered(folder: &Path, kinds: &[(&str, &str)]) -> Result<Objects> {
    let found = Mutex::new(Vec::new());
    let collect = |inputs: &Inputs| {
        // The files that no deployer takes are checked together, and the bootstrap file is one.
        let is_left_over = (inputs.manifests.iter())
            .any(|manifest| manifest.written.locate("").file.ends_with(BOOTSTRAP));
        let manifests = inputs.manifests.iter().filter(|manifest| {
            !is_left_over && kinds.iter().any(|(_, kind)| manifest.id.kind == *kind)
        });
        let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
        found.extend(manifests.map(|manifest| manifest.json.clone()));
        Report::default()
    };
    let options = RenderOptions {
        fetch: Arc::new(Fetcher::new(Access::Listed(Vec::new()), None)),
        values: Vec::new(),
        timeout: PATIENCE,
        new_revision: Vec::new(),
    };
    Survey::new(&[folder], &[], "default", Vars::default()).render(&options, &collect, &|_| {})?;
    let found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
    let objects = found
        .iter()
        .map(|json| Ok(comparable(&serde_json::from_str(json)?)));
    objects.collect()
}

/// A line for each object that the two sides do not have alike.
pub fn differences(ours: &Objects, theirs: &Objects) -> Vec<String> {
    let only_theirs = theirs.keys().filter(|key| !ours.contains_key(*key));
    let differing =
        (ours.keys().chain(only_theirs)).filter(|key| ours.get(*key) != theirs.get(*key));
    let describe = |key| {
        let [ours, theirs] = [ours, theirs].map(|side| json!(side.get(key)));
        format!("{key}\n    we render  {ours}\n    it deploys {theirs}")
    };
    differing.map(describe).collect()
}

fn comparable(object: &Value) -> (String, Value) {
    let metadata = &object["metadata"];
    let own = |field: &str| {
        let mut entries = metadata[field].as_object().cloned().unwrap_or_default();
        entries.retain(|key, _| !BOOKKEEPING.iter().any(|start| key.starts_with(start)));
        entries
    };
    let mut kept = json!({
        "namespace": metadata["namespace"], "finalizers": metadata["finalizers"],
        "labels": own("labels"), "annotations": own("annotations"),
        "spec": object["spec"], "data": object["data"],
    });
    drop_empty(&mut kept);
    (
        format!("{} {}", text(&object["kind"]), text(&metadata["name"])),
        kept,
    )
}

/// Go's types do not tell an absent field from an empty or a false one.
fn drop_empty(value: &mut Value) {
    if let Value::Object(fields) = value {
        fields.values_mut().for_each(drop_empty);
        fields.retain(|_, field| ![json!(null), json!({}), json!(false)].contains(field));
    }
}
