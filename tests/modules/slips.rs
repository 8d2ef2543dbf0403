//! Settings with a mistake: the command refuses them by path, and a module reads them narrowly.

use fleetwarden_rules::{PolicyName, Response, Timestamp, World};
use fleetwarden_tests::{FixedWorld, rules_named};
use serde_json::{Value, json};

use crate::POLICIES;

/// The module's answer, once the command has refused the settings at `path`.
#[track_caller]
fn answer(name: PolicyName, settings: &Value, path: &str, request: &Value) -> Response {
    let settings = settings.to_string();
    assert_eq!(name.load(&settings).unwrap_err().path(), path);
    let policy = POLICIES.iter().find(|policy| policy.name == name).unwrap();
    let (module, world) = (policy.module().unwrap(), FixedWorld::default());
    let checked = module.validate_settings(&settings, &world).unwrap();
    assert_eq!(checked.message, None, "policy-server would not start");
    module
        .validate(&request.to_string(), &settings, &world)
        .unwrap()
}

/// An AzureMachine that has been deleting for `seconds`.
fn machine(seconds: i64, finalizers: &[&str]) -> Value {
    let since = Timestamp::from_unix(FixedWorld::default().now().unix() - seconds).to_string();
    json!({"metadata": {
        "name": "a", "namespace": "shop", "labels": {"tier": "batch"},
        "deletionTimestamp": since, "finalizers": finalizers,
    }})
}

const KIND: &str = "infrastructure.cluster.x-k8s.io/AzureMachine";

fn request(user: &str, object: &Value, old: Option<&Value>) -> Value {
    json!({
        "kind": {"group": "infrastructure.cluster.x-k8s.io", "version": "v1beta1", "kind": "AzureMachine"},
        "operation": if old.is_some() { "UPDATE" } else { "CREATE" },
        "userInfo": {"username": user}, "object": object, "oldObject": old,
    })
}

fn removal() -> Value {
    let held = machine(900, &["azuremachine.infrastructure.cluster.x-k8s.io"]);
    request("ann", &machine(900, &[]), Some(&held))
}

#[track_caller]
fn assert_removal_denied(settings: &Value, path: &str) {
    let response = answer(PolicyName::FinalizerGuard, settings, path, &removal());
    assert_eq!(response.code, Some(403), "{response:?}");
}

#[test]
fn an_exemption_with_a_blank_key_matches_nothing() {
    for key in [
        "rules",
        "namespaces",
        "names",
        "labels",
        "users",
        "groups",
        "until",
    ] {
        let mut entry = json!({"rules": ["*"], "namespaces": ["shop"]});
        entry[key] = Value::Null;
        let path = format!("exempt[0].{key}");
        assert_removal_denied(&json!({"exempt": [entry]}), &path);
        assert_removal_denied(&json!({"exempt": [{key: null}]}), &path);
    }
    let entry = json!({"labels": {"tier": "batch", "team": null}});
    assert_removal_denied(&json!({"exempt": [entry]}), "exempt[0].labels.team");
}

#[test]
fn the_other_exemptions_still_apply() {
    let settings = json!({"exempt": [{"names": null}, {"users": ["ann"], "reason": null}]});
    let policy = PolicyName::FinalizerGuard;
    assert!(answer(policy, &settings, "exempt[0].names", &removal()).accepted);
}

#[test]
fn a_misspelt_key_with_no_value_is_refused_by_the_command() {
    for (settings, path) in [
        (json!({"exmept": null}), "exmept"),
        (
            json!({"levels": {"early-removl": null}}),
            "levels.early-removl",
        ),
        (
            json!({"exempt": [{"names": ["b"], "user": null}]}),
            "exempt[0].user",
        ),
        (json!({"controllers": {"azure": null}}), "controllers.azure"),
    ] {
        assert_removal_denied(&settings, path);
    }
    let unset = json!({"exempt": null, "levels": {"early-removal": null}, "controllers": null});
    assert!(PolicyName::FinalizerGuard.load(&unset.to_string()).is_ok());
}

#[test]
fn an_alternative_is_never_opened_by_a_slip() {
    for (alternative, key) in [
        (json!({"users": null}), "users"),
        (json!({"users": "ann", "require": null}), "require"),
        (json!({"minAge": "10M"}), "minAge"),
    ] {
        let gate = json!({
            "id": "own", "finalizer": "azuremachine.infrastructure.cluster.x-k8s.io",
            "alternatives": [{"controller": "azure"}, alternative],
        });
        let settings = json!({"resources": [{"kind": KIND, "gates": [gate]}]});
        let path = format!("resources[0].gates[0].alternatives[1].{key}");
        assert_removal_denied(&settings, &path);
    }
}

#[test]
fn ten_months_do_not_hide_a_stuck_deletion() {
    let rules = |seconds| {
        let (settings, audit) = (
            json!({"stuckAfter": "10M"}),
            request("", &machine(seconds, &["a"]), None),
        );
        let response = answer(
            PolicyName::DeletionConditions,
            &settings,
            "stuckAfter",
            &audit,
        );
        rules_named(&response).len()
    };
    assert_eq!([599, 600].map(rules), [0, 1]);
}

#[test]
fn without_waivers_somebody_must_be_exempt_from_each_rule_that_denies() {
    let with = |rules: Value, levels: Value| json!({"allowWaivers": false, "levels": levels, "exempt": [{"users": ["ann"], "rules": rules}]});
    assert_removal_denied(
        &with(json!(["orphaned-resources"]), json!({})),
        "allowWaivers",
    );
    let load = |settings: Value| PolicyName::FinalizerGuard.load(&settings.to_string());
    assert!(load(with(json!(["early-*"]), json!({}))).is_ok());
    let error = load(with(
        json!(["early-*"]),
        json!({"removed-for-move": "deny"}),
    ))
    .unwrap_err();
    assert!(error.cause().contains("`removed-for-move`"), "{error}");
}
