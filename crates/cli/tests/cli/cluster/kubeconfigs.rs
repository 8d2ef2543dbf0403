//! The kubeconfigs that kubectl takes, and those that a Secret may not hold.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{
    TOKEN, ask, assert_cannot_look, assert_hangs_everywhere, cluster, facing, ok, refuse, server,
};
use crate::{Finished, Folder};

/// A server that accepts only the token.
fn guarded() -> String {
    let answer = |request: &super::Request| match request.headers().get("authorization") {
        Some(given) if *given == format!("Bearer {TOKEN}") => cluster(request),
        _ => refuse(401, "Unauthorized"),
    };
    server::start(answer).unwrap()
}

fn exec(script: &str) -> Value {
    json!({"exec": {"apiVersion": "client.authentication.k8s.io/v1", "command": "sh", "args": ["-c", script], "interactiveMode": "Never"}})
}

#[test]
fn an_exec_plugin_gives_the_token_and_its_failure_shows_none() {
    let with = |script: &str| {
        Folder::with(&[(
            "config",
            &server::kubeconfig(&json!({"server": guarded()}), &exec(script)),
        )])
    };
    let credential = json!({"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": TOKEN}});
    assert_hangs_everywhere(&ask(
        &with(&format!("echo '{credential}'")),
        "can-drain -o json",
    ));
    assert_cannot_look(
        &with(&format!("echo {TOKEN}; echo please log in >&2; exit 3")),
        "",
        "exec plugin failed (exit status: 3) please log in",
    );
    assert_cannot_look(
        &with(&format!("echo '[{TOKEN}'")),
        "",
        "printed no ExecCredential",
    );
}

#[test]
fn several_files_are_merged_and_a_missing_one_is_passed_over() {
    let first = json!({"current-context": "none", "users": [{"name": "test", "user": {"tokenFile": "token"}}]});
    let second = server::kubeconfig(&json!({"server": guarded()}), &json!({"token": "loses"}));
    let folder = Folder::with(&[
        ("a/first", &first.to_string()),
        ("a/token", TOKEN),
        ("second", &second),
    ]);
    let run = |args| {
        Finished::running(
            folder
                .command(args)
                .env("KUBECONFIG", "absent:a/first:second"),
            "",
        )
    };
    assert_hangs_everywhere(&run("can-drain -o json --context test"));
    assert!(run("can-drain").err.contains("no context named none"));
    assert!(run("can-drain --kubeconfig absent").err.contains("absent"));
}

