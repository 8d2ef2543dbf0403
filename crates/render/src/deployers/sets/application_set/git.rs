//! The Git generator, for this repository's folders and files: `generators/git.go`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use fleetwarden_manifests::object::{is_true, items, set, text};
use glob::{MatchOptions, Pattern};
use ignore::{DirEntry, WalkBuilder};
use serde_json::{Value, json};

use super::parameters::{self, flatten, merge, normalize};
use super::syntax::Syntax;
use crate::deployers::sets::Set;
use crate::files::{self, git::GIT_FOLDER};
use crate::renderers::helm;
use crate::renderers::outcome::Failure;
use crate::repository::fixed_folder;

/// What a generator looks for.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    /// Folders that are not hidden. A `*` stays within one name, as in Go's `path.Match`.
    Directories,
    /// Files, as `git ls-files` finds them. A `*` matches slashes too.
    Files,
}

pub fn parameters(owner: &Set<'_>, syntax: Syntax, git: &Value) -> Result<Vec<Value>, Failure> {
    let (wanted, entries) = match (items(git, "/directories"), items(git, "/files")) {
        ([], []) => {
            let cause = "its git generator has neither directories nor files";
            return Err(Failure::Broken(cause.into()));
        }
        ([], files) => (Wanted::Files, files),
        (directories, _) => (Wanted::Directories, directories),
    };
    let patterns = |is_excluded: bool| {
        let chosen = (entries.iter()).filter(|entry| is_true(entry, "/exclude") == is_excluded);
        Vec::from_iter(chosen.map(|entry| text(entry, "/path")))
    };
    let (included, excluded) = (patterns(false), patterns(true));
    let root = root(owner, text(git, "/repoURL"), &included)?;
    let paths = included
        .iter()
        .flat_map(|pattern| wanted.find(&root, pattern));
    let mut paths = BTreeSet::from_iter(paths);
    paths.retain(|path| !excluded.iter().any(|pattern| wanted.matches(pattern, path)));

    let prefix = text(git, "/pathParamPrefix");
    let mut all = Vec::new();
    for path in &paths {
        if wanted == Wanted::Directories {
            all.push(path_parameters(syntax, prefix, path, None));
            continue;
        }
        let (folder, name) = path.rsplit_once('/').unwrap_or((".", path));
        let of_path = path_parameters(syntax, prefix, folder, Some(name));
        for mut parameters in read(owner, &root, path)? {
            match syntax {
                Syntax::Flat => parameters = flatten(&parameters),
                // The path replaces whatever the file has under the same key.
                Syntax::Go(_) if prefix.is_empty() => set(&mut parameters, "path", Value::Null),
                Syntax::Go(_) => set(&mut parameters, prefix, Value::Null),
            }
            merge(&mut parameters, &of_path);
            all.push(parameters);
        }
    }
    Ok(all)
}

/// The root of the generator's repository, if that is this one.
fn root(owner: &Set<'_>, url: &str, patterns: &[&str]) -> Result<PathBuf, Failure> {
    let repository = owner.context.renderers.repository;
    let mut folders = patterns.iter().map(|pattern| fixed_folder(pattern));
    // Any repository has a root, so that alone tells nothing.
    let shown = (folders.clone())
        .filter_map(|folder| repository.resolve(owner.anchor, folder))
        .find(|(root, folder)| root != folder);
    let root = match repository.is_at(url) {
        Some(false) => None,
        None => shown,
        Some(true) => {
            let is_in_submodule = |folder: &&str| {
                repository.resolve(owner.anchor, folder).is_none()
                    && !repository.lacks(owner.anchor, folder)
            };
            if let Some(folder) = folders.find(is_in_submodule) {
                let reason = format!("its git generator reads {folder}, which is not checked out");
                return Err(Failure::NotJudged(reason));
            }
            shown.or_else(|| repository.resolve(owner.anchor, ""))
        }
    };
    let reason = || format!("its git generator reads {url} and not this repository");
    root.map(|(root, _)| root)
        .ok_or_else(|| Failure::NotJudged(reason()))
}

