//! `selects-nothing`: a budget that no pod can ever be under.

use crate::kubernetes::Selector;
use crate::policies::ha_pdb::rule_input::RuleInput;
use crate::policy::finding::{Action, Fault, Rule};

pub const RULE: Rule = Rule {
    id: "selects-nothing",
    default: Action::Warn,
    what: "The budget has no selector, or one that no pod can match.",
    why: "It looks like protection, and gives none.",
    example: "A chart whose selector template renders empty. Also `selector: {}` in policy/v1beta1.",
    fix: "Add a selector with the pods' labels, or delete the budget.",
};

pub fn check(input: RuleInput<'_, '_>) -> Option<Fault> {
    let RuleInput::Spec(budget) = input else {
        return None;
    };
    if budget.selector != Selector::Nothing {
        return None;
    }
    let cause = match budget.object.at("spec.selector") {
        Ok(selector) if !selector.is_null() => {
            format!("The selector of {budget} can match no pod.")
        }
        _ => format!("{budget} has no selector, so it protects no pod."),
    };
    Some(
        RULE.fault(cause, "Select the pods by their labels, or delete it.")
            .at("spec.selector"),
    )
}
