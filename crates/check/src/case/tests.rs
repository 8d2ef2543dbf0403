use fleetwarden_rules::Response;
use serde_json::{Value, json};

use super::*;

const HEAD: &str = "\
title: t
policy: ha-pdb
define:
  web: &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}}}
";

fn read(rest: &str) -> Result<Case, String> {
    let files = |_: &str| Err("no such file".to_owned());
    Case::read(format!("{HEAD}{rest}").as_bytes(), &files).map_err(|error| error.to_string())
}

fn accepted() -> Result<Response, String> {
    Ok(serde_json::from_value(
        json!({"accepted": true, "audit_annotations": {"policy-ran": "true"}}),
    )
    .unwrap())
}

/// Each step's request, and how many objects the cluster held for it.
fn requests(rest: &str) -> Vec<(Value, usize)> {
    let mut seen = Vec::new();
    read(rest).unwrap().run_against(&mut |call| {
        let held = call.cluster.unwrap().iter().count();
        seen.push((serde_json::from_str(call.request).unwrap(), held));
        accepted()
    });
    seen
}

#[test]
fn only_an_allowed_real_write_changes_the_cluster() {
    let seen = requests(
        "steps:
  - {create: *web, dryRun: true}
  - create: {<<: *web, spec: {replicas: 2, template: {metadata: {labels: {a: b}}}}}
  - audit: *web
  - apply: *web
  - apply: *web
  - delete: *web
  - create: *web",
    );
    let seen: Vec<_> = (seen.iter())
        .map(|(request, held)| format!("{} {held}", request["operation"].as_str().unwrap()))
        .collect();
    let expected = [
        "CREATE 0", "CREATE 0", "CREATE 1", "CREATE 0", "UPDATE 1", "DELETE 1", "CREATE 0",
    ];
    assert_eq!(seen, expected);
}

#[test]
fn a_finalizer_holds_a_deleted_object_until_it_is_removed() {
    let seen = requests(
        "cluster: [{<<: *web, metadata: {name: web, finalizers: [a]}}]
steps:
  - {delete: *web, now: 2026-02-03T04:05:06Z}
  - update: *web
  - apply: *web",
    );
    let deleted_at = &seen[1].0["object"]["metadata"]["deletionTimestamp"];
    assert_eq!(deleted_at, "2026-02-03T04:05:06Z");
    assert_eq!(seen[2].0["operation"], "CREATE");
}

#[test]
fn scaling_to_zero_omits_the_count_as_kubernetes_does() {
    let seen = requests(
        "cluster: [*web]
steps:
  - {scale: {<<: *web, spec: {replicas: 0}}, user: 'system:serviceaccount:a:b'}
  - status: {<<: *web, status: {replicas: 0}}",
    );
    let (scale, status) = (&seen[0].0, &seen[1].0);
    assert_eq!(scale["object"]["spec"], json!({}));
    assert_eq!(scale["resource"]["resource"], "deployments");
    assert_eq!(scale["userInfo"]["groups"][1], "system:serviceaccounts:a");
    assert_eq!(status["oldObject"]["spec"]["replicas"], 0);
    assert_eq!(status["subResource"], "status");
}

#[test]
fn a_step_fails_on_any_difference() {
    let passes = |rest: &str| {
        let create = "{<<: *web, spec: {replicas: 2, template: {metadata: {labels: {a: b}}}}}";
        read(&format!("steps: [{{create: {create}, {rest}}}]"))
            .unwrap()
            .run()
            .passed()
    };
    let denial = "rule: missing-budget, level: deny";
    assert!(passes(&format!(
        "expect: [{{{denial}, says: [web], name: web}}]"
    )));
    for wrong in [
        "expect: []".to_owned(),
        "expect: [{rule: missing-budget, level: warn}]".to_owned(),
        "expect: [{rule: blocks-drain, level: deny}]".to_owned(),
        format!("expect: [{{{denial}, says: [web, absent words]}}]"),
        format!("expect: [{{{denial}, kind: Pod}}]"),
        format!("expect: [{{{denial}}}, {{{denial}}}]"),
        format!("expect: [{{{denial}}}], lookups: {{atMost: 0}}"),
        format!("expect: [{{{denial}}}], lookups: {{fail: not-granted}}"),
    ] {
        assert!(!passes(&wrong), "{wrong}");
    }
}

#[test]
fn a_second_evaluator_must_agree() {
    let case = read("steps: [{create: *web}]").unwrap();
    assert!(case.run_against(&mut |_| accepted()).passed());
    assert!(!case.run_against(&mut |_| Ok(Response::default())).passed());
    assert!(!case.run_against(&mut |_| Err("trap".to_owned())).passed());
}

#[test]
fn a_mistake_in_a_case_is_named_with_its_line() {
    for (rest, expected) in [
        (
            "steps:\n  - check: {}\n    expects: []",
            "line 11: unknown field `expects`",
        ),
        (
            "steps:\n  - {create: *web, delete: *web}",
            "line 10: a step needs exactly one",
        ),
        (
            "steps:\n  - {audit: *web, user: a}",
            "line 10: audit, raw and check take no user",
        ),
        (
            "steps:\n  - review: a.json",
            "line 10: cannot read a.json: no such file",
        ),
        (
            "steps:\n  - create: {kind: A}",
            "line 10: an object needs apiVersion",
        ),
        (
            "settings:\n  level: loud\nsteps: [check: {}]",
            "line 10: invalid settings: level",
        ),
        ("steps: []", "line 1: a case needs a step"),
    ] {
        let error = read(rest).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
    let failures = read("steps: [delete: *web]").unwrap().run().failures();
    assert_eq!(failures[1], "  the cluster holds no Deployment default/web");
}

#[test]
fn only_a_run_that_asks_for_them_copies_the_cluster_for_each_step() {
    let case =
        read("steps: [{audit: *web}, {create: *web}, {audit: *web}, {delete: *web}]").unwrap();
    assert!(case.run().steps.iter().all(|step| step.input.is_none()));
    let steps = case.run_keeping_inputs().steps.into_iter();
    let sizes = steps.map(|step| step.input.unwrap().cluster.iter().count());
    assert_eq!(Vec::from_iter(sizes), [0, 0, 1, 1]);
}
