//! `can-drain` on a workload's pods agrees with `ha-pdb` on its manifests.

use fleetwarden_rules::{Lookup, LookupError, PolicyName, Timestamp, World};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::{DrainOutcome, drains, patched};

struct NoCluster;

impl World for NoCluster {
    fn look_up(&self, _: &Lookup<'_>) -> Result<String, LookupError> {
        Err(LookupError::NotFound)
    }

    fn now(&self) -> Timestamp {
        Timestamp::from_unix(0)
    }
}

/// How the drain ends, and whether it stops the workload.
type Prediction = (DrainOutcome, bool);

fn by_ha_pdb(replicas: i64, budgets: &[Value]) -> Prediction {
    let template = json!({"metadata": {"labels": {"app": "web"}}});
    let workload = json!({
        "apiVersion": "apps/v1", "kind": "StatefulSet", "metadata": {"name": "web"},
        "spec": {"replicas": replicas, "template": template},
    });
    let objects = Vec::from_iter(budgets.iter().chain([&workload]).map(Value::to_string));
    let objects = Vec::from_iter(objects.iter().map(String::as_str));
    let policy = PolicyName::HaPdb.load("{}").unwrap();
    let findings = policy.survey(&objects, &NoCluster).concat();
    let has = |rule| findings.iter().any(|finding| finding.rule == rule);
    let outcome = if has("overlapping-budgets") {
        DrainOutcome::Fails
    } else if has("blocks-drain") {
        DrainOutcome::Hangs
    } else {
        DrainOutcome::Drains
    };
    (outcome, has("missing-budget"))
}

/// All pods are healthy and on one node. Each budget has the status that it would have if it
/// selected them, so `can-drain` has to find out by itself which budgets do.
fn by_can_drain(replicas: i64, budgets: &[Value]) -> Prediction {
    let stored = budgets.iter().map(|budget| {
        let pods = |amount: &Value| {
            let percent = amount.as_str().map(|text| text.trim_end_matches('%'));
            let percent = percent.map(|digits| digits.parse::<i64>().unwrap());
            (amount.as_i64()).or(percent.map(|percent| (replicas * percent + 99) / 100))
        };
        let spec = &budget["spec"];
        let desired = pods(&spec["minAvailable"])
            .unwrap_or_else(|| replicas - pods(&spec["maxUnavailable"]).unwrap());
        let status = json!({
            "disruptionsAllowed": (replicas - desired).max(0),
            "currentHealthy": replicas, "desiredHealthy": desired, "expectedPods": replicas,
        });
        patched(budget.clone(), json!({"status": status}))
    });
    let pods = Vec::from_iter((0..replicas).map(|ordinal| format!("web-{ordinal}@a")));
    let pods = Vec::from_iter(pods.iter().map(String::as_str));
    let drain = drains(&pods, &Vec::from_iter(stored)).nodes.remove(0);
    (drain.outcome, !drain.outages.is_empty())
}

fn budget(name: &str, api_version: &str, mut spec: Value, selector: Value) -> Value {
    spec["selector"] = selector;
    json!({
        "apiVersion": api_version, "kind": "PodDisruptionBudget", "metadata": {"name": name},
        "spec": spec,
    })
}

fn selector() -> impl Strategy<Value = Value> {
    let key = || select(&["app", "app", "tier"][..]);
    let value = select(&["web", "web", "web", "db", "", "not a label", "-web"][..]);
    let operator = select(&["In", "NotIn", "Exists", "DoesNotExist"][..]);
    let expression = (key(), operator, vec(value, 1..3)).prop_map(|(key, operator, values)| {
        let values = operator.ends_with("In").then_some(values);
        json!({"key": key, "operator": operator, "values": values})
    });
    let labels = vec((key(), select(&["web", "web", "db"][..])), 0..2);
    let selector = (labels, vec(expression, 0..3)).prop_map(|(labels, expressions)| {
        json!({"matchLabels": Value::from_iter(labels), "matchExpressions": expressions})
    });
    prop_oneof![9 => selector, 1 => Just(Value::Null)]
}

/// No limit here blocks at every size, which `ha-pdb` reports whatever the budget selects.
fn budgets() -> impl Strategy<Value = Vec<Value>> {
    let limit = select(vec![
        json!({"minAvailable": 1}),
        json!({"minAvailable": 3}),
        json!({"minAvailable": "50%"}),
        json!({"minAvailable": "75%"}),
        json!({"maxUnavailable": 1}),
        json!({"maxUnavailable": "34%"}),
    ]);
    let api_version = select(&["policy/v1", "policy/v1beta1"][..]);
    vec((api_version, limit, selector()), 1..4).prop_map(|budgets| {
        let named = budgets.into_iter().zip(["a", "b", "c"]);
        named
            .map(|((version, limit, selector), name)| budget(name, version, limit, selector))
            .collect()
    })
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::with_cases(300)
    })]

    #[test]
    fn can_drain_agrees_with_ha_pdb(replicas in 2..6_i64, budgets in budgets()) {
        prop_assert_eq!(by_can_drain(replicas, &budgets), by_ha_pdb(replicas, &budgets));
    }
}

#[test]
fn a_value_that_no_label_may_have_makes_a_budget_select_nothing() {
    for (values, expected) in [
        (["web", "db"], (DrainOutcome::Hangs, false)),
        (["web", "not a label"], (DrainOutcome::Drains, true)),
    ] {
        let expression = json!({"key": "app", "operator": "In", "values": values});
        let selector = json!({"matchExpressions": [expression]});
        let budgets = [budget(
            "old",
            "policy/v1",
            json!({"minAvailable": 2}),
            selector,
        )];
        assert_eq!(by_ha_pdb(2, &budgets), expected);
        assert_eq!(by_can_drain(2, &budgets), expected);
    }
}
