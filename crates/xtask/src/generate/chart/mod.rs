//! The generated files of the Helm chart.

mod catalog;
mod conditions;
mod constraints;
mod schema;
mod settings;

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use super::yaml;
use crate::release::{NAME, Release, VERSION};
use crate::repo::{self, PolicyFolder};

/// Each file, and what it should hold.
pub fn files(release: &Release) -> Result<Vec<(PathBuf, String)>> {
    let policies = PolicyFolder::all()?;
    let files = [
        ("Chart.yaml", yaml::file(&manifest(release))),
        ("catalog.json", pretty(&catalog::of(&policies)?)?),
        ("conditions.yaml", yaml::file(&conditions::all())),
        ("guards.yaml", yaml::file(&conditions::guards())),
        ("values.schema.json", pretty(&schema::of(&policies)?)?),
        ("standalone/policies.yml", standalone(&policies, release)?),
    ];
    let folder = repo::root().join("chart");
    Ok(files.map(|(name, text)| (folder.join(name), text)).into())
}

/// The contents of Chart.yaml.
pub fn manifest(release: &Release) -> Value {
    yaml::without_nulls(json!({
        "apiVersion": "v2",
        "name": NAME,
        "description": "Kubewarden policies for the clusters that run other clusters",
        "type": "application",
        "version": VERSION,
        "appVersion": VERSION,
        "keywords": ["kubewarden", "admission", "cluster-api", "hypershift"],
        "sources": release.source.as_ref().map(|source| [source]),
    }))
}

/// The raw policies, for a policy-server that runs without Kubewarden's controller.
fn standalone(policies: &[PolicyFolder], release: &Release) -> Result<String> {
    let mut entries = serde_json::Map::new();
    for policy in policies {
        let metadata = policy.metadata()?;
        if metadata.is_raw() {
            let (name, version) = (&policy.name, metadata.version()?);
            let module = format!("registry://{}/{name}:v{version}", release.registry);
            entries.insert(name.clone(), json!({"module": module, "settings": {}}));
        }
    }
    Ok(yaml::file(&entries.into()))
}

fn pretty(value: &Value) -> Result<String> {
    Ok(serde_json::to_string_pretty(value)? + "\n")
}
