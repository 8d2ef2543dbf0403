use fleetwarden_check::RunStatus;
use serde_json::json;

use super::*;
use crate::Dump;

const WARN: &str = "clusterwide-fw-ha-pdb-own-monitor.kubewarden.admission";
const ENFORCE: &str = "clusterwide-fw-name-pattern-own.kubewarden.admission";

fn event(writer: &str, namespace: &str, more: Value) -> String {
    let mut event = json!({
        "kind": "Event", "stage": "ResponseComplete", "verb": "create", "user": {"username": writer},
        "objectRef": {"resource": "deployments", "namespace": namespace}, "requestReceivedTimestamp": "2026-03-02T09:00:00.123456Z",
    });
    json_patch::merge(&mut event, &more);
    format!("{event}\n")
}

fn said(webhook: &str, key: &str, value: &str) -> Value {
    json!({"annotations": {format!("{webhook}/{key}"): value}})
}

fn read(log: &str) -> Rollout {
    let mut evidence = Evidence::about(None);
    evidence.read_log("audit.log", log.as_bytes());
    evidence.answer()
}

fn of(rollout: &Rollout, policy: PolicyName) -> &PolicyReport {
    rollout
        .policies
        .iter()
        .find(|report| report.policy == policy)
        .unwrap()
}

#[test]
fn only_a_would_be_denial_holds_a_policy_back() {
    let mut denied = said(ENFORCE, "would-deny", "aks-cluster-name");
    denied["responseStatus"] = json!({"message": format!("admission webhook \"{ENFORCE}\" denied the request: [aks-cluster-name] No.")});
    let quiet = [
        event(
            "kim",
            "shop",
            said(
                WARN,
                "unhealthy-pods-block",
                "[unhealthy-pods-block] A plain warning.",
            ),
        ),
        event("kim", "shop", said(WARN, "waived-rules", "blocks-drain")),
        event(
            "kim",
            "shop",
            said(
                "clusterwide-theirs.kubewarden.admission",
                "would-deny",
                "other",
            ),
        ),
        event("kim", "fleet", denied),
    ]
    .concat();
    assert_eq!(read(&quiet).status(), RunStatus::Passed);
    let readiness = [
        PolicyName::HaPdb,
        PolicyName::NamePattern,
        PolicyName::FinalizerGuard,
    ]
    .map(|policy| {
        let rollout = read(&quiet);
        (of(&rollout, policy).reached, of(&rollout, policy).ready)
    });
    assert_eq!(readiness, [(2, Some(true)), (1, Some(true)), (0, None)]);

    let loud = event("flux", "shop", said(WARN, "would-deny", "missing-budget"));
    let early = loud.replace("ResponseComplete", "RequestReceived");
    let found = read(&[&*quiet, &loud, &early, &loud].concat());
    assert_eq!(found.status(), RunStatus::Failed);
    insta::assert_snapshot!(found.to_text());
}

#[test]
fn the_settings_grow_wider_only_as_they_must_and_always_load() {
    let settings = |writers: usize, namespaces: usize| {
        let pairs = (0..writers)
            .flat_map(|writer| (0..namespaces).map(move |namespace| (writer, namespace)));
        let log = pairs.map(|(writer, namespace)| {
            event(
                &format!("u{writer}"),
                &format!("n{namespace}"),
                said(WARN, "would-deny", "blocks-drain"),
            )
        });
        let settings = of(&read(&String::from_iter(log)), PolicyName::HaPdb)
            .settings
            .clone()
            .unwrap();
        PolicyName::HaPdb.load(&settings.to_string()).unwrap();
        settings
    };
    assert_eq!(settings(10, 10)["exempt"][0]["namespaces"][9], "n9");
    assert_eq!(
        settings(1, 11),
        json!({"exempt": [{"rules": ["blocks-drain"], "users": ["u0"]}]})
    );
    assert_eq!(settings(11, 1), json!({"levels": {"blocks-drain": "warn"}}));
}

