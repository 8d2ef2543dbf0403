//! An `observed_time` outside the window that HyperFleet accepts.

use crate::policies::adapter_status::input::Input;
use crate::policy::finding::{Action, Fault, Rule};
use crate::value::timestamp::Span;

pub const RULE: Rule = Rule {
    id: "time-out-of-range",
    default: Action::Deny,
    what: "`observed_time` is over 5 minutes ahead, or over 30 minutes behind.",
    why: "HyperFleet rejects the report. `fleetwarden check` applies this rule only with `--now`.",
    example: "An adapter that reports the time of the event which it received an hour ago.",
    fix: "Report the time of the observation, and check the adapter's clock.",
};

const MAX_AHEAD: Span = Span::minutes(5);
const MAX_BEHIND: Span = Span::minutes(30);

pub fn check(input: &Input<'_>) -> Vec<Fault> {
    let (Some(observed), Some(now)) = (input.report.observed_time, input.received) else {
        return Vec::new();
    };
    let observed = observed.second;
    let (gap, side, limit) = if observed > now {
        (observed.since(now), "ahead", MAX_AHEAD)
    } else {
        (now.since(observed), "behind", MAX_BEHIND)
    };
    if gap <= limit {
        return Vec::new();
    }
    let cause = format!(
        "observed_time {observed} is {gap} {side}, and HyperFleet rejects more than {limit}."
    );
    vec![RULE.fault(cause, RULE.fix).at("report.observed_time")]
}
