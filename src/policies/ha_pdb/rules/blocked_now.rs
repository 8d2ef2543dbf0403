//! `blocked-now`: a dumped budget whose live status allows no eviction.

use super::{USE_MAX_UNAVAILABLE, keep_all_but_one};
use crate::kubernetes::{count, sync_failure};
use crate::policies::ha_pdb::budget::Budget;
use crate::policies::ha_pdb::rule_input::RuleInput;
use crate::policies::ha_pdb::snapshot::Pool;
use crate::policy::finding::{Action, Fault, Rule};
use crate::value::invalid::Invalid;
use crate::value::json::Json;
use crate::value::text;

pub const RULE: Rule = Rule {
    id: "blocked-now",
    default: Action::Warn,
    what: "A dumped budget's live status allows no eviction, for a cause that no other rule names.",
    why: "A drain that starts now will hang. Only `fleetwarden check` reports it.",
    example: "`kubectl get pdb -o yaml` shows `disruptionsAllowed: 0`, because one of three pods is not ready.",
    fix: REPAIR,
};

const REPAIR: &str = "Repair the unhealthy pods before a drain.";

pub fn check(input: RuleInput<'_, '_>) -> Option<Fault> {
    let RuleInput::Status(budget, pool) = input else {
        return None;
    };
    blocked(budget, pool).unwrap_or_else(|error| Some(Fault::malformed(&error)))
}

/// Whether this rule raised the fault because of unhealthy pods, which no change to the budget
/// repairs.
pub fn blames_pods(fault: &Fault, budget: &Budget<'_>) -> bool {
    let number = |path| budget.object.field(path, count).ok().flatten().unwrap_or(0);
    fault.rule == RULE.id
        && budget.object.field("status.conditions", sync_failure) == Ok(None)
        && number("status.currentHealthy") < number("status.expectedPods")
}

fn blocked(budget: &Budget<'_>, pool: &Pool<'_>) -> Result<Option<Fault>, Invalid> {
    let object = &budget.object;
    let number = |path| object.field(path, count);
    if number("status.disruptionsAllowed")? != Some(0) {
        return Ok(None);
    }
    let fault = |why: String, fix: &str| {
        let cause = format!("{budget} allows no eviction now: {why}.");
        Ok(Some(RULE.fault(cause, fix).at("status.disruptionsAllowed")))
    };
    if let Some(message) = object.field("status.conditions", sync_failure)? {
        let why = format!(
            "its controller reports \"{}\"",
            text::shorten(&message, 200)
        );
        return fault(
            why,
            "Keep pods whose owner cannot scale out of its selector.",
        );
    }
    let observed = object.field("status.observedGeneration", Json::int)?;
    if observed.is_some() && observed < object.field("metadata.generation", Json::int)? {
        return Ok(None);
    }
    let healthy = number("status.currentHealthy")?.unwrap_or(0);
    let desired = number("status.desiredHealthy")?.unwrap_or(0);
    match number("status.expectedPods")?.unwrap_or(0) {
        0 if healthy == 0 => Ok(None),
        // A finished pod can always be evicted.
        _ if healthy == 0 && pool.has_only_jobs() && !pool.transient => Ok(None),
        0 => fault(
            "it counts no pod that has a controller".into(),
            &keep_all_but_one(healthy),
        ),
        expected => {
            let is_known = pool.unscalable.is_none() && pool.healthy >= expected.into();
            let fix = match healthy < expected {
                true => REPAIR.to_owned(),
                false if is_known => USE_MAX_UNAVAILABLE.to_owned(),
                false => keep_all_but_one(healthy),
            };
            fault(
                format!("{healthy} of {expected} pods are healthy, and it must keep {desired}"),
                &fix,
            )
        }
    }
}
