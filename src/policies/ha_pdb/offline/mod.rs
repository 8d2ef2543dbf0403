//! Judges plain objects together, as an end state. Each namespace's snapshot is built once.

mod dumped_pods;
mod inventory;
mod manifest;
mod operator_objects;
mod outlook;
mod proposal;
mod uncertainty;
mod unknown_pods;
mod unused;

use std::collections::HashMap;

use inventory::{Inventory, Namespace};
pub use outlook::BudgetOutlook;
use uncertainty::{PossibleBudgets, Uncertain};
use unknown_pods::PoolsWithBarePods;
use unused::UnusedBudgets;

use super::budget::Budget;
use super::owner;
use super::rule_input::{Coverage, RuleInput};
use super::rules::{self, blocked_now, blocks_drain, missing_budget};
use super::settings::HaPdbSettings;
use super::snapshot::{Member, Pool, Snapshot};
use crate::admission::request::Request;
use crate::kubernetes::Object;
use crate::policy::finding::Fault;
use crate::policy::settings::Settings;
use crate::policy::world::World;
use crate::value::invalid::Invalid;

/// The most pairs of a workload and a budget in one namespace. That many take about a second.
const MAX_PAIRS: usize = 2_000_000;

/// Faults, each with the position in the input of the object that it is reported on.
type PositionedFaults = Vec<(usize, Fault)>;

pub(super) fn survey(
    objects: &[Object<'_>],
    settings: &Settings<HaPdbSettings>,
    world: &dyn World,
) -> PositionedFaults {
    let mut inventory = Inventory::new(objects, &settings.own);
    let malformed = inventory.malformed.iter();
    let mut faults: PositionedFaults = malformed
        .map(|(position, error)| (*position, Fault::malformed(error)))
        .collect();
    faults.extend((inventory.namespaces.values_mut()).flat_map(Namespace::add_operator_objects));

    let mut snapshots = Vec::new();
    for namespace in inventory.namespaces.values() {
        let (contents, first) = (namespace.contents(), namespace.budgets.entries.first());
        match Snapshot::within(MAX_PAIRS, &contents) {
            Ok(snapshot) => snapshots.push((namespace, snapshot)),
            Err(fault) => faults.extend(first.map(|(place, _)| (place.position, *fault))),
        }
    }
    let budgets = snapshots
        .iter()
        .flat_map(|(namespace, _)| namespace.budgets.items());
    let survey = Survey {
        settings,
        world,
        unused: UnusedBudgets::new(snapshots.iter().map(|(_, snapshot)| snapshot)),
        possible: PossibleBudgets::new(budgets.collect()),
    };
    for (namespace, snapshot) in &snapshots {
        let uncertain = Uncertain::new(&namespace.unreadable, snapshot);
        faults.append(&mut survey.budgets(namespace, snapshot, &uncertain));
        faults.append(&mut survey.workloads(namespace, snapshot, &uncertain));
    }
    faults
}

/// The state that all namespaces of the input share.
struct Survey<'s> {
    settings: &'s Settings<HaPdbSettings>,
    world: &'s dyn World,
    unused: UnusedBudgets<'s>,
    possible: PossibleBudgets<'s>,
}

impl<'s> Survey<'s> {
    fn budgets(
        &self,
        namespace: &'s Namespace<'s>,
        snapshot: &'s Snapshot<'s>,
        uncertain: &Uncertain<'_>,
    ) -> PositionedFaults {
        let mut positioned = Vec::new();
        let bare_pods = PoolsWithBarePods::new(&namespace.bare_pods, snapshot);
        for (position, budget, pool) in positioned_budgets(namespace, snapshot) {
            if budget.object.is_terminating() {
                continue;
            }
            let mut faults = match uncertain.has_pool(pool) {
                true => Vec::new(),
                false => rules::judge(RuleInput::Pool(budget, pool)),
            };
            if faults.is_empty() && budget.is_refused_outright() {
                faults.push(blocks_drain::over_unknown_pods(budget));
            } else if faults.is_empty() && !budget.is_implied {
                faults = rules::judge(RuleInput::Status(budget, pool));
                faults.retain(|fault| {
                    blocked_now::blames_pods(fault, budget)
                        || !namespace.has_implied_budget_for(budget)
                });
            }
            let faults = faults
                .into_iter()
                .chain(rules::judge(RuleInput::Spec(budget)));
            let faults =
                faults.filter_map(|fault| owner::redirect(fault, budget, &self.settings.own));
            positioned
                .extend(faults.map(|fault| (position, bare_pods.qualify(fault, budget, pool))));
        }
        positioned
    }

