//! Where things are in the repository.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The workspace's root folder.
pub fn root() -> &'static Path {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    manifest.ancestors().nth(2).unwrap_or(manifest)
}

/// A folder under `policies/`.
#[derive(Clone)]
pub struct Policy {
    /// The folder's name, which is the policy's.
    pub name: String,
}

impl Policy {
    /// Every policy, by name.
    pub fn all() -> Result<Vec<Self>> {
        let folder = root().join("policies");
        let mut all = Vec::new();
        for entry in
            fs::read_dir(&folder).with_context(|| format!("reading {}", folder.display()))?
        {
            let entry = entry?;
            if entry.path().is_dir() {
                all.push(Self {
                    name: entry.file_name().to_string_lossy().into_owned(),
                });
            }
        }
        all.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(all)
    }

    /// A file in the policy's folder.
    pub fn file(&self, name: &str) -> PathBuf {
        root().join("policies").join(&self.name).join(name)
    }

    /// The annotated module.
    pub fn module(&self) -> PathBuf {
        root().join("dist").join(format!("{}.wasm", self.name))
    }
}

/// Reads a text file, naming it on failure.
pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("reading {}", path.display()))
}

/// Writes a file and the folders above it, naming it on failure.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("writing {}", path.display()))
}
