//! Large and odd input gets an answer within the limits that [`validate`] checks.

use fleetwarden_check::Call;
use fleetwarden_rules::Response;
use fleetwarden_tests::{FixedWorld, fixtures, recorded, rules_named};
use serde_json::{Value, json};

use crate::{POLICIES, each_request, policy, validate};

const MANY: usize = 10_000;
/// A placeholder for JSON text that serde_json cannot hold.
const HOLE: &str = "<hole>";

/// Answers each request of the demo as it is, and again after `edit` has changed each of its
/// objects and `filling` has replaced every [`HOLE`].
fn before_and_after(
    edit: impl Fn(&mut Value),
    filling: &str,
    check: impl Fn(&str, Response, Response),
) {
    for policy in POLICIES.iter() {
        for case in policy.sample_cases().unwrap() {
            let module = policy.module_for(case.settings()).unwrap();
            each_request(&case, |call: Call<'_>| {
                let mut payload: Value = serde_json::from_str(&call.payload()).unwrap();
                let before = validate(&module, payload.to_string().as_bytes(), call.world);
                for key in ["object", "oldObject", "report", "previous"] {
                    payload["request"]
                        .get_mut(key)
                        .filter(|object| object.is_object())
                        .map(&edit);
                }
                let payload = payload.to_string().replace(&format!("\"{HOLE}\""), filling);
                check(
                    &case.title,
                    before,
                    validate(&module, payload.as_bytes(), call.world),
                );
            });
        }
    }
}

/// Requires the same verdict by the same rules. The messages may differ, since a large object gets
/// no suggested name.
fn assert_same(title: &str, before: Response, after: Response) {
    let verdict = |response: &Response| {
        (
            response.accepted,
            response.code,
            response.warnings.len(),
            rules_named(response),
        )
    };
    assert_eq!(verdict(&before), verdict(&after), "{title}: {after:?}");
}

/// A raw report keeps its free-form part under `data`.
fn add_unread_field(object: &mut Value) {
    let section = if object
        .get("metadata")
        .is_some_and(|metadata| metadata.get("name").is_some())
    {
        "spec"
    } else {
        "data"
    };
    object[section]["aFieldThatNoRuleReads"] = json!(HOLE);
}

fn many(item: impl Fn(usize) -> String) -> String {
    (0..MANY).map(item).collect::<Vec<_>>().join(",")
}

/// Puts [`HOLE`] first in a list, which may be absent.
fn prepend_hole(list: &mut Value) {
    let rest = list.as_array().cloned().unwrap_or_default();
    *list = [json!(HOLE)].into_iter().chain(rest).collect();
}

#[test]
fn an_unread_field_of_three_mebibytes_changes_no_finding() {
    let size = 3 << 20;
    for filling in [
        format!("\"{}\"", "é\\\"x".repeat(size / 5)),
        format!("[{}0]", "0,".repeat(size / 2)),
    ] {
        before_and_after(add_unread_field, &filling, assert_same);
    }
}

