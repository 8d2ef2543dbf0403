//! `unhealthy-pods-block`: a budget that also holds on to pods that are not ready.

use crate::finding::{Action, Fault, Rule};
use crate::ha_pdb::{
    budget::{Budget, UNHEALTHY_POLICY},
    selector::Selector,
};

pub const RULE: Rule = Rule {
    id: "unhealthy-pods-block",
    default: Action::Warn,
    what: "The budget's `unhealthyPodEvictionPolicy` is not `AlwaysAllow`.",
    why: "A workload whose pods all crash-loop then blocks every drain, although it serves no one.",
    example: "A budget that leaves the field out.",
    fix: "Set `unhealthyPodEvictionPolicy: AlwaysAllow`, which Kubernetes honours from 1.27.",
};

pub fn check(budget: &Budget<'_>) -> Option<Fault> {
    if budget.always_evicts_unhealthy || budget.selector == Selector::Nothing {
        return None;
    }
    let cause = format!("{budget} lets crash-looping pods block a drain.");
    Some(
        RULE.fault(cause, "Set unhealthyPodEvictionPolicy: AlwaysAllow.")
            .at(UNHEALTHY_POLICY),
    )
}
