mod agreement;
mod fleet;
mod gate;
mod operators;
mod placement;

use fleetwarden_check::RunStatus;
use serde_json::{Value, json};

use super::*;
use crate::Dump;

/// Builds a pod from `name@node` and words for how it differs. Its StatefulSet is the name up to
/// the dash.
fn pod(written: &str) -> Value {
    let mut words = written.split(['@', ' ']);
    let (name, node) = (words.next().unwrap(), words.next().unwrap());
    let app = name.split('-').next().unwrap();
    let owner = |kind: &str, name: &str| json!([{"apiVersion": "apps/v1", "kind": kind, "name": name, "controller": true}]);
    let ready = |status| json!([{"type": "Ready", "status": status}]);
    let mut pod = json!({
        "apiVersion": "v1", "kind": "Pod",
        "metadata": {"name": name, "labels": {"app": app}, "ownerReferences": owner("StatefulSet", app)},
        "spec": {"nodeName": node}, "status": {"phase": "Running", "conditions": ready("True")},
    });
    for word in words {
        let crash = json!([{"name": "main", "state": {"waiting": {"reason": "CrashLoopBackOff"}}}]);
        let patch = match word {
            "unready" => json!({"status": {"conditions": ready("False")}}),
            "crashing" => {
                json!({"status": {"conditions": ready("False"), "containerStatuses": crash}})
            }
            "Pending" | "Succeeded" | "Failed" => {
                json!({"status": {"phase": word, "conditions": null}})
            }
            "restarting" => {
                json!({"status": {"conditions": ready("False"), "containerStatuses": [{"restartCount": 3, "state": {"running": {}}}]}})
            }
            "bare" => json!({"metadata": {"ownerReferences": null}}),
            "mirror" => json!({"metadata": {"annotations": {"kubernetes.io/config.mirror": "1"}}}),
            "held" => json!({"metadata": {"finalizers": ["example.com/f"]}}),
            "Job" | "DaemonSet" => json!({"metadata": {"ownerReferences": owner(word, app)}}),
            time if time.contains(':') => {
                json!({"metadata": {"deletionTimestamp": format!("2026-01-01T{time}Z")}})
            }
            hash => json!({"metadata": {
                "labels": {"pod-template-hash": hash}, "ownerReferences": owner("ReplicaSet", &format!("{app}-{hash}")),
            }}),
        };
        json_patch::merge(&mut pod, &patch);
    }
    pod
}

/// Builds a budget for the pods of `web`, with its counts of healthy, desired and expected pods.
fn budget(spec: Value, [healthy, desired, expected]: [i64; 3]) -> Value {
    let budget = json!({
        "apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": {"name": "web", "generation": 1},
        "spec": {"selector": {"matchLabels": {"app": "web"}}},
        "status": {"observedGeneration": 1, "disruptionsAllowed": (healthy - desired).max(0),
                   "currentHealthy": healthy, "desiredHealthy": desired, "expectedPods": expected},
    });
    patched(budget, json!({"spec": spec}))
}

fn one_at_a_time(numbers: [i64; 3]) -> Value {
    budget(json!({"maxUnavailable": 1}), numbers)
}

fn patched(mut object: Value, patch: Value) -> Value {
    json_patch::merge(&mut object, &patch);
    object
}

fn drains(pods: &[&str], others: &[Value]) -> Drains {
    let objects = pods
        .iter()
        .map(|written| pod(written))
        .chain(others.iter().cloned());
    let mut dump = Dump::default();
    dump.add(
        "dump.json",
        Value::from_iter(objects).to_string().as_bytes(),
    );
    assert!(dump.problems().is_none());
    answer(
        &dump,
        &Question::at("2026-01-01T12:00:00Z".parse().unwrap()),
    )
    .unwrap()
}

/// The drain of the first node: its outcome, the pods that stay, and the first cause.
fn first(pods: &[&str], others: &[Value]) -> (String, String) {
    let drain = drains(pods, others).nodes.remove(0);
    let pods = drain
        .blockers
        .iter()
        .map(|blocker| format!(" {}", blocker.pod));
    let cause = drain
        .blockers
        .first()
        .map(|blocker| format!("{} {}", blocker.why.cause, blocker.why.fix));
    (
        format!("{}{}", drain.outcome, String::from_iter(pods)),
        cause.unwrap_or_default(),
    )
}

#[track_caller]
fn expect(pods: &[&str], others: &[Value], outcome: &str, words: &str) {
    let (found, cause) = first(pods, others);
    assert_eq!(found, outcome);
    assert!(cause.contains(words), "{cause}");
}

#[test]
fn pods_of_one_budget_leave_in_turn_only_if_they_are_replaced() {
    expect(
        &["web-0@a", "web-1@a", "web-2@b"],
        &[one_at_a_time([3, 2, 3])],
        "drains",
        "",
    );
    let two = [budget(json!({"minAvailable": 2}), [3, 2, 3])];
    expect(&["web-0@a bare", "web-1@b", "web-2@b"], &two, "drains", "");
    expect(
        &["web-0@a", "web-1@a bare", "web-2@b"],
        &two,
        "hangs web-0",
        "once web-1 has left",
    );
}

