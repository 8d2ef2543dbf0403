//! The kinds of Crossplane and the clouds' own operators, which are registered only where served.

use fleetwarden_rules::PolicyName;
use serde_json::{Value, json};

use super::render;

const POLICY: &str = "fw-name-pattern-own";
const IAM: &str = "iam.aws.upbound.io";
const SERVED: [&str; 4] = [
    "iam.aws.upbound.io/v1beta1/Role",
    "iam.aws.upbound.io/v1beta1/User",
    "iam.aws.upbound.io/v1beta1/AccessKey",
    "kendra.aws.m.upbound.io/v1beta1/Index",
];

#[test]
fn a_cluster_without_operators_pays_nothing_for_them() {
    let spec = render("", &[]).spec(POLICY).to_string();
    for word in [IAM, "services.k8s.aws", "cnrm", "azure.com", "endsWith"] {
        assert!(!spec.contains(word), "{word}");
    }
}

#[test]
fn only_the_served_kinds_that_have_a_limit_are_sent_and_audited() {
    let chart = render("", &SERVED);
    assert_eq!(
        chart.rules(POLICY, IAM),
        ["*/roles users CREATE UPDATE", "v1beta1/roles users CREATE"]
    );
    assert_eq!(chart.readable("fw-audit", IAM), "roles users");
    assert_eq!(
        chart.readable("fw-audit", "kendra.aws.m.upbound.io"),
        "indices"
    );
    assert_eq!(chart.rules(POLICY, "iam.aws.m.upbound.io"), [""; 0]);
}

#[test]
fn disabled_presets_are_not_registered() {
    let values = "policies: {name-pattern: {disablePresets: [crossplane]}}";
    let served = [SERVED[0], "iam.services.k8s.aws/v1alpha1/Role"];
    let chart = render(values, &served);
    assert_eq!(chart.rules(POLICY, IAM), [""; 0]);
    assert_eq!(chart.rules(POLICY, "iam.services.k8s.aws").len(), 2);
}

#[test]
fn with_every_operator_the_policy_fits_the_annotation_of_kubectl_apply() {
    let operators = PolicyName::NamePattern.registration().optional_kinds;
    let groups = operators.iter().flat_map(|operator| &operator.groups);
    let served = Vec::from_iter(groups.flat_map(|(group, kinds)| {
        (kinds.keys()).map(move |kind| format!("{group}/v1beta1/{kind}"))
    }));
    let values = json!({"registry": "r.example/p", "apiVersions": served});
    let chart = render(&values.to_string(), &[]);
    let spec = chart.spec(POLICY);
    let size = spec.to_string().len();
    assert!(size < 200 << 10, "{size} bytes");

    let has_one_version = |rule: &&Value| rule["apiVersions"] != json!(["*"]);
    let audited = spec["rules"]
        .as_array()
        .unwrap()
        .iter()
        .filter(has_one_version);
    let resources = audited.map(|rule| rule["resources"].as_array().unwrap().len());
    assert!(resources.sum::<usize>() >= served.len());
}
