//! The clusters of a management cluster, and Cluster API's drain in them.

use fleetwarden_rules::kubernetes::kinds::{CLUSTER, HOSTED_CLUSTER};

use super::gate::{at_noon, dump_of};
use super::*;
use crate::drain::fleet::{ClusterOutcome, Fleet, FleetDrains, Named, Selection};

const CLUSTER_API: &str = "cluster.x-k8s.io/v1beta2";
const HYPERSHIFT: &str = "hypershift.openshift.io/v1beta1";

fn object(api_version: &str, kind: &str, id: &str, patch: Value) -> Value {
    let (namespace, name) = id.split_once('/').unwrap();
    let metadata = json!({"namespace": namespace, "name": name});
    let object = json!({"apiVersion": api_version, "kind": kind, "metadata": metadata});
    patched(object, patch)
}

fn cluster(id: &str) -> Value {
    let labels = json!({"metadata": {"labels": {"stage": "prod"}}});
    object(CLUSTER_API, "Cluster", id, labels)
}

/// The Machine of the node `a`, in the Cluster `east`.
fn machine(patch: Value) -> Value {
    let fields = json!({
        "metadata": {"labels": {"cluster.x-k8s.io/deployment-name": "pool"}},
        "spec": {"clusterName": "east"}, "status": {"nodeRef": {"name": "a"}},
    });
    patched(object(CLUSTER_API, "Machine", "fleet/m", fields), patch)
}

fn rule(id: &str, spec: Value) -> Value {
    object(CLUSTER_API, "MachineDrainRule", id, json!({"spec": spec}))
}

fn node(name: &str, ready: &str) -> Value {
    let status = json!({"conditions": [{"type": "Ready", "status": ready}]});
    json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": name}, "status": status})
}

fn labelled(written: &str, key: &str, value: &str) -> Value {
    patched(pod(written), json!({"metadata": {"labels": {key: value}}}))
}

fn never() -> Value {
    budget(json!({"maxUnavailable": 0}), [1, 1, 1])
}

/// Asks every cluster of `management`, each of which has the objects of `workload`.
fn ask(management: &[Value], workload: &[Value], fail_on: FailOn) -> FleetDrains {
    let fleet = Fleet::read(&dump_of(management.to_vec()), &Selection::default()).unwrap();
    let nodes = [node("a", "True"), node("b", "True")];
    let workload = dump_of([&nodes, workload].concat());
    let question = Question {
        fail_on,
        ..at_noon()
    };
    let answers = (fleet.clusters.iter()).map(|cluster| cluster.ask(&workload, &question));
    let answers = answers.collect();
    fleet.answer(answers, &question)
}

/// The drain of the node `a` of the Cluster `east`. A Machine in `management` replaces the plain one.
fn drain(management: &[Value], workload: &[Value]) -> Drain {
    let management = [&[cluster("fleet/east"), machine(json!({}))], management].concat();
    let answer = ask(&management, workload, FailOn::Hang);
    answer.clusters[0].drain("a").unwrap().unwrap().clone()
}

/// The outcome of that drain, and the pods that stay.
fn outcome(management: &[Value], workload: &[Value]) -> String {
    let drain = drain(management, workload);
    let pods = (drain.blockers.iter()).map(|blocker| format!(" {}", blocker.pod));
    format!("{}{}", drain.outcome, String::from_iter(pods))
}

#[test]
fn the_drain_label_comes_before_every_rule() {
    let evict_all = [rule("fleet/all", json!({"drain": {"behavior": "Drain"}}))];
    for (value, expected) in [
        ("skip", "drains"),
        ("Skip", "drains"),
        ("no", "hangs web-0"),
    ] {
        let pod = labelled("web-0@a", "cluster.x-k8s.io/drain", value);
        assert_eq!(outcome(&evict_all, &[pod, never()]), expected, "{value}");
    }
}

