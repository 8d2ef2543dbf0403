//! What a repository's files say of how it is deployed, before anything is rendered.

pub mod kustomization;
mod layout;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, io};

use fleetwarden_check::SourceFile;
use serde_json::Value;

pub use self::layout::{CHART_FILE, Layout, Seed, is_deployer};
use crate::files;

/// Where the files of a run are. Every path that it takes or gives is canonical.
pub struct Repository {
    /// Each PATH, and how the user spelt it.
    given: Vec<(PathBuf, PathBuf)>,
    /// The Git work trees that they are in.
    work_trees: Vec<PathBuf>,
    /// The last parts of the addresses of those work trees' remotes.
    remotes: Vec<String>,
    current: PathBuf,
}

/// The root of the Git work tree that a path is in.
pub fn work_tree(path: &Path) -> Option<PathBuf> {
    let root = path.ancestors().find(|it| it.join(".git").exists());
    root.map(Path::to_owned)
}

impl Repository {
    pub fn new(paths: &[&Path]) -> Self {
        let given = paths
            .iter()
            .filter_map(|it| Some((it.canonicalize().ok()?, it.to_path_buf())));
        let given = Vec::from_iter(given);
        let mut work_trees = Vec::from_iter(given.iter().filter_map(|(path, _)| work_tree(path)));
        work_trees.dedup();
        let configs = work_trees
            .iter()
            .filter_map(|it| fs::read_to_string(it.join(".git/config")).ok());
        let configs: String = configs.collect();
        let urls = configs
            .lines()
            .filter_map(|line| line.trim().strip_prefix("url = "));
        Self {
            remotes: urls
                .filter(|url| url.contains(':'))
                .map(last_part)
                .collect(),
            current: env::current_dir()
                .and_then(fs::canonicalize)
                .unwrap_or_default(),
            given,
            work_trees,
        }
    }

    /// A path as reports show it.
    pub fn name(&self, path: &Path) -> String {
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

    pub fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        Ok(SourceFile::new(&self.name(path), files::read(path)?))
    }

    /// Whether a file in `folder` may have this path read. A pull request can name any file of the
    /// machine. With no work tree to bound it, any folder may be a base, as for kustomize.
    pub fn allows(&self, folder: &Path, path: &Path) -> bool {
        let is_under = |root: &PathBuf| path.starts_with(root);
        let mut given = self.given.iter().map(|(it, _)| it);
        match self.work_trees.is_empty() {
            true => {
                path.is_dir()
                    || path.starts_with(folder)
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
        let mut tops = self
            .work_trees
            .iter()
            .chain(self.given.iter().map(|(it, _)| it));
        let top = tops
            .find(|top| anchor.starts_with(top))
            .map_or(anchor, PathBuf::as_path);
        let inwards = Vec::from_iter(anchor.ancestors().take_while(|it| it.starts_with(top)));
        let outwards = top
            .ancestors()
            .skip(1)
            .filter(|it| self.work_trees.is_empty() && it.parent().is_some());
        inwards.into_iter().rev().chain(outwards).find_map(|root| {
            let found = root
                .join(path.trim_start_matches('/'))
                .canonicalize()
                .ok()?;
            (root.is_dir() && found.starts_with(root)).then(|| (root.to_owned(), found))
        })
    }

    /// Whether a Git address is this repository's, or a fork's. None if it has no remote to tell by.
    pub fn is_at(&self, url: &str) -> Option<bool> {
        (!self.remotes.is_empty()).then(|| self.remotes.contains(&last_part(url)))
    }
}

fn last_part(url: &str) -> String {
    let url = url.trim_end_matches('/').trim_end_matches(".git");
    url.rsplit(['/', ':']).next().unwrap_or(url).to_lowercase()
}

/// The string at a JSON pointer, or nothing.
pub fn text<'a>(value: &'a Value, pointer: &str) -> &'a str {
    value
        .pointer(pointer)
        .and_then(Value::as_str)
        .unwrap_or_default()
}

/// As [`text`], with a default for an empty one.
pub fn text_or<'a>(value: &'a Value, pointer: &str, default: &'a str) -> &'a str {
    Some(text(value, pointer))
        .filter(|it| !it.is_empty())
        .unwrap_or(default)
}

/// The list at a JSON pointer, or nothing.
pub fn items<'a>(value: &'a Value, pointer: &str) -> &'a [Value] {
    value
        .pointer(pointer)
        .and_then(Value::as_array)
        .map_or(&[], Vec::as_slice)
}

pub fn is_true(value: &Value, pointer: &str) -> bool {
    value.pointer(pointer) == Some(&Value::Bool(true))
}
