//! `fleetwarden check` on objects inside other objects.

use fleetwarden_manifests::from_yaml;
use serde_json::{Value, json};

use crate::{BUDGET, Finished, Folder, WEB, input};

fn object(yaml: &str) -> Value {
    from_yaml(yaml.as_bytes()).unwrap()
}

fn wrapper(api_version: &str, kind: &str, namespace: &str, spec: Value) -> Value {
    let metadata = json!({"generateName": "a", "namespace": namespace});
    json!({"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec})
}

fn work(cluster: &str, yaml: &str) -> Value {
    let spec = json!({"workload": {"manifests": [object(yaml)]}});
    wrapper(
        "work.open-cluster-management.io/v1",
        "ManifestWork",
        cluster,
        spec,
    )
}

fn sync_set(clusters: &[&str], yaml: &str) -> Value {
    let references = Vec::from_iter(clusters.iter().map(|name| json!({"name": name})));
    let spec = json!({"clusterDeploymentRefs": references, "resources": [object(yaml)]});
    wrapper("hive.openshift.io/v1", "SyncSet", "hive", spec)
}

fn selector_sync_set(labels: Value, yaml: &str) -> Value {
    let spec =
        json!({"clusterDeploymentSelector": {"matchLabels": labels}, "resources": [object(yaml)]});
    wrapper("hive.openshift.io/v1", "SelectorSyncSet", "", spec)
}

fn policy(templates: &[(&str, &str)]) -> Value {
    let entry = |(compliance, yaml): &(&str, &str)| json!({"complianceType": compliance, "objectDefinition": object(yaml)});
    let spec = json!({"object-templates": Vec::from_iter(templates.iter().map(entry))});
    let version = "policy.open-cluster-management.io/v1";
    let inner = wrapper(version, "ConfigurationPolicy", "", spec);
    wrapper(
        version,
        "Policy",
        "hub",
        json!({"policy-templates": [{"objectDefinition": inner}]}),
    )
}

fn check(objects: &[Value]) -> Finished {
    Folder::with(&[]).pipe(&format!("{:#}", json!(objects)), "check - --format json")
}

/// The exit status, and how many findings and unjudged objects there are.
fn counts(objects: &[Value]) -> (i32, usize, usize) {
    let run = check(objects);
    (
        run.code,
        run.findings(&[]).len(),
        run.rows("unjudged", &[]).len(),
    )
}

const PASSES: (i32, usize, usize) = (0, 0, 0);
const DENIED_ONCE: (i32, usize, usize) = (1, 1, 0);

#[test]
fn findings_mark_the_inner_line_with_the_parameters_filled() {
    let run = Folder::with(&[]).pipe(&input("wrapped.yaml"), "check - --format json");
    assert_eq!(
        run.findings(&["rule", "namespace", "name", "line"]),
        [
            "missing-budget fleet operator 12",
            "missing-budget addons agent 28"
        ]
    );
}

#[test]
fn a_template_that_a_cluster_stores_deploys_nothing() {
    let stored = input("wrapped.yaml").replacen("{name: operator}", "{name: operator, uid: a}", 1);
    let run = Folder::with(&[]).pipe(&stored, "check - --format json");
    assert_eq!(run.findings(&["name"]), ["agent"]);
}

#[test]
fn a_budget_counts_only_in_the_cluster_that_it_goes_to() {
    assert_eq!(counts(&[work("east", WEB), work("east", BUDGET)]), PASSES);
    assert_eq!(
        counts(&[work("east", WEB), work("west", BUDGET)]),
        DENIED_ONCE
    );
    assert_eq!(counts(&[work("east", WEB), object(BUDGET)]), DENIED_ONCE);
    assert_eq!(counts(&[object(WEB), work("east", BUDGET)]), DENIED_ONCE);
    assert_eq!(
        counts(&[sync_set(&["a"], WEB), sync_set(&["a", "b"], BUDGET)]),
        PASSES
    );
    assert_eq!(
        counts(&[sync_set(&["a", "b", "c"], WEB), sync_set(&["a"], BUDGET)]),
        DENIED_ONCE
    );
}

#[test]
fn a_budget_for_clusters_that_may_be_the_same_leaves_the_workload_unjudged() {
    let beside = |labels, budget| {
        counts(&[
            selector_sync_set(json!({"tier": "a"}), WEB),
            selector_sync_set(labels, budget),
        ])
    };
    assert_eq!(beside(json!({"tier": "a"}), BUDGET), PASSES);
    assert_eq!(beside(json!({"tier": "b"}), BUDGET), DENIED_ONCE);
    assert_eq!(beside(json!({"region": "b"}), BUDGET), (0, 0, 1));
    let for_another = BUDGET.replace("app: web", "app: other");
    assert_eq!(beside(json!({"region": "b"}), &for_another), DENIED_ONCE);
}

#[test]
fn a_policy_counts_for_the_whole_objects_that_it_requires() {
    let part =
        "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 2}}";
    assert_eq!(counts(&[policy(&[("musthave", WEB)])]), DENIED_ONCE);
    assert_eq!(
        counts(&[policy(&[("musthave", WEB), ("mustonlyhave", BUDGET)])]),
        PASSES
    );
    assert_eq!(
        counts(&[policy(&[("musthave", WEB), ("mustnothave", BUDGET)])]),
        DENIED_ONCE
    );
    let reasons = check(&[policy(&[("musthave", part)])]).rows("unjudged", &["reason"]);
    assert!(
        reasons.iter().any(|reason| reason.contains("only part")),
        "{reasons:?}"
    );
}

#[test]
fn wrapped_roles_count_for_the_installer() {
    let role = "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a},
      rules: [{apiGroups: [apps], resources: [deployments], verbs: ['*']}]}";
    let binding =
        "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: a},
      roleRef: {kind: ClusterRole, name: a}, subjects: [{kind: User, name: agent}]}";
    let rbac = json!([work("east", role), work("east", binding)]).to_string();
    let folder = Folder::with(&[
        ("rbac.json", &rbac),
        ("app.yaml", &format!("{WEB}---\n{BUDGET}")),
    ]);
    let run = folder.run("check app.yaml --installer agent --rbac rbac.json --format json");
    assert_eq!(
        run.findings(&["rule", "kind"]),
        ["installer-forbidden PodDisruptionBudget"]
    );
}

