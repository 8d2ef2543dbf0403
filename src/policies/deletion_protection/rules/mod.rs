//! The rules, one a file, and the order in which they are asked.

mod deleted_out_of_order;
mod holds_protected;
mod part_of_protected;
mod protected;
mod protection_removed;

use super::{Write, item::Item};
use crate::policy::finding::{Fault, Rule};

pub const ALL: &[Rule] = &[
    protected::RULE,
    holds_protected::RULE,
    part_of_protected::RULE,
    deleted_out_of_order::RULE,
    protection_removed::RULE,
];

pub(super) fn on_delete(write: &Write<'_>) -> Vec<Fault> {
    let cluster = write.inventory.cluster_of(write.target).ok().flatten();
    if cluster.as_ref().is_some_and(|it| it.is_deleting) {
        return Vec::new();
    }
    let mut faults = Vec::from_iter(protected::check(write));
    faults.extend(holds_protected::check(write));
    if let Some(cluster) = &cluster {
        faults.extend(part_of_protected::check(write, cluster));
        faults.extend(deleted_out_of_order::check(write, cluster));
    }
    faults
}

pub(super) fn on_update(write: &Write<'_>, new: &Item) -> Vec<Fault> {
    let faults = [
        part_of_protected::check_topology(write),
        protection_removed::check(write, new),
    ];
    faults.into_iter().flatten().collect()
}
