//! Corners of the rule model that no preset's case reaches.

use serde_json::{Value, json};

use super::{IF_APPLIED, WORLD, object, survey};
use crate::testing::write;
use crate::{Finding, Level, PolicyName};

fn settings(mut rule: Value) -> Value {
    (rule["id"], rule["kinds"]) = (json!("own"), json!(["*"]));
    json!({"rules": [rule]})
}

fn findings(rule: &Value, name: &str, spec: Value) -> Vec<Finding> {
    let object = object("StatefulSet", json!({"name": name}), spec);
    survey(&settings(rule.clone()), &object)
}

#[test]
fn a_length_counts_characters_of_any_script() {
    let rule =
        json!({"field": "spec.a", "characters": r"\p{Alnum}", "minLength": 3, "maxLength": 3});
    let counts =
        ["é字", "é字a", "é字aé"].map(|value| findings(&rule, "a", json!({"a": value})).len());
    assert_eq!(counts, [1, 0, 1]);
}

#[test]
fn a_class_keeps_the_characters_on_either_side_of_it() {
    let rule = json!({"field": "spec.a", "characters": r"_\p{Alnum}."});
    let counts = ["_aZ9é.", "a-"].map(|value| findings(&rule, "a", json!({"a": value})).len());
    assert_eq!(counts, [0, 1]);
}

#[test]
fn a_part_of_a_template_is_as_long_as_its_text_and_not_its_escapes() {
    let rule = json!({"template": "{spec.a}", "characters": "a-z"});
    let policy = PolicyName::NamePattern
        .load(&settings(rule).to_string())
        .unwrap();
    let object = object("StatefulSet", json!({"name": "a"}), json!({"a": "?"})).to_string();
    let counts = [1024, 1025].map(|length| {
        let object = object.replace('?', &r"\u0061".repeat(length));
        policy.survey(&[&object], &WORLD)[0].len()
    });
    assert_eq!(counts, [0, 1]);
}

#[test]
fn a_part_of_the_wrong_type_is_named_whatever_its_size() {
    let rule = json!({"template": "{spec.a}", "characters": "a-z"});
    for items in [1, 10_000] {
        let found = findings(&rule, "a", json!({"a": vec![0; items]}));
        assert!(
            found[0].cause.contains("spec.a: expected a string"),
            "{found:?}"
        );
    }
}

#[test]
fn the_namespace_is_the_requests_when_the_object_has_none() {
    let rule = json!({"field": "metadata.namespace", "maxLength": 3});
    let policy = PolicyName::NamePattern
        .load(&settings(rule).to_string())
        .unwrap();
    let object = object("StatefulSet", json!({"name": "a"}), json!({}));
    let mut request: Value = serde_json::from_str(&write(&object, None, "someone")).unwrap();
    let counts = ["abc", "abcd"].map(|namespace| {
        request["namespace"] = namespace.into();
        let verdict = policy.admit(&request.to_string(), &WORLD).unwrap();
        verdict.findings().len()
    });
    assert_eq!(counts, [0, 1]);
}

#[test]
fn an_offered_name_suits_a_field_that_was_filled_in_from_the_name() {
    let rules = json!({"rules": [
        {"id": "name", "kinds": ["*"], "characters": "a-z-"},
        {"id": "copy", "kinds": ["*"], "field": "spec.a", "default": "{name}", "maxLength": 3},
    ]});
    let fix = |value| {
        let object = object("StatefulSet", json!({"name": "a.b.c"}), json!({"a": value}));
        let mut found = survey(&rules, &object).into_iter();
        found.find(|finding| finding.rule == "name").unwrap().fix
    };
    assert_eq!(fix("a.b.c"), format!(r#"Name it "a-b". {IF_APPLIED}"#));
    assert_eq!(fix("other"), format!(r#"Name it "a-b-c". {IF_APPLIED}"#));
}

#[test]
fn the_words_of_a_hint_do_not_change_what_a_fix_costs() {
    let hint = "A sweeper deletes it otherwise.";
    let own_name = json!({"characters": "a-z-", "hint": hint});
    let renamed = findings(&own_name, "a.b", json!({})).pop().unwrap();
    assert_eq!(
        renamed.fix,
        format!(r#"Name it "a-b". {hint} {IF_APPLIED}"#)
    );
    assert_eq!(
        renamed.fix_if_deployed.unwrap(),
        "It exists, and renaming deletes it. If it works, exempt it. Make it anew only if not, beside the old one."
    );

    let field = json!({"field": "spec.a", "characters": "a-z-", "hint": hint});
    let edited = findings(&field, "a", json!({"a": "a.b"})).remove(0);
    let cost = "It exists, so that may replace or leak what has the old name. If it works, exempt it instead.";
    assert_eq!(edited.fix, format!(r#"Set spec.a to "a-b". {hint}"#));
    assert_eq!(
        edited.fix_if_deployed,
        Some(format!("{} {cost}", edited.fix))
    );
}

#[test]
fn with_no_name_to_offer_the_fix_tells_a_set_field_from_a_default() {
    let rule = json!({"field": "spec.a", "default": "x{spec.b}", "pattern": "^y"});
    let found = |spec| findings(&rule, "a", spec).remove(0);
    assert_eq!(found(json!({"b": "b"})).fix, "Set spec.a.");
    let set = found(json!({"a": "z"}));
    assert_eq!(set.fix, "Change spec.a.");
    assert!(set.cause.starts_with(r#"spec.a "z" does"#), "{set:?}");
}

#[test]
fn an_empty_name_is_never_offered() {
    let rule = json!({"field": "spec.a", "characters": "a-z"});
    assert_eq!(
        findings(&rule, "a", json!({"a": "..."}))[0].fix,
        "Change spec.a."
    );
}

#[test]
fn an_own_rule_only_warns_a_controller_that_derives_its_names_unless_levels_names_it() {
    let level = |levels: Value, user: &str, owners: Value| {
        let mut settings = settings(json!({"pattern": "^(dev|prod)-"}));
        settings["levels"] = levels;
        let metadata =
            json!({"name": "demo-x1", "namespace": "clusters-demo", "ownerReferences": owners});
        let request = write(&object("Cluster", metadata, json!({})), None, user);
        let policy = PolicyName::NamePattern.load(&settings.to_string()).unwrap();
        policy.admit(&request, &WORLD).unwrap().findings()[0].level
    };
    let account = |name| format!("system:serviceaccount:{name}");
    for user in [
        "hypershift:operator",
        "capi-system:capi-manager",
        "clusters-demo:cluster-api",
    ]
    .map(account)
    {
        assert_eq!(level(json!({}), &user, json!([])), Level::Warn, "{user}");
        assert_eq!(
            level(json!({"own": "deny"}), &user, json!([])),
            Level::Deny,
            "{user}"
        );
    }
    for user in [
        account("flux-system:kustomize-controller"),
        account("other:cluster-api"),
        "kim".into(),
    ] {
        assert_eq!(level(json!({}), &user, json!([])), Level::Deny, "{user}");
    }
    let owners = json!([{"apiVersion": "controlplane.cluster.x-k8s.io/v1beta1", "kind": "RKE2ControlPlane", "name": "a", "controller": true}]);
    assert_eq!(
        level(json!({}), &account("rke2:manager"), owners.clone()),
        Level::Warn
    );
    assert_eq!(level(json!({}), "kim", owners), Level::Deny);
}
