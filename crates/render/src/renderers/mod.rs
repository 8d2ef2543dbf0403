//! Runs kustomize and helm.
//!
//! The renderers never see the repository. They run on copies of the files that a target names,
//! without what would fetch or run anything.

pub mod chart;
pub mod fetch;
pub mod go_template;
pub mod helm;
pub mod kustomize;
pub mod outcome;
pub mod process;
mod secrets;
pub mod shortcut;
pub mod tool;
pub mod url;

use std::path::Path;
use std::time::Duration;

use self::fetch::Fetcher;
use self::shortcut::Shortcut;
use crate::repository::Repository;

/// Tells which of the repository's files never reach a deployer.
pub trait SourceFilter: Send + Sync {
    fn drops(&self, file: &Path) -> bool;
}

/// The filter of a deployer that gets every file.
pub struct WholeRepository;

impl SourceFilter for WholeRepository {
    fn drops(&self, _: &Path) -> bool {
        false
    }
}

/// What kustomize and helm may read and do.
pub struct Renderers<'a> {
    pub repository: &'a Repository,
    /// How long one run of a renderer may take.
    pub timeout: Duration,
    pub shortcut: Shortcut<'a>,
    fetcher: &'a Fetcher,
}

impl<'a> Renderers<'a> {
    pub fn new(repository: &'a Repository, fetcher: &'a Fetcher, timeout: Duration) -> Self {
        Self {
            repository,
            timeout,
            shortcut: Shortcut::None,
            fetcher,
        }
    }
}