#[test]
fn the_first_rule_by_name_that_selects_the_machine_and_the_pod_decides() {
    let namespace = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "default", "labels": {"tier": "web"}}});
    let workload = [pod("web-0@a"), never(), namespace];
    let skip = |id, spec| rule(id, patched(json!({"drain": {"behavior": "Skip"}}), spec));
    let pool = "cluster.x-k8s.io/deployment-name";
    for (list, selector, key, value) in [
        ("pods", "selector", "app", "web"),
        ("pods", "namespaceSelector", "tier", "web"),
        ("machines", "selector", pool, "pool"),
        ("machines", "clusterSelector", "stage", "prod"),
    ] {
        for (value, expected) in [(value, "drains"), ("other", "hangs web-0")] {
            let spec = json!({list: [{selector: {"matchLabels": {key: value}}}]});
            let found = outcome(&[skip("fleet/m", spec.clone())], &workload);
            assert_eq!(found, expected, "{spec}");
        }
    }
    let with = |id| {
        let evict = rule(id, json!({"drain": {"behavior": "Drain"}}));
        outcome(&[skip("fleet/m", json!({})), evict], &workload)
    };
    assert_eq!(with("fleet/a"), "hangs web-0");
    assert_eq!(with("fleet/z"), "drains");
    assert_eq!(with("other/a"), "drains");
}

#[test]
fn a_pod_of_a_later_order_cannot_free_a_budget() {
    let at = |order: i32| {
        let pods = json!([{"selector": {"matchLabels": {"ordered": "yes"}}}]);
        let drain = json!({"behavior": "Drain", "order": order});
        [rule("fleet/order", json!({"drain": drain, "pods": pods}))]
    };
    let spent = [
        pod("web-0@a"),
        labelled("web-1@a unready", "ordered", "yes"),
        pod("web-2@b"),
        one_at_a_time([2, 2, 3]),
    ];
    assert_eq!(outcome(&at(-1), &spent), "drains");
    assert_eq!(outcome(&at(0), &spent), "drains");
    assert_eq!(outcome(&at(1), &spent), "hangs web-0");
    let cause = &drain(&at(1), &spent).blockers[0].why.cause;
    assert!(cause.contains("a later order"), "{cause}");

    let with_bare = [
        pod("web-0@a"),
        labelled("web-1@a bare", "ordered", "yes"),
        pod("web-2@b"),
        budget(json!({"minAvailable": 2}), [3, 2, 3]),
    ];
    assert_eq!(outcome(&at(0), &with_bare), "hangs web-0");
    assert_eq!(outcome(&at(1), &with_bare), "drains");

    let both = [
        pod("web-0@a"),
        labelled("web-1@a", "ordered", "yes"),
        never(),
    ];
    assert_eq!(outcome(&at(-1), &both), "hangs web-1 web-0");
    let deleting = machine(json!({"metadata": {"deletionTimestamp": "2026-01-01T00:00:00Z"}}));
    let under_way = [&at(-1)[..], &[deleting]].concat();
    assert_eq!(outcome(&under_way, &both), "hangs web-1");
}

#[test]
fn an_awaited_pod_hangs_the_drain_unless_it_can_still_complete() {
    let awaited = |written| {
        [labelled(
            written,
            "cluster.x-k8s.io/drain",
            "wait-completed",
        )]
    };
    for (written, expected) in [
        ("web-0@a", "hangs web-0"),
        ("web-0@a Job", "drains"),
        ("web-0@a Job Succeeded", "hangs web-0"),
        ("web-0@a 12:00:00", "drains"),
    ] {
        assert_eq!(outcome(&[], &awaited(written)), expected, "{written}");
    }
    let notes = drain(&[], &awaited("web-0@a Job")).notes.concat();
    assert!(notes.contains("until Pod default/web-0 is gone"), "{notes}");
}

