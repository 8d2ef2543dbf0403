//! The rules behind fleetwarden's admission policies: pure functions, with no I/O and no clock.
//!
//! Data flows one way: bytes, a request, the rules, faults, levels, findings, a response. What a
//! rule needs from outside, it asks of a [`World`].
//!
//! A module serves one policy through [`validate`] and [`validate_settings`]. A program that
//! picks policies at run time starts from [`PolicyName::load`]:
//!
//! ```
//! use fleetwarden_rules::{Level, Lookup, LookupError, PolicyName, Timestamp, World};
//!
//! struct EmptyCluster;
//!
//! impl World for EmptyCluster {
//!     fn look_up(&self, _: &Lookup<'_>) -> Result<String, LookupError> {
//!         Err(LookupError::NotFound)
//!     }
//!
//!     fn now(&self) -> Timestamp {
//!         Timestamp::from_unix(0)
//!     }
//! }
//!
//! let budget = r#"{
//!     "apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": {"name": "web"},
//!     "spec": {"maxUnavailable": 0, "selector": {"matchLabels": {"app": "web"}}}
//! }"#;
//! let findings = PolicyName::HaPdb.load("{}")?.survey(&[budget], &EmptyCluster);
//! assert_eq!(findings[0][0].rule, "blocks-drain");
//! assert_eq!(findings[0][0].level, Level::Deny);
//! # Ok::<(), fleetwarden_rules::Invalid>(())
//! ```

#![forbid(unsafe_code)]

mod admission;
#[macro_use]
mod conditions;
pub mod kubernetes;
mod policies;
mod policy;
#[cfg(test)]
mod testing;
pub mod upstream;
mod value;

pub use admission::request::Operation;
pub use admission::response::Response;
pub use policies::adapter_status::task::{
    AdapterRun, AdapterTask, PostedReport, Precondition, TaskResource,
};
pub use policies::deletion_conditions::{DeletionProgress, STUCK_AFTER};
pub use policies::deletion_protection::{
    DESTROYING_RULES, Overview, Protected, Protection, Unprotected,
};
pub use policies::ha_pdb::{
    BLOCKED_NOW, BLOCKS_DRAIN, BudgetOutlook, OUTAGE_RULES, OVERLAPPING_BUDGETS,
    PINS_SINGLE_REPLICA, allowed_evictions,
};
pub use policies::name_pattern::{CloudKind, LimitSource, NamePreset};
pub use policies::types::*;
pub use policies::{Configured, EndState, PolicyName};
pub use policy::Policy;
pub use policy::cel::Cel;
pub use policy::checks::{ChangeChecks, Checks, Links, Needs, ObjectChecks};
pub use policy::entry::{SettingsResponse, validate, validate_settings};
pub use policy::finding::{
    Action, Certainty, Explanation, Finding, Lack, Leniency, Level, Premise, Replacement,
};
pub use policy::metadata::{ContextAwareResource, Metadata, PolicyType, WebhookRule};
pub use policy::own_kind::OwnKind;
pub use policy::registration::{Filter, Guard, ListScope, OptionalKinds, Registration, Watch};
pub use policy::setting_paths::{KindSetting, KnownKeys, SettingPaths};
pub use policy::settings::{Deadline, Exemption};
pub use policy::verdict::{POLICY_RAN, Verdict, WAIVED_BY, WAIVED_RULES, WOULD_DENY};
pub use policy::world::{Lookup, LookupError, Target, World};
pub use value::invalid::Invalid;
pub use value::json::{Json, Members};
pub use value::placeholder;
pub use value::text::{glob, nearest, shorten, shorten_middle, unknown};
pub use value::timestamp::{Span, Timestamp};
