//! Keeps pinned downloads from one run to the next, each as one archive.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::{Source, archive};
use crate::files::{self, git, links};
use crate::renderers::process::Scratch;

/// A folder of downloads that CI can save.
pub struct Cache(PathBuf);

impl Cache {
    /// Opens the cache under this folder, and makes it if it is not there.
    pub fn open(folder: &Path) -> anyhow::Result<Self> {
        let downloads = folder.join("downloads");
        let open = || {
            links::check(&downloads)?;
            fs::create_dir_all(&downloads)?;
            match File::create_new(downloads.join(".gitignore")) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                file => file?.write_all(b"*\n")?,
            }
            downloads.canonicalize()
        };
        (open().map(Self)).with_context(|| format!("cannot use the cache {}", files::name(folder)))
    }

    /// Unpacks an entry. One that is missing or damaged is downloaded again.
    pub(super) fn restore(&self, source: &Source) -> Option<Scratch> {
        let entry = self.entry(source);
        // GitLab keeps its cache in the work tree, where a pull request could commit a false entry.
        let is_own = || git::work_tree(&self.0).is_none_or(|tree| git::ignores(&tree, &entry));
        let scratch = (entry.is_file() && is_own()).then(Scratch::new)?.ok()?;
        let unpacked = archive::unpack(&entry, scratch.path());
        tracing::debug!("reading {}: {unpacked:?}", entry.display());
        unpacked.ok().map(|()| scratch)
    }

    /// Adds an entry. The run does not need it, so a failure is only logged.
    pub(super) fn store(&self, source: &Source, folder: &Path) {
        let entry = self.entry(source);
        let stored = NamedTempFile::new_in(&self.0).and_then(|file| {
            archive::pack(folder, file.as_file())?;
            file.persist(&entry)?;
            Ok(())
        });
        tracing::debug!("writing {}: {stored:?}", entry.display());
    }

    fn entry(&self, source: &Source) -> PathBuf {
        let key = serde_json::json!([source.url, source.version]).to_string();
        let digest = Sha256::digest(key);
        let name = String::from_iter(digest.iter().map(|byte| format!("{byte:02x}")));
        self.0.join(name + ".tgz")
    }
}
