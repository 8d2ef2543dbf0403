//! `budget-removed`: the deletion of a highly available workload's only budget.

use crate::policies::ha_pdb::rule_input::RuleInput;
use crate::policy::finding::{Action, Blame, Fault, Rule};

pub const RULE: Rule = Rule {
    id: "budget-removed",
    default: Action::Warn,
    what: "A request deletes the only budget of a live, highly available workload.",
    why: "The workload is left unprotected. The deletion is never refused, since uninstalls and prunes \
          must go through; the namespace controller and the garbage collector get no warning.",
    example: "`kubectl delete pdb cart` while Deployment `cart` runs 3 replicas.",
    fix: "Create another budget, unless the workload is going too.",
};

pub fn check(input: RuleInput<'_, '_>) -> Option<Fault> {
    let RuleInput::Removal(budget, workload) = input else {
        return None;
    };
    let cause = format!(
        "{budget} is the only budget of {workload}; without it, drains can stop every replica."
    );
    Some(RULE.fault(cause, RULE.fix).blame(Blame::Tolerated))
}
