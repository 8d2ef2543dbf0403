//! The chart, as `helm template` renders it.

use std::fs;
use std::process::Command;

use fleetwarden_rules::PolicyName;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::{Run, root};

const CUSTOM: [&str; 5] = [
    "db.example.com/v1/Database",
    "db.example.com/v2/Database",
    "db.example.com/v1/Proxy",
    "db.example.com/v1/Index",
    "db.example.com/v1/Scale",
];

fn helm(values: &NamedTempFile, served: &[&str]) -> Command {
    let mut helm = Command::new("helm");
    helm.args(["template", "fw"]).arg(root().join("chart"));
    helm.arg("--values").arg(values.path());
    helm.args(served.iter().flat_map(|it| ["--api-versions", it]));
    helm
}

fn values(yaml: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    let registry = if yaml.contains("registry:") {
        ""
    } else {
        "registry: r.example/p\n"
    };
    fs::write(&file, format!("{registry}{yaml}")).unwrap();
    file
}

struct Rendered(Vec<Value>);

fn render(yaml: &str, served: &[&str]) -> Rendered {
    let text = helm(&values(yaml), served).succeeds();
    let documents = text.split("---\n").filter(|it| it.contains("kind:"));
    let read = |it: &str| fleetwarden_check::from_yaml(it.as_bytes()).unwrap();
    Rendered(documents.map(read).collect())
}

impl Rendered {
    fn find(&self, kind: &str, name: &str) -> Option<&Value> {
        let mut all = self.0.iter();
        all.find(|it| it["kind"] == kind && it["metadata"]["name"] == name)
    }

    fn policies(&self) -> impl Iterator<Item = &Value> {
        let all = self.0.iter();
        all.filter(|it| it["kind"] == "ClusterAdmissionPolicy")
    }

    fn spec(&self, name: &str) -> &Value {
        &self.find("ClusterAdmissionPolicy", name).expect(name)["spec"]
    }

    /// A policy's rules for one group, each as `version/resource OPERATION...`.
    fn rules(&self, name: &str, group: &str) -> Vec<String> {
        let rules = self.spec(name)["rules"].as_array().unwrap().iter();
        let line = |rule: &Value| {
            let [versions, resources, operations] =
                ["apiVersions", "resources", "operations"].map(|key| words(&rule[key]));
            format!("{versions}/{resources} {operations}")
        };
        rules
            .filter(|it| it["apiGroups"] == json!([group]))
            .map(line)
            .collect()
    }

    /// The resources of one group that a role may read.
    fn readable(&self, role: &str, group: &str) -> String {
        let rules = self.find("ClusterRole", role).unwrap()["rules"]
            .as_array()
            .unwrap();
        let rule = rules.iter().find(|it| it["apiGroups"] == json!([group]));
        rule.map(|it| words(&it["resources"])).unwrap_or_default()
    }
}

fn words(list: &Value) -> String {
    let items = list.as_array().unwrap().iter();
    Vec::from_iter(items.map(|it| it.as_str().unwrap())).join(" ")
}

#[test]
fn only_what_the_cluster_serves_is_watched() {
    let bare = render("", &[]);
    let names = Vec::from_iter(bare.policies().map(|it| &it["metadata"]["name"]));
    assert_eq!(
        names,
        ["fw-finalizer-guard", "fw-ha-pdb", "fw-name-pattern"]
    );
    assert_eq!(bare.readable("fw-lookups", "cluster.x-k8s.io"), "");

    let (group, machine) = ("cluster.x-k8s.io", "cluster.x-k8s.io/v1beta1/Machine");
    let expected = ["v1beta1/machines CREATE", "v1beta1/machines/status UPDATE"];
    let discovered = render("", &["cluster.x-k8s.io/v1beta1", machine]);
    assert_eq!(discovered.rules("fw-deletion-conditions", group), expected);
    assert_eq!(discovered.readable("fw-audit", group), "machines");

    let other = ["cluster.x-k8s.io/v1beta2/Cluster"];
    let overridden = render(&format!("apiVersions: [{machine}]"), &other);
    assert_eq!(overridden.rules("fw-deletion-conditions", group), expected);
    assert!(!overridden.rules("fw-ha-pdb", "apps").is_empty());
}

