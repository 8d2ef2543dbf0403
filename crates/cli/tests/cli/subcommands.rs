//! `explain`, `test`, `kwctl`, `schema` and `completions`.

use std::fs;

use fleetwarden_manifests::from_yaml;
use fleetwarden_rules::PolicyName;
use insta::assert_snapshot;
use serde_json::Value;

use crate::{BUDGET, Folder, WEB};

#[test]
fn explain_lists_and_explains_every_rule() {
    let folder = Folder::with(&[]);
    let list = folder.run("explain").out;
    for rule in PolicyName::ALL
        .iter()
        .flat_map(|policy| policy.load("{}").unwrap().explain())
    {
        assert!(list.contains(&format!("  {} ", rule.rule)), "{}", rule.rule);
        let page = folder.run(&format!("explain {}", rule.rule)).out;
        assert!(
            page.contains(&rule.why) && page.contains(&rule.fix),
            "{page}"
        );
        assert_eq!(page.contains("```mermaid"), rule.diagram.is_some());
    }
    assert_snapshot!(folder.run("explain missing-budgit").screen());
    let advice = |word| folder.run(&format!("explain {word}")).err;
    assert!(advice("stuck").contains("did you mean `stuck-deletion`?"));
    assert!(advice("zebra").contains("lists them"));
}

#[test]
fn explain_gives_a_kinds_limit_and_source() {
    let folder = Folder::with(&[]);
    let explain = |kind: &str| folder.run(&format!("explain {kind}"));
    let page = explain("iam.aws.upbound.io/Role").out;
    assert!(page.contains("at most 64 characters"), "{page}");
    assert!(page.contains("CreateRole.RoleName"), "{page}");
    for spelling in ["role.iam.aws.upbound.io", "iam.aws.upbound.io/v1beta1/Role"] {
        assert_eq!(explain(spelling).out, page, "{spelling}");
    }
    let in_every_group = explain("Role").out;
    assert!(in_every_group.contains("iam.services.k8s.aws/Role"));
    assert!(explain("GCPMachine").out.contains("gcp-instance-name"));

    let unlimited = explain("ec2.aws.upbound.io/VPC");
    assert_eq!(unlimited.code, 2);
    assert!(unlimited.err.contains("no rule limits the names"));
}

#[test]
fn explain_prints_a_bare_diagram() {
    let folder = Folder::with(&[]);
    assert!(
        folder
            .run("explain deletion-conditions --diagram")
            .out
            .starts_with("flowchart")
    );
    assert_eq!(folder.run("explain missing-budget --diagram").code, 2);
}

#[test]
fn test_shows_how_a_case_differs() {
    let case = |title: &str, rest: &str| {
        format!("title: {title}\npolicy: ha-pdb\nsteps:\n  - check: {{}}\n{rest}")
    };
    let wrong = case(
        "Wrong",
        "    expect: [{rule: missing-budget, level: deny, says: web}]",
    );
    let folder = Folder::with(&[("a.yaml", &case("Right", "")), ("b.yaml", &wrong)]);
    assert_eq!(folder.run("test a.yaml").code, 0);
    assert_eq!(folder.run("test b.yaml").code, 1);
    folder.write(
        "c.yaml",
        &case("Unreadable", "    expect: [{rule: a, level: loud}]"),
    );
    assert_snapshot!(folder.run("test .").screen());
}

