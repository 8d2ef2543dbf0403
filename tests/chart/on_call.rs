//! The role for whoever is on call.

use serde_json::json;

use crate::{render, words};

const SERVED: [&str; 5] = [
    "v1/Namespace",
    "cluster.x-k8s.io/v1beta2/Machine",
    "bootstrap.cluster.x-k8s.io/v1beta2/KubeadmConfig",
    "db.example.com/v1",
    "oauth.openshift.io/v1/OAuthAccessToken",
];

/// Each of the role's rules, as `groups: resources: verbs`.
fn rules(values: &str) -> Vec<String> {
    let chart = render(values, &SERVED);
    let rules = chart.find("ClusterRole", "fw-on-call").unwrap()["rules"].as_array();
    let lines = rules.unwrap().iter().map(|rule| {
        let parts = ["apiGroups", "resources", "verbs"].map(|key| words(&rule[key]));
        parts.join(": ")
    });
    lines.collect()
}

#[test]
fn the_role_is_off_by_default_and_bound_only_to_the_named_groups() {
    assert_eq!(render("", &[]).find("ClusterRole", "fw-on-call"), None);
    let binding = |values| {
        let chart = render(values, &[]);
        chart.find("ClusterRoleBinding", "fw-on-call").cloned()
    };
    assert_eq!(binding("onCall: {create: true}"), None);
    assert_eq!(
        binding("onCall: {create: true, groups: ['oidc:sre']}").unwrap()["subjects"],
        json!([{"apiGroup": "rbac.authorization.k8s.io", "kind": "Group", "name": "oidc:sre"}])
    );
}

#[test]
fn the_role_lists_the_served_groups_and_no_secret_or_token() {
    let rules = rules("onCall: {create: true}");
    let (review, lists) = rules.split_last().unwrap();
    assert_eq!(review, "authorization.k8s.io: subjectaccessreviews: create");
    assert!(lists.iter().all(|rule| rule.ends_with(": list")));
    let whole = lists.iter().find_map(|rule| rule.strip_suffix(": *: list"));
    let groups = Vec::from_iter(whole.unwrap().split(' '));
    for group in ["apps", "cluster.x-k8s.io", "db.example.com"] {
        assert!(groups.contains(&group), "{group}");
    }
    for group in [
        "",
        "*",
        "v1",
        "oauth.openshift.io",
        "bootstrap.cluster.x-k8s.io",
    ] {
        assert!(!groups.contains(&group), "{group}");
    }
    assert!(!rules.concat().contains("secrets"));
}

#[test]
fn with_secrets_the_role_lists_everything() {
    let rules = rules("onCall: {create: true, readSecrets: true}");
    assert_eq!(rules[0], "*: *: list");
}
