//! Rule `malformed-conditions`: what the other rules cannot read is reported, not judged.

use super::observed::Observed;
use crate::policy::finding::{Action, Blame, Fault, Rule};
use crate::value::invalid::Invalid;
use crate::value::timestamp::Timestamp;

pub const RULE: Rule = Rule {
    id: "malformed-conditions",
    default: Action::Warn,
    what: "A condition is listed twice or has no valid type, status or time, or another field \
           that a rule reads has the wrong form.",
    why: "Readers disagree on what such a status says. The rules that depend on the broken part \
          are skipped; the others still apply.",
    example: "Two `VMRunning` conditions, or `status: \"Yes\"`.",
    fix: "Make the controller write each type once, with the status `True`, `False` or `Unknown`.",
};

/// The first flaw in the object's conditions, with a count of the rest.
pub fn check(new: &Observed<'_>, old: Option<&Observed<'_>>) -> Option<Fault> {
    let mut errors = flaws(new);
    let first = errors.next()?.within(new.path);
    let mut fault = fault(&first);
    if let more @ 1.. = errors.count() {
        fault.cause += &format!(" The list has {more} more such faults.");
    }
    let was_sound = old.is_none_or(|old| flaws(old).next().is_none());
    if was_sound && !new.object.is_terminating() {
        fault.blame = Blame::Caused;
    }
    Some(fault)
}

fn flaws<'s>(observed: &'s Observed<'_>) -> impl Iterator<Item = Invalid> + 's {
    let conditions = observed.conditions();
    let bad_times = conditions.entries.iter().filter_map(|entry| {
        let error = Timestamp::read(entry.last_transition_time).err()?;
        Some(error.within("lastTransitionTime").within_item(entry.index))
    });
    let flaws = conditions.flaws.iter().map(|flaw| flaw.error.clone());
    flaws.chain(bad_times)
}

/// The fault for one thing that cannot be read. It never refuses a write.
pub fn fault(error: &Invalid) -> Fault {
    let fault = RULE.fault(
        format!("{error}."),
        "Correct the controller that writes it.",
    );
    fault.at(error.path()).blame(Blame::Tolerated)
}
