//! Downloads remote charts and bases, from the addresses that are allowed.
//!
//! helm and kustomize follow whatever an index, a base or a redirect names. So under a list of
//! prefixes, this module makes each request itself, and checks its address first.

mod archive;
mod base;
mod cache;
mod chart;
mod index;
mod web;

use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use fleetwarden_check::{Address, AddressPrefix};

pub use self::cache::Cache;
use self::index::Index;
use super::outcome::Failure;
use super::process::Scratch;
use super::{Renderers, url};

/// Where downloads may come from.
pub enum Access {
    /// Any address will do, and helm and kustomize make the requests.
    Anywhere,
    /// Only addresses under these prefixes are asked.
    Listed(Vec<AddressPrefix>),
}

/// The downloads of a run. Two revisions share them, so that a range of versions gives both the
/// same chart.
pub struct Fetcher {
    access: Access,
    cache: Option<Cache>,
    folders: Memo<Source, Arc<Scratch>>,
    indexes: Memo<String, Arc<Index>>,
}

/// What one download holds.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Source {
    url: String,
    /// The chart's version or the Git revision. A plain file has none.
    version: Option<String>,
    /// Whether the same request will give the same files tomorrow.
    is_pinned: bool,
}

type Outcome<T> = Arc<OnceLock<Result<T, Failure>>>;

/// Results that are each worked out once, however many threads ask.
struct Memo<K, T>(Mutex<HashMap<K, Outcome<T>>>);

impl<K: Eq + Hash, T: Clone> Memo<K, T> {
    fn get_or(&self, key: K, work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = all.entry(key).or_default().clone();
        drop(all);
        outcome.get_or_init(work).clone()
    }
}

impl Fetcher {
    /// A fetcher that has downloaded nothing yet.
    pub fn new(access: Access, cache: Option<Cache>) -> Self {
        Self {
            access,
            cache,
            folders: Memo(Mutex::default()),
            indexes: Memo(Mutex::default()),
        }
    }

    pub(super) fn is_unbounded(&self) -> bool {
        matches!(self.access, Access::Anywhere)
    }

    /// Refuses a URL that no prefix `allows`. The reason goes on from a subject such as "it is".
    fn check(
        &self,
        subject: &str,
        url: &str,
        allows: fn(&AddressPrefix, &Address) -> bool,
    ) -> Result<(), Failure> {
        let Access::Listed(prefixes) = &self.access else {
            return Ok(());
        };
        let reason = match url.parse::<Address>() {
            Ok(address) if prefixes.iter().any(|prefix| allows(prefix, &address)) => return Ok(()),
            Ok(address) => format!(
                "{subject} remote; vendor it, give --fetch, or allow {address} under `fetch`"
            ),
            Err(cause) => format!(
                "{subject} remote; vendor it, or give --fetch. `fetch` cannot allow its address, since {cause}"
            ),
        };
        Err(Failure::NotJudged(reason))
    }
}

impl Renderers<'_> {
    /// The canonical folder of a source's files. `download` fills an empty folder with them, unless
    /// the run or the cache has them already.
    fn folder_of(
        &self,
        source: &Source,
        download: impl FnOnce(&Path) -> Result<(), Failure>,
    ) -> Result<PathBuf, Failure> {
        let cache = self.fetcher.cache.as_ref().filter(|_| source.is_pinned);
        let scratch = self.fetcher.folders.get_or(source.clone(), || {
            if let Some(restored) = cache.and_then(|cache| cache.restore(source)) {
                return Ok(restored.into());
            }
            let scratch = Scratch::new()?;
            download(scratch.path())?;
            cache.inspect(|cache| cache.store(source, scratch.path()));
            Ok(scratch.into())
        })?;
        let folder = scratch.path().canonicalize()?;
        let name = url::without_credentials_in_address(&source.url);
        self.repository.downloads.add(&folder, name);
        Ok(folder)
    }
}

/// Whether a text is one whole version, such as `v1.2.3-rc.1`, and so no range and no branch.
fn is_exact_version(text: &str) -> bool {
    let text = text.strip_prefix('v').unwrap_or(text);
    let (core, suffix) = text.split_once(['-', '+']).unwrap_or((text, ""));
    let numbers = Vec::from_iter(core.split('.').map(str::parse::<u64>));
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || ".+-_".contains(letter);
    matches!(numbers[..], [Ok(_), Ok(_), Ok(_)]) && suffix.chars().all(is_plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_version_is_exact() {
        for version in ["1.2.3", "v1.2.3", "1.2.3-rc.1+b7"] {
            assert!(is_exact_version(version), "{version}");
        }
        for range in ["", "main", "1.2", "1.2.x", "^1.2.3", "1.2.3-0 || 2.0.0"] {
            assert!(!is_exact_version(range), "{range}");
        }
    }
}
