//! `fleetwarden check` on a HyperFleet adapter's reports, in the forms that its author has.

use serde_json::{Value, json};

use crate::Folder;

fn report(adapter: &str, generation: u8, finalized: &str) -> Value {
    let conditions = [
        ("Applied", "False"),
        ("Available", "False"),
        ("Health", "True"),
        ("Finalized", finalized),
    ];
    let conditions = conditions.map(|(name, status)| json!({"type": name, "status": status}));
    json!({"adapter": adapter, "observed_generation": generation, "conditions": conditions})
}

fn live() -> Value {
    json!({"kind": "Cluster", "id": "a1", "generation": 3, "status": {}})
}

fn folder(files: &[(&str, &Value)]) -> Folder {
    let folder = Folder::with(&[]);
    for (name, value) in files {
        folder.write(name, &format!("{value:#}"));
    }
    folder
}

#[test]
fn a_bare_report_is_judged_against_its_resource() {
    let mut deleting = live();
    deleting["deleted_time"] = "2026-03-02T12:00:00Z".into();
    let folder = folder(&[
        ("r.json", &report("dns", 3, "True")),
        ("live.json", &live()),
        ("deleting.json", &deleting),
    ]);
    let run = folder.run("check r.json --resource live.json --format json");
    assert_eq!(
        run.findings(&["rule", "line"]),
        ["finalized-without-deletion 16"]
    );
    let run = folder.run("check r.json --resource deleting.json --fail-on warn,unjudged");
    assert_eq!(run.code, 0, "{}", run.screen());
}

#[test]
fn without_a_resource_only_what_needs_none_is_judged() {
    let mut wrong = report("dns", 3, "True");
    wrong["metadata"] = json!({"attempt": "1"});
    let run = folder(&[("r.json", &wrong)]).run("check r.json --format json");
    assert_eq!(run.findings(&["rule"]), ["invalid-report"]);
    assert!(run.rows("unjudged", &["reason"])[0].contains("--resource"));
}

#[test]
fn a_list_of_statuses_is_input_or_gives_each_adapter_its_previous_report() {
    let items = [report("network", 3, "False"), report("dns", 3, "True")];
    let list = json!({"kind": "AdapterStatusList", "page": 1, "items": items});
    let folder = folder(&[
        ("list.json", &list),
        ("live.json", &live()),
        ("r.json", &report("dns", 2, "False")),
    ]);
    let run = folder.run("check list.json --resource live.json --format json");
    assert_eq!(
        run.findings(&["rule", "name"]),
        ["finalized-without-deletion dns"]
    );
    let run = folder.run("check r.json --resource live.json --previous list.json --format json");
    assert_eq!(
        run.findings(&["rule"]),
        ["finalized-reverted", "report-dropped"]
    );
}

#[test]
fn a_trace_has_both_with_or_without_its_bodies_and_its_params_stay_unseen() {
    let sent = report("dns", 3, "True").to_string();
    let verbose = json!([
        {"method": "GET", "url": "/clusters/a1", "responseBody": live().to_string()},
        {"method": "PUT", "url": "/clusters/a1/statuses", "requestBody": sent},
    ]);
    let terse = json!([{"method": "PUT", "url": "/clusters/a1/statuses"}]);
    for (requests, params) in [
        (verbose, json!({"token": "hunter2"})),
        (
            terse,
            json!({"token": "hunter2", "cluster": live(), "report": sent}),
        ),
    ] {
        let trace = json!({"event": {"type": "a"}, "status": "success", "params": params, "apiRequests": requests});
        let run = Folder::with(&[]).pipe(&trace.to_string(), "check -");
        assert!(
            run.out.starts_with("deny[finalized-without-deletion]"),
            "{}",
            run.screen()
        );
        assert!(!run.screen().contains("hunter2"));
    }
}

#[test]
fn explain_says_when_a_file_has_no_task_config() {
    let run = folder(&[("live.json", &live())]).run("explain live.json");
    assert_eq!(run.code, 2);
    assert!(run.err.contains("no adapter task config in live.json"));
}

#[test]
fn an_error_from_the_api_is_no_resource_and_no_status() {
    let folder = Folder::with(&[("404.json", r#"{"title": "Not found", "status": 404}"#)]);
    for flag in ["--resource", "--previous"] {
        let run = folder.run(&format!("check 404.json {flag} 404.json"));
        assert!(
            run.code == 2 && run.err.contains("404.json:1: expected a"),
            "{run:?}"
        );
    }
}
