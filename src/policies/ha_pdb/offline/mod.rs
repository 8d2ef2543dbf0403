//! Judges plain objects together, as an end state. Each namespace's snapshot is built once.

mod inventory;
mod manifest;
mod proposal;
mod unused;

use std::collections::HashMap;

use super::{
    budget::Budget,
    focus::{Coverage, Focus},
    rules::{self, blocks_drain, missing_budget},
    settings::HaPdbSettings,
    snapshot::{Pool, Snapshot},
};
use crate::{
    admission::{object::Object, request::Request},
    policy::{finding::Fault, settings::Settings, world::World},
    value::invalid::Invalid,
};
use inventory::{Inventory, Namespace};
use unused::Unused;

pub(super) fn survey(
    objects: &[Object<'_>],
    settings: &Settings<HaPdbSettings>,
    world: &dyn World,
) -> Vec<(usize, Fault)> {
    let inventory = Inventory::new(objects, &settings.own);
    let malformed = inventory.malformed.iter();
    let mut faults: Vec<_> = malformed
        .map(|(position, error)| (*position, Fault::malformed(error)))
        .collect();
    let namespaces = inventory.namespaces.values();
    let snapshots: Vec<_> = namespaces
        .map(|namespace| (namespace, Snapshot::new(&namespace.contents())))
        .collect();
    let unused = Unused::new(snapshots.iter().map(|(_, snapshot)| snapshot));

    for (namespace, snapshot) in &snapshots {
        for (position, budget, pool) in placed_budgets(namespace, snapshot) {
            if !budget.object.is_terminating() {
                faults.extend(judge_budget(budget, pool).map(|fault| (position, fault)));
            }
        }
        let mut uncovered = Vec::new();
        for ((place, workload), &member) in
            namespace.workloads.entries.iter().zip(&snapshot.members)
        {
            let coverage = Coverage::new(snapshot, member, &settings.own);
            let mut found = rules::judge(Focus::Workload(&coverage));
            let is_sound = found.is_empty();
            if is_sound {
                found = rules::judge(Focus::Install(&coverage));
            }
            // For the Deployment inside a ClusterServiceVersion, which exemptions may name too.
            let (object, request) = (&workload.object, || Request::offline(&workload.object));
            found.retain(|it| {
                !settings
                    .common
                    .exempts(Some(&it.rule), object, &request(), world)
            });
            for mut fault in found {
                fault.field = fault.field.map(|field| place.field(&field));
                if fault.rule == missing_budget::RULE.id && !is_sound {
                    if let Some(miss) = unused.near_miss(workload) {
                        missing_budget::name_near_miss(&mut fault, &miss);
                    }
                    uncovered.push((faults.len(), workload));
                }
                faults.push((place.position, fault));
            }
        }
        let proposals =
            proposal::budgets_for(uncovered.iter().map(|&(_, workload)| workload), snapshot);
        for ((at, _), proposal) in uncovered.iter().zip(proposals) {
            match (faults.get_mut(*at), proposal) {
                (Some((_, fault)), Ok(yaml)) => fault.snippet = Some(yaml),
                (Some((_, fault)), Err(twin)) => {
                    fault.fix += &format!(" First give its pods a label that those of {twin} lack.")
                }
                (None, _) => {}
            }
        }
    }
    faults
}

fn judge_budget<'s>(budget: &Budget<'s>, pool: &Pool<'s>) -> impl Iterator<Item = Fault> {
    let mut faults = rules::judge(Focus::Pool(budget, pool));
    if faults.is_empty() && budget.is_refused_outright() {
        faults.push(blocks_drain::at_every_size(budget));
    } else if faults.is_empty() {
        faults = rules::judge(Focus::Status(budget, pool));
    }
    faults.into_iter().chain(rules::judge(Focus::Spec(budget)))
}

/// Each budget with its position in the input and its pool.
fn placed_budgets<'s>(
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

/// What `status.disruptionsAllowed` becomes for each PodDisruptionBudget among `objects`, given as JSON, once
/// every pod is healthy and every autoscaled workload is at its floor.
///
/// The result is in the order of `objects`, with `None` for what is no budget. Every Job has ended, and a
/// DaemonSet counts `status.desiredNumberScheduled`.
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
        for (position, budget, pool) in placed_budgets(namespace, &snapshot) {
            if let Some(slot) = allowed.get_mut(position) {
                *slot = Some(pool.allowed(budget));
            }
        }
    }
    Ok(allowed)
}