#[test]
fn a_templates_parameters_take_var_also_in_keys() {
    let template = "{apiVersion: v1, kind: Template, metadata: {name: t}, parameters: [{name: R, value: '1'}, {name: K, value: app}], objects: [\
        {apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {replicas: '${{R}}', selector: {}, template: {metadata: {labels: {app: a}}}}},\
        {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {maxUnavailable: 1, selector: {matchLabels: {'${K}': a}}}}]}";
    let code = |vars| {
        Folder::with(&[])
            .pipe(template, &format!("check --var {vars}"))
            .code
    };
    assert_eq!(["K=b", "R=2", "R=2 --var K=b"].map(code), [0, 0, 1]);
}

#[test]
fn a_configuration_policys_selector_places_its_objects() {
    let code = |include| {
        let policy = format!(
            "{{apiVersion: policy.open-cluster-management.io/v1, kind: ConfigurationPolicy, metadata: {{name: p}}, \
            spec: {{namespaceSelector: {{include: [{include}]}}, object-templates: [{{objectDefinition: {{apiVersion: apps/v1, kind: Deployment, \
            metadata: {{name: web}}, spec: {{replicas: 2, selector: {{}}, template: {{metadata: {{labels: {{app: web}} }} }} }} }} }}]}} }}"
        );
        Folder::with(&[])
            .pipe(
                &format!("{policy}\n---\n{}", crate::BUDGET),
                "check -n shop",
            )
            .code
    };
    assert_eq!(["shop", "'sh*'", "other"].map(code), [0, 0, 1]);
}
