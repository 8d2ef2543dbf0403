//! A copy of the commit that a change starts from.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use crate::files::commit;
use crate::files::git::{self, GIT_FOLDER};
use crate::renderers::process::Scratch;

/// A commit's files, in a scratch folder.
pub struct Checkout {
    _scratch: Scratch,
    /// The canonical path of the copy.
    pub root: PathBuf,
    /// The name by which `git show` knows the commit.
    pub name: String,
    pub notes: Vec<String>,
}

/// The id of the commit that a revision names.
pub fn commit_id(work_tree: &Path, revision: &str) -> anyhow::Result<String> {
    let commit = format!("{revision}^{{commit}}");
    let args = ["rev-parse", "--verify", "--quiet", "--end-of-options"];
    git::ask(work_tree, &[&args[..], &[&commit]].concat())
}

impl Checkout {
    /// Copies the last commit that HEAD shares with `revision`. What the revision has gained since
    /// then is no part of the change, and would seem to be deleted by it.
    pub fn of_merge_base(work_tree: &Path, revision: &str) -> anyhow::Result<Self> {
        let is_shallow = || {
            let answer = git::ask(work_tree, &["rev-parse", "--is-shallow-repository"]);
            answer.is_ok_and(|answer| answer == "true")
        };
        git::ask(work_tree, &["rev-parse", "--git-dir"])
            .with_context(|| format!("--before {revision} is no path, and Git cannot be asked"))?;
        let Ok(tip) = commit_id(work_tree, revision) else {
            let advice = match is_shallow() {
                true => "the clone is shallow, so fetch that revision and its history first",
                false => "if it is a remote's branch, fetch it first",
            };
            bail!("--before {revision} is neither a path nor a Git revision; {advice}");
        };
        let Ok(base) = git::ask(work_tree, &["merge-base", &tip, "HEAD"]) else {
            let advice = match is_shallow() {
                true => "the clone is shallow, so run `git fetch --unshallow` first",
                false => "to compare them all the same, give the path of a checkout",
            };
            bail!("--before {revision} has no commit in common with HEAD; {advice}");
        };

        let mut notes = Vec::new();
        let mut name = revision.to_owned();
        if base != tip || revision == tip {
            name = git::ask(work_tree, &["rev-parse", "--short", &base])?;
        }
        if base != tip {
            notes.push(format!(
                "the old revision is {name}, the merge base of {revision} and HEAD"
            ));
        }
        let scratch = Scratch::new()?;
        let root = scratch.path().canonicalize()?;
        export(work_tree, &base, &root, Path::new(""), &mut notes)
            .with_context(|| format!("cannot read the revision {name}"))?;
        Ok(Self {
            _scratch: scratch,
            root,
            name,
            notes,
        })
    }
}

/// Copies the commit of the repository at `inner`, with the submodules that are checked out.
fn export(
    work_tree: &Path,
    id: &str,
    root: &Path,
    inner: &Path,
    notes: &mut Vec<String>,
) -> anyhow::Result<()> {
    let submodules = commit::export(&work_tree.join(inner), id, &root.join(inner))?;
    // This makes the copy a work tree, which bounds links and paths as in the new revision.
    fs::create_dir(root.join(inner).join(GIT_FOLDER))?;
    for submodule in submodules {
        let path = inner.join(&submodule.path);
        let (checked_out, shown) = (work_tree.join(&path), path.display());
        if checked_out.join(GIT_FOLDER).exists() {
            export(work_tree, &submodule.id, root, &path, notes)
                .with_context(|| format!("fetch {} in the submodule {shown}", submodule.id))?;
        } else {
            notes.push(format!(
                "the submodule {shown} is not checked out, so a deletion in it does not show"
            ));
        }
    }
    Ok(())
}
