//! Checks manifests and runs cases with fleetwarden's rules.
//!
//! Everything here works on bytes and does no I/O, so that the command line and the web page share
//! it.

mod read;

pub use read::{MAX_INPUT_BYTES, Position, ReadError, from_yaml, yaml_to_json};
