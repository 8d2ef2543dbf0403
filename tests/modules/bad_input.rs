//! Bad settings and requests get a clear refusal, and never a trap.

use fleetwarden_tests::{BuiltPolicy, FixedWorld, recorded};
use serde_json::json;

use crate::{POLICIES, validate};

fn assert_unreadable(policy: &BuiltPolicy, payload: &[u8]) {
    let response = validate(policy.module().unwrap(), payload, &FixedWorld::default());
    let message = response.message.as_deref().unwrap_or_default();
    assert!(
        !response.accepted
            && response.code == Some(400)
            && message.starts_with("[unreadable-request] "),
        "{} answers {response:?} to {:.200}",
        policy.name,
        String::from_utf8_lossy(payload)
    );
}

#[test]
fn empty_settings_are_valid() {
    for policy in POLICIES.iter() {
        let answer = policy
            .module()
            .unwrap()
            .validate_settings("{}", &FixedWorld::default())
            .unwrap();
        assert!(answer.valid, "{}: {answer:?}", policy.name);
    }
}

#[test]
fn bad_settings_are_refused_with_their_place() {
    for policy in POLICIES.iter() {
        for (settings, words) in [
            (r#"{"exemt": []}"#, &["exemt", "exempt"][..]),
            (r#"{"level": "wran"}"#, &["level", "warn"]),
            (
                r#"{"levels": {"no-such-rule": "warn"}}"#,
                &["levels", "no-such-rule"],
            ),
            (
                r#"{"exempt": [{"namespaces": 7}]}"#,
                &["exempt[0].namespaces"],
            ),
            (r#"{"exempt": ["#, &["line 1 column 12"]),
            ("[]", &["expected"]),
        ] {
            let module = policy.module().unwrap();
            let answer = module
                .validate_settings(settings, &FixedWorld::default())
                .unwrap();
            let message = answer.message.unwrap_or_default();
            let clear = words.iter().all(|word| message.contains(word));
            assert!(
                !answer.valid && clear,
                "{} on {settings}: {message}",
                policy.name
            );
        }
    }
}

#[test]
fn a_request_of_the_wrong_shape_is_refused() {
    let payloads: [&[u8]; 9] = [
        b"",
        b"null",
        b"[]",
        b"{}",
        b"\xff\xfe",
        br#"{"request": 7, "settings": {}}"#,
        br#"{"request": [], "settings": {}}"#,
        br#"{"request": {}, "settings": {}}"#,
        br#"{"request": {"operation": "CREATE", "kind": "Pod", "object": {}}, "settings": {}}"#,
    ];
    for policy in POLICIES.iter() {
        for payload in payloads {
            assert_unreadable(policy, payload);
        }
    }
}

#[test]
fn a_request_cut_short_is_refused() {
    let request = recorded("aks-create-dotted-name").unwrap();
    let payload = json!({"request": request, "settings": {}}).to_string();
    for policy in POLICIES.iter() {
        for length in (0..payload.len()).rev().step_by(7) {
            assert_unreadable(policy, &payload.as_bytes()[..length]);
        }
    }
}

#[test]
fn a_kind_that_a_policy_does_not_know_is_allowed() {
    let mut request = recorded("aks-create-dotted-name").unwrap();
    request["kind"] = json!({"group": "example.com", "version": "v1", "kind": "Widget"});
    request["resource"] = json!({"group": "example.com", "version": "v1", "resource": "widgets"});
    request["object"]["apiVersion"] = json!("example.com/v1");
    request["object"]["kind"] = json!("Widget");
    for policy in POLICIES.iter() {
        let module = policy.module().unwrap();
        if !module.metadata().is_raw() {
            let response = module
                .validate(&request.to_string(), "{}", &FixedWorld::default())
                .unwrap();
            assert!(
                response.accepted && response.warnings.is_empty(),
                "{}: {response:?}",
                policy.name
            );
        }
    }
}
