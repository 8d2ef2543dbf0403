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

pub use admission::{request::Operation, response::Response};
pub use policies::{
    Configured, EndState, PolicyName,
    adapter_status::task::{AdapterRun, AdapterTask, PostedReport, Precondition, Thing},
    deletion_conditions::{DeletionProgress, STUCK_AFTER},
    deletion_protection::{DESTROYING_RULES, Overview, Protected, Protection, Unprotected},
    ha_pdb::{BLOCKED_NOW, BudgetOutlook, allowed_evictions},
    name_pattern::NamePreset,
    types::*,
};
pub use policy::{
    Policy,
    cel::Cel,
    checks::{ChangeChecks, Checks, Links, Needs, ObjectChecks},
    entry::{SettingsResponse, validate, validate_settings},
    finding::{
        Action, Certainty, Explanation, Finding, Lack, Leniency, Level, Premise, Replacement,
    },
    metadata::{ContextAwareResource, Metadata, PolicyType, WebhookRule},
    own_kind::OwnKind,
    registration::{Filter, Guard, ListScope, Registration, Watch},
    setting_paths::{KindSetting, KnownKeys, SettingPaths},
    settings::Deadline,
    verdict::{POLICY_RAN, Verdict, WAIVED_RULES, WOULD_DENY},
    world::{Lookup, LookupError, Target, World},
};
pub use value::{
    invalid::Invalid,
    json::{Json, Members},
    placeholder,
    text::{glob, nearest, shorten, shorten_middle, unknown},
    timestamp::{Span, Timestamp},
};
