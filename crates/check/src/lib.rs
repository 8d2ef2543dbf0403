//! Checks manifests and runs cases with fleetwarden's rules.
//!
//! Everything here works on bytes and does no I/O, so that the command line and the web page share
//! it.
//!
//! ```
//! use fleetwarden_check::{Clock, Config, Inputs};
//!
//! let budget = b"
//! apiVersion: policy/v1
//! kind: PodDisruptionBudget
//! metadata: {name: web}
//! spec: {maxUnavailable: 0, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {}}
//! ";
//! let mut inputs = Inputs::new("default");
//! inputs.add("web.yaml", budget);
//! let clock = Clock::Present("2026-01-01T00:00:00Z".parse()?);
//! let report = inputs.check(&Config::read(b"")?, clock);
//! assert_eq!(report.findings[0].rule, "blocks-drain");
//! assert_eq!(report.findings[0].location.to_string(), "web.yaml:5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adapter;
mod case;
mod cluster;
mod config;
mod defaults;
mod input;
mod judge;
mod kwctl;
pub mod live;
mod object;
mod rbac;
mod read;
mod report;
mod request;
mod revision;
mod secret;
mod text;
mod world;

pub use adapter::Stored;
pub use case::{Call, Case, CaseOutcome, RuleCoverage, StepInput, StepOutcome};
pub use cluster::Cluster;
pub use config::{CHART_ONLY_KEYS, CONFIG_KEYS, Config};
pub use input::{
    Bulk, Inputs, KUSTOMIZATION_FILES, LARGE_INPUT_BYTES, LatestVersion, Located, Origin, Reach,
    Role, SourceFile, Vars, is_encrypted,
};
pub use kwctl::Replay;
pub use object::ObjectId;
pub use rbac::Installer;
pub use read::{MAX_INPUT_BYTES, Position, ReadError, TOO_LARGE, decode, from_yaml, opens_list};
pub use report::{
    Baseline, Colour, Edit, FailOn, Location, Problem, Reason, Report, ReportedFinding, RunStatus,
    Unjudged, printable,
};
pub use revision::Revision;
pub use secret::{Shareable, without_secrets};
pub use world::Clock;
