//! The repository's cases, in the order in which the page offers them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use fleetwarden_check::Case;
use fleetwarden_rules::PolicyName;
use serde::Serialize;

/// A case in the page's index.
#[derive(Serialize)]
pub struct IndexEntry {
    /// The case's path as `policy/file`, without the extension.
    pub id: String,
    pub title: String,
    /// The heading that it is listed under, which is usually its policy.
    pub group: String,
    /// Whether it is one of the failures that the project was built to prevent.
    pub origin: bool,
}

/// Reads every case. Those tagged `origin` come first, and each part is sorted by policy and file.
pub fn read() -> Result<Vec<(IndexEntry, Case)>> {
    let policies = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../policies");
    let mut all = Vec::new();
    for &policy in PolicyName::ALL {
        let folder = policies.join(policy.as_str()).join("cases");
        let files =
            fs::read_dir(&folder).with_context(|| format!("reading {}", folder.display()))?;
        for file in files {
            let path = file?.path();
            let case =
                load(&folder, &path).with_context(|| format!("reading {}", path.display()))?;
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let entry = IndexEntry {
                id: format!("{policy}/{name}"),
                title: case.title.clone(),
                origin: case.tags.iter().any(|tag| tag == "origin"),
                group: policy.to_string(),
            };
            all.push((entry, case));
        }
    }
    all.sort_by_cached_key(|(entry, case)| (!entry.origin, case.policy, entry.id.clone()));
    Ok(all)
}

fn load(folder: &Path, path: &Path) -> Result<Case> {
    let files = |name: &str| fs::read(folder.join(name)).map_err(|error| error.to_string());
    Ok(Case::read(&fs::read(path)?, &files)?)
}
