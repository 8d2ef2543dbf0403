//! The evictions that each budget allows, for tools that draw them.

use std::collections::HashMap;

use super::dumped_pods::DumpedPods;
use super::inventory::Inventory;
use super::uncertainty::Uncertain;
use super::{MAX_PAIRS, positioned_budgets};
use crate::kubernetes::{Limit, Object, count};
use crate::policies::ha_pdb::HaPdb;
use crate::policies::ha_pdb::budget::Budget;
use crate::policies::ha_pdb::rule_input::{Coverage, RuleInput};
use crate::policies::ha_pdb::rules::{self, blocked_now, budget_too_loose, overlapping_budgets};
use crate::policies::ha_pdb::settings::HaPdbSettings;
use crate::policies::ha_pdb::snapshot::{Pool, Snapshot};
use crate::policy::finding::Action;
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
    /// What sets the number of pods, such as "the floor of HPA web", if an autoscaler does.
    pub autoscaled: Option<String>,
    /// Whether the budget's status allows no eviction.
    pub is_blocked_now: bool,
    /// The rules that object to these numbers, and that the settings turn off.
    pub rules_off: Vec<String>,
}

impl BudgetOutlook {
    /// The outlook of each budget among `objects`, under these settings of `ha-pdb`. Both are JSON.
    pub fn of(settings: &str, objects: &[&str]) -> Result<Vec<Self>, Invalid> {
        let settings = Settings::load::<HaPdb>(settings)?;
        let objects = Vec::from_iter(
            objects
                .iter()
                .map(|text| Object::parse(text).unwrap_or_default()),
        );
        let mut inventory = Inventory::new(&objects, &settings.own);
        let mut all = Vec::new();
        for namespace in inventory.namespaces.values_mut() {
            namespace.add_operator_objects();
            let Ok(snapshot) = Snapshot::within(MAX_PAIRS, &namespace.contents()) else {
                continue;
            };
            let uncertain = Uncertain::new(&namespace.unreadable, &snapshot);
            let overlaps = overlaps(&snapshot, &settings.own);
            let dumped = DumpedPods::by_selector(&namespace.pods, &snapshot);
            for (position, budget, pool) in
                positioned_budgets(namespace, &snapshot).filter(|(_, budget, _)| !budget.is_implied)
            {
                let selection = Selection {
                    budget,
                    pool,
                    dumped: dumped.get(pool.selector).cloned().unwrap_or_default(),
                    overlap: overlaps.get(budget.name()),
                };
                let mut outlook = selection.outlook(position, &settings);
                if uncertain.has_pool(pool) {
                    (outlook.pods, outlook.obstacle) = (0, None);
                }
                all.push(outlook);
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

/// A budget, and all that the objects tell of its pods.
struct Selection<'s> {
    budget: &'s Budget<'s>,
    pool: &'s Pool<'s>,
    dumped: DumpedPods,
    /// The obstacle, if a second budget selects the pods of one of its workloads.
    overlap: Option<&'s String>,
}

impl Selection<'_> {
    fn outlook(&self, position: usize, settings: &Settings<HaPdbSettings>) -> BudgetOutlook {
        let Self { budget, pool, .. } = *self;
        let (pods, scale) = self.size();
        let obstacle = self.obstacle(scale);
        let evictable = match obstacle {
            Some(_) => 0,
            None => budget.limit.allowed(pods, scale),
        };
        let inputs = [
            RuleInput::Pool(budget, pool),
            RuleInput::Status(budget, pool),
        ];
        let faults = inputs.into_iter().flat_map(rules::judge);
        let mut objections = Vec::from_iter(faults.map(|fault| fault.rule.into_owned()));
        if self.overlap.is_some() {
            objections.push(overlapping_budgets::RULE.id.into());
        } else if pool.healthy > 1 && evictable >= pods {
            objections.push(budget_too_loose::RULE.id.into());
        }
        let is_blocked_now = objections.iter().any(|rule| rule == blocked_now::RULE.id);
        objections.retain(|rule| settings.common.action(rule, Action::Warn) == Action::Off);
        let autoscaler = pool.example.and_then(|member| member.autoscaler);
        BudgetOutlook {
            position,
            limit: budget.limit,
            pods,
            evictable,
            obstacle,
            autoscaled: autoscaler.map(|autoscaler| autoscaler.describe_floor()),
            is_blocked_now,
            rules_off: objections,
        }
    }

    /// The number of selected pods, and the replicas of their controllers. The dumped Pods count
    /// where no workload accounts for them.
    fn size(&self) -> (u64, u64) {
        let DumpedPods { owned, bare, .. } = self.dumped;
        if self.pool.healthy > 0 || owned == 0 {
            return (self.pool.healthy.saturating_add(bare), self.pool.scale);
        }
        // The dump may be of one node alone, or lack the pods that could not be created.
        let expected = self.budget.object.field("status.expectedPods", count);
        let expected = expected
            .ok()
            .flatten()
            .filter(|_| self.budget.limit.needs_scale());
        let scale = owned.max(expected.unwrap_or(0).into());
        (scale + bare, scale)
    }

    fn obstacle(&self, scale: u64) -> Option<String> {
        let Self { budget, dumped, .. } = self;
        if budget.limit.needs_scale() {
            let owner = self.pool.unscalable.map(ToString::to_string);
            if let Some(owner) = owner.as_ref().or(dumped.unscalable_owner.as_ref()) {
                return Some(format!(
                    "It also selects pods of {owner}, which cannot be scaled, so it allows none at any size."
                ));
            } else if scale == 0 && dumped.bare > 0 {
                return Some(format!(
                    "Its pods have no owner, and {} counts only pods that have one.",
                    budget.limit
                ));
            }
        }
        self.overlap.cloned().or_else(|| {
            let (pod, budgets) = dumped.overlap.as_ref()?;
            let other = budgets.iter().find(|name| *name != budget.name())?;
            Some(format!(
                "A second budget, {other}, selects Pod {pod} too, so evicting it fails."
            ))
        })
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