#[test]
fn an_empty_current_context_is_none() {
    let second = server::kubeconfig(&json!({"server": guarded()}), &json!({"token": TOKEN}));
    let folder = Folder::with(&[("first", r#"current-context: """#), ("second", &second)]);
    let mut command = folder.command("can-drain -o json");
    assert_hangs_everywhere(&Finished::running(
        command.env("KUBECONFIG", "first:second"),
        "",
    ));
}

#[test]
fn the_environments_proxy_is_not_for_this_machine_whatever_no_proxy_holds() {
    let closed = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let config = server::kubeconfig(&json!({"server": guarded()}), &json!({"token": TOKEN}));
    let folder = Folder::with(&[("config", &config)]);
    for no_proxy in ["", "a.invalid,", " , a.invalid,,<local>"] {
        let mut command = folder.command("can-drain -o json --kubeconfig config");
        command
            .env("HTTPS_PROXY", format!("http://{closed}"))
            .env("NO_PROXY", no_proxy);
        assert_hangs_everywhere(&Finished::running(command.env_remove("no_proxy"), ""));
    }
}

#[test]
fn a_server_with_no_scheme_is_asked_in_plain_http_and_gets_no_credentials() {
    let at = |server: &str| {
        let cluster = json!({"server": server.trim_start_matches("http://")});
        Folder::with(&[(
            "config",
            &server::kubeconfig(&cluster, &json!({"token": TOKEN})),
        )])
    };
    assert_hangs_everywhere(&ask(
        &at(&server::start(cluster).unwrap()),
        "can-drain -o json",
    ));
    assert_cannot_look(&at(&guarded()), "", "401 Unauthorized");
    assert_cannot_look(&at("/only/a/path"), "", "cannot use the kubeconfig");
}

#[test]
fn a_kubeconfig_that_is_damaged_or_absent_is_explained() {
    let damaged = format!("users:\n- name: a\n  user: {{token: [{TOKEN}]}}\n");
    assert_cannot_look(
        &Folder::with(&[("config", &damaged)]),
        "",
        "config: line 3 is not valid",
    );
    let ran = Finished::running(
        Folder::with(&[])
            .command("stuck")
            .env("KUBECONFIG", "absent"),
        "",
    );
    assert!(
        ran.code == 2 && ran.err.contains("give --kubeconfig"),
        "{ran:?}"
    );
}

#[test]
fn a_proxy_is_used() {
    let (proxy, behind) = (TcpListener::bind("127.0.0.1:0").unwrap(), guarded());
    let cluster = json!({"server": "http://behind.invalid:80", "proxy-url": format!("http://{}", proxy.local_addr().unwrap())});
    thread::spawn(move || {
        for mut client in proxy.incoming().flatten() {
            let head = BufReader::new(&client)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty());
            assert!(String::from_iter(head).starts_with("CONNECT behind.invalid:80"));
            client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
            let server = TcpStream::connect(behind.trim_start_matches("http://")).unwrap();
            for (from, to) in [(&client, &server), (&server, &client)] {
                let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                thread::spawn(move || io::copy(&mut from, &mut to));
            }
        }
    });
    let folder = Folder::with(&[(
        "config",
        &server::kubeconfig(&cluster, &json!({"token": TOKEN})),
    )]);
    assert_hangs_everywhere(&ask(&folder, "can-drain -o json"));
}

/// What `stuck` says of a draining Machine whose cluster has this kubeconfig.
fn through(kubeconfig: String) -> (Folder, Finished) {
    let folder = facing(move |request| {
        let machine = json!({
            "metadata": {"name": "m", "namespace": "a", "deletionTimestamp": "2026-01-01T00:00:00Z"},
            "spec": {"clusterName": "east"},
            "status": {"nodeRef": {"name": "node-1"}, "conditions": [{"type": "Deleting", "status": "True", "reason": "DrainingNode"}]},
        });
        let served = |name, kind| json!({"name": name, "singularName": "", "kind": kind, "namespaced": true, "verbs": ["list"]});
        Some(match request.uri().path() {
            "/apis/cluster.x-k8s.io/v1" => ok(
                json!({"groupVersion": "", "resources": [served("machines", "Machine"), served("clusters", "Cluster")]}),
            ),
            "/api/v1/namespaces/a" => ok(json!({"metadata": {"name": "a"}})),
            "/api/v1/namespaces/a/secrets/east-kubeconfig" => {
                ok(json!({"data": {"value": BASE64_STANDARD.encode(&kubeconfig)}}))
            }
            path if path.ends_with("/clusters") => {
                ok(json!({"items": [{"metadata": {"name": "east", "namespace": "a"}}]}))
            }
            path if path.ends_with("/machines") => ok(json!({"items": [machine]})),
            _ => return None,
        })
    });
    let ran = ask(&folder, "stuck --workload-clusters");
    (folder, ran)
}

#[test]
fn the_log_has_nothing_of_a_workload_clusters_secret() {
    let url = guarded();
    let kubeconfig = server::kubeconfig(&json!({"server": url}), &json!({"token": TOKEN}));
    let encoded = BASE64_STANDARD.encode(&kubeconfig);
    let (folder, _) = through(kubeconfig);
    let log = ask(&folder, "--verbose stuck --workload-clusters").err;
    let is_of_workload =
        |line: &str| line.contains(" Cluster ") && line.contains("GET /api/v1/pods");
    assert!(
        log.contains("/secrets?") && log.lines().any(is_of_workload),
        "{log}"
    );
    for hidden in [&encoded, url.rsplit('/').next().unwrap()] {
        assert!(!log.contains(hidden), "{log}");
    }
}

#[test]
fn a_workload_clusters_kubeconfig_runs_nothing_and_reads_no_file() {
    let without_node = json!({"server": guarded()});
    let (_, ran) = through(server::kubeconfig(&without_node, &json!({"token": TOKEN})));
    assert!(ran.out.contains("Its Node is gone"), "{ran:?}");

    let with_node = server::start(|request| match request.uri().path() {
        "/api/v1/nodes" => ok(json!({"items": [{"metadata": {"name": "node-1"}}]})),
        _ => cluster(request),
    });
    let server = json!({"server": with_node.unwrap()});
    let (_, ran) = through(server::kubeconfig(&server, &json!({"token": TOKEN})));
    assert!(
        ran.out.contains("└─ PodDisruptionBudget shop/web"),
        "{ran:?}"
    );

    let provider = json!({"auth-provider": {"name": "gcp", "config": {"cmd-path": "touch", "cmd-args": "ran"}}});
    let files = ["tokenFile", "client-certificate", "client-key"]
        .map(|key| (json!({key: "config"}), "never read"));
    let users = [(exec("touch ran"), "never run"), (provider, "never run")]
        .into_iter()
        .chain(files);
    let with_authority = server::kubeconfig(
        &json!({"server": guarded(), "certificate-authority": "config"}),
        &json!({}),
    );
    let others = [
        (with_authority, "never read"),
        (format!("users: {TOKEN}"), "line 1 is not valid"),
    ];
    for (kubeconfig, words) in users
        .map(|(user, words)| (server::kubeconfig(&server, &user), words))
        .chain(others)
    {
        let (folder, ran) = through(kubeconfig);
        let fleet = ask(&folder, "can-drain --workload-clusters");
        assert!(fleet.code == 2 && fleet.out.contains(words), "{fleet:?}");
        assert!(
            ran.out.contains(words) && ran.out.contains("partial"),
            "{ran:?}"
        );
        assert!(!folder.0.path().join("ran").exists());
    }
}
