//! Pods that an operator moves, each on node `a` of two.

use super::DrainOutcome::{Drains as Ends, Fails, Hangs};
use super::gate::under;
use super::*;

fn node(name: &str, is_cordoned: bool) -> Value {
    json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": name}, "spec": {"unschedulable": is_cordoned}})
}

/// An object of a kind that is written as `group/Kind`.
fn custom(kind: &str, name: &str, more: Value) -> Value {
    let (group, kind) = kind.split_once('/').unwrap();
    let head =
        json!({"apiVersion": format!("{group}/v1"), "kind": kind, "metadata": {"name": name}});
    patched(head, more)
}

fn owned(object: Value, owner: &Value) -> Value {
    let reference = json!({"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": owner["metadata"]["name"], "controller": true});
    patched(
        object,
        json!({"metadata": {"ownerReferences": [reference]}}),
    )
}

fn labelled(written: &str, labels: Value) -> Value {
    patched(pod(written), json!({"metadata": {"labels": labels}}))
}

/// A budget that keeps the only pod with these labels.
fn pinning(labels: Value) -> Value {
    let selector = json!({"matchLabels": {"app": null}});
    let unselective = budget(json!({"minAvailable": 1, "selector": selector}), [1, 1, 1]);
    patched(
        unselective,
        json!({"spec": {"selector": {"matchLabels": labels}}}),
    )
}

/// Checks the outcome for node `a`, and words of its notes or of its causes and their fixes. A
/// later object replaces an earlier one of the same name.
#[track_caller]
fn expect_of(objects: &[&[Value]], outcome: DrainOutcome, words: &str) -> Drain {
    let nodes = [node("a", false), node("b", false)];
    let drain = drains(&[], &[&nodes[..], &objects.concat()].concat())
        .nodes
        .remove(0);
    let causes =
        (drain.blockers.iter()).map(|blocker| format!("{} {}", blocker.why.cause, blocker.why.fix));
    let said = String::from_iter(causes.chain(drain.notes.clone()));
    assert_eq!(drain.outcome, outcome, "{said}");
    assert!(said.contains(words), "{said}");
    for loosening in [
        "kubectl patch",
        "relax",
        "AlwaysAllow",
        "delete all but one",
    ] {
        assert!(!said.contains(loosening), "{said}");
    }
    drain
}

#[test]
fn a_primary_with_a_ready_replica_is_switched_over() {
    let mut dump = Dump::default();
    dump.add("dump.yaml", include_bytes!("inputs/switchover.yaml"));
    let found = answer(
        &dump,
        &Question::at("2026-03-02T12:00:00Z".parse().unwrap()),
    )
    .unwrap();
    assert_eq!(found.status(), RunStatus::Passed, "{}", found.to_text());
    let notes = Vec::from_iter(found.nodes.iter().map(|drain| drain.notes.concat()));
    assert!(notes[0].contains("switch the primary of Cluster shop/orders over"));
    assert_eq!(notes[1..], ["", ""]);
}

fn postgres(replicas: &[&str]) -> Vec<Value> {
    let cluster = custom("postgresql.cnpg.io/Cluster", "db", json!({}));
    let primary = json!({"cnpg.io/instanceRole": "primary"});
    let parts = [labelled("db-1@a", primary.clone()), pinning(primary)];
    let parts = parts
        .into_iter()
        .chain(replicas.iter().map(|written| pod(written)));
    let parts = Vec::from_iter(parts.map(|part| owned(part, &cluster)));
    [parts, vec![cluster]].concat()
}

#[test]
fn a_switchover_needs_a_replica_that_can_be_ready_on_an_open_node() {
    expect_of(&[&postgres(&[])], Hangs, "spec.instances to 2");
    expect_of(
        &[&postgres(&["db-2@b crashing"])],
        Hangs,
        "db-2 on b is in CrashLoopBackOff",
    );
    expect_of(
        &[&postgres(&["db-2@b", "db-3@b unready"])],
        Ends,
        "first waits for db-3",
    );
    expect_of(&[&postgres(&["db-2@a"])], Ends, "first waits for db-2");
    for replica in ["db-2@a", "db-2@b"] {
        expect_of(
            &[&postgres(&[replica]), &[node("b", true)]],
            Hangs,
            "Uncordon",
        );
    }
}

