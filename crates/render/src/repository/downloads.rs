//! The folders of remote charts and bases, which targets may read beside the repository.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use crate::files;

/// The canonical folder of each download, with its address.
#[derive(Default)]
pub struct Downloads(RwLock<HashMap<PathBuf, String>>);

impl Downloads {
    pub fn add(&self, folder: &Path, address: String) {
        let mut all = self.0.write().unwrap_or_else(PoisonError::into_inner);
        all.insert(folder.to_owned(), address);
    }

    /// Whether a path was downloaded.
    pub fn has(&self, path: &Path) -> bool {
        self.name(path).is_some()
    }

    /// The address of a downloaded path, and after `//` its place in the download.
    pub fn name(&self, path: &Path) -> Option<String> {
        let all = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let (folder, address) = (path.ancestors()).find_map(|folder| all.get_key_value(folder))?;
        let inner = path.strip_prefix(folder).ok()?;
        Some(format!("{address}//{}", files::name(inner)))
    }
}
