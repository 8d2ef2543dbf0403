//! release.yml: what a publisher sets.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use fleetwarden_rules::Timestamp;
use serde::{Deserialize, Serialize};

use crate::repo;

/// The version of the chart, the command and the archive. Each module has its own.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The chart's name, which is the project's.
pub const NAME: &str = "fleetwarden";

/// The contents of release.yml.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Release {
    pub registry: String,
    dates: BTreeMap<String, String>,
    pub source: Option<String>,
    #[serde(rename = "repositoryID")]
    pub repository_id: Option<String>,
    #[serde(default)]
    pub owners: Vec<RepositoryOwner>,
}

/// Someone who may claim the repository on Artifact Hub.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct RepositoryOwner {
    name: String,
    email: String,
}

impl Release {
    /// Reads and checks release.yml.
    pub fn read() -> Result<Self> {
        Self::parse(&repo::read(&repo::root().join("release.yml"))?).context("release.yml")
    }

    fn parse(yaml: &str) -> Result<Self> {
        let release: Self = fleetwarden_manifests::from_yaml(yaml.as_bytes())?;
        ensure!(
            !release.registry.contains("://") && !release.registry.ends_with('/'),
            "registry: expected host/path, with no scheme and no `/` at the end"
        );
        for (version, date) in &release.dates {
            date.parse::<Timestamp>().with_context(|| {
                format!("dates.{version}: expected a time such as 2026-01-31T00:00:00Z")
            })?;
        }
        Ok(release)
    }

    /// When a version was released, in RFC 3339.
    pub fn date(&self, version: &str) -> Result<&str> {
        let date = self.dates.get(version).map(String::as_str);
        date.with_context(|| format!("release.yml has no entry for {version} under `dates`"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_registry_or_date_is_named() {
        for (yaml, place) in [
            ("{registry: 'oci://a.example/b', dates: {}}", "registry:"),
            ("{registry: a.example/, dates: {}}", "registry:"),
            ("{registry: a.example, dates: {1.0.0: May}}", "dates.1.0.0:"),
        ] {
            let error = Release::parse(yaml).err().unwrap().to_string();
            assert!(error.starts_with(place), "{error}");
        }
    }

    #[test]
    fn a_version_needs_a_date() {
        let yaml = "{registry: a.example, dates: {1.0.0: '2026-01-31T00:00:00Z'}}";
        let release = Release::parse(yaml).unwrap();
        assert_eq!(release.date("1.0.0").unwrap(), "2026-01-31T00:00:00Z");
        assert!(release.date("1.0.1").is_err());
    }
}
