//! Each policy's metadata.yml: what its rules need, and what its Cargo.toml says of it.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result};
use fleetwarden_rules::PolicyName;
use serde::Deserialize;
use serde_json::Value;

use super::yaml;
use crate::repo::{self, PolicyFolder};

/// The part of `cargo metadata` that describes the workspace's own packages.
#[derive(Deserialize)]
struct Workspace {
    packages: Vec<Value>,
}

#[derive(Deserialize)]
struct Package {
    version: String,
    description: String,
    license: String,
    keywords: Vec<String>,
    metadata: PackageMetadata,
}

/// The `[package.metadata]` table of a policy's Cargo.toml.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct PackageMetadata {
    display_name: String,
}

/// Each file, and what it should hold.
pub fn files() -> Result<Vec<(PathBuf, String)>> {
    let arguments = ["metadata", "--no-deps", "--format-version", "1"];
    let workspace: Workspace =
        serde_json::from_slice(&repo::output(repo::cargo().args(arguments))?)?;
    let file = |policy: &PolicyFolder| {
        let name = format!("policy-{}", policy.name);
        let place = || format!("policies/{}/Cargo.toml", policy.name);
        let package = workspace
            .packages
            .iter()
            .find(|package| package["name"] == *name);
        let package = package.with_context(|| format!("{}: expected the name {name}", place()))?;
        let package = Package::deserialize(package).with_context(place)?;
        Ok((
            policy.file("metadata.yml"),
            text(policy.name.parse()?, package)?,
        ))
    };
    PolicyFolder::all()?.iter().map(file).collect()
}

fn text(policy: PolicyName, package: Package) -> Result<String> {
    let watches = policy.registration().watches;
    let kinds = watches.iter().map(|watch| watch.kind.name);
    let kinds: BTreeSet<_> = kinds.filter(|name| *name != "*").collect();
    let annotations = [
        ("io.artifacthub.displayName", package.metadata.display_name),
        ("io.artifacthub.keywords", package.keywords.join(", ")),
        ("io.artifacthub.resources", Vec::from_iter(kinds).join(", ")),
        (
            "io.kubewarden.policy.category",
            "Resource validation".into(),
        ),
        ("io.kubewarden.policy.description", package.description),
        ("io.kubewarden.policy.license", package.license),
        ("io.kubewarden.policy.severity", "medium".into()),
        ("io.kubewarden.policy.title", policy.to_string()),
        ("io.kubewarden.policy.version", package.version),
    ];
    let mut metadata = policy.metadata();
    let given = annotations
        .into_iter()
        .filter(|(_, value)| !value.is_empty());
    metadata.annotations = given.map(|(key, value)| (key.into(), value)).collect();
    Ok(yaml::file(&serde_json::to_value(metadata)?))
}
