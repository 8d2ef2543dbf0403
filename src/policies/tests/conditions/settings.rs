//! Settings that `validate_settings` must refuse, each with its place and cause.

use serde_json::{Value, json};

use crate::PolicyName::{self, ConditionPropagation, DeletionConditions, FinalizerGuard};
use crate::conditions::validate;
use crate::policies::{condition_propagation, deletion_conditions, finalizer_guard};

/// Settings with one resource that has some states, and `rest`.
fn resource(rest: Value) -> Value {
    let mut resource = json!({
        "kind": "example.com/Disk",
        "states": [
            {"name": "up", "type": "Up", "status": "True"},
            {"name": "down", "type": "Up", "status": "False"},
            {"name": "gone", "type": "Up", "status": "False", "reasons": "Gone"},
            {"name": "lost", "type": "Up", "status": "False", "reasons": "Lost"},
            {"name": "not-gone", "type": "Up", "exceptReasons": "Gone"},
            {"name": "silent", "type": "Up", "absent": true},
            {"name": "synced", "type": "Synced", "status": "True"},
            {"name": "small", "field": "spec.size", "equals": 1},
            {"name": "large", "field": "spec.size", "equals": 9},
        ],
    });
    for (key, value) in rest.as_object().unwrap() {
        resource[key] = value.clone();
    }
    json!({"resources": [resource]})
}

fn gate(alternatives: Value) -> Value {
    resource(json!({"gates": [{"id": "g", "finalizer": "a/b", "alternatives": alternatives}]}))
}

#[track_caller]
fn refused(policy: PolicyName, settings: &Value, place: &str, cause: &str) {
    let error = policy.load(&settings.to_string()).unwrap_err();
    assert!(error.path().ends_with(place), "{error}");
    assert!(error.cause().contains(cause), "{error}");
}

#[track_caller]
fn accepted(policy: PolicyName, settings: &Value) {
    assert_eq!(policy.load(&settings.to_string()).err(), None);
}

#[test]
fn the_presets_pass_the_checks_that_users_resources_do() {
    let presets = [
        deletion_conditions::presets::ALL,
        finalizer_guard::presets::ALL,
        condition_propagation::presets::ALL,
    ];
    for preset in presets.concat() {
        assert_eq!(validate::model(preset), Ok(()), "{}", preset.kind.name);
    }
}

#[test]
#[rustfmt::skip]
fn a_machine_must_join_known_states() {
    for (machine, place, cause) in [
        (json!({"id": "m", "edges": [{"from": "upp", "to": "down"}]}), "resources[0].transitions[0].edges[0].from", "did you mean `up`"),
        (json!({"id": "m", "edges": [{"from": "up", "to": "nowhere"}]}), "edges[0].to", "unknown state `nowhere`"),
        (json!({"id": "m", "edges": [{"from": "up", "to": []}]}), "edges[0].to", "empty"),
        (json!({"id": "m", "edges": [{"from": "up"}]}), "edges[0].to", "required"),
        (json!({"id": "m", "order": ["up", "down", "up"]}), "order", "twice"),
        (json!({"id": "m"}), "transitions[0]", "`edges` or `order`"),
        (json!({"id": "stuck-deletion", "order": ["up", "down"]}), "transitions[0].id", "another rule"),
    ] {
        refused(DeletionConditions, &resource(json!({"transitions": [machine]})), place, cause);
    }
    let mut sound = resource(json!({"transitions": [{"id": "m", "edges": [{"from": "up", "to": "*"}]}]}));
    sound["levels"] = json!({"m": "warn"});
    accepted(DeletionConditions, &sound);
}

