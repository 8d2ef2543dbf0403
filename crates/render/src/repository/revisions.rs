//! The paths of two revisions of a repository.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::Repository;
use crate::files;
use crate::files::git::work_tree;

/// Refuses paths with which a deletion could not show.
pub fn validate(new: &[&Path], old: &[&Path]) -> anyhow::Result<()> {
    let is_piped = |paths: &[&Path]| paths.contains(&Path::new("-"));
    ensure!(
        !(is_piped(new) && is_piped(old)),
        "only one revision can come from standard input"
    );
    for before in old.iter().filter(|path| **path != Path::new("-")) {
        let real = files::canonical(before)?;
        let mut others = new.iter().filter_map(|path| path.canonicalize().ok());
        ensure!(
            !others.any(|other| real.starts_with(&other) || other.starts_with(&real)),
            "--before {} overlaps what is checked; keep the old revision in a folder beside it",
            files::name(before)
        );
    }
    Ok(())
}

/// The names that targets would have if they started at these paths.
pub fn root_names(paths: &[&Path]) -> Vec<String> {
    let repository = Repository::new(paths);
    let roots = paths.iter().filter_map(|path| path.canonicalize().ok());
    roots.map(|root| repository.target_name(&root)).collect()
}

/// The old revision's copy of a file, if it had one. A file outside both serves both.
pub(crate) fn old_copy(file: &Path, new: &[&Path], old: &[&Path]) -> Option<PathBuf> {
    let real = file.canonicalize().ok()?;
    let copy = new.iter().zip(old).find_map(|(new, old)| {
        let (new, old) = (new.canonicalize().ok()?, old.canonicalize().ok()?);
        // In two work trees, the file may lie outside the paths.
        let trees = work_tree(&new)
            .zip(work_tree(&old))
            .filter(|(new, old)| new != old);
        let mut roots = [(new, old)].into_iter().chain(trees);
        roots.find_map(|(new, old)| Some(old.join(real.strip_prefix(new).ok()?)))
    });
    Some(copy.unwrap_or(real)).filter(|path| path.exists())
}