    fn workloads(
        &self,
        namespace: &'s Namespace<'s>,
        snapshot: &'s Snapshot<'s>,
        uncertain: &Uncertain<'_>,
    ) -> PositionedFaults {
        let (mut positioned, mut uncovered) = (Vec::new(), Vec::new());
        let members = namespace.workloads.entries.iter().zip(&snapshot.members);
        for ((place, workload), &member) in
            members.filter(|(_, member)| !uncertain.has_workload(member.workload))
        {
            let coverage = Coverage::new(snapshot, member, &self.settings.own);
            let mut faults = rules::judge(RuleInput::Workload(&coverage));
            let has_no_fault = faults.is_empty();
            if has_no_fault {
                faults = rules::judge(RuleInput::Install(&coverage));
            }
            for mut fault in faults
                .into_iter()
                .filter(|fault| !self.exempts(fault, member))
            {
                if fault.rule == missing_budget::RULE.id && !has_no_fault {
                    let miss = self.unused.near_miss(workload);
                    if let Some(budget) = self.possible.over(workload) {
                        let reason = format!(
                            "whether {budget} selects its pods depends on a placeholder, or on a label that is set at run time"
                        );
                        fault = Fault::not_checked(reason);
                    } else if let Some(not_checked) =
                        miss.as_ref().and_then(unknown_pods::labelled_at_run_time)
                    {
                        fault = not_checked;
                    } else {
                        if let Some(miss) = miss {
                            missing_budget::name_near_miss(&mut fault, &miss);
                        }
                        uncovered.push((positioned.len(), workload));
                    }
                }
                fault.field = fault.field.map(|field| place.field(&field));
                positioned.push((place.position, fault));
            }
        }
        let proposals =
            proposal::budgets_for(uncovered.iter().map(|&(_, workload)| workload), snapshot);
        for ((index, _), proposal) in uncovered.iter().zip(proposals) {
            match (positioned.get_mut(*index), proposal) {
                (Some((_, fault)), Ok(yaml)) => fault.snippet = Some(yaml),
                (Some((_, fault)), Err(indistinguishable)) => {
                    fault.fix += &format!(
                        " First give its pods a label that those of {indistinguishable} lack."
                    )
                }
                (None, _) => {}
            }
        }
        positioned
    }

    /// Whether the workload is exempt. An exemption may also name a Deployment inside a
    /// ClusterServiceVersion.
    fn exempts(&self, fault: &Fault, member: Member<'_>) -> bool {
        let object = &member.workload.object;
        (self.settings.common).exempts(
            Some(&fault.rule),
            object,
            &Request::offline(object),
            self.world,
        )
    }
}

/// Each budget with its position in the input and its pool.
fn positioned_budgets<'s>(
    namespace: &'s Namespace<'s>,
    snapshot: &'s Snapshot<'s>,
) -> impl Iterator<Item = (usize, &'s Budget<'s>, &'s Pool<'s>)> {
    let pools: HashMap<_, _> = snapshot
        .pools
        .iter()
        .map(|pool| (pool.selector, pool))
        .collect();
    let entries = namespace.budgets.entries.iter();
    entries.filter_map(move |(place, budget)| {
        Some((place.position, budget, *pools.get(&budget.selector)?))
    })
}

/// What `status.disruptionsAllowed` becomes for each PodDisruptionBudget among `objects`, given as
/// JSON, once every pod is healthy and every autoscaled workload is at its minimum.
///
/// The result is in the order of `objects`, with `None` for an object that is not a budget. Every
/// Job is taken to have ended, and a DaemonSet counts `status.desiredNumberScheduled`.
pub fn allowed_evictions(objects: &[&str]) -> Result<Vec<Option<u64>>, Invalid> {
    let parsed = objects
        .iter()
        .enumerate()
        .map(|(position, text)| Object::parse(text).map_err(|error| error.within_item(position)));
    let objects = parsed.collect::<Result<Vec<_>, _>>()?;
    let options = HaPdbSettings::default();
    let inventory = Inventory::new(&objects, &options);
    if let Some((position, error)) = inventory.malformed.first() {
        return Err(error.clone().within_item(*position));
    }
    let mut allowed = vec![None; objects.len()];
    for namespace in inventory.namespaces.values() {
        let snapshot = Snapshot::new(&namespace.contents());
        for (position, budget, pool) in positioned_budgets(namespace, &snapshot) {
            if let Some(slot) = allowed.get_mut(position) {
                *slot = Some(pool.allowed(budget));
            }
        }
    }
    Ok(allowed)
}
