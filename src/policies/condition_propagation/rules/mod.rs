//! The rules, one a file. [`presets`](super::presets) says which kinds each applies to.

pub mod ready_while_remediation_blocked;
pub mod remediation_cause_hidden;

use crate::conditions::malformed;
use crate::policy::finding::Rule;

pub const ALL: &[Rule] = &[
    ready_while_remediation_blocked::RULE,
    remediation_cause_hidden::RULE,
    malformed::RULE,
];
