//! How many pods a budget lets go at each replica count. The rules do the arithmetic.

use std::collections::BTreeMap;

use fleetwarden_check::{LatestVersion, ObjectId};
use fleetwarden_rules::allowed_evictions;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::outcome::{MAX_PICTURES, Pictures};

const SIZES_DRAWN: u64 = 10;
const LIMITS: [&str; 2] = ["minAvailable", "maxUnavailable"];

#[derive(Serialize)]
pub struct BudgetPicture {
    object: String,
    /// `minAvailable` or `maxUnavailable`, as written.
    limit: Map<String, Value>,
    /// For one Deployment, at consecutive sizes.
    sizes: Vec<Evictions>,
    /// For the workloads in the input, if the budget selects any.
    actual: Option<Evictions>,
}

#[derive(Clone, Copy, Serialize)]
struct Evictions {
    pods: u64,
    evictable: u64,
}

pub fn pictures(latest: &BTreeMap<ObjectId, LatestVersion>) -> Pictures<BudgetPicture> {
    let budgets: Vec<_> = (latest.iter().enumerate())
        .filter(|(_, (id, _))| id.group == "policy" && id.kind == "PodDisruptionBudget")
        .collect();
    let objects: Vec<&str> = latest.values().map(|it| &*it.json).collect();
    let drawn = (budgets.iter().take(MAX_PICTURES))
        .filter_map(|(place, (id, _))| picture(id, *place, &objects));
    Pictures {
        drawn: drawn.collect(),
        total: budgets.len(),
    }
}

/// None for a malformed budget, which the report names.
fn picture(id: &ObjectId, place: usize, objects: &[&str]) -> Option<BudgetPicture> {
    let budget: Value = serde_json::from_str(objects.get(place)?).ok()?;
    let mut limit = budget.get("spec")?.as_object()?.clone();
    limit.retain(|key, value| LIMITS.contains(&key.as_str()) && !value.is_null());

    let actual = actual(&budget, place, objects);
    // Without workloads, the interesting sizes are those around `minAvailable`.
    let floor = || limit.get("minAvailable")?.as_u64();
    let centre = actual.map(|it| it.pods).or_else(floor).unwrap_or(0);
    let last = (centre.saturating_add(3)).clamp(SIZES_DRAWN, i32::MAX.unsigned_abs().into());
    let sizes = (last - SIZES_DRAWN + 1..=last).map(|pods| at_size(&limit, pods));
    Some(BudgetPicture {
        object: id.to_string(),
        sizes: sizes.collect::<Option<_>>()?,
        limit,
        actual,
    })
}

fn actual(budget: &Value, place: usize, objects: &[&str]) -> Option<Evictions> {
    // A twin that protects nothing lets every selected pod go, and so counts them.
    let selector = budget.pointer("/spec/selector")?;
    let spec = json!({"selector": selector, "minAvailable": 0});
    let twin = budget_with(budget.pointer("/metadata/namespace")?, &spec);
    let allowed = allowed_evictions(&[objects, &[&twin]].concat()).ok()?;
    let (pods, evictable) = ((*allowed.last()?)?, (*allowed.get(place)?)?);
    (pods > 0).then_some(Evictions { pods, evictable })
}

fn at_size(limit: &Map<String, Value>, pods: u64) -> Option<Evictions> {
    let mut spec = limit.clone();
    spec.insert("selector".to_owned(), json!({}));
    let budget = budget_with(&"sample".into(), &spec.into());
    let workload = json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": "sample", "namespace": "sample"},
        "spec": {"replicas": pods},
    });
    let allowed = allowed_evictions(&[&budget, &workload.to_string()]).ok()?;
    let evictable = (*allowed.first()?)?;
    Some(Evictions { pods, evictable })
}

fn budget_with(namespace: &Value, spec: &Value) -> String {
    json!({
        "apiVersion": "policy/v1",
        "kind": "PodDisruptionBudget",
        // No real budget can have this name.
        "metadata": {"name": "(sample)", "namespace": namespace},
        "spec": spec,
    })
    .to_string()
}
