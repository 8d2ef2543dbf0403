//! The index of a Helm repository, which says where each version of each chart is.

use std::collections::HashMap;
use std::fs;
use std::sync::Arc;

use fleetwarden_manifests::object::{as_text, items, text};
use serde_json::{Value, json};

use super::web::{self, broken};
use crate::renderers::Renderers;
use crate::renderers::outcome::Failure;
use crate::renderers::process::Scratch;
use crate::renderers::tool::Tool;

const INDEX_FILE: &str = "index.yaml";

pub struct Index {
    /// The repository's URL.
    url: String,
    charts: HashMap<String, Vec<Entry>>,
}

struct Entry {
    version: String,
    url: String,
}

impl Index {
    /// The index of a repository, which is downloaded once in a run.
    pub fn of(renderers: &Renderers<'_>, url: &str) -> Result<Arc<Self>, Failure> {
        renderers.fetcher.indexes.get_or(url.to_owned(), || {
            let scratch = Scratch::new()?;
            web::get(
                renderers,
                &join(url, INDEX_FILE),
                scratch.path(),
                INDEX_FILE,
            )?;
            let bytes = fs::read(scratch.path().join(INDEX_FILE))?;
            let index: Value = fleetwarden_manifests::from_yaml(&bytes)
                .map_err(|error| broken(url, &format!("has a bad index: {}", error.cause)))?;
            let entry = |entry: &Value| Entry {
                version: as_text(&entry["version"]),
                url: text(&entry["urls"][0], "").to_owned(),
            };
            let charts = index["entries"].as_object().into_iter().flatten();
            let charts = charts
                .map(|(name, all)| (name.clone(), items(all, "").iter().map(entry).collect()));
            Ok(Arc::new(Self {
                url: url.to_owned(),
                charts: charts.collect(),
            }))
        })
    }

    /// The URL of the archive that helm would pull for a version, or for a range of versions.
    pub fn find(
        &self,
        renderers: &Renderers<'_>,
        chart: &str,
        range: &str,
    ) -> Result<String, Failure> {
        let entries = self.charts.get(chart).map_or(&[][..], Vec::as_slice);
        let with = |version: &str| entries.iter().find(|entry| entry.version == version);
        let entry = match with(range) {
            Some(entry) => Some(entry),
            None => with(&newest(renderers, entries, range)?),
        };
        let lacking = || broken(&self.url, &format!("has no chart {chart} {range}"));
        Ok(join(&self.url, &entry.ok_or_else(lacking)?.url))
    }
}

/// The newest version in a range, or the empty string. Ranges have a syntax of helm's own, so helm
/// searches a local index of these versions.
fn newest(renderers: &Renderers<'_>, entries: &[Entry], range: &str) -> Result<String, Failure> {
    let scratch = Scratch::new()?;
    let versions = Vec::from_iter(
        (entries.iter())
            .map(|entry| json!({"apiVersion": "v2", "name": "chart", "version": entry.version})),
    );
    let index = json!({"apiVersion": "v1", "entries": {"chart": versions}});
    let repositories = json!({"repositories": [{"name": "local"}]});
    for (name, content) in [("local-index.yaml", index), ("all.yaml", repositories)] {
        fs::write(scratch.path().join(name), content.to_string())?;
    }
    let args = [
        "search",
        "repo",
        "--output=json",
        "--repository-config=all.yaml",
        "--repository-cache=.",
        &format!("--version={range}"),
    ];
    let found = Tool::Helm.run(renderers, scratch.path(), &args)?;
    let found: Value = serde_json::from_slice(&found).unwrap_or_default();
    Ok(text(&found[0], "/version").to_owned())
}

/// Resolves a reference against a repository's URL. As in helm, the repository's query is kept.
fn join(repository: &str, reference: &str) -> String {
    if reference.contains("://") {
        return reference.to_owned();
    }
    let (base, query) = repository.split_at(repository.find('?').unwrap_or(repository.len()));
    let mut parts = Vec::from_iter(base.trim_end_matches('/').split('/'));
    // The scheme, the gap between the two slashes and the host are the first parts.
    const ORIGIN: usize = 3;
    if reference.starts_with('/') {
        parts.truncate(ORIGIN);
    }
    for part in reference.split('/') {
        match part {
            "" | "." => {}
            ".." => parts.truncate(ORIGIN.max(parts.len() - 1)),
            part => parts.push(part),
        }
    }
    parts.join("/") + query
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_starts_at_the_repository() {
        for (reference, url) in [
            ("a.tgz", "https://charts.example/x/y/a.tgz?t=1"),
            ("../a.tgz", "https://charts.example/x/a.tgz?t=1"),
            ("../../../../a.tgz", "https://charts.example/a.tgz?t=1"),
            ("/a.tgz", "https://charts.example/a.tgz?t=1"),
            ("https://other.example/a.tgz", "https://other.example/a.tgz"),
        ] {
            assert_eq!(join("https://charts.example/x/y/?t=1", reference), url);
        }
    }
}
