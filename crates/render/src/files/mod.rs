//! Finds and reads input files.

pub(crate) mod commit;
pub(crate) mod git;
pub(crate) mod links;
mod walk;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::Context;
use flate2::bufread::MultiGzDecoder;
use fleetwarden_manifests::{
    KUSTOMIZATION_FILES, LARGE_INPUT_BYTES, Limit, MAX_INPUT_BYTES, Reader, Role, opens_list,
};
use glob::Pattern;

use crate::progress::{Activity, Progress};

/// The extensions of the files in a folder that kubectl applies.
pub(crate) const MANIFESTS: &[&str] = &["yaml", "yml", "json"];

/// A gzip stream starts with these bytes.
const GZIP: [u8; 2] = [0x1f, 0x8b];

/// A path that cannot be read, and why.
pub type Unreadable = (PathBuf, String);

pub(crate) const NO_OBJECT: &str = "there is no Kubernetes object in this folder";

/// A file that may hold manifests.
pub struct InputFile {
    /// The file's path, as the user spelt it.
    pub path: PathBuf,
    /// The file's canonical path. Standard input has none.
    pub(crate) real: Option<PathBuf>,
    /// Whether the user named the file itself, and not a folder around it.
    is_named: bool,
    error: Option<String>,
}

/// The files that these paths stand for.
pub fn find_manifests(paths: &[&Path], extensions: &[&str], exclude: &[Pattern]) -> Vec<InputFile> {
    let mut all = Vec::new();
    for given in paths {
        all.extend(find(given, extensions, exclude).into_iter().map(|file| {
            let (path, error) =
                file.map_or_else(|(path, cause)| (path, Some(cause)), |path| (path, None));
            // A pipe can be read only once, and so is never looked into beforehand.
            let real = path
                .canonicalize()
                .ok()
                .filter(|real| error.is_none() && path != Path::new("-") && real.is_file());
            InputFile {
                is_named: path == *given,
                real,
                path,
                error,
            }
        }));
    }
    all
}

/// Reads files into the inputs, and tells whether any gave something. `role` says what a file in a
/// folder is, if it is a manifest at all.
pub fn add(
    files: &[&InputFile],
    reader: &mut Reader,
    progress: Progress<'_>,
    role: impl Fn(&Path) -> Option<Role>,
) -> bool {
    let mut is_used = false;
    for (number, file) in (1..).zip(files) {
        progress(Activity::Reading {
            number,
            total: files.len(),
        });
        let role = file
            .real
            .as_deref()
            .filter(|_| !file.is_named)
            .map_or(Some(Role::Plain), &role);
        let (Some(role), name) = (role, name(&file.path)) else {
            reader.skip();
            continue;
        };
        let path = file.real.as_ref().unwrap_or(&file.path);
        let role = Some(role).filter(|_| !file.is_named);
        let added = match &file.error {
            Some(cause) => Err(io::Error::other(cause.clone())),
            None => links::check(path).and_then(|()| reader.add_stream(&name, open(path)?, role)),
        };
        is_used |= added.unwrap_or_else(|error| {
            reader.add_problem(&name, &format!("cannot read: {error}"));
            true
        });
    }
    progress(Activity::Checking);
    is_used
}

/// The canonical path, unless it goes through an untrusted link.
pub(crate) fn canonical(path: &Path) -> anyhow::Result<PathBuf> {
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
        let name = file
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_ascii_lowercase();
        let has_extension = |extension: &&str| {
            let stem = name
                .strip_suffix(*extension)
                .and_then(|rest| rest.strip_suffix('.'));
            stem.is_some_and(|stem| !stem.is_empty())
        };
        extensions.is_empty()
            || extensions.iter().any(has_extension)
            || (extensions.contains(&"json") && is_kustomization(file))
    };
    walk::files_under(path, exclude, &wanted)
}

pub(crate) fn is_kustomization(path: &Path) -> bool {
    KUSTOMIZATION_FILES.iter().any(|name| path.ends_with(name))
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

/// Opens a file, or standard input for `-`, and unzips it if it is gzipped.
pub fn open(path: &Path) -> io::Result<Box<dyn BufRead>> {
    let mut source: Box<dyn BufRead> = if path == "-" {
        Box::new(io::stdin().lock())
    } else {
        Box::new(BufReader::new(File::open(path)?))
    };
    if source.fill_buf()?.starts_with(&GZIP) {
        source = Box::new(BufReader::new(MultiGzDecoder::new(source)));
    }
    Ok(source)
}

/// Whether a file is a dump that is too large to be looked into as a whole.
pub(crate) fn is_large_dump(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.len() >= LARGE_INPUT_BYTES)
        && open(path).is_ok_and(|mut source| source.fill_buf().is_ok_and(opens_list))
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
        return Err(io::Error::other(Limit::Bytes));
    }
    Ok(bytes)
}
