//! Runs policy modules under wasmtime as Kubewarden's policy-server does, for tests and benchmarks.
//!
//! A [`Host`] compiles a [`Module`] once, and each call gets a fresh instance and a time limit.
//! The caller lends every call a [`World`](fleetwarden_rules::World), which holds the cluster and
//! the clock: a case's objects, or a live API server. The host puts Kubewarden's grants and error
//! strings between the two.
//!
//! ```
//! use fleetwarden_host::{Host, HostOptions};
//! # use fleetwarden_rules::{Lookup, LookupError, Timestamp, World};
//! # struct EmptyCluster;
//! # impl World for EmptyCluster {
//! #     fn look_up(&self, _: &Lookup<'_>) -> Result<String, LookupError> {
//! #         Err(LookupError::NotFound)
//! #     }
//! #     fn now(&self) -> Timestamp {
//! #         Timestamp::from_unix(0)
//! #     }
//! # }
//!
//! // The smallest policy, which accepts everything. Ours are in `dist/`.
//! let wasm = wat::parse_str(r#"(module
//!     (@custom "io.kubewarden.metadata" "{\"protocolVersion\":\"v1\"}")
//!     (import "wapc" "__guest_response" (func $respond (param i32 i32)))
//!     (memory (export "memory") (data "{\"accepted\":true}"))
//!     (func (export "__guest_call") (param i32 i32) (result i32)
//!         (call $respond (i32.const 0) (i32.const 17))
//!         (i32.const 1)))"#)?;
//! let module = Host::new(HostOptions::default())?.load(&wasm)?;
//! let response = module.validate(r#"{"operation": "CREATE"}"#, "{}", &EmptyCluster)?;
//! assert!(response.accepted);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod admission;
mod callback;
mod metadata;
mod runtime;
mod wapc;

pub use callback::host_error;
pub use runtime::{CallError, CallOutput, GuestOperation, Host, HostOptions, Module, SetupError};
