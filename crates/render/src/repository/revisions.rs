//! The paths of two revisions of a repository.

use std::path::Path;

use anyhow::ensure;

use super::Repository;
use crate::files;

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
