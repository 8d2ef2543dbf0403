//! The servers that the tests start, and the clients that talk to them.

mod api;
mod certificate;
mod control_plane;
mod process;
mod wait;

pub use api::{Api, items, prefix, text};
pub use control_plane::ControlPlane;
pub use wait::{in_parallel, until};
