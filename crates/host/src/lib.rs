//! Runs policy modules under wasmtime as Kubewarden's policy-server does, for tests and benchmarks.
//!
//! A [`Host`] compiles a [`Module`] once, and each call gets a fresh instance and a time limit.
//! The caller lends every call a [`World`](fleetwarden_rules::World), which holds the cluster and
//! the clock: a case's objects, or a live API server. The host puts Kubewarden's grants and error
//! strings between the two.

mod admission;
mod callback;
mod metadata;
mod runtime;
mod wapc;

pub use callback::host_error;
pub use metadata::{Kind, Metadata};
pub use runtime::{Call, Failure, Host, Module, Operation, Options, SetupError};
