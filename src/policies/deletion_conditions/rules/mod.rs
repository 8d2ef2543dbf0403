//! The rules, one a file. [`presets`](super::presets) says which kinds each applies to.

pub mod deleting_without_timestamp;
pub mod deletion_step_back;
pub mod deletion_undone;
pub mod running_after_delete;
pub mod stuck_deletion;
pub mod unrecognised_state;

use crate::conditions::malformed;
use crate::policy::finding::Rule;

pub const ALL: &[Rule] = &[
    running_after_delete::RULE,
    deletion_undone::RULE,
    deletion_step_back::RULE,
    deleting_without_timestamp::RULE,
    unrecognised_state::RULE,
    stuck_deletion::RULE,
    malformed::RULE,
];
