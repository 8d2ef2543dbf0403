//! The repository's cases, which a link can name as examples.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use fleetwarden_check::Case;
use fleetwarden_rules::PolicyName;

/// Reads every case, with its path as `policy/file`, without the extension.
pub fn read() -> Result<Vec<(String, Case)>> {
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
            all.push((format!("{policy}/{name}"), case));
        }
    }
    Ok(all)
}

fn load(folder: &Path, path: &Path) -> Result<Case> {
    let files = |name: &str| fs::read(folder.join(name)).map_err(|error| error.to_string());
    Ok(Case::read(&fs::read(path)?, &files)?)
}
