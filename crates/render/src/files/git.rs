//! What Git knows of a work tree.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};

/// The name of Git's own folder, which may hold a CI job's token.
pub const GIT_FOLDER: &str = ".git";

/// The root of the Git work tree that a path is in.
pub fn work_tree(path: &Path) -> Option<PathBuf> {
    let root = path.ancestors().find(|root| root.join(GIT_FOLDER).exists());
    root.map(Path::to_owned)
}

/// The addresses of a work tree's remotes. A remote that is a local folder tells nothing.
pub fn remotes(work_tree: &Path) -> Vec<String> {
    let mut urls = listed_remotes(work_tree).unwrap_or_else(|| configured_remotes(work_tree));
    urls.retain(|url| url.contains(':'));
    urls
}

fn listed_remotes(work_tree: &Path) -> Option<Vec<String>> {
    let listing = git(work_tree, &["--git-dir", GIT_FOLDER, "remote", "-v"]).output();
    let listing = listing.ok().filter(|output| output.status.success())?;
    let listing = String::from_utf8_lossy(&listing.stdout);
    let urls = listing
        .lines()
        .filter_map(|line| line.split_whitespace().nth(1));
    Some(urls.map(String::from).collect())
}

/// Where git is not installed, a plain clone's config still names its remotes.
fn configured_remotes(work_tree: &Path) -> Vec<String> {
    let config = fs::read_to_string(work_tree.join(GIT_FOLDER).join("config")).unwrap_or_default();
    let urls = config
        .lines()
        .filter_map(|line| line.trim().strip_prefix("url = "));
    urls.map(String::from).collect()
}

/// The branch that is checked out and the default branch of `origin`, as far as Git knows them.
pub fn branches(work_tree: &Path) -> Vec<String> {
    let pointers = [
        ("HEAD", "refs/heads/"),
        ("refs/remotes/origin/HEAD", "refs/remotes/origin/"),
    ];
    let branches = pointers.into_iter().filter_map(|(pointer, prefix)| {
        let args = ["--git-dir", GIT_FOLDER, "symbolic-ref", "--quiet", pointer];
        let output = git(work_tree, &args).output().ok()?;
        let target = String::from_utf8_lossy(&output.stdout);
        target.trim().strip_prefix(prefix).map(String::from)
    });
    branches.collect()
}

/// Whether Git ignores a path. It never ignores what is committed, so no pull request brought it.
pub fn ignores(work_tree: &Path, path: &Path) -> bool {
    // Git would start a file system monitor, which is a hook, to read its index.
    let args = ["-c", "core.fsmonitor=", "check-ignore", "--quiet", "--"];
    let mut command = git(work_tree, &args);
    let output = command.arg(path).output();
    output.is_ok_and(|output| output.status.success())
}

/// What Git answers, without the last line's end.
pub fn ask(work_tree: &Path, args: &[&str]) -> anyhow::Result<String> {
    let output = offline(work_tree, args).output();
    let output = output.context("cannot run git")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let complaint = complaint.lines().next().unwrap_or("it has failed");
    ensure!(output.status.success(), "git says: {complaint}");
    let answer = String::from_utf8_lossy(&output.stdout);
    Ok(answer.trim_end_matches('\n').to_owned())
}

/// A Git command that downloads nothing, not even what a partial clone lacks.
pub fn offline(work_tree: &Path, args: &[&str]) -> Command {
    let mut command = git(work_tree, args);
    // Git before 2.45 knows only the second variable.
    command.envs([("GIT_NO_LAZY_FETCH", "1"), ("GIT_ALLOW_PROTOCOL", "")]);
    command
}

/// A Git command in this work tree.
fn git(work_tree: &Path, args: &[&str]) -> Command {
    let mut command = Command::new("git");
    command
        .args(args)
        .current_dir(work_tree)
        .stdin(Stdio::null());
    leave_hook(&mut command);
    command
}

/// Removes the variables that Git sets for a hook, which would lead to the hook's repository.
pub fn leave_hook(command: &mut Command) {
    for name in [
        "GIT_DIR",
        "GIT_COMMON_DIR",
        "GIT_WORK_TREE",
        "GIT_INDEX_FILE",
    ] {
        command.env_remove(name);
    }
}
