//! `can-drain` on the clusters of a management cluster, and the arguments that kubectl takes.

use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::{TOKEN, ask, cluster, facing, ok, refuse, server};
use crate::{Folder, repository};

/// A management cluster with the Clusters `a/c0`, `a/c1` and so on, one for each of these servers.
/// It refuses the path that ends in `forbidden`.
fn managing(servers: Vec<String>, forbidden: &'static str) -> Folder {
    facing(move |request| {
        let served = |name, kind| json!({"name": name, "singularName": "", "kind": kind, "namespaced": true, "verbs": ["list"]});
        let cluster =
            |number| json!({"metadata": {"name": format!("c{number}"), "namespace": "a"}});
        Some(match request.uri().path() {
            path if path.ends_with(forbidden) => refuse(403, r#"User "kim" cannot"#),
            "/apis/cluster.x-k8s.io/v1" => ok(
                json!({"groupVersion": "", "resources": [served("machines", "Machine"), served("clusters", "Cluster")]}),
            ),
            path if path.ends_with("/clusters") => {
                ok(json!({"items": Vec::from_iter((0..servers.len()).map(cluster))}))
            }
            path => {
                let name = path.strip_prefix("/api/v1/namespaces/a/secrets/c")?;
                let url = &servers[name.strip_suffix("-kubeconfig")?.parse::<usize>().ok()?];
                let config = server::kubeconfig(&json!({"server": url}), &json!({"token": TOKEN}));
                ok(json!({"data": {"value": BASE64_STANDARD.encode(config)}}))
            }
        })
    })
}

fn without_nodes() -> String {
    server::start(|request| match request.uri().path() {
        "/api/v1/pods" => ok(json!({"items": []})),
        _ => cluster(request),
    })
    .unwrap()
}

#[test]
fn several_clusters_are_asked_at_once() {
    // No server answers until all have been asked.
    let arrivals = Arc::new((Mutex::new([false; 3]), Condvar::new()));
    let servers = (0..3).map(|number| {
        let arrivals = Arc::clone(&arrivals);
        server::start(move |request| {
            let (asked, changed) = &*arrivals;
            let mut asked = asked.lock().unwrap();
            asked[number] = true;
            changed.notify_all();
            let patience = Duration::from_secs(60);
            drop(changed.wait_timeout_while(asked, patience, |asked| asked.contains(&false)));
            cluster(request)
        })
        .unwrap()
    });
    let folder = managing(servers.collect(), "nothing");
    let ran = ask(&folder, "can-drain --workload-clusters -o json");
    assert_eq!(
        ran.rows("clusters", &["name", "outcome"]),
        ["c0 hangs", "c1 hangs", "c2 hangs"]
    );
    assert_eq!(ran.code, 1);
}

#[test]
fn a_cluster_that_was_not_read_is_named_and_is_never_clear() {
    let line = "can-drain --workload-clusters";
    assert_eq!(
        ask(&managing(vec![without_nodes()], "nothing"), line).code,
        0
    );
    let refusing = server::start(|_| refuse(401, "Unauthorized")).unwrap();
    for (server, forbidden, words) in [
        (refusing, "nothing", "401 Unauthorized"),
        (without_nodes(), "c1-kubeconfig", "Secret a/c1-kubeconfig"),
        (without_nodes(), "machines", "cannot read machines"),
    ] {
        let ran = ask(&managing(vec![without_nodes(), server], forbidden), line);
        let is_named = |line: &str| line.contains("Cluster a/c1: ") && line.contains(words);
        assert!(ran.code == 2 && ran.out.lines().any(is_named), "{ran:?}");
    }
    let ran = ask(&managing(vec![without_nodes()], "clusters"), line);
    assert!(ran.code == 2 && ran.out.contains("partial"), "{ran:?}");
}

#[test]
fn a_cluster_or_a_node_is_named_as_for_kubectl() {
    let folder = managing(vec![without_nodes(), without_nodes()], "nothing");
    let names = |list, arguments| {
        ask(&folder, &format!("can-drain -o json {arguments}")).rows(list, &["name"])
    };
    for arguments in [
        "cl/c1",
        "cluster c1 -A",
        "clusters.cluster.x-k8s.io/c1",
        "--workload-clusters c1",
    ] {
        assert_eq!(names("clusters", arguments), ["c1"], "{arguments}");
    }
    assert_eq!(names("clusters", "clusters"), ["c0", "c1"]);
    for arguments in ["node-1", "no/node-1", "node node-1", "node-1 -n other -A"] {
        assert_eq!(names("nodes", arguments), ["node-1"], "{arguments}");
    }
    for (arguments, words) in [
        ("hc/c1", "found no HostedCluster named c1"),
        ("pod/web", "names no Node, Cluster or HostedCluster"),
        ("node/a cl/c1", "not both"),
        ("hc/c1 --from config", "not through a dump"),
    ] {
        let ran = ask(&folder, &format!("can-drain {arguments}"));
        assert!(ran.code == 2 && ran.err.contains(words), "{ran:?}");
    }
}

#[test]
fn every_command_that_reads_a_cluster_takes_all_namespaces() {
    let folder = facing(|_| None);
    for command in ["stuck", "check --cluster", "protected", "report", "doctor"] {
        assert_eq!(
            ask(&folder, &format!("{command} -A")).screen(),
            ask(&folder, command).screen()
        );
    }
}

#[test]
fn stuck_takes_a_short_name_and_a_kind_before_the_name() {
    let dump = "
apiVersion: hypershift.openshift.io/v1beta1
kind: HostedCluster
metadata: {name: east, deletionTimestamp: 2026-03-02T08:00:00Z}";
    let stuck = |name| Folder::with(&[]).pipe(dump, &format!("stuck --from - {name}"));
    for name in ["hc/east", "hc east -A", "hostedcluster east"] {
        assert_eq!(stuck(name).code, 1, "{name}");
    }
    assert_eq!(stuck("np east").code, 2);
}

#[test]
fn the_config_file_exempts_a_hang_and_an_outage_fails_only_on_request() {
    let dump = std::fs::read_to_string(repository().join("examples/before-drain.yaml")).unwrap();
    let folder = Folder::with(&[("dump.yaml", &dump)]);
    let code = |flags| {
        folder
            .run(&format!("can-drain --from dump.yaml{flags}"))
            .code
    };
    assert_eq!(code(""), 1);
    folder.write("values.yaml", "exempt: [{namespaces: [demo]}]");
    assert_eq!(code(" -c values.yaml"), 0);
    folder.write(".fleetwarden.yaml", "exempt: [{rules: [blocked-now]}]");
    assert_eq!((code(""), code(" --fail-on outage")), (0, 1));
}
