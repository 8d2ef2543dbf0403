use serde_json::{Value, json};

use super::*;
use crate::testing::{Echo, StoppedAt};

fn refusal(payload: &[u8]) -> String {
    let response = validate::<Echo>(payload, &StoppedAt("2027-01-01T00:00:00Z"));
    assert_eq!((response.accepted, response.code), (false, Some(400)));
    response.message.unwrap()
}

#[test]
fn a_payload_that_is_no_request_is_refused_with_the_cause() {
    let cases: [(&[u8], &str); 6] = [
        (b"", "the input is empty"),
        (b"{\"request\":{\"obj", "cut short at line 1 column 16"),
        (b"{\"a\":\"\xff\"}", "not UTF-8 at byte 6"),
        (b"7", "expected an object, found the number 7"),
        (b"{}", "request: is required"),
        (b"{\"request\":{}} {}", "malformed at line 1 column 16"),
    ];
    for (payload, cause) in cases {
        assert!(refusal(payload).contains(cause), "{}", refusal(payload));
    }
}

#[test]
fn a_request_of_the_wrong_shape_is_refused_with_the_place() {
    let cases = [
        ("operation", Value::Null, "request.operation: is required"),
        (
            "operation",
            json!("PATCH"),
            "request.operation: unknown operation",
        ),
        (
            "operation",
            json!("UPDATE"),
            "request.oldObject: is required",
        ),
        ("kind", json!({}), "request.kind.kind: is required"),
        ("kind", json!("Thing"), "request.kind: expected an object"),
        ("object", Value::Null, "request.object: is required"),
        (
            "object",
            json!({"metadata": {"name": 7}}),
            "request.object.metadata.name: expected a string",
        ),
    ];
    for (key, value, cause) in cases {
        let mut request = json!({"kind": {"kind": "Thing"}, "operation": "CREATE", "object": {}});
        request[key] = value;
        let message = refusal(json!({"request": request}).to_string().as_bytes());
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_update_needs_an_old_object_that_is_not_null() {
    let request =
        json!({"kind": {"kind": "Thing"}, "operation": "UPDATE", "object": {}, "oldObject": null});
    let message = refusal(json!({"request": request}).to_string().as_bytes());
    assert!(message.contains("oldObject: is required"), "{message}");
}

#[test]
fn settings_are_answered_with_a_message_only_when_invalid() {
    let answer = |payload: &[u8]| json!(validate_settings::<Echo>(payload));
    assert_eq!(answer(b"{}"), json!({"valid": true}));
    let message = "levle: unknown key `levle`; did you mean `level`?";
    assert_eq!(
        answer(b"{\"levle\":\"warn\"}"),
        json!({"valid": false, "message": message})
    );
}

#[test]
fn another_key_does_not_stand_for_the_kind() {
    let request = json!({"kind": {"sort": "Thing"}, "operation": "CREATE", "object": {}});
    let message = refusal(json!({"request": request}).to_string().as_bytes());
    assert!(message.contains("kind.kind: is required"), "{message}");
}