#[test]
fn a_switchover_needs_an_operator_that_is_at_work() {
    let cluster = postgres(&["db-2@b"]);
    let operator = |written| {
        [labelled(
            written,
            json!({"app.kubernetes.io/name": "cloudnative-pg"}),
        )]
    };
    expect_of(
        &[&cluster],
        Ends,
        "No pod of CloudNativePG's operator was seen",
    );
    expect_of(
        &[&cluster, &operator("op-1@b crashing")],
        Hangs,
        "describe pod op-1",
    );
    let drain = expect_of(
        &[&cluster, &operator("op-1@b crashing"), &operator("op-2@b")],
        Ends,
        "switch",
    );
    assert!(!drain.notes[0].contains("No pod"));
    let disabled = json!({"metadata": {"annotations": {"cnpg.io/reconciliationLoop": "disabled"}}});
    let stopped = custom("postgresql.cnpg.io/Cluster", "db", disabled);
    expect_of(&[&cluster, &[stopped]], Hangs, "reconciliationLoop-");
}

#[test]
fn an_exempt_rule_does_not_hide_an_operator_that_cannot_act() {
    let status = |objects: &[&[Value]]| {
        let config = "exempt: [{rules: [blocked-now, blocks-drain, pins-single-replica]}]";
        under(config, FailOn::Hang, &objects.concat()).status()
    };
    let operator = json!({"app.kubernetes.io/name": "cloudnative-pg"});
    let pair = postgres(&["db-2@b"]);
    assert_eq!(status(&[&pair]), RunStatus::Passed);
    for obstacle in [labelled("op-1@b crashing", operator), node("b", true)] {
        assert_eq!(status(&[&pair, &[obstacle]]), RunStatus::Failed);
    }
    // A single instance is just what `pins-single-replica` reports, unless more are wanted.
    let single = postgres(&[]);
    assert_eq!(status(&[&single]), RunStatus::Passed);
    let spec = json!({"spec": {"instances": 3}});
    let short = custom("postgresql.cnpg.io/Cluster", "db", spec);
    assert_eq!(status(&[&single, &[short]]), RunStatus::Failed);
}

#[test]
fn a_postgres_cluster_that_was_not_read_gets_a_note() {
    let mut objects = postgres(&["db-2@b"]);
    let has_note = |objects: &[Value]| {
        drains(&[], objects)
            .to_text()
            .contains("taken to reconcile")
    };
    assert!(!has_note(&objects));
    objects.retain(|object| object["kind"] != "Cluster");
    assert!(has_note(&objects));
}

#[test]
fn only_the_users_budget_is_to_change_where_it_overlaps_an_operators() {
    let mine = patched(
        pinning(json!({"app": "db"})),
        json!({"metadata": {"name": "mine"}}),
    );
    expect_of(
        &[&postgres(&["db-2@b"]), &[mine]],
        Fails,
        "Narrow or delete mine",
    );
}

#[test]
fn no_cause_advises_an_edit_of_a_budget_that_has_an_owner() {
    let owner = custom("example.com/Database", "db", json!({}));
    let failed = json!([{"type": "DisruptionAllowed", "status": "False", "reason": "SyncFailed", "message": "no scale"}]);
    for (pods, budget) in [
        (
            ["web-0@a", "web-1@b"],
            budget(json!({"maxUnavailable": 0}), [2, 2, 2]),
        ),
        (
            ["web-0@a crashing", "web-1@b crashing"],
            one_at_a_time([0, 1, 2]),
        ),
        (
            ["web-0@a", "web-1@b"],
            patched(
                one_at_a_time([0, 0, 0]),
                json!({"status": {"conditions": failed}}),
            ),
        ),
    ] {
        let drain = expect_of(&[&pods.map(pod), &[owned(budget, &owner)]], Hangs, "");
        assert!(!drain.blockers[0].why.fix.contains("minAvailable"));
    }
}

fn virtual_machine(strategy: Option<&str>, is_migratable: &str) -> Vec<Value> {
    let condition = json!({"type": "LiveMigratable", "status": is_migratable, "message": "the disk is not shared"});
    let more =
        json!({"spec": {"evictionStrategy": strategy}, "status": {"conditions": [condition]}});
    let instance = custom("kubevirt.io/VirtualMachineInstance", "vm", more);
    let launcher = labelled("vm-1@a", json!({"kubevirt.io": "virt-launcher"}));
    vec![owned(launcher, &instance), instance]
}