/// The mappings in a file, which holds one of them or a list.
fn read(owner: &Set<'_>, root: &Path, path: &str) -> Result<Vec<Value>, Failure> {
    let bytes = helm::read(&owner.context.renderers, root, &root.join(path))?;
    let broken =
        |cause: &str| Failure::Broken(format!("its git generator cannot read {path}: {cause}"));
    match parameters::parse(&bytes).map_err(|cause| broken(&cause))? {
        Value::Null => Ok(vec![json!({})]),
        mapping @ Value::Object(_) => Ok(vec![mapping]),
        Value::Array(list) if list.iter().all(Value::is_object) => Ok(list),
        _ => Err(broken("expected a mapping, or a list of mappings")),
    }
}

/// The parameters that describe a folder, or a file in it.
fn path_parameters(syntax: Syntax, prefix: &str, folder: &str, file: Option<&str>) -> Value {
    let basename = folder.rsplit('/').next().unwrap_or(folder);
    let mut path = json!({"basename": basename, "basenameNormalized": normalize(basename)});
    if let Some(file) = file {
        set(&mut path, "filename", file.into());
        set(&mut path, "filenameNormalized", normalize(file).into());
    }
    let prefixed = |parameters| match prefix {
        "" => parameters,
        prefix => json!({prefix: parameters}),
    };
    if let Syntax::Go(_) = syntax {
        set(&mut path, "path", folder.into());
        set(&mut path, "segments", folder.split('/').collect());
        return prefixed(json!({"path": path}));
    }
    let mut parameters = flatten(&json!({"path": path}));
    set(&mut parameters, "path", folder.into());
    for (at, segment) in folder.split('/').enumerate() {
        set(&mut parameters, &format!("path[{at}]"), segment.into());
    }
    flatten(&prefixed(parameters))
}

impl Wanted {
    /// The paths from the root that match a pattern. No link is followed.
    fn find(self, root: &Path, pattern: &str) -> Vec<String> {
        let start = root.join(fixed_folder(pattern));
        let is_inside = |real: PathBuf| real == start && files::links::is_within(root, &real);
        if !start.canonicalize().is_ok_and(is_inside) {
            return Vec::new();
        }
        let depth = (self == Self::Directories).then(|| {
            let below = pattern
                .strip_prefix(fixed_folder(pattern))
                .unwrap_or(pattern);
            below.trim_start_matches('/').split('/').count()
        });
        let entries = walk(&start, depth).filter(|entry| is_folder(entry) == depth.is_some());
        let paths =
            entries.filter_map(|entry| Some(files::name(entry.path().strip_prefix(root).ok()?)));
        // Git keeps no folder without a file, but a work tree may.
        let is_in_git =
            |path: &String| walk(&root.join(path), None).any(|entry| !is_folder(&entry));
        paths
            .filter(|path| self.matches(pattern, path) && is_in_git(path))
            .collect()
    }

    fn matches(self, pattern: &str, path: &str) -> bool {
        // Neither Go nor Git gives `**` a meaning of its own here.
        let mut letters = Vec::from_iter(pattern.replace("[^", "[!").chars());
        letters.dedup_by(|left, right| *left == '*' && *right == '*');
        let pattern = String::from_iter(letters);
        let matches = |pattern: &str| {
            let options = MatchOptions {
                require_literal_separator: self == Self::Directories,
                ..MatchOptions::new()
            };
            Pattern::new(pattern).is_ok_and(|pattern| pattern.matches_with(path, options))
        };
        match self {
            Self::Directories => {
                matches(&pattern)
                    && !path
                        .split('/')
                        .any(|name| name.is_empty() || name.starts_with('.'))
            }
            Self::Files => {
                let pattern = pattern.trim_start_matches("./");
                matches(pattern) || Path::new(path).starts_with(pattern)
            }
        }
    }
}

fn walk(start: &Path, depth: Option<usize>) -> impl Iterator<Item = DirEntry> + use<> {
    let mut builder = WalkBuilder::new(start);
    builder.standard_filters(false).max_depth(depth);
    builder.filter_entry(|entry| entry.file_name() != GIT_FOLDER);
    builder.build().flatten()
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}
