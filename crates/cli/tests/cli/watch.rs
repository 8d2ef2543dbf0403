//! `fleetwarden check` on a recorded watch.

use std::fs;

use serde_json::{Value, json};

use crate::{Folder, Run, repository};

/// The old and the new object of a recorded request.
fn versions(request: &str) -> (Value, Value) {
    let path = repository().join(format!("tests/requests/azuremachine-{request}.json"));
    let review: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    (
        review["request"]["oldObject"].clone(),
        review["request"]["object"].clone(),
    )
}

fn check(events: &[(&str, &Value)]) -> Run {
    let events = events
        .iter()
        .map(|(kind, object)| format!("{:#}\n", json!({"type": kind, "object": object})));
    Folder::with(&[]).pipe(&events.collect::<String>(), "check - --format json")
}

#[test]
fn successive_versions_are_judged_as_updates() {
    let (deleting, running) = versions("status-deleting-to-running");
    let run = check(&[("ADDED", &deleting), ("MODIFIED", &running)]);
    assert_eq!(
        run.findings(&["policy", "level"]),
        ["deletion-conditions deny"]
    );
    assert_eq!(
        check(&[("ADDED", &running), ("MODIFIED", &deleting)]).code,
        0
    );
}

#[test]
fn an_object_made_anew_starts_afresh() {
    let (deleting, mut running) = versions("status-deleting-to-running");
    assert_eq!(
        check(&[("DELETED", &deleting), ("ADDED", &running)]).code,
        0
    );
    running["metadata"]["uid"] = "another".into();
    assert_eq!(check(&[("ADDED", &deleting), ("ADDED", &running)]).code, 0);
}

#[test]
fn rules_that_need_the_user_are_skipped_and_it_says_so() {
    let (held, released) = versions("finalizer-removal");
    let run = check(&[("ADDED", &held), ("DELETED", &released)]);
    assert_eq!((run.code, run.findings(&["rule"])), (0, Vec::new()));
    assert!(run.err.contains("rules that need the user were skipped"));
}
