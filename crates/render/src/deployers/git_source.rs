//! Tells a path that this repository lacks from one that another repository or revision may have.

use std::path::Path;

use fleetwarden_rules::placeholder;

use crate::renderers::outcome::Failure;
use crate::renderers::shortcut::digest;
use crate::repository::Repository;

/// The revisions that stand for the branch which pull requests are merged into.
const MAIN_BRANCHES: [&str; 4] = ["", "HEAD", "main", "master"];

/// Whether the files that are being checked are those of a revision, or are likely to be merged into it.
pub fn is_own_branch(repository: &Repository, revision: &str) -> bool {
    let branch = revision.strip_prefix("refs/heads/").unwrap_or(revision);
    MAIN_BRANCHES.contains(&branch) || repository.follows(branch)
}

/// Why a deployer's path cannot be rendered. It is an error only if the source `is_surely_own`.
pub fn path_failure(
    repository: &Repository,
    anchor: &Path,
    path: &str,
    source: &str,
    is_surely_own: bool,
) -> Failure {
    if is_surely_own && !placeholder::is_open(path) && repository.lacks(anchor, path) {
        let cause = format!(
            "its path {path} does not exist in this repository; correct the path, or add the folder"
        );
        return Failure::BrokenBy(cause, digest(path));
    }
    let reason = format!("{path} of {source} is not in this repository");
    Failure::NotJudged(reason.trim().to_owned())
}
