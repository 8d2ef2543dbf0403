//! The commands that read a cluster, against servers that misbehave.

mod fleet;
mod kubeconfigs;
mod server;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use axum::Json;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::{Finished, Folder, input};

const TOKEN: &str = "hunter2-token";

fn ok(body: Value) -> Option<Response> {
    Some(Json(body).into_response())
}

fn refuse(code: u16, message: &str) -> Option<Response> {
    let status = StatusCode::from_u16(code).unwrap();
    Some((status, Json(json!({"kind": "Status", "message": message}))).into_response())
}

/// Three ownerless pods on three nodes, one a page, under a budget that allows nothing; and a Cluster.
fn cluster(request: &Request) -> Option<Response> {
    assert_eq!(request.method(), "GET");
    let resources = |kinds: &[&str]| {
        let entry = |kind: &&str| json!({"name": fleetwarden_rules::kubernetes::kinds::plural(kind), "singularName": "", "kind": kind, "namespaced": true, "verbs": ["list"]});
        ok(json!({"groupVersion": "", "resources": Vec::from_iter(kinds.iter().map(entry))}))
    };
    let group = |name: &str| json!({"name": name, "versions": [{"groupVersion": format!("{name}/v1"), "version": "v1"}]});
    let at = server::offset(request);
    match request.uri().path() {
        "/apis" => {
            ok(json!({"groups": (["policy", "cluster.x-k8s.io", "metrics.k8s.io"].map(group))}))
        }
        "/api/v1" => resources(&["Pod", "Secret"]),
        "/apis/policy/v1" => resources(&["PodDisruptionBudget"]),
        "/apis/cluster.x-k8s.io/v1" => resources(&["Cluster"]),
        "/apis/metrics.k8s.io/v1" => refuse(503, "service unavailable"),
        "/api/v1/pods" => ok(json!({
            "metadata": {"continue": (at < 2).then(|| (at + 1).to_string())},
            "items": [{"metadata": {"name": format!("web-{at}"), "namespace": "shop"}, "spec": {"nodeName": format!("node-{at}")}}],
        })),
        "/apis/policy/v1/poddisruptionbudgets" => ok(json!({
            "items": [{"metadata": {"name": "web", "namespace": "shop"}, "spec": {"maxUnavailable": 0, "selector": {}}}],
        })),
        _ => ok(json!({"items": null})),
    }
}

/// A folder whose `config` leads to that cluster. An answer from `mischief` replaces the cluster's
/// own.
fn facing(
    mischief: impl Fn(&Request) -> Option<Option<Response>> + Send + Sync + 'static,
) -> Folder {
    let url = server::start(move |request| mischief(request).unwrap_or_else(|| cluster(request)))
        .unwrap();
    Folder::with(&[(
        "config",
        &server::kubeconfig(&json!({"server": url}), &json!({"token": TOKEN})),
    )])
}

fn ask(folder: &Folder, args: &str) -> Finished {
    let ran = Finished::running(folder.command(args).env("KUBECONFIG", "config"), "");
    assert!(!ran.screen().contains(TOKEN));
    ran
}

#[track_caller]
fn assert_hangs_everywhere(ran: &Finished) {
    assert_eq!(
        ran.rows("nodes", &["name", "outcome"]),
        ["node-0 hangs", "node-1 hangs", "node-2 hangs"]
    );
    assert!(
        ran.json()["nodes"]
            .as_array()
            .unwrap()
            .iter()
            .all(|node| node["blockers"].as_array().unwrap().len() == 1)
    );
    assert_eq!(ran.code, 1);
}

#[track_caller]
fn assert_cannot_look(folder: &Folder, flags: &str, words: &str) {
    for command in ["can-drain", "stuck", "doctor", "check --cluster"] {
        let ran = ask(folder, format!("{command} {flags}").trim());
        assert!(
            ran.code == 2 && ran.err.contains(words),
            "{command}: {}",
            ran.screen()
        );
    }
}

#[test]
fn every_page_is_read() {
    assert_hangs_everywhere(&ask(&facing(|_| None), "can-drain -o json"));
}