#[test]
fn kwctl_writes_a_request_and_the_look_ups_that_it_needs() {
    let role = "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: web}}";
    let folder = Folder::with(&[
        ("web.yaml", WEB),
        ("budget.yaml", BUDGET),
        ("role.yaml", role),
    ]);
    let run = folder.run("kwctl . --out out --policy ha-pdb");
    assert_snapshot!(run.screen());

    let read = |name: &str| -> Value {
        let path = folder
            .0
            .path()
            .join("out/ha-pdb/deployment_default_web")
            .join(name);
        from_yaml(&fs::read(path).unwrap()).unwrap()
    };
    assert_eq!(
        read("request.json")["request"]["object"]["spec"]["replicas"],
        2
    );
    let session = read("session.yml");
    let mut exchanges = session.as_array().unwrap().iter();
    let asks_for_budgets = |exchange: &&Value| {
        let request = exchange["request"].as_str().unwrap();
        request.starts_with("!KubernetesListResourceNamespace")
            && request.contains("PodDisruptionBudget")
    };
    let payload = &exchanges.find(asks_for_budgets).unwrap()["response"]["payload"];
    let list: Value = serde_json::from_str(payload.as_str().unwrap()).unwrap();
    assert_eq!(list["items"][0]["metadata"]["name"], "web");
}

#[test]
fn kwctl_leaves_out_the_setting_that_would_ask_for_an_access_review() {
    let settings = "policies: {ha-pdb: {lookupUser: someone, minReplicas: 2}}";
    let folder = Folder::with(&[("web.yaml", WEB), ("settings.yaml", settings)]);
    folder.run("kwctl web.yaml --out out --policy ha-pdb --config settings.yaml");
    let written = folder
        .0
        .path()
        .join("out/ha-pdb/deployment_default_web/settings.json");
    let written: Value = from_yaml(&fs::read(written).unwrap()).unwrap();
    assert_eq!(written, serde_json::json!({"minReplicas": 2}));
}

#[test]
fn kwctl_writes_only_what_a_policy_reads() {
    let web = WEB.replace(
        "{labels: {app: web}}}",
        "{labels: {app: web}}, spec: {containers: [{args: [planted]}]}}",
    );
    let stuck = |kind: &str, body: &str| {
        let metadata =
            "{name: a, annotations: {b: planted}, deletionTimestamp: 2020-01-01T00:00:00Z}";
        format!(
            "---\n{{apiVersion: v1, kind: {kind}, metadata: {metadata}, {body}: {{b: planted}}}}\n"
        )
    };
    let control_plane = "---\n{apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, \
        metadata: {name: a, annotations: {copy: planted}, labels: {data: {b: planted}}}, \
        spec: {kubeadmConfigSpec: {files: [{content: planted}]}}}";
    let input = web
        + &stuck("Secret", "data")
        + &stuck("ConfigMap", "data")
        + &stuck("Pod", "spec")
        + control_plane;
    let folder = Folder::with(&[]);
    let run = folder.pipe(&input, "kwctl - --out out");
    assert_eq!(run.out.lines().count(), 5, "{run:?}");
    for file in run.out.split(' ').filter(|word| word.starts_with("out/")) {
        let written = fs::read_to_string(folder.0.path().join(file)).unwrap();
        assert!(!written.contains("planted"), "{written}");
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let permissions = folder.0.path().join(file).metadata().unwrap().permissions();
            assert_eq!(permissions.mode() & 0o077, 0, "{file}");
        }
    }
}

#[test]
fn kwctl_keeps_any_name_inside_its_folder() {
    let hostile = WEB.replace("name: web", "name: ../../../x $(y)");
    let run = Folder::with(&[]).pipe(&hostile, "kwctl - --out out --policy ha-pdb");
    assert!(
        run.out
            .contains(" out/ha-pdb/deployment_default_.._.._.._x___y_/request.json "),
        "{run:?}"
    );
}

#[test]
fn the_config_schema_holds_each_policys() {
    let folder = Folder::with(&[]);
    let config = folder.run("schema").json();
    for policy in PolicyName::ALL {
        let own = folder.run(&format!("schema {policy}")).json();
        let nested = &config["properties"]["policies"]["properties"][policy.as_str()];
        assert!(own["properties"]["levels"].is_object());
        assert_eq!(nested["properties"], own["properties"]);
    }
}

#[test]
fn it_names_its_version_and_completes_policies() {
    let folder = Folder::with(&[]);
    let version = format!("fleetwarden {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(folder.run("--version").out, version);
    assert!(folder.run("completions bash").out.contains("ha-pdb"));
}
