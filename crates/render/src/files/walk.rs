//! Walks a folder and those that it links to, each of them once.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::{fs, io};

use glob::Pattern;

use super::Unreadable;
use super::git::{GIT_FOLDER, work_tree};
use super::links::{self, Escape, LEADS_OUT};

/// Folders that hold no manifests, and often JSON with comments.
const TOOL_FOLDERS: [&str; 4] = [GIT_FOLDER, ".vscode", ".devcontainer", "node_modules"];

struct Walk<'left> {
    root: &'left Path,
    exclude: &'left [Pattern],
    is_wanted: &'left dyn Fn(&Path) -> bool,
    /// The work tree that links must stay in.
    bound: Option<PathBuf>,
    /// The folders to read. Links wait at the back, so that a file is found by its own path if
    /// it can be.
    pending: VecDeque<PathBuf>,
    found: Vec<Result<PathBuf, Unreadable>>,
}

/// The wanted files under a folder, by name. kubectl applies hidden files and those that git
/// ignores, so they are found too.
pub fn files_under(
    root: &Path,
    exclude: &[Pattern],
    is_wanted: &dyn Fn(&Path) -> bool,
) -> Vec<Result<PathBuf, Unreadable>> {
    let mut walk = Walk {
        root,
        exclude,
        is_wanted,
        bound: root.canonicalize().ok().and_then(|real| work_tree(&real)),
        pending: VecDeque::from([root.to_owned()]),
        found: Vec::new(),
    };
    let mut seen = HashSet::new();
    while let Some(folder) = walk.pending.pop_front() {
        let read = folder
            .canonicalize()
            .and_then(|real| match seen.insert(real) {
                true => walk.read(&folder),
                false => Ok(()),
            });
        read.unwrap_or_else(|error| walk.fail(folder, &error));
    }
    walk.found
        .sort_by(|left, right| path_of(left).cmp(path_of(right)));
    walk.found
}

impl Walk<'_> {
    fn read(&mut self, folder: &Path) -> io::Result<()> {
        let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
        let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| !self.is_left_out(path));
        paths.sort();
        paths.into_iter().for_each(|path| self.take(path));
        Ok(())
    }

    fn take(&mut self, path: PathBuf) {
        match (links::escape(&path, self.bound.as_deref()), path.metadata()) {
            (Some(Escape::Untrusted), _) if path.is_dir() || (self.is_wanted)(&path) => {
                self.found.push(Err((path, LEADS_OUT.to_owned())));
            }
            (Some(_), _) => {}
            (None, Err(error)) => self.fail(path, &error),
            (None, Ok(target)) if target.is_dir() => match path.is_symlink() {
                true => self.pending.push_back(path),
                false => self.pending.push_front(path),
            },
            (None, Ok(target)) => {
                if target.is_file() && (self.is_wanted)(&path) {
                    self.found.push(Ok(path));
                }
            }
        }
    }

    fn fail(&mut self, path: PathBuf, error: &io::Error) {
        // A dangling link matters only if it has the name of a wanted file.
        if error.kind() != io::ErrorKind::NotFound || (self.is_wanted)(&path) {
            self.found.push(Err((path, error.to_string())));
        }
    }

    fn is_left_out(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let paths = [Path::new("."), self.root].map(|base| path.strip_prefix(base).unwrap_or(path));
        let excludes = |pattern: &Pattern| {
            pattern.matches(&name) || paths.iter().any(|path| pattern.matches_path(path))
        };
        // macOS writes a binary `._NAME` beside each file in an archive.
        let is_foreign = TOOL_FOLDERS.contains(&&*name) || name.starts_with("._");
        is_foreign || self.exclude.iter().any(excludes)
    }
}

fn path_of(found: &Result<PathBuf, Unreadable>) -> &Path {
    let (Ok(path) | Err((path, _))) = found;
    path
}
