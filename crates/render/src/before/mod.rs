//! Where the files of the old revision are, which `--before` names by paths or by a Git revision.

mod checkout;

use std::env;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};
use fleetwarden_check::Report;
use glob::Pattern;

use self::checkout::Checkout;
use crate::files::git::{self, work_tree};
use crate::files::{self, NO_OBJECT};
use crate::repository::revisions;

/// The files of the revision that a change starts from.
pub struct OldFiles {
    /// The paths of the new revision, as the user spelt them.
    new: Vec<PathBuf>,
    /// The paths of the old revision, in the same order.
    old: Vec<PathBuf>,
    /// Each absolute folder of the new revision, with what stands for it in the old one.
    counterparts: Vec<(PathBuf, PathBuf)>,
    checkout: Option<Checkout>,
}

impl OldFiles {
    /// Finds what `before` names for the `new` paths: other paths, or one Git revision.
    pub fn find(new: &[&Path], before: &[PathBuf]) -> anyhow::Result<Self> {
        let tree = new.iter().find_map(|path| work_tree_of(path));
        if let ([only], Some(tree)) = (before, tree)
            && let Some(revision) = only.to_str().filter(|name| *name != "-")
        {
            if !only.exists() && only.is_relative() && !revision.starts_with('.') {
                return Self::of_revision(new, &tree, revision);
            }
            // Otherwise a pull request could bring its own old revision, in a folder `origin/main`.
            ensure!(
                work_tree_of(only).as_ref() != Some(&tree)
                    || checkout::commit_id(&tree, revision).is_err(),
                "--before {revision} is both a path and a Git revision; write ./{revision} or {revision}^0"
            );
        }
        let old = Vec::from_iter(before.iter().map(PathBuf::as_path));
        revisions::validate(new, &old)?;
        Ok(Self::of_paths(new, before))
    }

    fn of_paths(new: &[&Path], old: &[PathBuf]) -> Self {
        let pairs = || new.iter().zip(old);
        // A dump holds no config file and no values, so those of the new revision serve both.
        let alike = pairs().filter(|(new, old)| old.is_dir() || new.is_file());
        let trees = pairs().filter_map(|(new, old)| work_tree_of(new).zip(work_tree_of(old)));
        Self {
            new: new.iter().map(PathBuf::from).collect(),
            old: old.to_vec(),
            counterparts: (alike.map(|(new, old)| (absolute(new), old.clone())))
                .chain(trees.filter(|(new, old)| new != old))
                .collect(),
            checkout: None,
        }
    }

    fn of_revision(new: &[&Path], tree: &Path, revision: &str) -> anyhow::Result<Self> {
        let checkout = Checkout::of_merge_base(tree, revision)?;
        let old = new.iter().map(|path| {
            let inner = inside(tree, path).filter(|_| *path != Path::new("-"));
            let inner = inner.with_context(|| {
                let name = files::name(path);
                format!("--before {revision} needs every path in one Git work tree, and {name} is outside it")
            })?;
            Ok(joined(&checkout.root, &inner))
        });
        Ok(Self {
            new: new.iter().map(PathBuf::from).collect(),
            old: old.collect::<anyhow::Result<_>>()?,
            counterparts: vec![(tree.to_owned(), checkout.root.clone())],
            checkout: Some(checkout),
        })
    }

    /// The paths to read. A path that the change adds is not among them.
    pub fn paths(&self) -> Vec<&Path> {
        let paths = self.old.iter().map(PathBuf::as_path);
        (paths.filter(|path| self.checkout.is_none() || path.exists())).collect()
    }

    /// The names that targets would have if they started at the old revision's paths.
    pub fn root_names(&self) -> Vec<String> {
        // A copy has the layout of the work tree, but may lack some of the paths.
        let paths = match self.checkout {
            Some(_) => &self.new,
            None => &self.old,
        };
        revisions::root_names(&Vec::from_iter(paths.iter().map(PathBuf::as_path)))
    }

    /// Where the old revision would have this file of the new one. A file that is part of neither
    /// serves both, and so does one that Git ignores, such as a job writes.
    pub fn copy_of(&self, file: &Path) -> PathBuf {
        let copy = self.counterparts.iter().find_map(|(new, old)| {
            let copy = joined(old, &inside(new, file)?);
            let is_local = !copy.exists() && file.exists() && git::ignores(new, &absolute(file));
            (!is_local).then_some(copy)
        });
        copy.unwrap_or_else(|| file.to_owned())
    }

    /// The patterns that leave out of the old revision what these leave out of the new one. A
    /// pattern may start at the working directory, which the old revision is not in.
    pub fn exclude(&self, patterns: &[Pattern]) -> Vec<Pattern> {
        let starts = self.new.iter().zip(&self.old).filter_map(|(new, old)| {
            let new = new.strip_prefix(".").unwrap_or(new);
            let start = old.ancestors().nth(new.components().count())?;
            old.ends_with(new).then(|| start.to_str())?
        });
        let moved = starts.flat_map(|start| {
            let start = Pattern::escape(start.trim_start_matches("./"));
            let texts = patterns.iter().map(move |glob| format!("{start}/{glob}"));
            texts.filter_map(|text| Pattern::new(&text).ok())
        });
        patterns.iter().cloned().chain(moved).collect()
    }

    /// Drops from the report on a commit the error that a folder has no object, since the change
    /// may add the first.
    pub fn allow_empty(&self, report: &mut Report) {
        (report.problems).retain(|problem| self.checkout.is_none() || problem.cause != NO_OBJECT);
    }

    /// The name of the commit, if the files come from Git.
    pub fn revision(&self) -> Option<&str> {
        self.checkout.as_ref().map(|checkout| &*checkout.name)
    }

    /// Rewrites the paths of a commit's copy as `git show` takes them: `origin/main:apps/web.yaml`.
    pub fn name_files_in(&self, text: &str) -> String {
        let Some(Checkout { root, name, .. }) = &self.checkout else {
            return text.to_owned();
        };
        let (root, name) = (files::name(root), format!("{name}:"));
        (text.replace(&format!("{root}/"), &name)).replace(&root, &name)
    }

    /// Notes on which files the old revision has.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        (self.checkout.iter()).flat_map(|checkout| checkout.notes.iter().cloned())
    }
}

fn work_tree_of(path: &Path) -> Option<PathBuf> {
    work_tree(&path.canonicalize().ok()?)
}

/// A path's part below a folder. Links are followed only if they must be, since the change may have
/// made them.
fn inside(folder: &Path, path: &Path) -> Option<PathBuf> {
    if let Ok(inner) = absolute(path).strip_prefix(folder) {
        return Some(inner.to_owned());
    }
    let (folder, path) = (folder.canonicalize().ok()?, absolute(path));
    let steps = Vec::from_iter(path.ancestors());
    let mut inwards = steps.into_iter().rev();
    let start = inwards.find(|step| step.canonicalize().is_ok_and(|real| real == folder))?;
    path.strip_prefix(start).ok().map(Path::to_owned)
}

/// The absolute form of a path, without `.` and `..`. The path need not exist.
fn absolute(path: &Path) -> PathBuf {
    let mut absolute = env::current_dir().unwrap_or_default();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(absolute.pop()),
            part => absolute.push(part),
        }
    }
    absolute
}

/// Joins two paths, and adds no slash if the second is empty.
fn joined(folder: &Path, inner: &Path) -> PathBuf {
    folder.join(inner).components().collect()
}
