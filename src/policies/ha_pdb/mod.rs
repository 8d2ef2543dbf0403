//! `ha-pdb`: every highly available workload has a PodDisruptionBudget that protects it and lets nodes drain.
//!
//! The rules judge a [`snapshot`] of one namespace. [`offline`] builds it from files; [`admission`] builds it
//! from as few look-ups as the verdict needs, and compares it before and after the request.

mod admission;
mod autoscaler;
mod budget;
mod custom_kind;
mod index;
mod job;
mod kind;
mod labels;
mod near_miss;
mod offline;
mod operators;
mod owner;
mod pods;
mod registration;
mod rule_input;
mod rules;
mod selector;
mod settings;
mod snapshot;
#[cfg(test)]
mod tests;
mod workload;

pub use offline::{BudgetOutlook, allowed_evictions};
use settings::HaPdbSettings;

use crate::admission::request::Request;
use crate::kubernetes::Object;
use crate::kubernetes::kinds::group_and_version;
use crate::policy::Rules;
use crate::policy::checks::{ChangeChecks, Checks, Needs, ObjectChecks};
use crate::policy::finding::{Explanation, Fault};
use crate::policy::own_kind::OwnKind;
use crate::policy::registration::Registration;
use crate::policy::settings::Settings;
use crate::policy::world::World;
use crate::value::invalid::Invalid;
use crate::value::json::Json;

/// The rule that reads a budget's status.
pub const BLOCKED_NOW: &str = rules::blocked_now::RULE.id;

/// The rule for a budget that allows no eviction even when its pods are healthy.
pub const BLOCKS_DRAIN: &str = rules::blocks_drain::RULE.id;

/// The rule for such a budget over one replica.
pub const PINS_SINGLE_REPLICA: &str = rules::pins_single_replica::RULE.id;

/// The rule for a pod with more than one budget.
pub const OVERLAPPING_BUDGETS: &str = rules::overlapping_budgets::RULE.id;

/// The rules for a workload that a drain may stop.
pub const OUTAGE_RULES: &[&str] = &[
    rules::missing_budget::RULE.id,
    rules::budget_too_loose::RULE.id,
];

/// The `ha-pdb` policy.
#[derive(Clone, Copy, Debug)]
pub struct HaPdb;

impl Rules for HaPdb {
    const NAME: &str = "ha-pdb";
    const CHECKS: Checks = Checks {
        objects: ObjectChecks::OwnKinds,
        changes: ChangeChecks::Worsening,
        needs: Needs::Namespace,
        grouped_rules: &[rules::unhealthy_pods_block::RULE.id],
        points_to_chart: true,
        ..Checks::WRITES
    };

    type Settings = HaPdbSettings;

    fn rule_ids(_: &HaPdbSettings) -> Vec<&str> {
        rules::ALL.iter().map(|(rule, _)| rule.id).collect()
    }

    fn explain(_: &HaPdbSettings) -> Vec<Explanation> {
        rules::ALL.iter().map(|(rule, _)| rule.explain()).collect()
    }

    fn validate(settings: &Settings<HaPdbSettings>) -> Result<(), Invalid> {
        settings.own.validate()
    }

    fn narrow(settings: &mut Settings<HaPdbSettings>, written: Json<'_>) -> Vec<Invalid> {
        settings.own.narrow(written)
    }

    fn own_kinds(settings: &HaPdbSettings) -> Vec<OwnKind> {
        let kinds = settings
            .workload_kinds
            .iter()
            .enumerate()
            .map(|(index, custom)| {
                let group = group_and_version(&custom.api_version).0;
                OwnKind::new(format!("workloadKinds[{index}].kind"), group, &custom.kind)
            });
        kinds.collect()
    }

    fn registration() -> Registration {
        registration::of_presets()
    }

    fn judge(
        request: &Request<'_>,
        settings: &Settings<HaPdbSettings>,
        world: &dyn World,
    ) -> Vec<Fault> {
        admission::judge(request, settings, world)
    }

    fn survey(
        objects: &[Object<'_>],
        settings: &Settings<HaPdbSettings>,
        world: &dyn World,
    ) -> Vec<(usize, Fault)> {
        offline::survey(objects, settings, world)
    }
}
