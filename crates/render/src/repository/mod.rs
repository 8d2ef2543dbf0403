//! What a repository's files say of how it is deployed, before anything is rendered.

mod downloads;
pub mod kustomization;
mod layout;
pub mod revisions;
pub mod values;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::{env, fs, io};

use fleetwarden_manifests::SourceFile;

use self::downloads::Downloads;
pub use self::layout::{
    CHART_FILE, EntryPoint, Layout, deployed_paths, fixed_folder, is_deployer, is_set,
};
use crate::files;
use crate::files::git::{self, GIT_FOLDER, work_tree};
use crate::files::links::is_within;

/// The repository that holds a run's files. Every path that it takes or returns is canonical.
pub struct Repository {
    /// Each PATH, and how the user spelt it.
    given: Vec<(PathBuf, PathBuf)>,
    /// The Git work trees that those paths are in.
    work_trees: Vec<PathBuf>,
    /// The addresses of those work trees' remotes.
    remotes: Vec<String>,
    /// The checked-out and default branches of those work trees.
    branches: Vec<String>,
    current: PathBuf,
    pub downloads: Downloads,
    /// The files that are still in memory.
    open: Mutex<HashMap<PathBuf, Weak<SourceFile>>>,
}

impl Repository {
    pub fn new(paths: &[&Path]) -> Self {
        let given = paths
            .iter()
            .filter_map(|path| Some((files::canonical(path).ok()?, path.to_path_buf())));
        let given = Vec::from_iter(given);
        let mut work_trees = Vec::from_iter(given.iter().filter_map(|(path, _)| work_tree(path)));
        work_trees.dedup();
        Self {
            remotes: work_trees
                .iter()
                .flat_map(|root| git::remotes(root))
                .collect(),
            branches: work_trees
                .iter()
                .flat_map(|root| git::branches(root))
                .collect(),
            current: env::current_dir()
                .and_then(fs::canonicalize)
                .unwrap_or_default(),
            given,
            work_trees,
            downloads: Downloads::default(),
            open: Mutex::default(),
        }
    }

    /// Adds the remotes of another revision of this repository, since a copy or an export has none.
    pub fn add_remotes_of(&mut self, revision: &[PathBuf]) {
        let paths = Vec::from_iter(revision.iter().map(PathBuf::as_path));
        self.remotes.extend(Self::new(&paths).remotes);
    }

    /// A path as reports show it.
    pub fn name(&self, path: &Path) -> String {
        if let Some(address) = self.downloads.name(path) {
            return address;
        }
        let mut spellings = self.given.iter();
        let under =
            spellings.find_map(|(real, spelt)| Some(spelt.join(path.strip_prefix(real).ok()?)));
        let is_relative = self.given.iter().any(|(_, spelt)| spelt.is_relative());
        let beside = || pathdiff::diff_paths(path, &self.current).filter(|_| is_relative);
        let shown = under.or_else(beside).unwrap_or(path.to_owned());
        files::name(&PathBuf::from_iter(shown.components()))
    }

    /// A path as a baseline knows it, however PATH is spelt: from the work tree's root, or from here.
    pub fn target_name(&self, path: &Path) -> String {
        let mut roots = self
            .work_trees
            .iter()
            .filter(|_| self.work_trees.len() == 1)
            .chain([&self.current]);
        match roots.find_map(|root| path.strip_prefix(root).ok()) {
            Some(inner) if inner.as_os_str().is_empty() => ".".to_owned(),
            Some(inner) => files::name(inner),
            None => self.name(path),
        }
    }

