//! The CRDs of the mix's kinds.

use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::kubewarden::crds;
use crate::rig::items;
use crate::upstream::{self, CLUSTER_API_SOURCE};

/// The folder of Cluster API's checkout that holds each of its groups.
const FOLDERS: [(&str, &str); 3] = [
    ("cluster.x-k8s.io", "core"),
    ("bootstrap.cluster.x-k8s.io", "bootstrap/kubeadm"),
    ("controlplane.cluster.x-k8s.io", "controlplane/kubeadm"),
];

/// Whether the environment names a checkout of Cluster API.
pub fn are_real() -> bool {
    env::var_os(CLUSTER_API_SOURCE).is_some()
}

/// Cluster API's own CRD where the checkout has it, and else one that takes any object.
pub fn definition((api_version, kind): (&str, &str)) -> Result<Value> {
    let (group, version) = api_version.split_once('/').unwrap_or_default();
    let known = FOLDERS.iter().find(|(name, _)| *name == group);
    let Some((_, folder)) = known.filter(|_| are_real()) else {
        return Ok(crds::definition((api_version, kind), "Namespaced"));
    };
    let plural = fleetwarden_rules::kubernetes::kinds::plural(kind);
    let file = format!("{folder}/config/crd/bases/{group}_{plural}.yaml");
    let path = upstream::source(CLUSTER_API_SOURCE)?.join(file);
    let yaml = fs::read(&path).with_context(|| path.display().to_string())?;
    let mut definition: Value = fleetwarden_manifests::from_yaml(&yaml)?;

    // No conversion webhook runs, so only the version of the mix is kept.
    let versions = &mut definition["spec"]["versions"];
    let used = items(versions)
        .iter()
        .find(|entry| entry["name"] == version);
    let mut used = used
        .with_context(|| format!("{kind} has no {version}"))?
        .clone();
    used["storage"] = true.into();
    *versions = json!([used]);
    Ok(definition)
}
