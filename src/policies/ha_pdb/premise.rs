//! What a finding takes to be absent. Input that was not read may hold just that.

use super::{
    budget::Budget,
    rules::{blocks_drain, budget_too_loose, missing_budget, pins_single_replica},
};
use crate::kubernetes::{Object, kinds::POD_DISRUPTION_BUDGET};

/// What must be so for a finding of `ha-pdb` to be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Premise {
    /// The input has every budget.
    AllBudgets,
    /// The input has every workload and autoscaler, which together give a budget's number of pods.
    AllPods,
}

impl Premise {
    /// The premise of a finding of `rule` on an object, given as JSON. A finding has none if the
    /// objects that were seen prove it.
    pub fn of(rule: &str, object: &str) -> Option<Self> {
        let counts_pods = [budget_too_loose::RULE.id, pins_single_replica::RULE.id].contains(&rule)
            || (rule == blocks_drain::RULE.id && !blocks_at_every_size(object));
        if counts_pods {
            Some(Self::AllPods)
        } else {
            (rule == missing_budget::RULE.id).then_some(Self::AllBudgets)
        }
    }
}

fn blocks_at_every_size(object: &str) -> bool {
    let is_budget = |object: &Object<'_>| object.is(&POD_DISRUPTION_BUDGET);
    let budget = Object::parse(object)
        .ok()
        .filter(is_budget)
        .map(Budget::read);
    matches!(budget, Some(Ok(budget)) if budget.limit.blocks_at_every_size())
}