#[test]
fn look_ups_are_granted_and_readable() {
    let chart = render("", &["hypershift.openshift.io/v1beta1/NodePool"]);
    let budget = json!({"apiVersion": "policy/v1", "kind": "PodDisruptionBudget"});
    let granted = chart.spec("fw-ha-pdb")["contextAwareResources"].as_array();
    assert!(granted.unwrap().contains(&budget));
    assert_eq!(
        chart.readable("fw-lookups", "policy"),
        "poddisruptionbudgets"
    );
    assert_eq!(
        chart.readable("fw-lookups", "cluster.x-k8s.io"),
        "machinehealthchecks"
    );
    for (role, account) in [
        ("fw-lookups", "policy-server"),
        ("fw-audit", "audit-scanner"),
    ] {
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
    let rules = |policy: &str| chart.rules(&format!("fw-{policy}"), group).join(", ");
    assert_eq!(
        rules("name-pattern"),
        "v1/databases CREATE UPDATE, v2/databases CREATE UPDATE, v1/indices CREATE, v1/proxies CREATE"
    );
    assert_eq!(
        rules("ha-pdb"),
        "v1/proxies CREATE UPDATE, v1/proxies/scale UPDATE"
    );
    assert_eq!(rules("finalizer-guard"), "v1/proxies UPDATE");
    assert_eq!(
        rules("condition-propagation"),
        "v1/proxies CREATE UPDATE, v1/proxies/status UPDATE"
    );
    assert_eq!(chart.rules("fw-name-pattern", ""), ["v1/configmaps CREATE"]);
    assert_eq!(
        chart.rules("fw-name-pattern", "apps")[0],
        "v1/deployments CREATE"
    );
    assert_eq!(chart.readable("fw-lookups", group), "indices proxies");
    assert_eq!(
        chart.readable("fw-audit", group),
        "databases indices proxies"
    );
    let conditions = chart.spec("fw-finalizer-guard")["matchConditions"].to_string();
    assert!(
        conditions.contains("db.example.com/proxies"),
        "{conditions}"
    );
}

#[test]
fn only_creations_can_be_made_to_fail() {
    for policy in render("", &[]).policies() {
        assert_eq!(policy["spec"]["failurePolicy"], "Ignore");
    }
    let chart = render("createFailurePolicy: Fail", &[]);
    assert_eq!(chart.spec("fw-ha-pdb-create")["failurePolicy"], "Fail");
    assert_eq!(chart.spec("fw-ha-pdb")["failurePolicy"], "Ignore");
    let budgets = |name| chart.rules(name, "policy");
    assert_eq!(
        budgets("fw-ha-pdb-create"),
        ["v1/poddisruptionbudgets CREATE"]
    );
    assert_eq!(
        budgets("fw-ha-pdb"),
        ["v1/poddisruptionbudgets DELETE UPDATE"]
    );
    assert!(chart.rules("fw-ha-pdb-create", "batch").is_empty());
    for policy in render("createFailurePolicy: Fail\nrollout: warn", &[]).policies() {
        assert_eq!(policy["spec"]["failurePolicy"], "Ignore");
    }
}

#[test]
fn each_policy_has_its_stage_of_the_rollout() {
    let yaml = "
rollout: monitor
rolloutByPolicy: {ha-pdb: warn, finalizer-guard: enforce}
policies: {ha-pdb: {minReplicas: 3}}";
    let chart = render(yaml, &[]);
    for (name, mode, settings) in [
        ("fw-name-pattern-monitor", "monitor", json!({})),
        (
            "fw-ha-pdb",
            "protect",
            json!({"level": "warn", "minReplicas": 3}),
        ),
        ("fw-finalizer-guard", "protect", json!({})),
    ] {
        assert_eq!(chart.spec(name)["mode"], mode);
        assert_eq!(chart.spec(name)["settings"], settings);
    }
}

#[test]
fn a_policy_can_be_pinned_or_left_out() {
    let digest = format!("sha256:{}", "0a".repeat(32));
    let yaml = format!("disabled: [name-pattern]\ndigests: {{ha-pdb: '{digest}'}}");
    let chart = render(&yaml, &[]);
    let module = format!("registry://r.example/p/ha-pdb@{digest}");
    assert_eq!(chart.spec("fw-ha-pdb")["module"], module);
    assert!(
        chart
            .find("ClusterAdmissionPolicy", "fw-name-pattern")
            .is_none()
    );
}

#[test]
fn a_server_of_our_own_has_two_replicas_a_budget_and_an_account() {
    let chart = render("policyServer: {create: true, spec: {image: ps}}", &[]);
    let server = &chart.find("PolicyServer", "fw").unwrap()["spec"];
    let fields = ["replicas", "maxUnavailable", "serviceAccountName"].map(|key| &server[key]);
    assert_eq!(json!(fields), json!([2, 1, "fw"]));
    assert!(chart.find("ServiceAccount", "fw").is_some());
    assert_eq!(chart.spec("fw-ha-pdb-own")["policyServer"], "fw");
    let binding = chart.find("ClusterRoleBinding", "fw-lookups").unwrap();
    assert_eq!(binding["subjects"][0]["name"], "fw");
}

#[test]
fn an_evaluation_gets_at_least_as_long_as_the_api_server_waits() {
    let shared = render("timeoutSeconds: 5", &[]);
    assert_eq!(shared.spec("fw-ha-pdb")["timeoutEvalSeconds"], 5);
    let own = render(
        "timeoutSeconds: 5\npolicyServer: {create: true, spec: {image: ps}}",
        &[],
    );
    assert_eq!(own.spec("fw-ha-pdb-own").get("timeoutEvalSeconds"), None);
    let limit = json!([{"name": "KUBEWARDEN_POLICY_TIMEOUT", "value": "7"}]);
    assert_eq!(
        own.find("PolicyServer", "fw").unwrap()["spec"]["env"],
        limit
    );
}

#[test]
fn a_policy_on_another_server_has_another_name() {
    let chart = render("kubewarden: {policyServer: other}", &[]);
    assert_eq!(chart.spec("fw-ha-pdb-on-other")["policyServer"], "other");
}

#[test]
fn the_raw_policy_gets_a_policies_file() {
    let chart = render("policies: {adapter-status: {level: warn}}", &[]);
    let file = &chart.find("ConfigMap", "fw-adapter-status").unwrap()["data"]["policies.yml"];
    let file: Value = fleetwarden_check::from_yaml(file.as_str().unwrap().as_bytes()).unwrap();
    assert_eq!(file["adapter-status"]["settings"], json!({"level": "warn"}));
}

#[test]
fn a_bad_value_is_refused_by_name() {
    for (yaml, says) in [
        ("registry: ''", "set `registry`"),
        ("registry: oci://r.example", "registry"),
        ("rolout: warn", "rolout"),
        ("disabled: [ha-pbd]", "disabled"),
        ("excludedNamespaces: [\"a'b\"]", "excludedNamespaces"),
        ("policyServer: {create: true}", "policyServer.spec.image"),
        ("policies: {ha-pbd: {}}", "ha-pbd"),
        ("policies: {ha-pdb: {minReplica: 3}}", "minReplica"),
        ("policies: {ha-pdb: {minReplicas: 0}}", "minReplicas"),
        (
            "policies: {ha-pdb: {levels: {missing-budget: no-way}}}",
            "missing-budget",
        ),
        (
            "policies: {ha-pdb: {levels: {missing-buget: warn}}}",
            "`missing-buget`",
        ),
        (
            "policies: {ha-pdb: {levels: {lookup-failed: warn}}}",
            "onLookupError",
        ),
        ("policies: {ha-pdb: {exempt: [{rules: ['x-*']}]}}", "`x-*`"),
        (
            "policies: {ha-pdb: {exempt: [{names: [a], until: 2027-02-30}]}}",
            "until",
        ),
        (
            "policies: {finalizer-guard: {controllers: {azur: [x]}}}",
            "`azur`",
        ),
        (
            "policies: {finalizer-guard: {controllers: {azure: ''}}}",
            "empty",
        ),
        ("policies: {ha-pdb: {exempt: [{reason: why}]}}", "exempt[0]"),
        (
            "policies: {finalizer-guard: {allowWaivers: false}}",
            "a user or a group",
        ),
    ] {
        helm(&values(yaml), &[]).fails_with(&[says]);
    }
}

#[test]
fn the_manuals_values_are_taken() {
    let page = fs::read_to_string(root().join("docs/install.md")).unwrap();
    let blocks: Vec<_> = page.split("```yaml values\n").skip(1).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let chart = render(block.split("```").next().unwrap(), &[]);
        assert_eq!(chart.policies().count(), 3);
    }
}

