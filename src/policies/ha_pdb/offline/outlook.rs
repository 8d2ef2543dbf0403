//! The evictions that each budget allows, for tools that draw them.

use std::collections::HashMap;

use super::inventory::Inventory;
use super::uncertainty::Uncertain;
use super::{MAX_PAIRS, positioned_budgets};
use crate::kubernetes::{Limit, Object};
use crate::policies::ha_pdb::HaPdb;
use crate::policies::ha_pdb::rule_input::Coverage;
use crate::policies::ha_pdb::rules::overlapping_budgets;
use crate::policies::ha_pdb::settings::HaPdbSettings;
use crate::policies::ha_pdb::snapshot::Snapshot;
use crate::policy::settings::Settings;
use crate::value::invalid::Invalid;

/// One budget, with every pod healthy and every autoscaled workload at its floor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BudgetOutlook {
    /// The budget's position among the objects.
    pub position: usize,
    /// The budget's `minAvailable` or `maxUnavailable`.
    pub limit: Limit,
    /// The number of selected pods, or zero if the objects do not tell.
    pub pods: u64,
    /// The number of pods that may be evicted at once.
    pub evictable: u64,
    /// A sentence on what blocks evictions at every size, if anything does.
    pub obstacle: Option<String>,
}

impl BudgetOutlook {
    /// The outlook of each budget among `objects`, under these settings of `ha-pdb`. Both are JSON.
    pub fn of(settings: &str, objects: &[&str]) -> Result<Vec<Self>, Invalid> {
        let options = Settings::load::<HaPdb>(settings)?.own;
        let objects = Vec::from_iter(
            objects
                .iter()
                .map(|text| Object::parse(text).unwrap_or_default()),
        );
        let mut inventory = Inventory::new(&objects, &options);
        let mut all = Vec::new();
        for namespace in inventory.namespaces.values_mut() {
            namespace.add_operator_objects();
            let Ok(snapshot) = Snapshot::within(MAX_PAIRS, &namespace.contents()) else {
                continue;
            };
            let (uncertain, overlaps) = (
                Uncertain::new(&namespace.unreadable, &snapshot),
                overlaps(&snapshot, &options),
            );
            for (position, budget, pool) in
                positioned_budgets(namespace, &snapshot).filter(|(_, budget, _)| !budget.is_implied)
            {
                let is_known = !uncertain.has_pool(pool);
                let unscalable = pool.unscalable_owner(budget).map(|owner| {
                    format!("It also selects pods of {owner}, which cannot be scaled, so it allows none at any size.")
                });
                let obstacle = unscalable
                    .or_else(|| overlaps.get(budget.name()).cloned())
                    .filter(|_| is_known);
                all.push(Self {
                    position,
                    limit: budget.limit,
                    pods: if is_known { pool.healthy } else { 0 },
                    evictable: if obstacle.is_some() {
                        0
                    } else {
                        pool.allowed(budget)
                    },
                    obstacle,
                });
            }
        }
        Ok(all)
    }

    /// The number of evictions that the budget would allow if it selected this many pods.
    pub fn evictable_at(&self, pods: u64) -> u64 {
        match &self.obstacle {
            _ if pods == self.pods => self.evictable,
            Some(_) => 0,
            None => self.limit.allowed(pods, pods),
        }
    }
}

/// The obstacle of each budget that shares a pod with another, by its name.
fn overlaps<'s>(
    snapshot: &'s Snapshot<'s>,
    options: &'s HaPdbSettings,
) -> HashMap<&'s str, String> {
    let mut overlaps = HashMap::new();
    for &member in &snapshot.members {
        let covers = Coverage::new(snapshot, member, options).at_floor;
        let Some((first, second)) = overlapping_budgets::pair(member, &covers) else {
            continue;
        };
        let mut budgets = Vec::from_iter(covers.iter().flat_map(|cover| &cover.pool.budgets));
        budgets.retain(|budget| !overlaps.contains_key(budget.name()));
        for budget in budgets {
            let other = if budget.name() == first.name() {
                second
            } else {
                first
            };
            let (other, workload) = (other.name(), member.workload);
            overlaps.insert(budget.name(), format!("A second budget, {other}, selects pods of {workload} too, so evicting them fails."));
        }
    }
    overlaps
}
