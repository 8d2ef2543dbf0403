//! A well-known reason beside a status, or in a phase, that it contradicts.

use crate::conditions::model::Lifecycle;
use crate::kubernetes::Status;
use crate::policies::adapter_status::input::{APPLIED, AVAILABLE, FINALIZED, HEALTH, Input};
use crate::policy::finding::{Action, Fault, Rule};

pub const RULE: Rule = Rule {
    id: "misleading-reason",
    default: Action::Warn,
    what: "A condition's reason contradicts its status, or whether the resource is being deleted.",
    why: "HyperFleet acts on the status and people read the reason, so they come to opposite \
          conclusions. Reasons that the policy does not know pass.",
    example: "Health=Unknown with `Healthy`; Finalized=False with `CleanupConfirmed`; \
              `ResourceActive` while deleting.",
    fix: "Derive the status and the reason from the same test.",
};

/// The status that a reason stands for, and the phase if it belongs to one.
fn meaning(condition: &str, reason: &str) -> Option<(Status, Option<Lifecycle>)> {
    Some(match (condition, reason) {
        (HEALTH, "Healthy") => (Status::True, None),
        (APPLIED | AVAILABLE, "ResourceDeleted") => (Status::False, None),
        (FINALIZED, "ResourceActive" | "NotDeleting") => (Status::False, Some(Lifecycle::Live)),
        (FINALIZED, "CleanupInProgress" | "CleanupFailed") => {
            (Status::False, Some(Lifecycle::Deleting))
        }
        (FINALIZED, "AdapterUnhealthy") => (Status::False, None),
        // Outside a deletion, Finalized=True has a rule of its own.
        (FINALIZED, "CleanupConfirmed") => (Status::True, None),
        _ => return None,
    })
}

pub fn check(input: &Input<'_>) -> Vec<Fault> {
    let mut faults = Vec::new();
    for name in [APPLIED, AVAILABLE, HEALTH, FINALIZED] {
        let Some(condition) = input.report.conditions.get(name) else {
            continue;
        };
        let (status, reason) = (condition.status, &condition.reason);
        let contradiction = match meaning(name, reason) {
            Some((meant, _)) if meant != status => format!("that reason means {meant}"),
            Some((_, Some(Lifecycle::Live))) if input.deleting => {
                "the resource is being deleted".into()
            }
            Some((_, Some(Lifecycle::Deleting))) if !input.deleting => {
                "the resource has no deleted_time".into()
            }
            _ => continue,
        };
        let cause = format!("{name} is {status} with reason {reason}, but {contradiction}.");
        let fault = RULE.fault(cause, "Give a reason that fits the status and the phase.");
        faults.push(fault.at(input.report.field_of(name)));
    }
    faults
}
