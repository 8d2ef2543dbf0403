//! How many pods a budget lets go at each replica count, as the rules see it.

use std::collections::{BTreeMap, HashSet};

use fleetwarden_check::{Config, ReportedFinding};
use fleetwarden_manifests::LatestVersion;
use fleetwarden_rules::kubernetes::{Amount, Limit, ObjectId};
use fleetwarden_rules::{BLOCKED_NOW, BudgetOutlook, Level, PolicyName};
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
    /// At consecutive sizes.
    sizes: Vec<Evictions>,
    /// For the workloads in the input, if the budget selects any.
    actual: Option<Evictions>,
    /// What stops its pods at every size.
    obstacle: Option<String>,
    /// Whether its status allows none.
    is_blocked_now: bool,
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
) -> Pictures<BudgetPicture> {
    let (ids, objects): (Vec<_>, Vec<_>) = latest.iter().map(|(id, it)| (id, &*it.json)).unzip();
    let outlooks = config
        .settings(PolicyName::HaPdb)
        .and_then(|it| BudgetOutlook::of(it, &objects).ok());
    let budgets = outlooks
        .into_iter()
        .flatten()
        .filter_map(|it| Some((*ids.get(it.position)?, it)));
    let weights = worst_levels(findings);
    let blocked = HashSet::<_>::from_iter(
        findings
            .iter()
            .filter(|it| it.rule == BLOCKED_NOW)
            .map(|it| &it.object),
    );
    let weight = |(id, it): &(&ObjectId, BudgetOutlook)| {
        let implied = implied_level(it);
        let is_about_drains = implied.is_some() || blocked.contains(id);
        (weights.get(id).copied().max(implied), is_about_drains)
    };
    Pictures::of(budgets.collect(), weight, |(id, it)| {
        picture(id, it, blocked.contains(id))
    })
}

/// What a budget draws on its workloads, whose findings do not name it.
fn implied_level(budget: &BudgetOutlook) -> Option<Level> {
    if budget.obstacle.is_some() || (budget.pods > 0 && budget.evictable == 0) {
        Some(Level::Deny)
    } else {
        (budget.pods > 1 && budget.evictable >= budget.pods).then_some(Level::Warn)
    }
}

fn picture(id: &ObjectId, outlook: BudgetOutlook, is_blocked_now: bool) -> BudgetPicture {
    let at = |pods| Evictions {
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
        sizes: (last - SIZES_DRAWN + 1..=last).map(at).collect(),
        actual: (outlook.pods > 0).then(|| at(outlook.pods)),
        obstacle: outlook.obstacle,
        is_blocked_now,
    }
}