#[test]
fn an_unread_field_nested_deep_changes_no_finding() {
    let depth = 100_000;
    let filling = format!("{}0{}", r#"[{"a":"#.repeat(depth), "}]".repeat(depth));
    before_and_after(add_unread_field, &filling, assert_same);
}

#[test]
fn an_unread_field_with_odd_values_changes_no_finding() {
    let filling =
        r#"{"": 1e999, "a": "\ud800\u0000", "a": -0.0, "b": 123456789012345678901234567890}"#;
    before_and_after(add_unread_field, filling, assert_same);
}

#[test]
fn ten_thousand_labels_and_annotations_change_no_finding() {
    let add = |object: &mut Value| {
        for key in ["labels", "annotations"] {
            object["metadata"][key][HOLE] = json!("");
        }
    };
    let filling = many(|number| format!(r#""a.example/{number}":"x""#)) + r#","a.example/last""#;
    before_and_after(add, &filling, assert_same);
}

#[test]
fn ten_thousand_finalizers_change_no_verdict() {
    let add = |object: &mut Value| prepend_hole(&mut object["metadata"]["finalizers"]);
    let filling = many(|number| format!(r#""example.com/{number}""#));
    before_and_after(add, &filling, |title, before, after| {
        assert_eq!(before.accepted, after.accepted, "{title}: {after:?}");
    });
}

#[test]
fn ten_thousand_conditions_change_no_verdict_or_meet_a_stated_limit() {
    let add = |object: &mut Value| match object.get_mut("conditions") {
        Some(conditions) => prepend_hole(conditions),
        None => prepend_hole(&mut object["status"]["conditions"]),
    };
    let filling =
        many(|number| format!(r#"{{"type":"Extra{number}","status":"True","reason":"Fine"}}"#));
    before_and_after(add, &filling, |title, before, after| {
        let at_limit = after
            .message
            .as_ref()
            .is_some_and(|message| message.contains("limit"));
        assert!(
            before.accepted == after.accepted || at_limit,
            "{title}: {after:?}"
        );
    });
}

#[test]
fn a_long_name_is_never_cut_inside_a_character() {
    // A cut inside a multi-byte character would trap, or leave the answer unreadable.
    for padding in 0..4 {
        let rename = |object: &mut Value| {
            let key = if object.get("adapter").is_some() {
                "/adapter"
            } else {
                "/metadata/name"
            };
            if let Some(name) = object.pointer_mut(key) {
                *name = json!("x".repeat(padding) + &"🦀".repeat(5000));
            }
        };
        before_and_after(rename, "", |title, _, after| {
            assert!(
                !format!("{after:?}").contains(char::REPLACEMENT_CHARACTER),
                "{title}"
            );
        });
    }
}

#[test]
fn ten_thousand_findings_keep_to_the_limits_and_are_counted() {
    let rules =
        (0..MANY).map(|number| json!({"id": format!("r{number}"), "kinds": ["*"], "maxLength": 1}));
    let mut payload = json!({
        "request": recorded("aks-create-generate-name").unwrap(),
        "settings": {"rules": rules.collect::<Value>()},
    });
    for level in ["deny", "warn"] {
        payload["settings"]["level"] = json!(level);
        let module = policy("name-pattern").module().unwrap();
        let response = validate(
            module,
            payload.to_string().as_bytes(),
            &FixedWorld::default(),
        );
        assert_eq!(response.accepted, level == "warn");
        let listed = &response.audit_annotations["would-deny"];
        assert_eq!(listed.split(',').count(), 100);
        let text = response
            .message
            .unwrap_or_else(|| response.warnings.join("\n"));
        let left_out = MANY - (text.lines().count() - 1);
        assert!(
            text.ends_with(&format!("And {left_out} more not shown.")),
            "{text}"
        );
    }
}

#[test]
fn own_rules_with_conditions_and_templates_judge_the_longest_list() {
    let rule = |number| {
        json!({
            "id": format!("own-{number}"),
            "kinds": ["*"],
            "field": "spec.items[].name",
            "when": [{"field": "@.tier|spec.tier|metadata.labels.tier|'web'", "in": ["web"]}],
            "template": "{name}-{spec.zone|spec.location}-{@.role|'{namespace}'}-{value}",
            "characters": "a-z0-9-",
        })
    };
    let mut request = recorded("aks-create-generate-name").unwrap();
    let items = (0..3000).map(|number| json!({"name": format!("N{number}")}));
    request["object"]["spec"]["items"] = items.collect();
    let rules: Value = (0..6).map(rule).collect();
    let payload = json!({"request": request, "settings": {"rules": rules}}).to_string();
    let module = policy("name-pattern").module().unwrap();
    let message = validate(module, payload.as_bytes(), &FixedWorld::default()).message;
    assert!(message.unwrap().starts_with("[own-0] "));
}

#[test]
fn ten_thousand_budgets_and_workloads_in_a_reply_are_judged() {
    let module = policy("ha-pdb").module().unwrap();
    let mut world = FixedWorld::default();
    for object in fixtures::namespace(MANY).unwrap() {
        world.cluster.store(&object);
    }
    let answer = |request: &Value| {
        let payload = json!({"request": request, "settings": {}}).to_string();
        validate(module, payload.as_bytes(), &world)
    };
    for name in ["deployment-create", "pdb-create"] {
        let response = answer(&recorded(name).unwrap());
        assert!(
            response.accepted && response.warnings.is_empty(),
            "{name}: {response:?}"
        );
    }

    let mut uncovered = recorded("deployment-create").unwrap().to_string();
    uncovered = uncovered.replace(r#""operator""#, r#""uncovered""#);
    let response = answer(&serde_json::from_str(&uncovered).unwrap());
    assert!(response.message.unwrap().starts_with("[missing-budget]"));

    let mut selects_all = recorded("pdb-create").unwrap();
    selects_all["name"] = json!("all");
    selects_all["object"]["metadata"]["name"] = json!("all");
    selects_all["object"]["spec"]["selector"] = json!({});
    let response = answer(&selects_all);
    assert!(
        response
            .warnings
            .iter()
            .any(|warning| warning.starts_with("[overlapping-budgets]")),
        "{response:?}"
    );
}