#[test]
fn an_excluded_machine_is_not_drained_and_a_timeout_ends_a_drain() {
    let workload = [pod("web-0@a"), never()];
    let seconds =
        |seconds: u32| json!({"spec": {"deletion": {"nodeDrainTimeoutSeconds": seconds}}});
    let excluded = json!({"machine.cluster.x-k8s.io/exclude-node-draining": ""});
    for (patch, expected) in [
        (json!({"metadata": {"annotations": excluded}}), "drains"),
        (seconds(0), "hangs web-0"),
        (seconds(600), "times-out web-0"),
        (
            json!({"spec": {"nodeDrainTimeout": "5m0s"}}),
            "times-out web-0",
        ),
    ] {
        assert_eq!(outcome(&[machine(patch)], &workload), expected);
    }
    let management = [cluster("fleet/east"), machine(seconds(600))];
    let status = |fail_on| ask(&management, &workload, fail_on).status();
    assert_eq!(status(FailOn::Hang), RunStatus::Passed);
    assert_eq!(status(FailOn::Outage), RunStatus::Failed);
    let text = ask(&management, &workload, FailOn::Hang).to_text();
    for words in [
        "kills these pods whatever their budgets say",
        "1 time out and kill pods (no failure without --fail-on outage)",
    ] {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn cluster_api_leaves_the_pods_of_an_unreachable_node_and_retries_every_error() {
    let lost = [node("a", "Unknown"), pod("web-0@a"), pod("db-0@a 09:00:00")];
    assert_eq!(outcome(&[], &lost), "drains");
    let taint = json!({"key": "node.kubernetes.io/unreachable", "effect": "NoExecute"});
    let tainted = patched(node("a", "Unknown"), json!({"spec": {"taints": [taint]}}));
    for (seconds, expected) in [(Some(300), "drains"), (None, "hangs web-0")] {
        let toleration = json!({"operator": "Exists", "tolerationSeconds": seconds});
        let pod = patched(
            pod("web-0@a"),
            json!({"spec": {"tolerations": [toleration]}}),
        );
        assert_eq!(outcome(&[], &[tainted.clone(), pod, never()]), expected);
    }
    let overdue = drain(&[], &[pod("db-0@a 09:00:00")]);
    let fix = &overdue.blockers[0].why.fix;
    assert!(fix.contains("cluster.x-k8s.io/drain=skip"), "{fix}");
    let second = patched(never(), json!({"metadata": {"name": "second"}}));
    assert_eq!(
        outcome(&[], &[pod("web-0@a"), never(), second]),
        "hangs web-0"
    );
}

/// The HostedCluster `clusters/east` and its inner Cluster.
fn hosted() -> [Value; 2] {
    let annotations = json!({"hypershift.openshift.io/cluster": "clusters/east"});
    let inner = json!({"metadata": {"annotations": annotations}});
    [
        object(HYPERSHIFT, "HostedCluster", "clusters/east", json!({})),
        patched(cluster("clusters-east/east-x7k"), inner),
    ]
}

#[test]
fn a_hosted_cluster_is_asked_once_however_it_is_chosen() {
    // The annotation counts only in the namespace of that HostedCluster's control plane.
    let west = json!({"metadata": {"namespace": "fleet", "name": "west"}});
    let west = patched(hosted()[1].clone(), west);
    let management = dump_of(hosted().into_iter().chain([west]));
    let chosen = |selection: Selection<'_>| match Fleet::read(&management, &selection) {
        Ok(fleet) => {
            let secrets = (fleet.clusters.iter()).map(|cluster| cluster.secret.name.clone());
            Vec::from_iter(secrets).join(" ")
        }
        Err(error) => error.to_string(),
    };
    let named = |kind, name| {
        chosen(Selection {
            names: &[Named { kind, name }],
            ..Selection::default()
        })
    };
    let east = "east-admin-kubeconfig";
    assert_eq!(
        chosen(Selection::default()),
        format!("west-kubeconfig {east}")
    );
    assert_eq!(named(Some(&HOSTED_CLUSTER), None), east);
    assert_eq!(named(None, Some("east")), east);
    assert_eq!(named(Some(&CLUSTER), Some("east-x7k")), east);
    assert_eq!(
        named(Some(&CLUSTER), Some("east")),
        "found no Cluster named east"
    );
    for namespace in ["clusters", "clusters-east"] {
        let within = Selection {
            namespace: Some(namespace),
            ..Selection::default()
        };
        assert_eq!(chosen(within), east);
    }
    let in_prod = Selection {
        selector: Some(&"stage=prod".parse().unwrap()),
        ..Selection::default()
    };
    assert_eq!(chosen(in_prod), "west-kubeconfig");
}

#[test]
fn an_upgrade_in_place_heeds_neither_the_label_nor_the_timeout() {
    let skipped = labelled("web-0@a", "cluster.x-k8s.io/drain", "skip");
    for (upgrade, expected) in [
        ("Replace", ClusterOutcome::Drains),
        ("InPlace", ClusterOutcome::Hangs),
    ] {
        let spec = json!({"spec": {"management": {"upgradeType": upgrade}}});
        let pool = object(HYPERSHIFT, "NodePool", "clusters/pool", spec);
        let annotations = json!({"hypershift.openshift.io/nodePool": "clusters/pool"});
        let machine = machine(json!({
            "metadata": {"namespace": "clusters-east", "annotations": annotations},
            "spec": {"clusterName": "east-x7k", "nodeDrainTimeout": "5m0s"},
        }));
        let management = [hosted(), [pool, machine]].concat();
        let answer = ask(&management, &[skipped.clone(), never()], FailOn::Hang);
        assert_eq!(answer.clusters[0].outcome, expected);
    }
}

#[test]
fn a_rule_that_cannot_be_read_leaves_its_clusters_unknown() {
    let selector = json!({"matchExpressions": [{"key": "app", "operator": "In"}]});
    let spec = json!({"drain": {"behavior": "Skip"}, "pods": [{"selector": selector}]});
    let management = [
        cluster("fleet/east"),
        cluster("other/west"),
        rule("fleet/bad", spec),
    ];
    let answer = ask(&management, &[pod("web-0@a")], FailOn::Hang);
    let outcomes = Vec::from_iter(answer.clusters.iter().map(|cluster| cluster.outcome));
    assert_eq!(outcomes, [ClusterOutcome::Unknown, ClusterOutcome::Drains]);
    assert_eq!(answer.status(), RunStatus::Incomplete);
    assert!(answer.to_text().contains("MachineDrainRule fleet/bad"));
}

#[test]
fn three_hundred_clusters_fit_one_screen_and_each_unreached_one_is_named() {
    let management = (0..300).map(|number| cluster(&format!("fleet/c{number:03}")));
    let fleet = Fleet::read(&dump_of(management), &Selection::default()).unwrap();
    let pinned = dump_of([pod("web-0@a"), never()]);
    let broken = dump_of([
        pod("web-0@a"),
        pod("web-1@b crashing"),
        one_at_a_time([1, 1, 2]),
    ]);
    let clear = dump_of([pod("web-0@a"), pod("web-1@b"), one_at_a_time([2, 1, 2])]);
    let answers = (fleet.clusters.iter().enumerate()).map(|(number, cluster)| match number {
        7 | 8 => cluster.unreached("it does not exist"),
        9 => cluster.deleting(),
        299 => cluster.ask(&broken, &at_noon()),
        100..200 => cluster.ask(&clear, &at_noon()),
        _ => cluster.ask(&pinned, &at_noon()),
    });
    let answers = answers.collect();
    let text = fleet.answer(answers, &at_noon()).to_text();
    assert!(text.lines().count() <= 40, "{text}");
    insta::assert_snapshot!(text);
}

#[test]
fn a_pool_surges_if_its_strategy_adds_a_machine_first() {
    // The budget makes one pod wait for the other's replacement, which needs a new node.
    let cordoned = patched(node("b", "True"), json!({"spec": {"unschedulable": true}}));
    let workload = [
        pod("web-0@a"),
        pod("web-1@a"),
        one_at_a_time([2, 1, 2]),
        cordoned,
    ];
    let drains = |management: &[Value]| outcome(management, &workload) == "drains";
    let rolling = |surge: Value| json!({"rollingUpdate": {"maxSurge": surge}});
    for (spec, surges) in [
        (json!({}), true),
        (json!({"rollout": {"strategy": rolling(json!(1))}}), true),
        (json!({"rollout": {"strategy": rolling(json!(0))}}), false),
        (
            json!({"rollout": {"strategy": {"type": "OnDelete"}}}),
            false,
        ),
        (json!({"strategy": rolling(json!("1%"))}), true),
        (json!({"strategy": rolling(json!("0%"))}), false),
    ] {
        let patch = json!({"spec": spec});
        let pool = object(CLUSTER_API, "MachineDeployment", "fleet/pool", patch);
        assert_eq!(drains(&[pool]), surges, "{spec}");
    }
    let (version, kind) = (
        "controlplane.cluster.x-k8s.io/v1beta1",
        "KubeadmControlPlane",
    );
    let owner = json!({"apiVersion": version, "kind": kind, "name": "main", "controller": true});
    let member = machine(json!({"metadata": {"labels": null, "ownerReferences": [owner]}}));
    for surge in [0, 1] {
        let patch = json!({"spec": {"rolloutStrategy": rolling(json!(surge))}});
        let plane = object(version, kind, "fleet/main", patch);
        assert_eq!(drains(&[member.clone(), plane]), surge == 1);
    }
}
