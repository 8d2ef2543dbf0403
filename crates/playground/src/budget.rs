//! How many evictions a PodDisruptionBudget allows at each replica count, as the rules see it.

use std::collections::{BTreeMap, HashSet};

use fleetwarden_check::{Config, ReportedFinding};
use fleetwarden_diagnose::drain::{Culprit, Drains};
use fleetwarden_manifests::LatestVersion;
use fleetwarden_rules::kubernetes::{Amount, Limit, ObjectId};
use fleetwarden_rules::{BudgetOutlook, Level, PolicyName};
use serde::Serialize;

use crate::outcome::{Pictures, worst_levels};

const SIZES_DRAWN: u64 = 10;

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct BudgetPicture {
    object: String,
    /// `minAvailable` or `maxUnavailable`, with its value.
    limit: String,
    /// The evictions that are allowed at consecutive replica counts.
    sizes: Vec<Evictions>,
    /// The evictions that are allowed for the workloads in the input, if the budget selects any.
    actual: Option<Evictions>,
    /// The reason why no pod can be evicted at any replica count, if there is one.
    obstacle: Option<String>,
    /// What sets the number of pods, such as "the floor of HPA web", if an autoscaler does.
    autoscaled: Option<String>,
    /// Whether the budget's status, or the answer of `can-drain`, shows that it holds a pod now.
    is_blocked_now: bool,
    /// The rules that object to these numbers, and that the settings turn off.
    rules_off: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct Evictions {
    pods: u64,
    evictable: u64,
}

pub fn pictures(
    latest: &BTreeMap<ObjectId, LatestVersion>,
    config: &Config,
    findings: &[ReportedFinding],
    drains: Option<&Drains>,
) -> Pictures<BudgetPicture> {
    let (ids, objects): (Vec<_>, Vec<_>) = latest
        .iter()
        .filter(|(_, version)| !version.is_removed)
        .map(|(id, version)| (id, &*version.json))
        .unzip();
    let outlooks = config
        .settings(PolicyName::HaPdb)
        .and_then(|settings| BudgetOutlook::of(settings, &objects).ok());
    let blocking = blocking_budgets(drains);
    let budgets = outlooks.into_iter().flatten().filter_map(|mut outlook| {
        let id = *ids.get(outlook.position)?;
        outlook.is_blocked_now |= blocking.contains(&(id.namespace.as_str(), id.name.as_str()));
        Some((id, outlook))
    });
    let levels = worst_levels(findings);
    let priority = |(id, outlook): &(&ObjectId, BudgetOutlook)| {
        let implied = implied_level(outlook);
        let is_about_drains = implied.is_some() || outlook.is_blocked_now;
        (levels.get(id).copied().max(implied), is_about_drains)
    };
    Pictures::of(budgets.collect(), priority, |(id, outlook)| {
        picture(id, outlook)
    })
}

/// The namespace and the name of each budget that blocks a drain.
fn blocking_budgets(drains: Option<&Drains>) -> HashSet<(&str, &str)> {
    let nodes = drains.into_iter().flat_map(|drains| &drains.nodes);
    let blockers = nodes.flat_map(|drain| &drain.blockers);
    let mut budgets = HashSet::new();
    for blocker in blockers.filter(|blocker| blocker.why.culprit != Culprit::Pod) {
        budgets.extend(
            blocker
                .budgets
                .iter()
                .map(|name| (&*blocker.namespace, &**name)),
        );
    }
    budgets
}

/// The level of the findings that a budget causes on its workloads. Those findings are not reported
/// on the budget itself.
fn implied_level(budget: &BudgetOutlook) -> Option<Level> {
    if budget.obstacle.is_some() || (budget.pods > 0 && budget.evictable == 0) {
        Some(Level::Deny)
    } else {
        (budget.pods > 1 && budget.evictable >= budget.pods).then_some(Level::Warn)
    }
}

fn picture(id: &ObjectId, outlook: BudgetOutlook) -> BudgetPicture {
    let evictions_at = |pods| Evictions {
        pods,
        evictable: outlook.evictable_at(pods),
    };
    // Without workloads, the interesting sizes are those around `minAvailable`.
    let centre = match (outlook.pods, outlook.limit) {
        (0, Limit::MinAvailable(Amount::Count(floor))) => floor.into(),
        (pods, _) => pods,
    };
    let last = (centre.saturating_add(3)).clamp(SIZES_DRAWN, i32::MAX.unsigned_abs().into());
    BudgetPicture {
        object: id.to_string(),
        limit: outlook.limit.to_string(),
        sizes: (last - SIZES_DRAWN + 1..=last).map(evictions_at).collect(),
        actual: (outlook.pods > 0).then(|| evictions_at(outlook.pods)),
        obstacle: outlook.obstacle,
        autoscaled: outlook.autoscaled,
        is_blocked_now: outlook.is_blocked_now,
        rules_off: outlook.rules_off,
    }
}
