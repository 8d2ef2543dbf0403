//! The owners of workloads and budgets. An owner makes its objects, and would undo an edit to them.

use super::budget::Budget;
use super::kind::WorkloadKind;
use super::rules::{blocked_now, blocks_drain, pins_single_replica, unhealthy_pods_block};
use super::settings::HaPdbSettings;
use crate::kubernetes::kinds::group_and_version;
use crate::kubernetes::{Object, OwnerReference};
use crate::policy::finding::Fault;
use crate::upstream::operators::Operator;

/// The object's controller, or else its first owner.
pub(super) fn of<'a>(object: &Object<'a>) -> Option<OwnerReference<'a>> {
    let owners = object.owners().unwrap_or_default();
    owners.into_iter().min_by_key(|owner| !owner.controller)
}

/// Replaces a fix that would loosen a budget with which an operator steers a drain, and says whether
/// it did.
pub(super) fn leave_to_operator(fault: &mut Fault, budget: &Budget<'_>) -> bool {
    let loosening = [
        blocked_now::RULE.id,
        blocks_drain::RULE.id,
        pins_single_replica::RULE.id,
        unhealthy_pods_block::RULE.id,
    ];
    let loosens = loosening.contains(&&*fault.rule) && !blocked_now::blames_pods(fault, budget);
    let owners = budget.object.owners().unwrap_or_default();
    let Some(operator) = Operator::of_budget(&owners, &budget.selector).filter(|_| loosens) else {
        return false;
    };
    fault.fix = format!(
        "Leave the budget as it is: {} manages it. `fleetwarden can-drain` says whether a drain would end.",
        operator.name()
    );
    true
}

/// Rewrites the fix to point to the owner that creates the budget. Gives `None` if the owner has no
/// setting that would repair the fault.
pub(super) fn redirect(
    mut fault: Fault,
    budget: &Budget<'_>,
    options: &HaPdbSettings,
) -> Option<Fault> {
    let object = &budget.object;
    let is_left = leave_to_operator(&mut fault, budget);
    let owner = of(object);
    let (api_version, kind, name) = match &owner {
        _ if budget.is_implied => (&object.api_version, &object.kind, &object.name),
        Some(owner) if !blocked_now::blames_pods(&fault, budget) => {
            (&owner.api_version, &owner.kind, &owner.name)
        }
        _ => return Some(fault),
    };
    let known = WorkloadKind::find_in_files(group_and_version(api_version).0, kind, options);
    let custom = known.and_then(|known| known.row().err());
    match custom.and_then(|custom| Some((custom, custom.unblocking_change()?))) {
        Some(_) if fault.rule == unhealthy_pods_block::RULE.id => return None,
        Some((custom, change)) => {
            fault.fix = format!("Change {kind} {name}, which makes the budget: {change}.");
            if budget.is_implied {
                fault = fault.at(custom.replicas_path());
            }
        }
        None if is_left => {}
        None => {
            fault.fix += &format!(
                " Make the change in its owner, {kind} {name}, which would undo an edit here."
            )
        }
    }
    Some(fault)
}
