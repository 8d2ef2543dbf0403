//! `fleetwarden check` on a recorded watch.

use std::fs;

use serde_json::{Value, json};

use crate::{Finished, Folder, repository};

/// The old and the new object of a recorded request.
fn versions(request: &str) -> (Value, Value) {
    let path = repository().join(format!("tests/requests/azuremachine-{request}.json"));
    let review: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    (
        review["request"]["oldObject"].clone(),
        review["request"]["object"].clone(),
    )
}

/// The last version is deleted in the end, so that only the updates are judged.
fn check(events: &[(&str, &Value)]) -> Finished {
    let end = events.last().map(|(_, object)| ("DELETED", *object));
    let events = events
        .iter()
        .chain(&end)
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

#[test]
fn the_start_of_a_deletion_is_blamed_on_no_writer() {
    let config = "
policies:
  deletion-conditions:
    resources:
      - kind: example.com/Disk
        states: [{name: ready, type: Ready, status: 'True'}]
        invariants: [{id: ready-while-deleting, while: deleting, forbid: ready}]
";
    let disk = |deleted: Option<&str>, ready| {
        let metadata = json!({"name": "a", "deletionTimestamp": deleted});
        let status = json!({"conditions": [{"type": "Ready", "status": ready}]});
        let disk = json!({"apiVersion": "example.com/v1", "kind": "Disk", "metadata": metadata, "status": status});
        json!({"type": "MODIFIED", "object": disk}).to_string()
    };
    let code = |before| {
        let last = disk(Some("2026-01-01T00:00:00Z"), "True").replace("MODIFIED", "DELETED");
        let watch = disk(None, before) + &last;
        let folder = Folder::with(&[("config.yaml", config)]);
        folder.pipe(&watch, "check - --config config.yaml").code
    };
    assert_eq!((code("True"), code("False")), (0, 1));
}

#[test]
fn a_deletion_that_hangs_at_the_end_is_found_and_one_that_ends_is_not() {
    let (held, _) = versions("finalizer-removal");
    let rules = |event: &str| {
        let watch = json!({"type": event, "object": held}).to_string();
        let run =
            Folder::with(&[]).pipe(&watch, "check - --format json --now 2040-01-01T00:00:00Z");
        run.findings(&["rule"])
    };
    assert_eq!(rules("MODIFIED"), ["stuck-deletion"]);
    assert_eq!(rules("DELETED"), [""; 0]);
}
