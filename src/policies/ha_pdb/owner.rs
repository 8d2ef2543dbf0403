//! Advice on a budget that something else makes, and would put back after an edit.

use super::{
    budget::Budget,
    kind::WorkloadKind,
    rules::{blocked_now, unhealthy_pods_block},
    settings::HaPdbSettings,
};
use crate::{kinds::group_and_version, policy::finding::Fault};

/// The fault, with the budget's maker as the thing to change. None if nothing can change it.
pub(super) fn redirect(
    mut fault: Fault,
    budget: &Budget<'_>,
    options: &HaPdbSettings,
) -> Option<Fault> {
    let object = &budget.object;
    let owners = object.owners().unwrap_or_default();
    let owner = owners.iter().find(|it| it.controller).or(owners.first());
    let (api_version, kind, name) = match owner {
        _ if budget.is_implied => (&object.api_version, &object.kind, &object.name),
        Some(it) if fault.fix != blocked_now::REPAIR => (&it.api_version, &it.kind, &it.name),
        _ => return Some(fault),
    };
    let row = WorkloadKind::find_in_files(group_and_version(api_version).0, kind, options);
    let row = row.and_then(|row| row.row().err());
    match row.and_then(|row| Some((row, row.unblocking()?))) {
        Some(_) if fault.rule == unhealthy_pods_block::RULE.id => return None,
        Some((row, change)) => {
            fault.fix = format!("Change {kind} {name}, which makes the budget: {change}.");
            if budget.is_implied {
                fault = fault.at(row.replicas_path());
            }
        }
        None => {
            fault.fix += &format!(
                " Make the change in its owner, {kind} {name}, which would undo an edit here."
            )
        }
    }
    Some(fault)
}