    /// A path without the folder that its revision is in, and so the same in each revision.
    pub fn within_revision<'p>(&self, path: &'p Path) -> &'p Path {
        let mut roots = self
            .given
            .iter()
            .map(|(real, _)| real)
            .chain(&self.work_trees);
        roots
            .find_map(|root| path.strip_prefix(root).ok())
            .unwrap_or(path)
    }

    /// Reads a file. Targets that share a base share one copy of it, which is parsed once.
    pub fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        let bytes = files::read(path)?;
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let known = open.entry(path.to_owned()).or_default();
        // A chart's copy is edited between two reads.
        if let Some(file) = known.upgrade().filter(|file| file.bytes() == bytes) {
            return Ok(file);
        }
        let file = SourceFile::new(&self.name(path), bytes);
        *known = Arc::downgrade(&file);
        Ok(file)
    }

    /// Whether a file in `folder` may have this path read. A pull request can name any file of the
    /// machine. With no work tree to bound it, any folder may be a base, as for kustomize.
    pub fn allows(&self, folder: &Path, path: &Path) -> bool {
        let is_under = |root: &PathBuf| is_within(root, path);
        let mut given = self.given.iter().map(|(real, _)| real);
        match self.work_trees.is_empty() {
            _ if self.downloads.has(path) => true,
            true => {
                (path.is_dir() && !path.iter().any(|part| part == GIT_FOLDER))
                    || is_within(folder, path)
                    || is_under(&self.current)
                    || given.any(is_under)
            }
            false => self.work_trees.iter().any(is_under) || given.any(is_under),
        }
    }

    /// The repository's root and what a path from there leads to, for an object written at `anchor`.
    ///
    /// The root is the first folder around it in which the path exists: from the work tree inwards,
    /// or else from PATH inwards and then outwards.
    pub fn resolve(&self, anchor: &Path, path: &str) -> Option<(PathBuf, PathBuf)> {
        self.roots(anchor).find_map(|root| {
            let found = root
                .join(path.trim_start_matches('/'))
                .canonicalize()
                .ok()?;
            (root.is_dir() && is_within(root, &found)).then(|| (root.to_owned(), found))
        })
    }

    /// Whether a path leads nowhere, and not merely into a submodule that is not checked out.
    pub fn lacks(&self, anchor: &Path, path: &str) -> bool {
        let is_empty =
            |folder: &Path| fs::read_dir(folder).is_ok_and(|mut all| all.next().is_none());
        let is_in_submodule = |root: &Path| {
            let mut folders = Path::new(path.trim_start_matches('/')).ancestors();
            folders.any(|folder| is_empty(&root.join(folder)))
        };
        self.resolve(anchor, path).is_none() && !self.roots(anchor).any(is_in_submodule)
    }

    fn roots<'a>(&'a self, anchor: &'a Path) -> impl Iterator<Item = &'a Path> {
        let mut tops = self
            .work_trees
            .iter()
            .chain(self.given.iter().map(|(real, _)| real));
        let top = tops
            .find(|top| anchor.starts_with(top))
            .map_or(anchor, PathBuf::as_path);
        let inwards = Vec::from_iter(anchor.ancestors().take_while(|root| root.starts_with(top)));
        let outwards = top
            .ancestors()
            .skip(1)
            .filter(|root| self.work_trees.is_empty() && root.parent().is_some());
        inwards.into_iter().rev().chain(outwards)
    }

    /// Whether a Git address is this repository's, or a fork's. It is `None` if the repository has
    /// no remote.
    pub fn is_at(&self, url: &str) -> Option<bool> {
        self.has_remote_ending_as(url, 1)
    }

    /// As [`Self::is_at`], where the owner must be the same too.
    pub fn is_exactly_at(&self, url: &str) -> Option<bool> {
        self.has_remote_ending_as(url, 2)
    }

    /// Whether a branch is checked out, or is the default branch of `origin`.
    pub fn follows(&self, branch: &str) -> bool {
        self.branches.iter().any(|known| known == branch)
    }

    fn has_remote_ending_as(&self, url: &str, parts: usize) -> Option<bool> {
        let end = |url: &str| {
            let url = url.trim_end_matches('/').trim_end_matches(".git");
            Vec::from_iter(url.rsplit(['/', ':']).take(parts).map(str::to_lowercase))
        };
        let mut remotes = self.remotes.iter();
        (!self.remotes.is_empty()).then(|| remotes.any(|remote| end(remote) == end(url)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_held_once_until_it_changes() {
        let folder = tempfile::tempdir().unwrap();
        let (repository, path) = (
            Repository::new(&[folder.path()]),
            folder.path().join("a.yaml"),
        );
        fs::write(&path, "a: 1").unwrap();
        let first = repository.read(&path).unwrap();
        assert!(Arc::ptr_eq(&first, &repository.read(&path).unwrap()));
        assert_eq!(Arc::strong_count(&first), 1);
        fs::write(&path, "a: 2").unwrap();
        assert_eq!(repository.read(&path).unwrap().bytes(), b"a: 2");
    }
}
