//! Downloads what a kustomization names by an address: a file, or a folder of a Git repository.

use std::path::{Path, PathBuf};

use fleetwarden_check::AddressPrefix;

use super::web::{self, broken};
use super::{Source, is_exact_version};
use crate::files::links::is_within;
use crate::files::{MANIFESTS, commit};
use crate::renderers::outcome::Failure;
use crate::renderers::process::Scratch;
use crate::renderers::secrets::without_secrets;
use crate::renderers::tool::Tool;
use crate::renderers::{Renderers, url};

const SUBJECT: &str = "it is";

/// A folder of a Git repository.
#[derive(Debug, PartialEq)]
struct GitBase {
    repository: String,
    folder: String,
    revision: Option<String>,
}

impl Renderers<'_> {
    /// The canonical path of a remote file or base, if its address is allowed.
    pub fn download_entry(&self, entry: &str, may_be_base: bool) -> Result<PathBuf, Failure> {
        let entry = entry.trim();
        let path = entry.split('?').next().unwrap_or(entry);
        let extension = path.rsplit('.').next().unwrap_or_default();
        let is_web = entry.starts_with("https://") || entry.starts_with("http://");
        if !may_be_base || (is_web && MANIFESTS.contains(&extension)) {
            return self.download_file(entry);
        }
        // Nothing else in the address tells a file from a repository, so kustomize tries both too.
        let base = GitBase::parse(entry);
        self.download_base(&base).or_else(|failure| {
            let file = (is_web && base.revision.is_none()).then(|| self.download_file(entry));
            file.and_then(Result::ok).ok_or(failure)
        })
    }

    fn download_file(&self, url: &str) -> Result<PathBuf, Failure> {
        const NAME: &str = "file";
        self.fetcher.check(SUBJECT, url, AddressPrefix::allows)?;
        let source = Source {
            url: url.to_owned(),
            version: None,
            is_pinned: url.split('/').any(is_pinned),
        };
        let folder = self.folder_of(&source, |to| web::get(self, url, to, NAME))?;
        Ok(folder.join(NAME))
    }

    fn download_base(&self, base: &GitBase) -> Result<PathBuf, Failure> {
        let url = &base.repository;
        (self.fetcher).check(SUBJECT, url, AddressPrefix::allows_repository)?;
        let revision = base.revision.as_deref().unwrap_or("HEAD");
        let source = Source {
            url: url.clone(),
            version: Some(revision.to_owned()),
            is_pinned: is_pinned(revision),
        };
        let root = self.folder_of(&source, |to| self.clone_into(url, revision, to))?;
        let folder = root.join(&base.folder).canonicalize().ok();
        (folder.filter(|folder| is_within(&root, folder)))
            .ok_or_else(|| broken(url, &format!("has no {} at {revision}", base.folder)))
    }

    fn clone_into(&self, url: &str, revision: &str, to: &Path) -> Result<(), Failure> {
        let scratch = Scratch::new()?;
        let git = |args: &[&str]| Tool::Git.run(self, scratch.path(), args);
        git(&["init", "--quiet", "--template="])?;
        let fetch = ["fetch", "--quiet", "--depth=1", "--no-tags", "--"];
        let args = [
            &["-c", "http.followRedirects=false"],
            &fetch[..],
            &[url, revision],
        ];
        git(&args.concat()).map_err(|failure| match failure {
            Failure::Broken(stderr) => {
                Failure::Broken(without_secrets(&stderr, &url::credentials(url)))
            }
            failure => failure,
        })?;
        // Submodules stay empty, since they may be at any address.
        let exported = commit::export(scratch.path(), "FETCH_HEAD", to);
        (exported.map(drop)).map_err(|error| broken(url, &format!("cannot be read: {error:#}")))
    }
}

/// Whether a Git revision is a commit, or a tag that names a release.
fn is_pinned(revision: &str) -> bool {
    let is_hex = revision.chars().all(|digit| digit.is_ascii_hexdigit());
    (is_hex && [40, 64].contains(&revision.len())) || is_exact_version(revision)
}

impl GitBase {
    /// Splits an address as kustomize does. The repository ends after the name that follows
    /// `_git/`, at `//`, after `.git`, or else after two segments.
    fn parse(entry: &str) -> Self {
        let (address, query) = entry.split_once('?').unwrap_or((entry, ""));
        let parameter = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name));
        let address = address.strip_prefix("git::").unwrap_or(address);
        let (scheme, rest) = match address.split_once("://") {
            Some((scheme, rest)) => (scheme, rest.to_owned()),
            None if address.contains('@') => ("ssh", address.replacen(':', "/", 1)),
            None => ("https", address.replacen(':', "/", 1)),
        };
        let (host, path) = rest.split_once('/').unwrap_or((&rest, ""));
        let slash_after = |start: usize, skipped: usize| {
            let mut slashes = path.match_indices('/').filter(|(at, _)| *at >= start);
            slashes.nth(skipped).map_or(path.len(), |(at, _)| at)
        };
        let end = (path.find("_git/").map(|at| slash_after(at, 1)))
            .or(path.find("//"))
            .or(format!("{path}/")
                .find(".git/")
                .map(|at| slash_after(at, 0)))
            .unwrap_or_else(|| slash_after(0, 1));
        let (repository, folder) = path.split_at(end);
        let revision = parameter("ref=").or(parameter("version="));
        Self {
            repository: format!("{scheme}://{host}/{repository}"),
            folder: folder.trim_matches('/').to_owned(),
            revision: revision.map(|revision| revision.replace("%2F", "/")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_a_repository_a_folder_and_a_revision() {
        for (entry, parts) in [
            ("github.com/a/b/c/d?ref=v1", "https://github.com/a/b c/d v1"),
            ("https://h.example/a/b", "https://h.example/a/b  "),
            (
                "https://h.example/a/b/c//d?timeout=9&version=x",
                "https://h.example/a/b/c d x",
            ),
            (
                "git::https://h.example/a/b/c.git/d",
                "https://h.example/a/b/c.git d ",
            ),
            (
                "https://h.example/a/b/_git/c/d",
                "https://h.example/a/b/_git/c d ",
            ),
            (
                "git@h.example:a/b.git//c?ref=x",
                "ssh://git@h.example/a/b.git c x",
            ),
            (
                "ssh://git@h.example:2222/a/b/c",
                "ssh://git@h.example:2222/a/b c ",
            ),
        ] {
            let base = GitBase::parse(entry);
            let revision = base.revision.unwrap_or_default();
            assert_eq!([base.repository, base.folder, revision].join(" "), parts);
        }
    }
}
