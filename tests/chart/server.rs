//! Which server runs the policies, and in which mode.

use serde_json::{Value, json};

use super::{fails_with, helm, read, release, render, values_file};

#[test]
fn a_server_of_our_own_has_two_replicas_a_budget_and_an_account() {
    let chart = render("", &[]);
    let server = &chart.find("PolicyServer", "fw").unwrap()["spec"];
    let fields = ["replicas", "maxUnavailable", "serviceAccountName"].map(|key| &server[key]);
    assert_eq!(json!(fields), json!([2, 1, "fw"]));
    assert!(
        server["image"]
            .as_str()
            .unwrap()
            .contains("/policy-server:v1.")
    );
    assert!(chart.find("ServiceAccount", "fw").is_some());
    assert_eq!(chart.spec("fw-ha-pdb-own")["policyServer"], "fw");
    let binding = chart.find("ClusterRoleBinding", "fw-lookups").unwrap();
    assert_eq!(binding["subjects"][0]["name"], "fw");
}

#[test]
fn its_requests_give_way_to_a_users_limits() {
    let requests =
        |yaml| render(yaml, &[]).find("PolicyServer", "fw").unwrap()["spec"]["requests"].clone();
    assert_eq!(requests("")["memory"], "384Mi");
    assert_eq!(
        requests("policyServer: {spec: {limits: {memory: 200Mi}}}"),
        Value::Null
    );
    assert_eq!(
        requests("policyServer: {spec: {requests: {cpu: 1}}}"),
        json!({"cpu": 1})
    );
}

#[test]
fn values_that_ask_for_a_shared_server_get_it() {
    for (yaml, policy, server) in [
        ("policyServer: {create: false}", "fw-ha-pdb", "default"),
        (
            "kubewarden: {policyServer: default}",
            "fw-ha-pdb",
            "default",
        ),
        (
            "kubewarden: {policyServer: other}",
            "fw-ha-pdb-on-other",
            "other",
        ),
    ] {
        let chart = render(yaml, &[]);
        assert_eq!(chart.spec(policy)["policyServer"], server);
        assert!(chart.find("PolicyServer", "fw").is_none());
        let binding = chart.find("ClusterRoleBinding", "fw-lookups").unwrap();
        assert_eq!(binding["subjects"][0]["name"], "policy-server");
    }
    let both = render(
        "kubewarden: {policyServer: other}\npolicyServer: {create: true}",
        &[],
    );
    assert_eq!(both.spec("fw-ha-pdb-own")["policyServer"], "fw");
}

#[test]
fn kubewardens_namespace_is_the_releases_unless_it_is_given() {
    for (yaml, expected) in [("", "cattle"), ("kubewarden: {namespace: given}", "given")] {
        let chart = read(helm(&values_file(yaml), &[]).args(["--namespace", "cattle"]));
        let account = chart.find("ServiceAccount", "fw").unwrap();
        assert_eq!(account["metadata"]["namespace"], expected);
        for role in ["fw-lookups", "fw-audit"] {
            let binding = chart.find("ClusterRoleBinding", role).unwrap();
            assert_eq!(binding["subjects"][0]["namespace"], expected);
        }
    }
}

#[test]
fn any_release_gets_a_server_that_kubewarden_can_name() {
    let server = |name: &str| {
        let chart = read(&mut release(name, &values_file(""), &[]));
        let server = &chart.spec(&format!("{name}-ha-pdb-own"))["policyServer"];
        let server = server.as_str().unwrap().to_owned();
        assert!(chart.find("PolicyServer", &server).is_some());
        let label = format!("kubewarden-policy-server-{server}");
        assert!(label.len() <= 63 && !label.contains('.'), "{label}");
        server
    };
    assert_eq!(server(&"a".repeat(38)), "a".repeat(38));
    assert_ne!(server(&"a".repeat(39)), server(&"a".repeat(53)));
    assert_ne!(server("a.b"), server("a-b"));
}