#[test]
fn verbose_logs_each_request_and_changes_no_answer() {
    let served = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&served);
    let folder = facing(move |_| {
        counter.fetch_add(1, Ordering::Relaxed);
        None
    });
    let logged = ask(&folder, "check --cluster -o json --verbose");
    assert_eq!(
        logged.err.lines().count(),
        served.load(Ordering::Relaxed),
        "{logged:?}"
    );
    for words in [
        ": GET /apis: 200 OK in ",
        ": GET /apis/metrics.k8s.io/v1: 503 Service Unavailable in ",
    ] {
        assert!(logged.err.contains(words), "{words}: {}", logged.err);
    }
    let paged = ask(&folder, "can-drain --verbose").err;
    assert!(paged.contains("/pods?limit=500&continue=***: "), "{paged}");
    let quiet = ask(&folder, "check --cluster -o json");
    assert_eq!(
        (quiet.out, quiet.code, &*quiet.err),
        (logged.out, logged.code, "")
    );
}

#[test]
fn a_list_whose_token_has_expired_starts_again_but_not_for_ever() {
    let expiring = |times: usize| {
        let seen = AtomicUsize::new(0);
        facing(move |request| {
            (server::offset(request) == 2 && seen.fetch_add(1, Ordering::Relaxed) < times)
                .then(|| refuse(410, "too old"))
        })
    };
    assert_hangs_everywhere(&ask(&expiring(2), "can-drain -o json"));
    let ran = ask(&expiring(3), "can-drain");
    assert!(
        ran.code == 2 && ran.out.contains("410 Gone: too old"),
        "{ran:?}"
    );
}

#[test]
fn too_many_requests_are_retried_as_the_server_says() {
    let busy = |times: usize, seconds: &'static str| {
        let seen = AtomicUsize::new(0);
        facing(move |_| {
            (seen.fetch_add(1, Ordering::Relaxed) < times).then(|| {
                Some(
                    (
                        StatusCode::TOO_MANY_REQUESTS,
                        [("Retry-After", seconds)],
                        "slow down",
                    )
                        .into_response(),
                )
            })
        })
    };
    assert_hangs_everywhere(&ask(&busy(10, "0"), "can-drain -o json"));
    assert_cannot_look(
        &busy(usize::MAX, "0"),
        "",
        "429 Too Many Requests: slow down",
    );
    assert_cannot_look(&busy(4, "3600"), "", "429");
}

#[test]
fn a_server_that_refuses_stalls_or_is_down_is_named() {
    assert_cannot_look(
        &facing(|_| Some(refuse(401, "Unauthorized"))),
        "",
        "may have expired",
    );
    assert_cannot_look(
        &facing(|_| Some(None)),
        "--request-timeout 100ms",
        "timed out: no answer in 100ms",
    );
    assert_cannot_look(
        &facing(|_| Some(Some("<html>".into_response()))),
        "",
        "is not what Kubernetes sends",
    );
    let closed = std::net::TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let config = server::kubeconfig(&json!({"server": format!("http://{closed}")}), &json!({}));
    assert_cannot_look(
        &Folder::with(&[("config", &config)]),
        "",
        &format!("cannot reach {closed}: Connection refused"),
    );
}

