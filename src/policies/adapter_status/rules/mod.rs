//! The rules on one report, each in a file of its own.

mod active_while_deleting;
mod finalized_reverted;
mod finalized_too_early;
mod finalized_without_deletion;
mod invalid_report;
mod misleading_reason;
mod missing_condition;
mod report_dropped;
mod time_out_of_range;

use super::input::Input;
use crate::policy::finding::{Fault, Rule};

/// What every rule is.
pub type Check = fn(&Input<'_>) -> Vec<Fault>;

pub const ALL: &[(Rule, Check)] = &[
    (invalid_report::RULE, invalid_report::check),
    (missing_condition::RULE, missing_condition::check),
    (time_out_of_range::RULE, time_out_of_range::check),
    (report_dropped::RULE, report_dropped::check),
    (
        finalized_without_deletion::RULE,
        finalized_without_deletion::check,
    ),
    (finalized_too_early::RULE, finalized_too_early::check),
    (finalized_reverted::RULE, finalized_reverted::check),
    (misleading_reason::RULE, misleading_reason::check),
    (active_while_deleting::RULE, active_while_deleting::check),
];
