//! The strict form of teardown, in which a deleting resource is neither applied nor available.

use crate::kubernetes::Status;
use crate::policies::adapter_status::input::{APPLIED, AVAILABLE, Input};
use crate::policy::finding::{Action, Fault, Rule};

pub const RULE: Rule = Rule {
    id: "active-while-deleting",
    default: Action::Off,
    what: "Applied or Available is True, and the resource has a `deleted_time`.",
    why: "HyperFleet allows this: both keep describing reality during teardown. Teams whose \
          dashboards read them as \"in service\" can turn the rule on under `levels`.",
    example: "Applied=True and Finalized=False/`CleanupInProgress`.",
    fix: "Report Applied and Available as False from the start of deletion.",
};

pub fn check(input: &Input<'_>) -> Vec<Fault> {
    let active = input
        .report
        .describe_matching(&[(APPLIED, Status::True), (AVAILABLE, Status::True)]);
    let Some(active) = active.filter(|_| input.deleting) else {
        return Vec::new();
    };
    let cause = format!("The report says {active}, but the resource is being deleted.");
    vec![RULE.fault(cause, RULE.fix).at("report.conditions")]
}