#[test]
fn a_spent_budget_names_its_numbers_or_the_pod_that_spent_it() {
    let spent = [one_at_a_time([2, 2, 3])];
    let crash = "has 2 of 3: web-2 on b is in CrashLoopBackOff (container main). Repair that first: kubectl describe pod web-2 -n default";
    expect(
        &["web-0@a", "web-1@b", "web-2@b crashing"],
        &spent,
        "hangs web-0",
        crash,
    );
    expect(
        &["web-0@a", "web-1@b", "web-2@ Pending"],
        &spent,
        "hangs web-0",
        "web-2 is pending",
    );
    expect(
        &["web-0@a", "web-1@b"],
        &spent,
        "hangs web-0",
        "do not exist",
    );
    let tight = budget(json!({"minAvailable": "80%"}), [2, 2, 2]);
    expect(
        &["web-0@a", "web-1@b"],
        &[tight],
        "hangs web-0",
        "80% of 2 rounds up to 2",
    );
    let never = budget(json!({"maxUnavailable": 0}), [1, 1, 1]);
    expect(
        &["web-0@a"],
        &[never],
        "hangs web-0",
        r#"'{"spec":{"minAvailable":null,"maxUnavailable":1}}'"#,
    );
    let bare = budget(json!({"minAvailable": 1}), [1, 1, 1]);
    expect(
        &["web-0@a bare"],
        &[bare],
        "hangs web-0",
        r#"'{"spec":{"minAvailable":0}}'"#,
    );
}

#[test]
fn an_unready_pod_goes_if_the_budget_is_met_or_always_allows() {
    let pods = ["web-0@a crashing", "web-1@b", "web-2@b crashing"];
    expect(
        &pods,
        &[one_at_a_time([1, 2, 3])],
        "hangs web-0",
        "AlwaysAllow",
    );
    expect(&pods, &[one_at_a_time([1, 1, 3])], "drains", "");
    let always = budget(
        json!({"maxUnavailable": 1, "unhealthyPodEvictionPolicy": "AlwaysAllow"}),
        [1, 2, 3],
    );
    expect(&pods, &[always], "drains", "");
    expect(
        &["web-0@a crashing"],
        &[one_at_a_time([0, 0, 1])],
        "hangs web-0",
        "",
    );
}

#[test]
fn the_replacement_of_an_unready_pod_helps_unless_that_was_crashing() {
    let spent = [one_at_a_time([2, 2, 3])];
    expect(
        &["web-0@a", "web-1@a unready", "web-2@b"],
        &spent,
        "drains",
        "",
    );
    expect(
        &["web-0@a", "web-1@a Pending", "web-2@b"],
        &spent,
        "drains",
        "",
    );
    expect(
        &["web-0@a", "web-1@a crashing", "web-2@b"],
        &spent,
        "hangs web-0",
        "web-1 on a",
    );
}

#[test]
fn two_budgets_fail_the_drain_unless_the_pod_skips_them() {
    let other = patched(
        one_at_a_time([3, 2, 3]),
        json!({"metadata": {"name": "all"}, "spec": {"selector": {"matchLabels": null}}}),
    );
    let both = [one_at_a_time([3, 2, 3]), other];
    expect(&["web-0@a"], &both, "fails web-0", "all, web");
    expect(&["web-0@a unready"], &both, "fails web-0", "500");
    for skipping in [
        "Pending",
        "Succeeded",
        "Failed",
        "12:00:00",
        "DaemonSet",
        "mirror",
    ] {
        expect(&[&format!("web-0@a {skipping}")], &both, "drains", "");
    }
}

#[test]
fn a_budget_selects_only_in_its_namespace_and_with_a_selector() {
    for patch in [
        json!({"metadata": {"namespace": "other"}}),
        json!({"spec": {"selector": null}}),
    ] {
        expect(
            &["web-0@a"],
            &[patched(one_at_a_time([1, 1, 1]), patch)],
            "drains",
            "",
        );
    }
}

#[test]
fn a_budget_that_the_controller_has_not_judged_allows_nothing() {
    let pods = ["web-0@a", "web-1@b"];
    for patch in [
        json!({"metadata": {"generation": 2}}),
        json!({"status": null}),
    ] {
        expect(
            &pods,
            &[patched(one_at_a_time([2, 1, 2]), patch)],
            "hangs web-0",
            "no status",
        );
    }
    let failure = json!([{"type": "DisruptionAllowed", "status": "False", "reason": "SyncFailed"}]);
    let failed = [patched(
        one_at_a_time([0, 0, 0]),
        json!({"status": {"conditions": failure}}),
    )];
    expect(
        &["web-0@a", "web-1@b", "web-j@b Job Succeeded"],
        &failed,
        "hangs web-0",
        "pod web-j of Job web",
    );
    expect(
        &["web-0@a", "web-1@b", "web-j@a Job Succeeded"],
        &failed,
        "drains",
        "",
    );
}

