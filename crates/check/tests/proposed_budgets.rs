//! The budgets that `ha-pdb` offers to paste must themselves pass.

#![cfg(test)]

use fleetwarden_manifests::from_yaml;
use fleetwarden_rules::{Finding, Lookup, LookupError, PolicyName, Timestamp, World};
use serde_json::{Value, json};

struct NoCluster;

impl World for NoCluster {
    fn look_up(&self, _: &Lookup<'_>) -> Result<String, LookupError> {
        Err(LookupError::NotGranted)
    }

    fn now(&self) -> Timestamp {
        Timestamp::from_unix(0)
    }
}

fn findings(objects: &[Value]) -> Vec<Finding> {
    let texts: Vec<_> = objects.iter().map(Value::to_string).collect();
    let texts: Vec<_> = texts.iter().map(String::as_str).collect();
    PolicyName::HaPdb
        .load("{}")
        .unwrap()
        .survey(&texts, &NoCluster)
        .concat()
}

fn workload(kind: &str, name: &str, selector: Value, labels: Value) -> Value {
    json!({
        "apiVersion": if kind == "Job" { "batch/v1" } else { "apps/v1" },
        "kind": kind,
        "metadata": {"name": name, "namespace": "shop"},
        "spec": {"replicas": 2, "selector": selector, "template": {"metadata": {"labels": labels}}},
    })
}

#[test]
fn pasting_every_proposal_leaves_no_finding() {
    let web = || json!({"matchLabels": {"app": "web"}});
    let odd = json!({"on": "true", "version": "1.10", "empty": "", "8": "null"});
    let listed =
        json!({"matchExpressions": [{"key": "app", "operator": "In", "values": ["feed", "no"]}]});
    let mut objects = vec![
        workload("Deployment", "web", web(), json!({"app": "web"})),
        workload(
            "Deployment",
            "canary",
            web(),
            json!({"app": "web", "track": "canary"}),
        ),
        workload("StatefulSet", "web", web(), json!({"app": "web"})),
        workload("Job", "migrate", Value::Null, json!({"app": "web"})),
        workload(
            "Deployment",
            "123",
            json!({"matchLabels": odd}),
            odd.clone(),
        ),
        workload("Deployment", "feed", listed, json!({"app": "feed"})),
    ];
    let proposals: Vec<_> = findings(&objects)
        .into_iter()
        .map(|finding| finding.snippet.unwrap())
        .collect();
    assert_eq!(proposals.len(), 5);
    objects.extend(
        proposals
            .iter()
            .map(|yaml| from_yaml::<Value>(yaml.as_bytes()).unwrap()),
    );
    assert_eq!(findings(&objects), [], "{}", proposals.join("---\n"));
}

#[test]
fn workloads_with_equal_pod_labels_are_told_to_differ() {
    let twins =
        ["a", "b"].map(|name| workload("Deployment", name, Value::Null, json!({"app": "web"})));
    let [first, _] = findings(&twins).try_into().unwrap();
    assert_eq!(first.snippet, None);
    assert!(
        first
            .fix
            .contains("a label that those of Deployment b lack"),
        "{}",
        first.fix
    );
}
