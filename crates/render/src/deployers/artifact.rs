//! Tells which of a repository's files Flux's source-controller puts into an artifact.
//!
//! The rules are those of `SourceIgnoreFilter` in fluxcd/pkg, `artifact/storage/archive.go`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use fleetwarden_manifests::object::{items, text};
use ignore::WalkBuilder;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde_json::Value;

use crate::files::{self, git::GIT_FOLDER};
use crate::renderers::SourceFilter;

const IGNORE_FILE: &str = ".sourceignore";

/// What Flux leaves out of a source that has no pattern of its own.
const DEFAULTS: &str = "*.jpg *.jpeg *.gif *.png *.wmv *.flv *.tar.gz *.zip .github/ .circleci/ \
    .travis.yml .gitlab-ci.yml appveyor.yml .drone.yml cloudbuild.yaml codeship-services.yml \
    codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml";

/// The files of one source.
pub struct Artifact {
    root: PathBuf,
    /// The folders of `spec.sparseCheckout`. If there are none, the whole repository is checked out.
    checked_out: Vec<PathBuf>,
    /// The patterns of `spec.ignore`.
    ignore: Patterns,
    /// The patterns in each folder's `.sourceignore`, which is read on first use.
    by_folder: Mutex<HashMap<PathBuf, Patterns>>,
    has_ignore_file: OnceLock<bool>,
}

/// Patterns in Git's syntax. Each has a matcher of its own, since the last that matches a file or
/// a folder around it decides. So a pattern can bring back a file of an excluded folder, which it
/// cannot in Git.
struct Patterns(Vec<Gitignore>);

impl Patterns {
    fn new<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let compile = |line| {
            let mut builder = GitignoreBuilder::new("");
            builder.add_line(None, line).ok()?.build().ok()
        };
        let matchers = lines.filter_map(compile);
        Self(matchers.filter(|matcher| !matcher.is_empty()).collect())
    }

    /// Whether a file is excluded, by its relative path. It is `None` if no pattern matches.
    fn excludes(&self, file: &Path) -> Option<bool> {
        let mut matches =
            (self.0.iter().rev()).map(|pattern| pattern.matched_path_or_any_parents(file, false));
        let last = matches.find(|found| !found.is_none())?;
        Some(last.is_ignore())
    }
}

impl Artifact {
    /// `source` is the GitRepository, or null if the repository does not hold it.
    pub fn new(root: &Path, source: &Value) -> Self {
        let folders = items(source, "/spec/sparseCheckout").iter();
        Self {
            root: root.to_owned(),
            checked_out: folders.map(|folder| root.join(text(folder, ""))).collect(),
            ignore: Patterns::new(text(source, "/spec/ignore").lines()),
            by_folder: Mutex::default(),
            has_ignore_file: OnceLock::new(),
        }
    }

    /// What the nearest `.sourceignore` that matches a file says of it.
    fn is_excluded_by_file(&self, file: &Path) -> Option<bool> {
        let mut by_folder = self
            .by_folder
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let folders = file.ancestors().skip(1);
        folders
            .take_while(|folder| folder.starts_with(&self.root))
            .find_map(|folder| {
                let patterns = by_folder
                    .entry(folder.to_owned())
                    .or_insert_with(|| patterns_in(folder));
                patterns.excludes(file.strip_prefix(folder).ok()?)
            })
    }

    fn is_excluded_by_default(&self, relative: &Path) -> bool {
        static PATTERNS: LazyLock<Patterns> =
            LazyLock::new(|| Patterns::new(DEFAULTS.split_whitespace()));
        let has_ignore_file = || {
            let mut walk = WalkBuilder::new(&self.root);
            walk.standard_filters(false)
                .filter_entry(|entry| entry.file_name() != GIT_FOLDER);
            let mut entries = walk.build().flatten();
            entries.any(|entry| !patterns_in(entry.path()).0.is_empty())
        };
        self.ignore.0.is_empty()
            && PATTERNS.excludes(relative) == Some(true)
            && !self.has_ignore_file.get_or_init(has_ignore_file)
    }
}

impl SourceFilter for Artifact {
    fn drops(&self, file: &Path) -> bool {
        let Ok(relative) = file.strip_prefix(&self.root) else {
            return false;
        };
        let mut folders = self.checked_out.iter();
        if !self.checked_out.is_empty() && !folders.any(|folder| file.starts_with(folder)) {
            return true;
        }
        (self.ignore.excludes(relative))
            .or_else(|| self.is_excluded_by_file(file))
            .unwrap_or_else(|| self.is_excluded_by_default(relative))
    }
}

/// The patterns of a folder's `.sourceignore`. A link is not followed, since it may lead anywhere.
fn patterns_in(folder: &Path) -> Patterns {
    let path = folder.join(IGNORE_FILE);
    let is_file = fs::symlink_metadata(&path).is_ok_and(|metadata| metadata.is_file());
    let bytes = is_file.then(|| files::read(&path).ok()).flatten();
    Patterns::new(String::from_utf8_lossy(&bytes.unwrap_or_default()).lines())
}