#[test]
fn only_a_cluster_that_helm_sees_can_be_too_old() {
    let values = values_file("");
    let at = |version, served| {
        let mut helm = helm(&values, served);
        helm.args(["--kube-version", version]);
        helm
    };
    read(&mut at("1.29.0", &[]));
    read(&mut at("1.30.0-eks", &["v1/Namespace"]));
    fails_with(&mut at("1.29.9", &["v1/Namespace"]), "Kubernetes 1.30");
}

#[test]
fn each_policy_has_its_stage_of_the_rollout() {
    let yaml = "
rollout: monitor
rolloutByPolicy: {ha-pdb: warn, finalizer-guard: enforce}
policies: {ha-pdb: {minReplicas: 3}}";
    let chart = render(yaml, &[]);
    for (name, mode, settings) in [
        ("fw-name-pattern-own-monitor", "monitor", json!({})),
        (
            "fw-ha-pdb-own",
            "protect",
            json!({"level": "warn", "minReplicas": 3}),
        ),
        ("fw-finalizer-guard-own", "protect", json!({})),
    ] {
        assert_eq!(chart.spec(name)["mode"], mode);
        assert_eq!(chart.settings(name), settings);
    }
}

#[test]
fn on_our_own_server_the_step_back_to_warn_leaves_nothing_behind() {
    let names = |yaml: &str| {
        let chart = render(&format!("createFailurePolicy: Fail\n{yaml}"), &[]);
        Vec::from_iter(
            chart
                .0
                .iter()
                .map(|object| format!("{} {}", object["kind"], object["metadata"]["name"])),
        )
    };
    assert_eq!(
        names("rollout: warn\nrolloutByPolicy: {deletion-protection: warn}"),
        names("")
    );
    // On a shared server a time-out denies, unless the policy is in monitor mode.
    let shared = render("rollout: warn\nkubewarden: {policyServer: default}", &[]);
    assert_eq!(shared.spec("fw-ha-pdb-monitor")["mode"], "monitor");
}

#[test]
fn only_on_our_own_server_is_a_module_told_whose_grants_to_review() {
    let own = render("", &[]);
    assert_eq!(
        own.spec("fw-ha-pdb-own")["settings"]["lookupUser"],
        "system:serviceaccount:kubewarden:fw"
    );
    assert_eq!(
        own.readable("fw-lookups", "authorization.k8s.io"),
        "subjectaccessreviews"
    );
    let shared = render("kubewarden: {policyServer: default}", &[]);
    assert_eq!(shared.spec("fw-ha-pdb")["settings"], json!({}));
    assert_eq!(shared.readable("fw-lookups", "authorization.k8s.io"), "");
}

#[test]
fn an_evaluation_gets_at_least_as_long_as_the_api_server_waits() {
    let shared = render("timeoutSeconds: 5\npolicyServer: {create: false}", &[]);
    assert_eq!(shared.spec("fw-ha-pdb")["timeoutEvalSeconds"], 5);
    let own = render("timeoutSeconds: 5", &[]);
    assert_eq!(own.spec("fw-ha-pdb-own").get("timeoutEvalSeconds"), None);
    let limit = json!([{"name": "KUBEWARDEN_POLICY_TIMEOUT", "value": "7"}, {"name": "TOKIO_WORKER_THREADS", "value": "1"}]);
    assert_eq!(
        own.find("PolicyServer", "fw").unwrap()["spec"]["env"],
        limit
    );
}

#[test]
fn the_raw_policy_gets_a_policies_file() {
    let chart = render("policies: {adapter-status: {level: warn}}", &[]);
    let file = &chart.find("ConfigMap", "fw-adapter-status").unwrap()["data"]["policies.yml"];
    let file: Value = fleetwarden_manifests::from_yaml(file.as_str().unwrap().as_bytes()).unwrap();
    assert_eq!(file["adapter-status"]["settings"], json!({"level": "warn"}));
}
