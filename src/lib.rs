//! The rules behind fleetwarden's admission policies: pure functions, with no I/O and no clock.
//!
//! Data flows one way: bytes, a typed request, the rules, findings, a response. What a rule
//! needs from outside, it asks of a [`World`].
//!
//! A module serves one policy through [`validate`] and [`validate_settings`]. A program that
//! picks policies at run time starts from [`PolicyName::load`].

#![forbid(unsafe_code)]

mod adapter_status;
mod conditions;
mod entry;
mod finding;
mod ha_pdb;
mod invalid;
mod json;
mod levels;
mod name_pattern;
mod object;
mod path;
mod policy;
mod registry;
mod request;
mod response;
mod settings;
mod template;
#[cfg(test)]
mod testing;
mod text;
mod timestamp;
mod world;
mod writer;

pub use adapter_status::AdapterStatus;
pub use conditions::{ConditionPropagation, DeletionConditions, DeletionProgress, FinalizerGuard};
pub use entry::{SettingsResponse, validate, validate_settings};
pub use finding::{Action, Explanation, Finding, Level};
pub use ha_pdb::{HaPdb, allowed_evictions};
pub use invalid::Invalid;
pub use name_pattern::{NamePattern, NamePreset, WatchedResource};
pub use object::plural;
pub use policy::Policy;
pub use registry::{Configured, PolicyName};
pub use response::{Response, Verdict};
pub use timestamp::Timestamp;
pub use world::{Lookup, LookupError, Target, World};
