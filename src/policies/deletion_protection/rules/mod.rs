//! The rules, one a file, and the order in which they are asked.

mod deleted_out_of_order;
mod dropped_entries;
mod holds_protected;
pub mod mark_cannot_hold;
pub mod part_of_protected;
pub mod protected;
mod protection_removed;

use super::mark::{self, LABEL};
use super::summary::ObjectSummary;
use super::{WriteContext, filters};
use crate::policy::finding::{Blame, Fault, Rule};

pub const ALL: &[Rule] = &[
    protected::RULE,
    holds_protected::RULE,
    part_of_protected::RULE,
    deleted_out_of_order::RULE,
    protection_removed::RULE,
    mark_cannot_hold::RULE,
];

/// The rules about what a write destroys: the object itself, what is deleted with it, and a part of
/// a protected cluster.
pub const DESTROYING_RULES: [&str; 3] = [
    protected::RULE.id,
    holds_protected::RULE.id,
    part_of_protected::RULE.id,
];

pub(super) fn on_delete(write: &WriteContext<'_>) -> Vec<Fault> {
    // The object's own mark rests on no look-up, so that the API server's guard can agree.
    let mut faults = Vec::from_iter(protected::check(write));
    let ancestors = match filters::concerns_a_cluster(write.request, write.target) {
        true => write.inventory.ancestors_of(write.target),
        false => Vec::new(),
    };
    if !ancestors.iter().any(|parent| parent.is_deleting) {
        if write.honours_marks() {
            faults.extend(holds_protected::check(write));
        }
        let part = part_of_protected::check(write, &ancestors);
        faults.extend(part.or_else(|| deleted_out_of_order::check(write, &ancestors)));
    }
    faults.extend(write.inventory.failure());
    faults
}

pub(super) fn on_create_or_update(write: &WriteContext<'_>, new: &ObjectSummary) -> Vec<Fault> {
    let mut faults = dropped_entries::check(write);
    let failure = write.inventory.failure();
    faults.extend(failure.clone());
    if filters::is_by_controller(write.request) {
        faults = faults.into_iter().map(tolerated).collect();
    }
    faults.extend(misspelt_label(write));
    faults.extend(protection_removed::check(write, new));
    faults.extend(mark_cannot_hold::check(write, new));
    // The look-ups of `mark-cannot-hold` can lead only to a warning, so their failure is tolerated.
    faults.extend(
        write
            .inventory
            .failure()
            .filter(|_| failure.is_none())
            .map(tolerated),
    );
    faults
}

fn tolerated(fault: Fault) -> Fault {
    fault.blame(Blame::Tolerated)
}

/// The fault for a misspelt label. A value that is already stored is accepted, and protects the
/// object.
fn misspelt_label(write: &WriteContext<'_>) -> Option<Fault> {
    let request = write.request;
    let stored = request.old.as_ref().and_then(|old| old.label(LABEL));
    let fault =
        mark::misspelt(&request.object).filter(|_| stored != request.object.label(LABEL))?;
    Some(match filters::copies_labels(request) {
        true => tolerated(fault),
        false => fault,
    })
}
