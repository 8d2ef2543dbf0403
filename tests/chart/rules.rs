//! What the policies are sent, what the audit scan lists, and what both may read.

use fleetwarden_rules::kubernetes::kinds::{self, plural};
use serde_json::json;

use super::{CUSTOM, Rendered, render};

const CAPI: &str = "cluster.x-k8s.io";

/// Each policy's rules for Cluster API that the audit scanner does not overlook.
fn audited(chart: &Rendered) -> [Vec<String>; 2] {
    ["fw-deletion-conditions-own", "fw-name-pattern-own"].map(|policy| {
        let mut rules = chart.rules(policy, CAPI);
        rules.retain(|rule| rule.contains("CREATE") && !rule.contains('*'));
        rules
    })
}

#[test]
fn admission_needs_no_discovery() {
    let bare = render("", &[]);
    assert_eq!(bare.policies().count(), 6);
    assert_eq!(
        bare.rules("fw-finalizer-guard-own", CAPI),
        ["*/clusters UPDATE", "*/machines UPDATE"]
    );
    assert_eq!(
        bare.readable("fw-lookups", CAPI),
        "clusterclasses clusters machinedeployments machinehealthchecks machinepools"
    );
    assert!(audited(&bare).iter().all(Vec::is_empty));
}

#[test]
fn only_what_the_cluster_serves_is_audited() {
    let machine = "cluster.x-k8s.io/v1beta1/Machine";
    let expected = [vec!["v1beta1/machines CREATE"], vec![]];
    let discovered = render("", &["cluster.x-k8s.io/v1beta1", machine]);
    assert_eq!(audited(&discovered), expected);
    assert_eq!(discovered.readable("fw-audit", CAPI), "machines");

    let other = ["cluster.x-k8s.io/v1beta2/Cluster"];
    let overridden = render(&format!("apiVersions: [{machine}]"), &other);
    assert_eq!(audited(&overridden), expected);
}

#[test]
fn every_policy_audits_a_kind_in_the_same_served_version() {
    let pinned = "policies: {name-pattern: {rules: [{id: a, kinds: [cluster.x-k8s.io/Cluster], versions: [v1beta1], maxLength: 9}]}}";
    for (yaml, served, chosen) in [
        ("", &["v1beta1"][..], "v1beta1"),
        ("", &["v1beta1", "v1beta2"], "v1beta2"),
        ("", &["v1", "v1beta2"], "v1beta2"),
        ("", &["v1", "v1beta3", "v2alpha1"], "v1"),
        ("", &["v1beta10", "v1beta9"], "v1beta10"),
        (pinned, &["v1beta1", "v1beta2"], "v1beta1"),
    ] {
        let served = Vec::from_iter(
            served
                .iter()
                .map(|version| format!("{CAPI}/{version}/Cluster")),
        );
        let chart = render(yaml, &Vec::from_iter(served.iter().map(String::as_str)));
        let rule = format!("{chosen}/clusters CREATE");
        assert_eq!(audited(&chart), [[rule.as_str()]; 2], "{served:?}");
    }
}

#[test]
fn naming_one_of_kubernetes_own_kinds_drops_no_other() {
    let rule =
        "policies: {name-pattern: {rules: [{id: a, kinds: [apps/ReplicaSet], maxLength: 9}]}}";
    let named = render(&format!("apiVersions: [apps/v1/Deployment]\n{rule}"), &[]);
    assert_eq!(named.0, render(rule, &[]).0);
    assert_eq!(
        named.readable("fw-audit", "apps"),
        "daemonsets deployments replicasets statefulsets"
    );
}

#[test]
fn excluded_namespaces_leave_the_system_namespaces_as_they_are() {
    for (yaml, expected) in [
        ("", &["not-a-system-workload"][..]),
        ("systemNamespaces: []", &[]),
        ("systemNamespaces:", &["not-a-system-workload"]),
        ("excludedNamespaces: []", &["not-a-system-workload"]),
        (
            "excludedNamespaces: [a]",
            &["not-an-excluded-namespace", "not-a-system-workload"],
        ),
        (
            "excludedNamespaces: [a]\nsystemNamespaces: []",
            &["not-an-excluded-namespace"],
        ),
    ] {
        let chart = render(yaml, &[]);
        let conditions = chart.spec("fw-ha-pdb-own")["matchConditions"].as_array();
        let mut names = Vec::from_iter(
            conditions
                .unwrap()
                .iter()
                .map(|condition| &condition["name"]),
        );
        names.retain(|name| {
            *name != "may-have-a-new-finding" && *name != "not-a-controllers-own-object"
        });
        assert_eq!(json!(names), json!(expected), "{yaml}");
    }
}

