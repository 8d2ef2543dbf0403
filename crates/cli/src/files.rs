//! Finds and reads input files.

mod walk;

use std::fs::File;
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Context, anyhow};
use fleetwarden_check::{Inputs, MAX_INPUT_BYTES, ReadError, Role, TOO_LARGE};
use glob::Pattern;
use indicatif::ProgressBar;

use crate::repository::{kustomization, links};

/// A path that cannot be read, and why.
pub type Unreadable = (PathBuf, String);

pub const NO_OBJECT: &str = "there is no Kubernetes object in this folder";

/// A file that may hold manifests.
pub struct Found {
    pub path: PathBuf,
    /// Its canonical path. Standard input has none.
    pub real: Option<PathBuf>,
    /// Whether the user named it, and not a folder around it.
    is_named: bool,
    error: Option<String>,
}

/// The files that these paths stand for.
pub fn find_manifests(paths: &[&Path], exclude: &[Pattern]) -> Vec<Found> {
    let mut all = Vec::new();
    for given in paths {
        all.extend(
            find(given, &["yaml", "yml", "json"], exclude)
                .into_iter()
                .map(|file| {
                    let (path, error) =
                        file.map_or_else(|(path, cause)| (path, Some(cause)), |path| (path, None));
                    // A pipe can be read only once, and so is never looked into beforehand.
                    let real = path
                        .canonicalize()
                        .ok()
                        .filter(|real| error.is_none() && path != Path::new("-") && real.is_file());
                    Found {
                        is_named: path == *given,
                        real,
                        path,
                        error,
                    }
                }),
        );
    }
    all
}

/// Reads files into the inputs, and tells whether any gave something. `role` says what a file in a
/// folder is, if it is a manifest at all.
pub fn add(
    files: &[&Found],
    inputs: &mut Inputs,
    progress: &ProgressBar,
    role: impl Fn(&Path) -> Option<Role>,
) -> bool {
    let mut is_used = false;
    crate::progress::count(progress, "reading file");
    progress.set_length(files.len() as u64);
    for (number, file) in (1..).zip(files) {
        progress.set_position(number);
        let role = file
            .real
            .as_deref()
            .filter(|_| !file.is_named)
            .map_or(Some(Role::Plain), &role);
        let (Some(role), name) = (role, name(&file.path)) else {
            inputs.skip();
            continue;
        };
        let path = file.real.as_ref().unwrap_or(&file.path);
        match file
            .error
            .clone()
            .map_or_else(|| read(path).map_err(|it| it.to_string()), Err)
        {
            Ok(bytes) if !file.is_named => {
                is_used |= inputs.add_found(&name, &bytes, role);
                continue;
            }
            Ok(bytes) => inputs.add(&name, &bytes),
            Err(cause) => inputs.add_problem(&name, &format!("cannot read: {cause}")),
        }
        is_used = true;
    }
    progress.unset_length();
    is_used
}

pub fn canonical(path: &Path) -> anyhow::Result<PathBuf> {
    links::check(path)
        .and_then(|()| path.canonicalize())
        .with_context(|| format!("cannot read {}", name(path)))
}

/// The path itself or, for a folder, the files under it with one of these extensions, by name.
/// With no extension given, all of them.
pub fn find(
    path: &Path,
    extensions: &[&str],
    exclude: &[Pattern],
) -> Vec<Result<PathBuf, Unreadable>> {
    if let Err(error) = links::check(path) {
        return vec![Err((path.to_owned(), error.to_string()))];
    } else if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let wanted = |file: &Path| {
        let extension = file.extension().unwrap_or_default();
        extensions.is_empty()
            || extensions
                .iter()
                .any(|it| extension.eq_ignore_ascii_case(it))
            || (extensions.contains(&"json") && kustomization::is_file_name(file))
    };
    walk::files_under(path, exclude, &wanted)
}

/// Reads a glob to exclude, also as a shell completes a folder: `./templates/`.
pub fn glob(text: &str) -> Result<Pattern, glob::PatternError> {
    Pattern::new(text.trim_start_matches("./").trim_end_matches('/'))
}

/// A path as reports show it.
pub fn name(path: &Path) -> String {
    match path.to_string_lossy() {
        name if name == "-" => "<stdin>".to_owned(),
        name => {
            let name = name.replace(MAIN_SEPARATOR, "/");
            let inner = name.strip_prefix("./").filter(|inner| !inner.is_empty());
            inner.unwrap_or(&name).to_owned()
        }
    }
}

/// Reads one of our own files, such as the config.
pub fn load<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, ReadError>,
) -> anyhow::Result<T> {
    let name = name(path);
    let bytes = read(path).with_context(|| format!("cannot read {name}"))?;
    parse(&bytes).map_err(|error| anyhow!("{name}:{}: {}", error.position.line, error.cause))
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    if path == "-" {
        return read_limited(io::stdin().lock(), 0);
    }
    links::check(path)?;
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_limited(file, size)
}

fn read_limited(source: impl Read, size: u64) -> io::Result<Vec<u8>> {
    let limit = MAX_INPUT_BYTES as u64;
    let mut bytes = Vec::new();
    if size <= limit {
        bytes.reserve_exact(usize::try_from(size).unwrap_or(0));
        source.take(limit + 1).read_to_end(&mut bytes)?;
    }
    if size > limit || bytes.len() > MAX_INPUT_BYTES {
        return Err(io::Error::other(TOO_LARGE));
    }
    Ok(bytes)
}
