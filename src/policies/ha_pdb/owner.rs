//! The owners of workloads and budgets. An owner makes its objects, and would undo an edit to them.

use super::{
    budget::Budget,
    kind::WorkloadKind,
    rules::{blocked_now, unhealthy_pods_block},
    settings::HaPdbSettings,
};
use crate::{
    kubernetes::{
        Object, OwnerReference,
        kinds::{HOSTED_CONTROL_PLANE, group_and_version},
    },
    policy::finding::Fault,
};

/// HyperShift puts this label on each component of a hosted control plane
/// (`support/controlplane-component/defaults.go`). The components that its own operator makes, such
/// as Cluster API's, have no owner reference.
pub(super) const MANAGED_BY_HYPERSHIFT: &str = "hypershift.openshift.io/managed-by";

/// The object's controller, or else its first owner.
pub(super) fn of<'a>(object: &Object<'a>) -> Option<OwnerReference<'a>> {
    let owners = object.owners().unwrap_or_default();
    owners.into_iter().min_by_key(|owner| !owner.controller)
}

/// Whether HyperShift decides if this workload gets a budget.
pub(super) fn is_hosted_control_plane_component(workload: &Object<'_>) -> bool {
    let is_control_plane = |owner: &OwnerReference<'_>| owner.is(&HOSTED_CONTROL_PLANE);
    workload.label(MANAGED_BY_HYPERSHIFT).is_some()
        || (workload.owners()).is_ok_and(|owners| owners.iter().any(is_control_plane))
}

/// The fault, with the budget's maker as the thing to change. None if nothing can change it.
pub(super) fn redirect(
    mut fault: Fault,
    budget: &Budget<'_>,
    options: &HaPdbSettings,
) -> Option<Fault> {
    let object = &budget.object;
    let owner = of(object);
    let (api_version, kind, name) = match &owner {
        _ if budget.is_implied => (&object.api_version, &object.kind, &object.name),
        Some(owner) if !blocked_now::blames_pods(&fault, budget) => {
            (&owner.api_version, &owner.kind, &owner.name)
        }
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
