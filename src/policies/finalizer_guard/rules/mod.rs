//! The rules, one in each file. A rule is a gate, an alternative that warns, or the check for kinds
//! with no gate.

pub mod early_removal;
pub mod endpoint_orphaned_early;
pub mod finalizer_stripped;
pub mod forced_destroy;
pub mod orphaned_resources;
pub mod removed_before_deletion;
pub mod removed_for_move;
pub mod removed_while_paused;
pub mod unreadable_state;
pub mod unverified_remover;

use crate::policy::finding::Rule;

pub const ALL: &[Rule] = &[
    early_removal::RULE,
    finalizer_stripped::RULE,
    orphaned_resources::RULE,
    endpoint_orphaned_early::RULE,
    unverified_remover::RULE,
    removed_before_deletion::RULE,
    removed_for_move::RULE,
    removed_while_paused::RULE,
    forced_destroy::RULE,
    unreadable_state::RULE,
];
