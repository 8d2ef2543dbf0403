//! Checks manifests and runs cases with fleetwarden's rules.
//!
//! Everything here works on bytes and does no I/O, so that the command line and the web page share
//! it.
//!
//! ```
//! use fleetwarden_check::{Clock, Config, check};
//! use fleetwarden_manifests::Reader;
//!
//! let budget = b"
//! apiVersion: policy/v1
//! kind: PodDisruptionBudget
//! metadata: {name: web}
//! spec: {maxUnavailable: 0, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {}}
//! ";
//! let inputs = Reader::new("default").read("web.yaml", budget);
//! let clock = Clock::Present("2026-01-01T00:00:00Z".parse()?);
//! let report = check(&inputs, &Config::read(b"")?, clock);
//! assert_eq!(report.findings[0].rule, "blocks-drain");
//! assert_eq!(report.findings[0].location.to_string(), "web.yaml:5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod cluster;
mod config;
mod deployed;
mod inventory;
mod judge;
pub mod kwctl;
mod rbac;
mod report;
mod revision;
mod world;

pub use case::{Call, Case, CaseOutcome, RuleCoverage, StepInput, StepOutcome};
pub use cluster::Cluster;
pub use config::{
    Address, AddressPrefix, CHART_ONLY_KEYS, CONFIG_KEYS, Config, ExcludePattern, ReadingKeys,
    VarName, VarValue, expiry_warnings,
};
pub use deployed::{Deployed, DeployedObject};
pub use inventory::Inventory;
pub use judge::{Stored, check, check_with_stored, explain_chart_settings, state_tables};
pub use rbac::Installer;
pub use report::{Baseline, Colour, FailOn, Report, ReportedFinding, RunStatus, hidden, pretty};
pub use revision::OldRevision;
pub use world::{Clock, OfflineWorld};
