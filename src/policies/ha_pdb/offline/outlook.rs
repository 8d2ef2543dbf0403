//! What the rules make of each budget, for tools that draw it.

use std::collections::HashMap;

use super::super::HaPdb;
use super::super::focus::Coverage;
use super::super::rules::overlapping_budgets;
use super::super::settings::HaPdbSettings;
use super::super::snapshot::Snapshot;
use super::doubt::Doubted;
use super::inventory::Inventory;
use super::{MOST_PAIRS, placed_budgets};
use crate::kubernetes::{Limit, Object};
use crate::policy::settings::Settings;
use crate::value::invalid::Invalid;

/// One budget, with every pod healthy and every autoscaled workload at its floor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BudgetOutlook {
    /// Its place among the objects.
    pub position: usize,
    /// Its number.
    pub limit: Limit,
    /// How many pods it selects. Zero also where the objects do not tell.
    pub pods: u64,
    /// How many of them may go at once.
    pub evictable: u64,
    /// What stops its pods at every size, in a sentence.
    pub obstacle: Option<String>,
}

impl BudgetOutlook {
    /// Those of the budgets among `objects`, under these settings of `ha-pdb`. All are JSON.
    pub fn of(settings: &str, objects: &[&str]) -> Result<Vec<Self>, Invalid> {
        let options = Settings::load::<HaPdb>(settings)?.own;
        let objects = Vec::from_iter(
            objects
                .iter()
                .map(|it| Object::parse(it).unwrap_or_default()),
        );
        let mut inventory = Inventory::new(&objects, &options);
        let mut all = Vec::new();
        for namespace in inventory.namespaces.values_mut() {
            namespace.complete();
            let Ok(snapshot) = Snapshot::within(MOST_PAIRS, &namespace.contents()) else {
                continue;
            };
            let (doubted, overlaps) = (
                Doubted::new(&namespace.remains, &snapshot),
                overlaps(&snapshot, &options),
            );
            for (position, budget, pool) in
                placed_budgets(namespace, &snapshot).filter(|it| !it.1.is_implied)
            {
                let is_known = !doubted.has_pool(pool);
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

    /// How many of so many pods could go.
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
        let mut budgets = Vec::from_iter(covers.iter().flat_map(|it| &it.pool.budgets));
        budgets.retain(|it| !overlaps.contains_key(it.name()));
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