#[test]
fn a_bare_off_is_taken() {
    let chart = render("policies: {ha-pdb: {levels: {missing-budget: off}}}", &[]);
    let settings = chart.spec("fw-ha-pdb")["settings"].to_string();
    PolicyName::HaPdb.load(&settings).unwrap();
}

/// The chart's checks must never refuse what a module takes.
#[test]
fn the_settings_of_every_case_are_taken() {
    let mut count = 0;
    for policy in crate::policies() {
        let mut seen = vec![Value::Null];
        for entry in fs::read_dir(root().join(format!("policies/{policy}/cases"))).unwrap() {
            let case = fs::read(entry.unwrap().path()).unwrap();
            let case: Value = fleetwarden_check::from_yaml(&case).unwrap();
            let settings = &case["settings"];
            if !seen.contains(settings) {
                render(&format!("policies: {}", json!({policy: settings})), &CUSTOM);
                seen.push(settings.clone());
                count += 1;
            }
        }
    }
    assert!(count > 20, "only {count} cases have settings");
}

#[test]
fn a_kind_is_audited_in_one_version_that_is_served() {
    let audited = |served: &[&str]| {
        let rules = render("", served).rules("fw-deletion-conditions", "cluster.x-k8s.io");
        Vec::from_iter(rules.into_iter().filter(|it| it.contains("CREATE")))
    };
    let (old, new) = (
        "cluster.x-k8s.io/v1beta1/Machine",
        "cluster.x-k8s.io/v1beta2/Machine",
    );
    assert_eq!(audited(&[old]), ["v1beta1/machines CREATE"]);
    assert_eq!(audited(&[old, new]), ["v1beta2/machines CREATE"]);
}