#[test]
fn a_virtual_machine_follows_its_strategy_with_or_without_a_budget() {
    for (strategy, is_migratable, outcome, words) in [
        ("LiveMigrate", "True", Ends, "to migrate"),
        ("LiveMigrate", "False", Hangs, "the disk is not shared"),
        ("LiveMigrateIfPossible", "True", Ends, "to migrate"),
        ("External", "False", Ends, "evictionStrategy: External"),
    ] {
        let machine = virtual_machine(Some(strategy), is_migratable);
        let budget = owned(pinning(json!({"app": "vm"})), &machine[1]);
        for budgets in [&[budget][..], &[]] {
            assert_eq!(expect_of(&[&machine, budgets], outcome, words).outages, []);
        }
    }
    for strategy in [None, Some("None"), Some("LiveMigrateIfPossible")] {
        let drain = expect_of(&[&virtual_machine(strategy, "False")], Ends, "");
        assert!(drain.notes.is_empty());
    }
}

#[test]
fn a_migration_needs_another_node() {
    let machine = virtual_machine(Some("LiveMigrate"), "True");
    let objects = [machine, vec![node("a", false), node("b", true)]].concat();
    expect_of(&[&objects], Hangs, "no other node");
    // A pod shows that there is a node which the dump lacks.
    expect_of(&[&objects, &[pod("web-0@c")]], Ends, "to migrate");
    let mut dump = Dump::default();
    dump.add("dump.json", json!(objects).to_string().as_bytes());
    let question = Question {
        surge: Surge::Always,
        ..Question::at("2026-01-01T12:00:00Z".parse().unwrap())
    };
    assert_eq!(answer(&dump, &question).unwrap().nodes[0].outcome, Ends);
}

#[test]
fn a_dump_without_the_kinds_that_show_a_hang_is_partial() {
    for (pod, kind) in [
        (
            virtual_machine(None, "True").remove(0),
            "virtualmachineinstances.kubevirt.io",
        ),
        (longhorn(None, &[]).remove(0), "replicas.longhorn.io"),
    ] {
        let found = drains(&[], &[pod]);
        let unread = Vec::from_iter(found.coverage().unread().map(|unread| &unread.kind));
        assert_eq!(unread, [kind]);
    }
}

/// Each replica of the one volume is written as `node state`.
fn longhorn(policy: Option<&str>, replicas: &[&str]) -> Vec<Value> {
    let labels = json!({"longhorn.io/component": "instance-manager"});
    let replicas = replicas.iter().map(|written| {
        let (node, state) = written.split_once(' ').unwrap();
        let time = |is_set: bool| if is_set { "2026-01-01T00:00:00Z" } else { "" };
        let spec = json!({
            "volumeName": "data", "nodeID": node, "desireState": if state == "unused" { "stopped" } else { "running" },
            "healthyAt": time(matches!(state, "healthy" | "failed")), "failedAt": time(state == "failed"),
        });
        custom("longhorn.io/Replica", &format!("data-{node}"), json!({"spec": spec}))
    });
    let setting = policy.map(|value| {
        custom(
            "longhorn.io/Setting",
            "node-drain-policy",
            json!({"value": value}),
        )
    });
    let own = [labelled("im-1@a", labels.clone()), pinning(labels)];
    own.into_iter().chain(replicas).chain(setting).collect()
}

#[test]
fn longhorn_keeps_a_volumes_last_healthy_replica() {
    for (replicas, outcome, words) in [
        (
            &["a healthy", "b healthy"][..],
            Ends,
            "to detach the node's volumes.",
        ),
        (&["a healthy", "b rebuilding"], Ends, "to rebuild data"),
        (&["a healthy", "b failed"], Hangs, "healthy replica of data"),
        (&["a healthy"], Hangs, "taken to be the default"),
        (&["a unused"], Ends, "to detach the node's volumes."),
        (&["b healthy"], Ends, "to detach the node's volumes."),
    ] {
        expect_of(&[&longhorn(None, replicas)], outcome, words);
    }
    let both = longhorn(None, &["a healthy", "b healthy"]);
    expect_of(
        &[&both, &[node("b", true)]],
        Hangs,
        "healthy replica of data",
    );
}

