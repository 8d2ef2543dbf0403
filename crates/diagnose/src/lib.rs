//! The answers about a running cluster. Each reads an [`ObjectSource`], which is a cluster or a [`Dump`].
//!
//! ```
//! use fleetwarden_diagnose::{Answer, Dump, stuck};
//!
//! let mut dump = Dump::default();
//! dump.add("dump.yaml", b"
//! apiVersion: cluster.x-k8s.io/v1beta2
//! kind: Cluster
//! metadata: {name: west, deletionTimestamp: 2026-03-02T08:00:00Z}
//! spec: {paused: true}
//! ");
//! let now = "2026-03-02T12:00:00Z".parse()?;
//! let answer = stuck::answer(&dump, &stuck::Question::at(now))?;
//! assert!(answer.to_text().contains("kubectl patch cluster.cluster.x-k8s.io west"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
pub mod doctor;
pub mod drain;
mod dump;
mod inputs;
mod installed;
mod metadata;
pub mod protected;
pub mod rollout;
mod source;
pub mod stuck;

pub use self::answer::{Answer, Coverage, Unanswerable};
pub use self::dump::Dump;
pub use self::inputs::inputs;
pub use self::installed::RolloutStage;
pub use self::source::{Discovery, Extent, FIELD_MANAGER, ObjectSource, Query, Resource, Unread};
