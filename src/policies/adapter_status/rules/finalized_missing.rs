//! A report on a deleting resource that says nothing of cleanup.

use crate::policies::adapter_status::input::{FINALIZED, Input};
use crate::policy::finding::{Action, Fault, Rule};

pub const RULE: Rule = Rule {
    id: "finalized-missing",
    default: Action::Warn,
    what: "The resource has a `deleted_time`, and the report has no Finalized.",
    why: "HyperFleet accepts the report, and keeps the resource until every required adapter says \
          Finalized=True. An adapter that never does holds the deletion for ever.",
    example: "An adapter that was written before HyperFleet could delete.",
    fix: "Report Finalized=False while cleanup goes on, and True once it has ended.",
};

pub fn check(input: &Input<'_>) -> Vec<Fault> {
    let conditions = &input.report.conditions;
    let is_reported =
        conditions.get(FINALIZED).is_some() || conditions.error_for(FINALIZED).is_some();
    if !input.deleting || is_reported {
        return Vec::new();
    }
    let cause = "The resource is being deleted, and the report has no Finalized condition, \
                 so the deletion goes on waiting for this adapter.";
    vec![RULE.fault(cause, RULE.fix).at("report.conditions")]
}