#[test]
#[rustfmt::skip]
fn a_state_must_be_one_clear_test() {
    for (state, place, cause) in [
        (json!({"name": "s"}), "states[1]", "either `type` or `field`"),
        (json!({"name": "s", "type": "A", "field": "spec.a"}), "states[1]", "either `type` or `field`"),
        (json!({"name": "first", "type": "A"}), "states[1].name", "another state"),
        (json!({"name": "*", "type": "A"}), "name", "other than"),
        (json!({"name": "s", "type": "A", "status": "Yes"}), "status", "unknown value"),
        (json!({"name": "s", "type": "A", "absent": true, "status": true}), "absent", "no status"),
        (json!({"name": "s", "type": "A", "reasons": "B", "exceptReasons": "C"}), "exceptReasons", "either"),
        (json!({"name": "s", "type": "A", "equals": 1}), "equals", "use `status`"),
        (json!({"name": "s", "field": "spec.a", "reasons": "B"}), "field", "use `equals`"),
        (json!({"name": "s", "field": "spec.a[0]"}), "field", "dotted path"),
        (json!({"name": "s", "field": "metadata.finalizers"}), "field", "of metadata"),
    ] {
        let states = json!([{"name": "first", "field": "metadata.labels.tier"}, state]);
        refused(DeletionConditions, &resource(json!({"states": states, "heldBy": "first"})), place, cause);
    }
}

#[test]
#[rustfmt::skip]
fn a_gate_must_let_somebody_pass() {
    for (alternatives, place, cause) in [
        (json!([]), "gates[0].alternatives", "nobody can pass"),
        (json!([{"while": "live"}]), "alternatives", "nobody can pass"),
        (json!([{"users": []}]), "users", "empty"),
        (json!([{"users": ""}]), "alternatives[0]", "nobody can pass"),
        (json!([{"require": ["up", "down"]}]), "require", "`up` excludes `down`"),
        (json!([{"require": ["gone", "lost"]}]), "require", "excludes"),
        (json!([{"require": ["not-gone", "gone"]}]), "require", "excludes"),
        (json!([{"require": ["up", "silent"]}]), "require", "excludes"),
        (json!([{"require": ["small", "large"]}]), "require", "excludes"),
        (json!([{"require": "up", "forbid": "up"}]), "forbid", "implies"),
        (json!([{"require": "gone", "forbid": "down"}]), "forbid", "`gone` implies `down`"),
        (json!([{"require": "lost", "forbid": "not-gone"}]), "forbid", "implies"),
        (json!([{}, {"while": "live", "minAge": "1m"}]), "alternatives[1].minAge", "nobody can pass"),
        (json!([{"require": "gonne"}]), "require", "did you mean `gone`"),
        (json!([{"controller": "azur"}]), "alternatives[0].controller", "did you mean `azure`"),
        (json!([{"controller": "aws", "untilConfigured": "aws"}]), "untilConfigured", "lock it out"),
        (json!([{"exclusive": true}]), "exclusive", "needs"),
        (json!([{"id": "note"}]), "verdict", "verdict: warn"),
    ] {
        refused(FinalizerGuard, &gate(alternatives), place, cause);
    }
    for alternative in [
        json!({"require": ["down", "gone", "synced", "small"]}),
        json!({"require": "down", "forbid": ["gone", "not-gone", "up", "silent"]}),
        json!({"require": "small", "forbid": "large"}),
    ] {
        accepted(FinalizerGuard, &gate(json!([alternative])));
    }
}

#[test]
fn a_controller_must_be_built_in_or_used() {
    let mut settings = gate(json!([{"controller": "disks"}]));
    settings["controllers"] = json!({"disks": "ann", "aws": ["bob"]});
    accepted(FinalizerGuard, &settings);
    settings["controllers"]["clusterapi"] = "eve".into();
    let cause = "did you mean `clusterApi`";
    refused(FinalizerGuard, &settings, "controllers.clusterapi", cause);
    let nobody = json!({"controllers": {"azure": []}});
    refused(FinalizerGuard, &nobody, "controllers.azure", "empty");
}

#[test]
fn some_way_around_the_guard_must_remain() {
    let without_waivers = |exempt| json!({"allowWaivers": false, "exempt": [exempt]});
    for exempt in [json!({"namespaces": ["dev"]}), json!({"users": []})] {
        let settings = without_waivers(exempt);
        refused(FinalizerGuard, &settings, "allowWaivers", "break-glass");
    }
    accepted(FinalizerGuard, &without_waivers(json!({"users": ["ann"]})));
}