#[test]
fn look_ups_are_granted_and_readable() {
    let chart = render("", &["hypershift.openshift.io/v1beta1/NodePool"]);
    let budget = json!({"apiVersion": "policy/v1", "kind": "PodDisruptionBudget"});
    let granted = chart.spec("fw-ha-pdb-own")["contextAwareResources"].as_array();
    assert!(granted.unwrap().contains(&budget));
    assert_eq!(
        chart.readable("fw-lookups", "policy"),
        "poddisruptionbudgets"
    );
    assert_eq!(
        chart.readable("fw-lookups", "cluster.x-k8s.io"),
        "clusterclasses clusters machinedeployments machinehealthchecks machinepools"
    );
    for (role, account) in [("fw-lookups", "fw"), ("fw-audit", "audit-scanner")] {
        let subject = json!({"kind": "ServiceAccount", "name": account, "namespace": "kubewarden"});
        let binding = chart.find("ClusterRoleBinding", role).unwrap();
        assert_eq!(binding["subjects"], json!([subject]));
    }
    assert!(
        render("rbac: {create: false}", &[])
            .find("ClusterRole", "fw-audit")
            .is_none()
    );
}

#[test]
fn users_own_kinds_are_watched_granted_and_audited() {
    let yaml = "
plurals: {db.example.com/Index: indices}
policies:
  name-pattern:
    rules:
      - {id: a, kinds: ['db.*/*'], versions: [v1], maxLength: 9}
      - {id: b, kinds: [db.example.com/Database], field: spec.name, maxLength: 9}
      - {id: c, kinds: [apps/Deployment, ConfigMap], maxLength: 9}
  ha-pdb:
    workloadKinds: [{apiVersion: db.example.com/v1, kind: Proxy, plural: proxies}]
  finalizer-guard:
    resources:
      - kind: db.example.com/Proxy
        gates: [{id: g, finalizer: f, field: spec.locks, alternatives: [{users: me}]}]
  condition-propagation:
    resources:
      - kind: db.example.com/Proxy
        states: [{name: up, type: Ready, status: 'True'}]
        related: {apiVersions: db.example.com/v1, kind: Index, name: x, states: [{name: bad, type: Ready, status: 'False'}]}
        invariants: [{id: i, when: up, forbid: bad}]
";
    let (chart, group) = (render(yaml, &CUSTOM), "db.example.com");
    let rules = |policy: &str| chart.rules(&format!("fw-{policy}-own"), group).join(", ");
    assert_eq!(
        rules("name-pattern"),
        "*/databases CREATE UPDATE, v1/databases CREATE, v1/indices CREATE, v1/proxies CREATE"
    );
    assert_eq!(chart.rules("fw-name-pattern-own", "*"), ["v1/* CREATE"]);
    assert_eq!(rules("ha-pdb"), "v1/proxies CREATE");
    assert_eq!(
        chart.rules("fw-ha-pdb-own", "*"),
        ["v1/proxies CREATE UPDATE", "v1/proxies/scale UPDATE"]
    );
    assert_eq!(
        rules("finalizer-guard"),
        "*/proxies UPDATE, */proxies/finalize UPDATE, */proxies/status UPDATE"
    );
    assert_eq!(
        rules("condition-propagation"),
        "*/proxies CREATE UPDATE, v1/proxies CREATE, */proxies/status UPDATE"
    );
    assert_eq!(
        chart.rules("fw-name-pattern-own", ""),
        ["*/configmaps CREATE", "v1/configmaps CREATE"]
    );
    assert_eq!(
        chart.rules("fw-name-pattern-own", "apps")[1],
        "v1/deployments CREATE"
    );
    assert_eq!(chart.readable("fw-lookups", group), "indices proxies");
    assert_eq!(
        chart.readable("fw-audit", group),
        "databases indices proxies"
    );
    let conditions = chart.spec("fw-finalizer-guard-own")["matchConditions"].to_string();
    assert!(
        conditions.contains("db.example.com/proxies"),
        "{conditions}"
    );
}

