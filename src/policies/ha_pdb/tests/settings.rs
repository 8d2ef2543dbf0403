//! Settings that are refused, and where.

use crate::PolicyName;

#[test]
fn a_bad_setting_is_refused_with_its_path() {
    let rollout = |more: &str| {
        format!(
            r#"{{"workloadKinds": [{{"apiVersion": "argoproj.io/v1alpha1", "kind": "Rollout"{more}}}]}}"#
        )
    };
    let kind = |api_version: &str, kind: &str| {
        format!(r#"{{"workloadKinds": [{{"apiVersion": "{api_version}", "kind": "{kind}"}}]}}"#)
    };
    let expression = |rest: &str| {
        format!(r#"{{"workloadSelector": {{"matchExpressions": [{{"key": "a", {rest}}}]}}}}"#)
    };
    assert!(PolicyName::HaPdb.load(&rollout("")).is_ok());
    for (settings, path) in [
        (r#"{"minReplicas": 0}"#.to_owned(), "minReplicas"),
        (r#"{"minReplica": 2}"#.to_owned(), "minReplica"),
        (r#"{"workloadSelector": []}"#.to_owned(), "workloadSelector"),
        (
            r#"{"workloadSelector": [{"tier": "ha"}]}"#.to_owned(),
            "workloadSelector",
        ),
        (
            r#"{"workloadFirstInstallers": []}"#.to_owned(),
            "workloadFirstInstallers",
        ),
        (
            r#"{"levels": {"missing-budgets": "warn"}}"#.to_owned(),
            "levels.missing-budgets",
        ),
        (
            expression(r#""operator": "In""#),
            "workloadSelector.matchExpressions[0].values",
        ),
        (
            expression(r#""operator": "Exists", "values": ["b"]"#),
            "workloadSelector.matchExpressions[0].values",
        ),
        (
            expression(r#""operator": "Is""#),
            "workloadSelector.matchExpressions[0].operator",
        ),
        (
            kind("argoproj.io", "Rollout"),
            "workloadKinds[0].apiVersion",
        ),
        (kind("argoproj.io/v1", "*"), "workloadKinds[0].kind"),
        (kind("apps/v1", "ReplicaSet"), "workloadKinds[0].kind"),
        (kind("apps/v1", "Deployment"), "workloadKinds[0].kind"),
        (
            rollout(r#", "replicas": ".spec.replicas""#),
            "workloadKinds[0].replicas",
        ),
        (
            rollout(r#"}, {"apiVersion": "argoproj.io/v1", "kind": "Rollout""#),
            "workloadKinds[1].kind",
        ),
    ] {
        assert_eq!(
            PolicyName::HaPdb.load(&settings).unwrap_err().path(),
            path,
            "{settings}"
        );
    }
}

#[test]
fn a_label_with_no_value_does_not_drop_out_of_the_workload_selector() {
    let written = r#"{"workloadSelector": {"matchLabels": {"tier": null}}}"#;
    let error = crate::PolicyName::HaPdb.load(written).unwrap_err();
    assert_eq!(error.path(), "workloadSelector.matchLabels.tier");

    let request = crate::testing::write(
        &super::deployment("web", 2, &serde_json::json!({})),
        None,
        "admin",
    );
    let payload = format!(r#"{{"request": {request}, "settings": {written}}}"#);
    let response = crate::validate::<crate::HaPdb>(payload.as_bytes(), &super::Cluster::of(&[]));
    assert!(response.accepted, "{response:?}");
}
