//! The servers that the tests start, and the clients that talk to them.

mod api;
mod certificate;
mod control_plane;
mod process;
mod run;
mod wait;

pub use api::{Api, items, prefix, text};
pub use certificate::Certificate;
pub use control_plane::ControlPlane;
pub use process::{Server, free_address};
pub use run::Ran;
pub use wait::{PATIENCE, in_parallel, until};