#[test]
fn a_kind_that_is_forbidden_is_named_and_is_no_all_clear() {
    for (command, resource) in [
        ("can-drain", "poddisruptionbudgets"),
        ("stuck", "clusters"),
        ("check --cluster", "clusters"),
    ] {
        let folder = facing(move |request| {
            request
                .uri()
                .path()
                .ends_with(resource)
                .then(|| refuse(403, r#"x is forbidden: User "kim" cannot list"#))
        });
        let screen = ask(&folder, command).screen();
        assert!(
            [resource, "partial", "forbidden to kim", "[exit 2]"]
                .iter()
                .all(|text| screen.contains(text)),
            "{screen}"
        );
    }
}

/// The cluster with a Deployment of two replicas, and with the list of one resource forbidden.
fn with_deployment(forbidden: &'static str, pod_spec: Value) -> Folder {
    facing(move |request| match request.uri().path() {
        path if path.ends_with(forbidden) => Some(refuse(403, "forbidden")),
        "/apis" => Some(ok(
            json!({"groups": (["apps", "policy", "cluster.x-k8s.io"].map(|name| {
                json!({"name": name, "versions": [{"groupVersion": format!("{name}/v1"), "version": "v1"}]})
            }))}),
        )),
        "/apis/apps/v1" => Some(ok(json!({"groupVersion": "", "resources": [
            {"name": "deployments", "singularName": "", "kind": "Deployment", "namespaced": true, "verbs": ["list"]},
        ]}))),
        "/apis/apps/v1/deployments" => Some(ok(json!({"items": [{
            "metadata": {"name": "api", "namespace": "pay"},
            "spec": {"replicas": 2, "selector": {}, "template": {"spec": pod_spec}},
        }]}))),
        _ => None,
    })
}

#[test]
fn only_a_forbidden_list_of_budgets_leaves_a_workload_not_judged() {
    let denied = "missing-budget api".to_owned();
    for (forbidden, is_denied) in [("poddisruptionbudgets", false), ("clusters", true)] {
        let run = ask(
            &with_deployment(forbidden, json!({})),
            "check --cluster --format json",
        );
        assert_eq!(run.findings(&["rule", "name"]).contains(&denied), is_denied);
        assert_eq!(
            (run.rows("unjudged", &["name"]).is_empty(), run.code),
            (is_denied, 2)
        );
    }
}

#[test]
fn the_spec_of_a_workloads_pods_counts_towards_no_limit() {
    let folder = with_deployment("nothing", json!({"args": vec![0; 500_001]}));
    let run = ask(&folder, "check --cluster --format json");
    assert_eq!(run.rows("errors", &["message"]), [""; 0]);
    assert_eq!(run.findings(&["rule"])[0], "missing-budget");
}

#[test]
fn an_own_rule_still_sees_the_spec_of_a_workloads_pods() {
    let folder = with_deployment("nothing", json!({"hostname": "too-long"}));
    folder.write(
        "own.yaml",
        "policies: {name-pattern: {rules: [{id: host, kinds: [apps/Deployment], field: spec.template.spec.hostname, maxLength: 3}]}}",
    );
    let run = ask(&folder, "check --cluster -c own.yaml --format json");
    assert!(
        run.findings(&["rule"]).contains(&"host".to_owned()),
        "{run:?}"
    );
}

#[test]
fn a_broken_aggregated_api_matters_only_to_a_deleting_namespace() {
    assert_eq!(
        ask(&facing(|_| None), "stuck").screen(),
        "Nothing is being deleted.\n[exit 0]"
    );
    let report = ask(&facing(|_| None), "check --cluster --format json");
    assert_eq!(
        report.findings(&["rule", "file"])[1],
        "blocks-drain shop/poddisruptionbudgets.policy/web"
    );
    assert_eq!(report.code, 1);

    let asked = Arc::new(Mutex::new(Vec::new()));
    let log = asked.clone();
    let folder = facing(move |request| {
        let shop =
            json!({"metadata": {"name": "shop", "deletionTimestamp": "2026-01-01T00:00:00Z"}});
        match request.uri().path() {
            "/api/v1/namespaces" => Some(ok(json!({"items": [shop]}))),
            "/api/v1/namespaces/shop" => Some(ok(shop)),
            "/api/v1/secrets" => {
                log.lock()
                    .unwrap()
                    .push(request.headers()["accept"].to_str().unwrap().to_owned());
                None
            }
            _ => None,
        }
    });
    let ran = ask(&folder, "stuck -o json");
    assert_eq!(
        (ran.code, ran.rows("unread", &["kind"])),
        (1, vec!["metrics.k8s.io/v1".to_owned()])
    );
    assert!(asked.lock().unwrap()[0].contains("as=PartialObjectMetadataList"));
}

#[test]
fn stuck_lists_each_kind_once_and_then_reads_only_what_is_deleting() {
    let asked = Arc::new(Mutex::new(Vec::new()));
    let log = asked.clone();
    let folder = facing(move |request| {
        let path = request.uri().path();
        log.lock().unwrap().push(path.to_owned());
        let pod = |number: usize| {
            let since = (number == 7).then_some("2026-01-01T00:00:00Z");
            json!({"metadata": {"name": "web", "namespace": format!("shop-{number}"), "deletionTimestamp": since}})
        };
        match path {
            "/api/v1/pods" => Some(ok(json!({"items": Vec::from_iter((0..100).map(pod))}))),
            "/api/v1/namespaces/shop-7/pods/web" => Some(ok(pod(7))),
            _ => None,
        }
    });
    let ran = ask(&folder, "stuck -o json");
    assert_eq!(
        (ran.code, ran.rows("stuck", &["kind", "namespace"])),
        (1, vec!["Pod shop-7".to_owned()])
    );
    // Five are for discovery, five list a kind, and one gets the pod.
    let asked = asked.lock().unwrap();
    assert_eq!(asked.len(), 11, "{asked:?}");
}

#[test]
fn a_cluster_with_no_policy_fails_the_doctor() {
    let ran = ask(&facing(|_| None), "doctor -o json");
    assert_eq!(
        (ran.code, ran.rows("checks", &["name", "ok"])),
        (1, vec!["policies-active false".to_owned()])
    );
}

#[test]
fn stuck_and_check_quote_the_same_condition_of_a_dump() {
    let folder = Folder::with(&[
        ("dump/a.yaml", &input("stuck-teardown.yaml")),
        ("dump/notes.yaml", "a: b"),
    ]);
    let ran = folder.run("stuck --from dump --now 2026-03-02T12:00:00Z");
    insta::assert_snapshot!(ran.screen());
    let report = folder
        .run("check dump --format json")
        .findings(&["message"])
        .concat();
    assert!(
        report.contains("vpc-0001 is still in use") && report.contains("spec.paused"),
        "{report}"
    );
}

#[test]
fn a_dump_that_cannot_be_read_has_no_answer() {
    for (dump, words) in [
        ("a: [", "<stdin>:1"),
        ("", "no Kubernetes object"),
        (crate::BUDGET, "the dump has none"),
    ] {
        let ran = Folder::with(&[]).pipe(dump, "can-drain --from -");
        assert!(ran.code == 2 && ran.err.contains(words), "{ran:?}");
    }
}

#[test]
fn the_kubectl_plugin_is_the_command() {
    let folder = facing(|_| None);
    let mut plugin = std::process::Command::new(env!("CARGO_BIN_EXE_kubectl-fleetwarden"));
    let output = plugin
        .args(["can-drain", "node-1", "--kubeconfig", "config"])
        .current_dir(&folder.0)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(
        output.stdout,
        ask(&folder, "can-drain node-1").out.as_bytes()
    );
}

#[test]
fn a_gzipped_dump_gets_the_answer_of_the_plain_one() {
    let dump = std::fs::read_to_string(crate::repository().join("examples/teardown.yaml")).unwrap();
    let folder = Folder::with(&[("dump.yaml", &dump), ("dumps/notes.txt", "")]);
    let commands = ["check", "can-drain --from", "stuck --from", "protected"];
    let answer = |command: &str, path: &str| {
        let ran = folder.run(&format!("{command} {path} --now 2026-03-02T12:00:00Z"));
        (ran.screen(), ran.code)
    };
    let plain = commands.map(|command| answer(command, "dump.yaml"));
    let zipped = crate::report::gzip(dump.as_bytes());
    let write = |name, bytes| std::fs::write(folder.0.path().join(name), bytes).unwrap();
    write("dump.yaml", &zipped[..]);
    write("dumps/all.yaml.gz", &zipped[..]);
    write("short.gz", &zipped[..zipped.len() - 4]);
    assert_eq!(commands.map(|command| answer(command, "dump.yaml")), plain);
    assert_eq!(answer("stuck --from", "dumps"), plain[2]);
    assert_eq!(plain[2].1, 1);
    for command in commands {
        let (screen, code) = answer(command, "short.gz");
        assert!(code == 2 && screen.contains("cannot read"), "{screen}");
    }
}
