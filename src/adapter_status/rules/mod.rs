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
use crate::{
    finding::{Fault, Rule},
    world::World,
};

pub const ALL: [Rule; 9] = [
    invalid_report::RULE,
    missing_condition::RULE,
    time_out_of_range::RULE,
    report_dropped::RULE,
    finalized_without_deletion::RULE,
    finalized_too_early::RULE,
    finalized_reverted::RULE,
    misleading_reason::RULE,
    active_while_deleting::RULE,
];

pub fn check(input: &Input<'_>, world: &dyn World, faults: &mut Vec<Fault>) {
    invalid_report::check(&input.report, faults);
    faults.extend(missing_condition::check(&input.report));
    faults.extend(time_out_of_range::check(&input.report, world));
    faults.extend(report_dropped::check(input));
    faults.extend(finalized_without_deletion::check(input));
    faults.extend(finalized_too_early::check(input));
    faults.extend(finalized_reverted::check(input));
    misleading_reason::check(input, faults);
    faults.extend(active_while_deleting::check(input));
}
