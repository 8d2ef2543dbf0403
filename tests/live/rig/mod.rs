//! The servers that the tests start, and the clients that talk to them.

mod api;
pub mod audit_log;
mod certificate;
mod control_plane;
mod etcd;
mod pod;
mod process;
mod run;
mod service;
mod wait;

pub use api::{Api, items, prefix, text};
pub use certificate::Certificate;
pub use control_plane::{ControlPlane, Options};
pub use pod::Pod;
pub use process::{Server, free_address, require_loopback_only};
pub use run::{Ran, program};
pub use service::{Route, splice};
pub use wait::{PATIENCE, in_parallel, until};
