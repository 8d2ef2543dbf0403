//! Writes the files of a Git commit into a folder.
//!
//! Only Git's objects are read. A checkout would run hooks and filters, a worktree would change the
//! repository, and an archive would obey `export-ignore`.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::process::Stdio;
use std::thread;

use anyhow::{Context, ensure};

use super::git::{self, GIT_FOLDER};

/// An entry of a commit's tree.
pub struct Entry {
    kind: Kind,
    /// The id of the entry's blob, or of a submodule's commit.
    pub id: String,
    pub path: PathBuf,
}

#[derive(PartialEq)]
enum Kind {
    File,
    Link,
    Submodule,
}

/// Writes a commit of the work tree's repository into an empty folder, and gives its submodules,
/// whose folders stay empty.
pub fn export(work_tree: &Path, commit: &str, to: &Path) -> anyhow::Result<Vec<Entry>> {
    let listing = git::ask(work_tree, &["ls-tree", "-r", "-z", "--full-tree", commit])?;
    let lines = listing.split('\0').filter(|line| !line.is_empty());
    let entries = lines.map(Entry::parse);
    let entries = entries.collect::<anyhow::Result<Vec<_>>>()?;
    // Every folder is made before any link, so nothing is written through a link.
    for entry in &entries {
        let folder = match entry.kind {
            Kind::Submodule => Some(entry.path.as_path()),
            Kind::File | Kind::Link => entry.path.parent(),
        };
        make_folders(to, folder.unwrap_or(Path::new("")))?;
    }
    let (submodules, blobs): (Vec<_>, Vec<_>) =
        (entries.into_iter()).partition(|entry| entry.kind == Kind::Submodule);

    let mut child = git::offline(work_tree, &["cat-file", "--batch"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let pipes = child.stdin.take().zip(child.stdout.take());
    let (mut requests, answers) = pipes.context("git has no pipes")?;
    let ids = String::from_iter(blobs.iter().flat_map(|blob| [&blob.id, "\n"]));
    let written = thread::scope(|scope| {
        scope.spawn(move || requests.write_all(ids.as_bytes()));
        let mut answers = BufReader::new(answers);
        blobs.iter().try_for_each(|blob| {
            (blob.write(&mut answers, to)).with_context(|| blob.path.display().to_string())
        })
    });
    child.wait()?;
    written.map(|()| submodules)
}

impl Entry {
    /// Reads a line of `git ls-tree`: the mode, the type, the id, a tab and the path.
    fn parse(line: &str) -> anyhow::Result<Self> {
        let (fields, path) = line.split_once('\t').context("git lists no path")?;
        let is_plain = |part| matches!(part, Component::Normal(name) if !name.eq_ignore_ascii_case(GIT_FOLDER));
        ensure!(
            Path::new(path).components().all(is_plain),
            "it holds the path {path}, which Git would not check out"
        );
        let mut fields = fields.split(' ');
        Ok(Self {
            kind: match fields.next() {
                Some("120000") => Kind::Link,
                Some("160000") => Kind::Submodule,
                _ => Kind::File,
            },
            id: fields.nth(1).context("git lists no id")?.to_owned(),
            path: path.into(),
        })
    }

    /// Writes the next answer of `git cat-file --batch` as this entry.
    fn write(&self, answers: &mut impl BufRead, to: &Path) -> anyhow::Result<()> {
        let mut header = String::new();
        answers.read_line(&mut header)?;
        let size = header.split_whitespace().nth(2);
        let size: u64 = size
            .and_then(|size| size.parse().ok())
            .context("the clone lacks this file; clone without --filter")?;
        let (mut content, path) = (answers.by_ref().take(size), to.join(&self.path));
        match self.kind {
            Kind::Link => link(&io::read_to_string(&mut content)?, &path)?,
            _ => drop(io::copy(&mut content, &mut File::create_new(path)?)?),
        }
        // A newline follows the content.
        Ok(answers.read_exact(&mut [0])?)
    }
}

/// Makes the folders of a path under `root`, and never `root` itself, which a signal may have removed.
fn make_folders(root: &Path, path: &Path) -> io::Result<()> {
    let mut folder = root.to_owned();
    for part in path {
        folder.push(part);
        if !folder.is_dir() {
            fs::create_dir(&folder)?;
        }
    }
    Ok(())
}

#[cfg(unix)]
fn link(target: &str, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

/// Where there are no links, Git writes a file that holds the link's target.
#[cfg(not(unix))]
fn link(target: &str, path: &Path) -> io::Result<()> {
    File::create_new(path)?.write_all(target.as_bytes())
}