#[test]
fn what_was_not_judged_or_not_read_makes_no_policy_ready() {
    let good = event("kim", "shop", said(ENFORCE, "policy-ran", "true"));
    let open = event(
        "kim",
        "shop",
        said(
            "failed-open.validating.webhook.admission.k8s.io",
            "round_0_index_3",
            WARN,
        ),
    );
    let found = read(&format!("{good}{open}"));
    assert_eq!(
        [PolicyName::HaPdb, PolicyName::NamePattern].map(|policy| of(&found, policy).ready),
        [None, Some(true)]
    );

    let only_reads = good.replace("create", "list");
    for (log, words) in [
        (format!("{good}oops\n{{}}\n"), "audit.log:2 and 1 more"),
        (String::new(), "has none"),
        (only_reads, "has none"),
        (event("kim", "shop", json!({})), "reached a policy"),
    ] {
        let found = read(&log);
        assert!(
            found.status() == RunStatus::Incomplete && found.to_text().contains(words),
            "{}",
            found.to_text()
        );
        assert!(found.policies.iter().all(|report| report.ready.is_none()));
    }
    assert_eq!(
        read(&format!("{good}{}", &good[..20])).status(),
        RunStatus::Passed
    );
}

#[test]
fn a_policy_that_is_not_active_is_not_ready_and_no_evidence_is_no_answer() {
    let with_status = |status: &str, log: Option<&str>| {
        let policy = json!({
            "apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy", "metadata": {"name": "fw"},
            "spec": {"module": "registry://r.example/name-pattern:v1", "settings": {"level": "warn"}},
            "status": {"policyStatus": status},
        });
        let (mut dump, mut evidence) = (Dump::default(), Evidence::about(None));
        dump.add("policy.json", policy.to_string().as_bytes());
        evidence.read_cluster(&dump);
        log.inspect(|log| evidence.read_log("audit.log", log.as_bytes()));
        let rollout = evidence.answer();
        (
            of(&rollout, PolicyName::NamePattern).ready,
            rollout.status(),
        )
    };
    let log = event("kim", "shop", said(ENFORCE, "policy-ran", "true"));
    assert_eq!(
        with_status("active", Some(&log)),
        (Some(true), RunStatus::Passed)
    );
    assert_eq!(
        with_status("pending", Some(&log)),
        (None, RunStatus::Failed)
    );
    assert_eq!(with_status("active", None), (None, RunStatus::Incomplete));
}

#[test]
fn both_formats_of_the_audit_scan_are_read() {
    let report = |api_version, kind, name, result| {
        json!({
            "apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "scope": {"apiVersion": "apps/v1", "kind": "Deployment", "namespace": "shop", "name": name},
            "results": [
                {"source": "kubewarden", "policy": "clusterwide-fw-ha-pdb-own", "result": result, "message": "[missing-budget] None."},
                {"source": "kyverno", "policy": "ha-pdb", "result": "fail", "message": "[theirs] No."},
            ],
        })
    };
    let (new, old) = ("openreports.io/v1alpha1", "wgpolicyk8s.io/v1alpha2");
    let reports = [
        report(new, "Report", "a", "fail"),
        report(old, "PolicyReport", "a", "fail"),
        report(old, "ClusterPolicyReport", "b", "fail"),
        report(new, "ClusterReport", "c", "error"),
        report(new, "Report", "d", "pass"),
    ];
    let (mut dump, mut evidence) = (Dump::default(), Evidence::about(None));
    dump.add("reports.json", json!(reports).to_string().as_bytes());
    evidence.read_cluster(&dump);
    let found = evidence.answer();
    let failing = of(&found, PolicyName::HaPdb)
        .failing
        .iter()
        .map(|failure| format!("{} {}", failure.rule, failure.object.name));
    assert_eq!(
        Vec::from_iter(failing),
        ["lookup-failed c", "missing-budget a", "missing-budget b"]
    );
}

#[test]
fn a_refusal_with_no_rule_counts_and_anothers_webhook_does_not() {
    let outcomes = |message: String| {
        let found = read(&event(
            "kim",
            "shop",
            json!({"responseStatus": {"message": message}}),
        ));
        Vec::from_iter(
            of(&found, PolicyName::NamePattern)
                .writes
                .iter()
                .map(|row| row.outcome),
        )
    };
    let timeout = |webhook| {
        format!("admission webhook \"{webhook}\" denied the request: Policy execution interrupted")
    };
    assert_eq!(outcomes(timeout(ENFORCE)), [WriteOutcome::Denied]);
    assert_eq!(
        outcomes(format!(
            "Internal error occurred: failed calling webhook \"{ENFORCE}\": refused"
        )),
        [WriteOutcome::Denied]
    );
    assert_eq!(
        outcomes(timeout("clusterwide-hostname-pattern.kubewarden.admission")),
        []
    );
}