#[test]
fn longhorns_policy_decides_what_becomes_of_a_last_replica() {
    for (policy, outcome, words) in [
        (
            "block-if-contains-last-replica",
            Hangs,
            "healthy replica of data. Give",
        ),
        (
            "allow-if-replica-is-stopped",
            Ends,
            "to stop the last replica",
        ),
        ("block-for-eviction", Ends, "to rebuild data"),
        (
            "block-for-eviction-if-contains-last-replica",
            Ends,
            "to rebuild data",
        ),
        ("always-allow", Ends, "to detach the node's volumes."),
    ] {
        expect_of(&[&longhorn(Some(policy), &["a healthy"])], outcome, words);
    }
    let evicting = longhorn(Some("block-for-eviction"), &["a healthy"]);
    expect_of(
        &[&evicting, &[node("b", true)]],
        Hangs,
        "must first rebuild data",
    );
}

fn ceph(osds: &[&str], budget: Value) -> Vec<Value> {
    let cluster = custom("ceph.rook.io/CephCluster", "ceph", json!({}));
    let osds = osds.iter().map(|written| {
        let node = pod(written)["spec"]["nodeName"].clone();
        let osd = labelled(written, json!({"app": "rook-ceph-osd", "host": node}));
        patched(
            osd,
            json!({"spec": {"nodeSelector": {"kubernetes.io/hostname": node}}}),
        )
    });
    osds.chain([owned(budget, &cluster)]).collect()
}

#[test]
fn rook_lets_all_osds_of_a_node_go_though_none_can_move() {
    let selector = json!({"spec": {"selector": {"matchLabels": {"app": "rook-ceph-osd"}}}});
    let usual = patched(one_at_a_time([3, 2, 3]), selector);
    expect_of(
        &[&ceph(&["osd-0@a", "osd-1@a", "osd-2@b"], usual.clone())],
        Ends,
        "waits for Rook",
    );
    let alone = expect_of(
        &[&ceph(&["osd-0@a", "osd-1@b", "osd-2@b"], usual)],
        Ends,
        "",
    );
    assert!(alone.notes.is_empty());
}

#[test]
fn an_osd_that_is_down_elsewhere_spends_rooks_budget_unless_that_leaves_it_out() {
    let osds = ["osd-0@a", "osd-1@b", "osd-2@c crashing"];
    let all = json!({"spec": {"selector": {"matchLabels": {"app": "rook-ceph-osd"}}}});
    let spent = patched(one_at_a_time([2, 2, 3]), all.clone());
    expect_of(&[&ceph(&osds, spent)], Hangs, "describe pod osd-2");
    let term = json!({"key": "host", "operator": "NotIn", "values": ["c"]});
    let others = json!({"spec": {"selector": {"matchExpressions": [term]}}});
    let narrowed = patched(patched(one_at_a_time([2, 1, 2]), all), others);
    expect_of(&[&ceph(&osds, narrowed)], Ends, "");
}

#[test]
fn rook_holds_a_failure_domain_while_another_is_down() {
    let spec =
        json!({"maxUnavailable": 0, "selector": {"matchLabels": {"app": null, "host": "a"}}});
    let blocking = budget(spec, [1, 1, 1]);
    expect_of(
        &[&ceph(&["osd-0@a", "osd-1@b"], blocking.clone())],
        Ends,
        "Ceph to be clean",
    );
    expect_of(
        &[&ceph(&["osd-0@a", "osd-1@b crashing"], blocking)],
        Hangs,
        "describe pod osd-1",
    );
}

#[test]
fn strimzi_rolls_a_broker_only_if_the_drain_cleaner_runs() {
    let kafka = custom("kafka.strimzi.io/Kafka", "events", json!({}));
    let labels = json!({"strimzi.io/kind": "Kafka", "strimzi.io/name": "events-kafka"});
    let brokers = ["web-0@a", "web-1@b"].map(|written| labelled(written, labels.clone()));
    for (kept, cleaner, outcome, words) in [
        (2, Some("cleaner-1@b"), Ends, "in-sync replicas. No pod"),
        (
            2,
            Some("cleaner-1@b crashing"),
            Hangs,
            "describe pod cleaner-1",
        ),
        (2, None, Hangs, "Install Strimzi's Drain Cleaner"),
        (1, Some("cleaner-1@b"), Ends, "with 500"),
        (1, Some("cleaner-1@b crashing"), Ends, ""),
        (1, None, Ends, ""),
    ] {
        let budget = owned(budget(json!({"minAvailable": kept}), [2, kept, 2]), &kafka);
        let cleaner =
            cleaner.map(|written| labelled(written, json!({"app": "strimzi-drain-cleaner"})));
        let drain = expect_of(&[&brokers, &[budget], cleaner.as_slice()], outcome, words);
        assert_eq!(drain.notes.is_empty(), outcome == Hangs || words.is_empty());
    }
}
