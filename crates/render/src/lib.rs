//! From files, or a repository of kustomizations, charts and Flux's and Argo CD's objects, to the
//! targets that are checked. Start at [`Survey`].
//!
//! Each folder uses only those before it: `files`, `repository`, `renderers`, `before`,
//! `deployers`, `targets`.

mod before;
mod deployers;
pub mod files;
mod progress;
mod renderers;
mod repository;
mod survey;
mod targets;

pub use self::before::OldFiles;
pub use self::progress::{Activity, Progress};
pub use self::renderers::fetch::{Access, Cache, Fetcher};
pub use self::repository::{revisions, values};
pub use self::survey::{Effort, RenderOptions, Survey};
pub use self::targets::Judge;