#[test]
fn every_spelling_of_a_kind_gives_the_same_policies() {
    let chart = |[workload, related, other, core]: [&str; 4]| {
        let states = "states: [{name: up, type: Ready}]";
        let yaml = format!("
policies:
  name-pattern: {{rules: [{{id: a, kinds: [{other}, {core}], maxLength: 9}}]}}
  ha-pdb: {{workloadKinds: [{{{workload}}}]}}
  finalizer-guard: {{resources: [{{kind: {core}, gates: [{{id: g, finalizer: f, alternatives: [{{users: me}}]}}]}}]}}
  deletion-protection: {{watch: [{other}, {core}]}}
  condition-propagation:
    resources:
      - {{kind: {other}, related: {{{related}, name: x, {states}}}, invariants: [{{id: i, require: up}}]}}
");
        let chart = render(&yaml, &CUSTOM);
        let sent = chart.policies().map(|policy| {
            ["rules", "matchConditions", "contextAwareResources"].map(|key| &policy["spec"][key])
        });
        json!([
            Vec::from_iter(sent),
            chart.find("ClusterRole", "fw-lookups")
        ])
    };
    let apart = chart([
        "apiVersion: db.example.com/v2, kind: Database",
        "apiVersions: db.example.com/v2, kind: Database",
        "db.example.com/Proxy",
        "Service",
    ]);
    let with_group = chart([
        "apiVersion: db.example.com/v2, kind: db.example.com/Database",
        "apiVersions: [db.example.com/v2], kind: db.example.com/Database",
        "db.example.com/Proxy",
        "Service",
    ]);
    let whole = "kind: db.example.com/v2/Database";
    assert_eq!(with_group, apart);
    assert_eq!(
        chart([whole, whole, "db.example.com/v1/Proxy", "v1/Service"]),
        apart
    );
}

#[test]
fn a_users_kind_gets_the_plural_that_the_policies_give_it() {
    let odd = "Proxy Gateway Key Toy Guy Ingress Box Quiz Batch Mesh Path Endpoints Y DNS";
    let names = Vec::from_iter(
        odd.split(' ')
            .chain(kinds::ALL.iter().map(|kind| kind.name)),
    );
    let own = Vec::from_iter(names.iter().map(|name| format!("a.example/{name}")));
    let rule = json!({"id": "a", "kinds": own, "maxLength": 9});
    let chart = render(
        &format!("policies: {{name-pattern: {{rules: [{rule}]}}}}"),
        &[],
    );
    let mut expected = Vec::from_iter(
        names
            .iter()
            .map(|name| format!("*/{} CREATE", plural(name))),
    );
    expected.sort();
    expected.dedup();
    assert_eq!(chart.rules("fw-name-pattern-own", "a.example"), expected);
}

#[test]
fn a_change_of_labels_is_sent_only_where_settings_read_them() {
    for (settings, is_sent) in [
        ("{}", false),
        ("{exempt: [{names: [a]}]}", false),
        ("{exempt: [{labels: {a: b}}]}", true),
        ("{workloadSelector: {matchLabels: {a: b}}}", true),
    ] {
        let chart = render(&format!("policies: {{ha-pdb: {settings}}}"), &[]);
        let conditions = chart.spec("fw-ha-pdb-own")["matchConditions"].to_string();
        assert_eq!(
            conditions.contains("object.?metadata.?labels !="),
            is_sent,
            "{settings}"
        );
    }
}

#[test]
fn only_creations_can_be_made_to_fail() {
    let chart = render("createFailurePolicy: Fail", &[]);
    assert_eq!(chart.spec("fw-ha-pdb-create-own")["failurePolicy"], "Fail");
    assert_eq!(chart.spec("fw-ha-pdb-own")["failurePolicy"], "Ignore");
    let budgets = |name| chart.rules(name, "policy");
    assert_eq!(
        budgets("fw-ha-pdb-create-own"),
        ["v1/poddisruptionbudgets CREATE"]
    );
    assert_eq!(
        budgets("fw-ha-pdb-own"),
        ["v1/poddisruptionbudgets DELETE UPDATE"]
    );
    assert!(chart.rules("fw-ha-pdb-create-own", "batch").is_empty());
    for policy in render("createFailurePolicy: Fail\nrollout: warn", &[]).policies() {
        assert_eq!(policy["spec"]["failurePolicy"], "Ignore");
    }
}

fn failing_closed(yaml: &str) -> Vec<String> {
    let chart = render(yaml, &[]);
    let failing = chart
        .policies()
        .filter(|policy| policy["spec"]["failurePolicy"] != "Ignore");
    failing
        .map(|policy| policy["metadata"]["name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn by_default_no_webhook_fails_closed() {
    assert!(failing_closed("").is_empty());
}

/// The settings that the API server's guard gets, as CEL.
fn guarded_under(yaml: &str) -> String {
    let chart = render(yaml, &[]);
    let guard = chart
        .find("ValidatingAdmissionPolicy", "fw-deletion-protection")
        .unwrap();
    guard["spec"]["variables"][0]["expression"]
        .as_str()
        .unwrap()
        .into()
}

#[test]
fn a_mark_is_enforced_at_every_stage_unless_its_policy_is_named() {
    for yaml in [
        "",
        "rollout: warn",
        "rollout: monitor",
        "exempt: [{namespaces: [a]}, {rules: ['*'], users: [b]}]",
    ] {
        let chart = render(yaml, &[]);
        let spec = chart.spec("fw-deletion-protection-own");
        assert_eq!(
            (&spec["mode"], &chart.settings("fw-deletion-protection-own")),
            (&json!("protect"), &json!({})),
            "{yaml}"
        );
        assert_eq!(guarded_under(yaml), "dyn({})", "{yaml}");
    }
    for stage in ["warn", "monitor"] {
        let yaml = format!("rolloutByPolicy: {{deletion-protection: {stage}}}");
        assert_eq!(guarded_under(&yaml), r#"dyn({"level": dyn("warn")})"#);
    }
    let named = render(
        "exempt: [{rules: [protected, missing-budget], users: [b]}]",
        &[],
    );
    let exempt = &named.spec("fw-deletion-protection-own")["settings"]["exempt"];
    assert_eq!(*exempt, json!([{"rules": ["protected"], "users": ["b"]}]));
}

#[test]
fn a_mark_counts_in_every_namespace_and_on_the_kinds_that_the_settings_name() {
    let yaml = "
excludedNamespaces: [a]
namespaceExpressions: [{key: a, operator: Exists}]
policies: {deletion-protection: {watch: [PersistentVolumeClaim], protect: [{kinds: [db.example.com/v2/Database]}]}}
";
    let chart = render(yaml, &CUSTOM);
    let spec = chart.spec("fw-deletion-protection-own");
    assert!(
        spec["namespaceSelector"].is_null() && !spec.to_string().contains("excluded"),
        "{spec}"
    );
    let granted = spec["contextAwareResources"].as_array().unwrap();
    assert!(granted.contains(&json!({"apiVersion": "db.example.com/v2", "kind": "Database"})));
    assert_eq!(chart.readable("fw-lookups", "db.example.com"), "databases");
    assert!(
        chart
            .readable("fw-lookups", "")
            .contains("persistentvolumeclaims")
    );

    let guard = chart
        .find("ValidatingAdmissionPolicy", "fw-deletion-protection")
        .unwrap();
    let rules = guard["spec"]["matchConstraints"]["resourceRules"]
        .as_array()
        .unwrap();
    assert!(
        rules
            .iter()
            .all(|rule| rule["operations"] == json!(["DELETE"]))
    );
    for resource in ["databases", "persistentvolumeclaims", "namespaces"] {
        assert!(
            rules
                .iter()
                .any(|rule| rule["resources"] == json!([resource])),
            "{resource}"
        );
    }
}