#[test]
fn a_pod_that_cannot_end_hangs_the_drain() {
    expect(&["web-0@a held 11:50:01"], &[], "drains", "");
    expect(
        &["web-0@a held 11:50:00"],
        &[],
        "hangs web-0",
        "example.com/f",
    );
    expect(
        &["web-0@a 11:50:00"],
        &[],
        "hangs web-0",
        "its kubelet has not",
    );
    let node = |status| json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}, "status": {"conditions": [{"type": "Ready", "status": status}]}});
    expect(&["web-0@a"], &[node("False")], "drains", "");
    expect(
        &["web-0@a", "web-1@a Failed"],
        &[node("Unknown")],
        "hangs web-0",
        "kubelet",
    );
}

#[test]
fn an_outage_is_every_ready_replica_going_at_once() {
    let outages = |pods: &[&str], others: &[Value]| {
        Vec::from_iter(
            drains(pods, others).nodes[0]
                .outages
                .iter()
                .map(ToString::to_string),
        )
        .join(", ")
    };
    assert_eq!(
        outages(&["web-0@a x1", "web-1@a x2", "web-2@b x2 unready"], &[]),
        "Deployment default/web"
    );
    assert_eq!(outages(&["web-0@a x1", "web-1@b x2"], &[]), "");
    assert_eq!(
        outages(&["web-0@a", "web-1@a"], &[one_at_a_time([2, 1, 2])]),
        ""
    );
    assert_eq!(
        outages(&["web-0@a", "web-1@a"], &[one_at_a_time([2, 0, 2])]),
        "StatefulSet default/web"
    );
    assert_eq!(
        outages(
            &["a@a Job", "b@a DaemonSet", "c@a bare", "d@a unready"],
            &[]
        ),
        ""
    );
    let set = json!({"apiVersion": "apps/v1", "kind": "ReplicaSet", "metadata": {"name": "web-x1", "ownerReferences": [{"kind": "Knative", "name": "shop", "controller": true}]}});
    let unlabelled = patched(pod("web-0@a x1"), json!({"metadata": {"labels": null}}));
    assert_eq!(outages(&[], &[set, unlabelled]), "Knative default/shop");
}

#[test]
fn a_pod_with_no_owner_is_named_while_it_runs() {
    let found = drains(&["a@a bare", "b@a bare Succeeded", "c@a bare mirror"], &[]);
    assert_eq!(
        found.nodes[0].unowned,
        [ObjectId::new(
            &fleetwarden_rules::kubernetes::kinds::POD,
            "default",
            "a"
        )]
    );
    assert_eq!(found.status(), RunStatus::Failed);
}

#[test]
fn a_dump_without_pods_or_with_a_bad_field_is_no_all_clear() {
    let no_pods = drains(&[], &[one_at_a_time([1, 1, 1])]);
    assert_eq!(no_pods.status(), RunStatus::Incomplete);
    let bad = drains(
        &["web-0@a"],
        &[patched(
            one_at_a_time([1, 1, 1]),
            json!({"status": {"disruptionsAllowed": "1"}}),
        )],
    );
    assert_eq!(bad.status(), RunStatus::Incomplete);
    assert!(
        bad.to_text()
            .contains("default/web: status.disruptionsAllowed: invalid type"),
        "{}",
        bad.to_text()
    );
}

#[test]
fn a_pod_between_two_crashes_is_crashing() {
    expect(
        &["web-0@a", "web-1@a restarting", "web-2@b"],
        &[one_at_a_time([2, 2, 3])],
        "hangs web-0",
        "after 3 restarts",
    );
}

#[test]
fn a_tight_budgets_fix_fits_its_numbers_and_its_owner() {
    let pods = ["web-0@a", "web-1@b", "web-2@b Failed"];
    expect(
        &pods,
        &[budget(json!({"minAvailable": 2}), [2, 2, 3])],
        "hangs web-0",
        "Run 3 replicas",
    );
    let most = budget(json!({"minAvailable": "90%"}), [2, 2, 2]);
    expect(
        &pods,
        std::slice::from_ref(&most),
        "hangs web-0",
        "Run 10 replicas",
    );
    let owner = json!([{"kind": "Cluster", "name": "pg", "controller": true}]);
    expect(
        &pods,
        &[patched(
            most,
            json!({"metadata": {"ownerReferences": owner}}),
        )],
        "hangs web-0",
        "healthy. Its owner, Cluster pg",
    );
}

#[test]
fn a_budget_of_expressions_selects_by_any_of_its_values() {
    let among = |values| {
        let selector = json!({"matchLabels": null, "matchExpressions": [{"key": "app", "operator": "In", "values": values}]});
        [budget(
            json!({"maxUnavailable": 0, "selector": selector}),
            [1, 1, 1],
        )]
    };
    expect(
        &["web-0@a"],
        &among(["db", "web", "web"]),
        "hangs web-0",
        "",
    );
    expect(&["web-0@a"], &among(["db", "cart", "feed"]), "drains", "");
}
