//! `unhealthy-pods-block`: a budget that also holds on to pods that are not ready.

use crate::kubernetes::Selector;
use crate::policies::ha_pdb::budget::UNHEALTHY_POLICY;
use crate::policies::ha_pdb::rule_input::RuleInput;
use crate::policy::finding::{Action, Fault, Rule};

pub const RULE: Rule = Rule {
    id: "unhealthy-pods-block",
    default: Action::Warn,
    what: "The budget's `unhealthyPodEvictionPolicy` is not `AlwaysAllow`.",
    why: "A workload whose pods all crash-loop then blocks every drain, although it serves no one.",
    example: "A budget that leaves the field out.",
    fix: "Set `unhealthyPodEvictionPolicy: AlwaysAllow`, which Kubernetes honours from 1.27.",
};

pub fn check(input: RuleInput<'_, '_>) -> Option<Fault> {
    let RuleInput::Spec(budget) = input else {
        return None;
    };
    if budget.always_evicts_unhealthy || budget.selector == Selector::Nothing {
        return None;
    }
    let cause = format!("{budget} lets crash-looping pods block a drain.");
    Some(
        RULE.fault(cause, "Set unhealthyPodEvictionPolicy: AlwaysAllow.")
            .at(UNHEALTHY_POLICY),
    )
}
