//! Keeps reading inside a work tree, since a pull request can link to any file of the machine.

use std::io;
use std::path::{self, Path};

use super::git::{self, GIT_FOLDER, work_tree};

/// Why a link is not followed.
pub const LEADS_OUT: &str =
    "it is a link that leads outside the repository or into .git, and is not followed";

/// A link that leads out of its work tree, or into Git's own folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Escape {
    /// Git ignores the link, so it is the user's own, as a build tool's link to its output is.
    Ignored,
    /// The link may have come with the repository.
    Untrusted,
}

/// Whether a canonical path is under a canonical root, and not in Git's own folder.
pub fn is_within(root: &Path, path: &Path) -> bool {
    let inner = path.strip_prefix(root);
    inner.is_ok_and(|inner| {
        !inner
            .iter()
            .any(|part| part.eq_ignore_ascii_case(GIT_FOLDER))
    })
}

/// How a path escapes, if it is a link that does. The bound is the `outer` work tree, so that a
/// submodule may link to its superproject, or else the link's own.
pub fn escape(link: &Path, outer: Option<&Path>) -> Option<Escape> {
    if !link.is_symlink() {
        return None;
    }
    let folder = path::absolute(link).ok()?.parent()?.canonicalize().ok()?;
    let (own, target) = (work_tree(&folder)?, link.canonicalize().ok()?);
    if is_within(outer.unwrap_or(&own), &target) {
        None
    } else if git::ignores(&own, &folder.join(link.file_name()?)) {
        Some(Escape::Ignored)
    } else {
        Some(Escape::Untrusted)
    }
}

/// Refuses a path that goes through an untrusted link.
pub fn check(path: &Path) -> io::Result<()> {
    // With a slash at its end, a link to a folder would pass for the folder.
    let mut steps = path.ancestors().map(|step| step.components().as_path());
    match steps.any(|step| escape(step, None) == Some(Escape::Untrusted)) {
        true => Err(io::Error::other(LEADS_OUT)),
        false => Ok(()),
    }
}
