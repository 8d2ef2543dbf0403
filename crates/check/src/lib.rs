//! Checks manifests and runs cases with fleetwarden's rules.
//!
//! Everything here works on bytes and does no I/O, so that the command line and the web page share
//! it.

mod case;
mod cluster;
mod defaults;
mod object;
mod read;
mod report;
mod request;

pub use case::{Call, Case, Evaluator, Files, Outcome, StepOutcome};
pub use cluster::Cluster;
pub use object::ObjectId;
pub use read::{MAX_INPUT_BYTES, Position, ReadError, from_yaml, yaml_to_json};
pub use report::{Status, printable};
