//! The rules, each in a file of its own.

mod active_while_deleting;
mod deletion_blocked;
pub mod finalized_missing;
mod finalized_reverted;
mod finalized_stale;
pub mod finalized_too_early;
mod finalized_without_deletion;
mod invalid_report;
pub mod misleading_reason;
mod missing_condition;
mod never_deleted;
mod never_finalized;
mod report_dropped;
mod time_out_of_range;

use super::input::Input;
use super::task::{AdapterTask, TaskFault};
use crate::policy::finding::{Fault, Rule};

/// The signature of a rule that checks one report.
pub type Check = fn(&Input<'_>) -> Vec<Fault>;

/// The signature of a rule that checks all the runs of a task config.
pub type TaskCheck = fn(&AdapterTask) -> Vec<TaskFault<'_>>;

pub const REPORT_RULES: &[(Rule, Check)] = &[
    (invalid_report::RULE, invalid_report::check),
    (missing_condition::RULE, missing_condition::check),
    (time_out_of_range::RULE, time_out_of_range::check),
    (report_dropped::RULE, report_dropped::check),
    (
        finalized_without_deletion::RULE,
        finalized_without_deletion::check,
    ),
    (finalized_too_early::RULE, finalized_too_early::check),
    (finalized_missing::RULE, finalized_missing::check),
    (finalized_stale::RULE, finalized_stale::check),
    (finalized_reverted::RULE, finalized_reverted::check),
    (misleading_reason::RULE, misleading_reason::check),
    (active_while_deleting::RULE, active_while_deleting::check),
];

pub const TASK_RULES: &[(Rule, TaskCheck)] = &[
    (never_finalized::RULE, never_finalized::check),
    (deletion_blocked::RULE, deletion_blocked::check),
    (never_deleted::RULE, never_deleted::check),
];

pub fn all() -> impl Iterator<Item = &'static Rule> {
    let of_tasks = TASK_RULES.iter().map(|(rule, _)| rule);
    REPORT_RULES.iter().map(|(rule, _)| rule).chain(of_tasks)
}