#[test]
#[rustfmt::skip]
fn invariants_and_related_objects_must_be_complete() {
    let related = |name| json!({"apiVersions": "v1", "kind": "Node", "name": name, "states": []});
    let sound = json!([{"id": "i", "require": "up"}]);
    for (rest, place, cause) in [
        (json!({"invariants": [{"id": "i", "when": "up"}]}), "invariants[0]", "give `require`"),
        (json!({"invariants": [{"id": "i", "when": "on", "require": "up"}]}), "when", "unknown state"),
        (json!({"invariants": [{"id": "i", "require": "up", "forbid": "up"}]}), "forbid", "also required"),
        (json!({"invariants": [{"id": "i", "sameReason": "up"}]}), "sameReason", "two or more"),
        (json!({"invariants": sound, "related": related("{spec.node")}), "related.name", "no `}`"),
        (json!({"invariants": sound, "related": related("spec.node}")}), "related.name", "no `{`"),
        (json!({"invariants": sound, "related": related("{spec.node|dashes}")}), "related.name", "did you mean `dashed`"),
        (json!({"invariants": sound, "sources": [{"versions": "a/v1", "path": "status.c"}]}), "versions", "no group"),
        (json!({}), "resources[0]", "no rule"),
    ] {
        refused(ConditionPropagation, &resource(rest), place, cause);
    }
}

#[test]
fn a_section_that_a_policy_would_ignore_is_refused() {
    let gates = gate(json!([{}]));
    refused(DeletionConditions, &gates, "gates", "finalizer-guard");
    let machine = resource(json!({"transitions": [{"id": "m", "order": ["up", "down"]}]}));
    for policy in [FinalizerGuard, ConditionPropagation] {
        refused(policy, &machine, "transitions", "deletion-conditions");
    }
}

#[cfg(feature = "schema")]
#[test]
fn a_schema_offers_only_the_sections_that_its_policy_takes() {
    let schema = FinalizerGuard.settings_schema();
    let resource = &schema["properties"]["resources"]["items"]["properties"];
    let mut keys: Vec<_> = resource.as_object().unwrap().keys().collect();
    keys.sort();
    assert_eq!(keys, ["gates", "kind", "sources", "states"]);
}

#[test]
#[rustfmt::skip]
fn settings_that_would_lock_a_controller_out_are_refused() {
    refused(FinalizerGuard, &json!({"controllers": {"azure": ""}}), "controllers.azure", "empty");
    let shadowed = gate(json!([{"users": "op", "while": "live", "exclusive": true}, {"users": "op"}]));
    refused(FinalizerGuard, &shadowed, "exclusive", "never finish");
    let mut closed = gate(json!([{"untilConfigured": "azure", "verdict": "warn"}]));
    accepted(FinalizerGuard, &closed);
    closed["controllers"] = json!({"azure": "op"});
    refused(FinalizerGuard, &closed, "alternatives", "nobody can pass");
    let dotted = resource(json!({
        "states": [{"name": "a", "field": "metadata.labels.a.io/b"}],
        "gates": [{"id": "g", "finalizer": "a/b", "alternatives": [{"require": "a"}]}],
    }));
    refused(FinalizerGuard, &dotted, "field", "has a dot");
}

#[test]
#[rustfmt::skip]
fn each_part_of_a_name_is_checked() {
    let invariants = json!([{"id": "i", "require": "up"}]);
    for kind in ["example.com/disk", "example.com/Disk*", "Example.com/Disk"] {
        refused(ConditionPropagation, &resource(json!({"invariants": invariants, "kind": kind})), "kind", "group/Kind");
    }
    for (kind, cause) in [("", "group/Kind"), ("apps/Deployment", "differs")] {
        let related = json!({"apiVersions": "v1", "kind": kind, "name": "a", "states": []});
        refused(ConditionPropagation, &resource(json!({"invariants": invariants, "related": related})), "kind", cause);
    }
    for finalizer in ["", "a/*"] {
        let gates = json!([{"id": "g", "finalizer": finalizer, "alternatives": [{}]}]);
        refused(FinalizerGuard, &resource(json!({"gates": gates})), "finalizer", "exact name");
    }
    for key in ["users", "groups", "annotation"] {
        refused(FinalizerGuard, &gate(json!([{key: ""}])), "alternatives[0]", "is empty");
    }
    let mut same = gate(json!([{"require": "small", "forbid": "tiny"}]));
    same["resources"][0]["states"][0] = json!({"name": "tiny", "field": "spec.size", "equals": 1});
    refused(FinalizerGuard, &same, "forbid", "implies");
}
