//! Checks manifests and runs cases with fleetwarden's rules.
//!
//! Everything here works on bytes and does no I/O, so that the command line and the web page share
//! it.
//!
//! ```
//! use fleetwarden_check::{Clock, Config, Inputs};
//!
//! let mut inputs = Inputs::new("default");
//! inputs.add("web.yaml", b"{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}");
//! let clock = Clock::Present("2026-01-01T00:00:00Z".parse()?);
//! let report = inputs.check(&Config::read(b"")?, clock);
//! assert_eq!((report.checked, report.findings.len()), (1, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod cluster;
mod config;
mod coverage;
mod defaults;
mod input;
mod judge;
mod kwctl;
mod object;
mod rbac;
mod read;
mod report;
mod request;
mod scope;
mod secret;
mod world;

pub use case::{Call, Case, Evaluator, Files, Outcome, Scene, StepOutcome};
pub use cluster::Cluster;
pub use config::Config;
pub use input::{Inputs, Subject};
pub use kwctl::Replay;
pub use object::ObjectId;
pub use rbac::Installer;
pub use read::{MAX_INPUT_BYTES, Position, ReadError, decode, from_yaml};
pub use report::{
    Baseline, Colour, FailOn, Location, Problem, Reason, Report, Reported, Status, Unjudged,
    printable,
};
pub use secret::{Shareable, without_secrets};
pub use world::Clock;
