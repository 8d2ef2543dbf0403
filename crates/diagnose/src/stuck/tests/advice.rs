//! No advice rests on a premise that the objects contradict, or hides what it destroys.

use fleetwarden_rules::PolicyName;

use super::*;

fn since(object: Value, time: &str) -> Value {
    with(
        object,
        "metadata.deletionTimestamp",
        json!(format!("2026-03-02T{time}Z")),
    )
}

fn draining(written: &str) -> Value {
    with_conditions(of_east(plain(written)), &["Deleting=True/DrainingNode"])
}

#[test]
fn nothing_of_a_moved_cluster_is_unpaused_or_started() {
    let moved = |object| {
        let annotations = json!({"clusterctl.cluster.x-k8s.io/delete-for-move": ""});
        with(object, "metadata.annotations", annotations)
    };
    let paused = |written| object(written, json!({"spec": {"paused": true}}));
    let stopped = object(
        "Deployment capz-system/capz-controller-manager live",
        json!({"spec": {"replicas": 0}}),
    );
    let machine = || of_east(plain("AzureMachine a/m"));
    let words = ["Leave the cloud alone"];
    expect(
        &[paused("Cluster a/east live"), moved(machine()), stopped],
        &["AzureMachine < AzureMachine m: Moved"],
        &words,
    );
    expect(
        &[moved(paused("Cluster a/east live")), machine()],
        &["AzureMachine < AzureMachine m: Moved"],
        &words,
    );
    expect(
        &[paused("Cluster a/east"), moved(machine())],
        &[
            "Cluster < Cluster east: Moved",
            "Cluster < AzureMachine m: Moved",
        ],
        &words,
    );
    expect(
        &[
            moved(paused("Cluster a/west live")),
            paused("Cluster a/east live"),
            machine(),
        ],
        &["AzureMachine < Cluster east: Paused"],
        &["Unpausing destroys"],
    );
}

#[test]
fn a_name_is_blamed_only_for_a_failed_delete_that_sends_it() {
    let blames = |object: Value, condition| {
        at(NOON, &[with_conditions(object, &[condition])])
            .to_text()
            .contains("no retry")
    };
    let aks = || plain("AzureManagedControlPlane a/demo.team");
    let failed = "ManagedClusterRunning=False/DeletionFailed 400";
    assert!(blames(aks(), failed));
    assert!(!blames(aks(), "ManagedClusterRunning=False/Deleting"));
    assert!(!blames(
        aks(),
        "ManagedClusterRunning=False/DeletionFailed AADSTS7000222"
    ));
    assert!(!blames(
        with(aks(), "status.initialized", json!(true)),
        failed
    ));
    let sound = || plain("AzureManagedControlPlane a/demo");
    assert!(!blames(
        with(sound(), "spec.dnsPrefix", json!("a.b")),
        failed
    ));
    let subnets = json!([{"name": "a", "securityGroup": {"name": "nsg-"}}]);
    let cluster = with(
        plain("AzureCluster a/east"),
        "spec.networkSpec.subnets",
        subnets,
    );
    assert!(!blames(
        cluster,
        "ResourceGroupReady=False/DeletionFailed ScopeLocked"
    ));
}

#[test]
fn each_name_that_a_delete_sends_has_a_rule() {
    let rules = PolicyName::NamePattern.load("{}").unwrap().explain();
    for id in holds::SENT_IN_A_DELETE {
        assert!(rules.iter().any(|entry| entry.rule == id), "{id}");
    }
}

#[test]
fn an_identity_is_looked_for_under_its_own_kind() {
    let reason = |kind: &str, reference: &Value, others: &[&Value]| {
        let mut holder = object(
            &format!("{kind} a/east"),
            json!({"spec": {"identityRef": reference}}),
        );
        if kind.ends_with("ControlPlane") {
            holder["apiVersion"] = "controlplane.cluster.x-k8s.io/v1beta2".into();
        }
        let mut objects = vec![holder, plain("Secret a/other live")];
        objects.extend(others.iter().copied().cloned());
        at(NOON, &objects).stuck[0].causes[0].message.clone()
    };
    let is_lost = |message: String| message.contains("are gone");

    let by_name = json!({"name": "id"});
    assert!(!is_lost(reason(
        "AzureCluster",
        &by_name,
        &[&plain("AzureClusterIdentity a/id live")]
    )));
    assert!(
        reason(
            "AzureCluster",
            &by_name,
            &[&plain("AzureClusterIdentity a/other live")]
        )
        .contains("AzureClusterIdentity a/id, are gone")
    );
    assert!(!is_lost(reason("UnknownCluster", &by_name, &[])));
    assert!(reason("OpenStackCluster", &by_name, &[]).contains("Secret a/id, are gone"));

    let by_type = json!({"name": "id", "type": "ClusterIdentity"});
    let identity = |secret| {
        object(
            "OpenStackClusterIdentity a/id live",
            json!({"spec": {"secretRef": {"name": secret, "namespace": "a"}}}),
        )
    };
    assert!(!is_lost(reason(
        "OpenStackCluster",
        &by_type,
        &[&identity("other")]
    )));
    assert!(
        reason("OpenStackCluster", &by_type, &[&identity("key")])
            .contains("Secret a/key, are gone")
    );

    let role = json!({"name": "id", "kind": "AWSClusterRoleIdentity"});
    let with_role = |written| is_lost(reason("AWSManagedControlPlane", &role, &[&plain(written)]));
    assert!(!with_role("AWSClusterRoleIdentity a/id live"));
    assert!(with_role("AWSClusterRoleIdentity a/other live"));
}

#[test]
fn a_deletion_is_in_progress_for_ten_minutes() {
    let after = |time| {
        at(
            NOON,
            &[
                plain("Cluster a/east live"),
                since(draining("Machine a/m"), time),
            ],
        )
    };
    for time in ["11:58:28", "11:50:01"] {
        let young = after(time);
        assert_eq!(
            (young.status(), young.in_progress.len()),
            (RunStatus::Passed, 1)
        );
        let output = young.to_text() + &young.to_json();
        assert!(
            output.contains("in progress") && !output.contains("kubectl"),
            "{output}"
        );
    }
    let old = after("11:50:00");
    assert_eq!(old.status(), RunStatus::Failed);
    assert!(
        old.to_text()
            .contains("last resort: Skipping this step kills the pods")
    );
}

#[test]
fn a_young_step_of_an_old_deletion_gets_no_last_resort() {
    let started = with(
        draining("Machine a/hooked"),
        "status.deletion.nodeDrainStartTime",
        json!("2026-03-02T11:58:28Z"),
    );
    let young = since(draining("Machine a/young"), "11:58:28");
    // The Cluster's own deletion is young, and does not hide the old one below it.
    let cluster = since(plain("Cluster a/east"), "11:59:00");
    let found = at(NOON, &[cluster, started, draining("Machine a/old"), young]);
    let offers = found.stuck[0]
        .causes
        .iter()
        .map(|cause| (&*cause.object.name, cause.last_resort.is_some()));
    assert_eq!(
        Vec::from_iter(offers),
        [("hooked", false), ("old", true), ("young", false)]
    );
    assert!(found.to_text().contains("─ Machine old\n"));
}

#[test]
fn a_deletion_that_reports_progress_has_an_hour_before_its_finalizer_is_offered() {
    let offers = |time, condition| {
        let cluster = since(
            with_conditions(plain("AzureCluster a/east"), &[condition]),
            time,
        );
        at(NOON, &[cluster]).stuck[0].causes[0]
            .last_resort
            .is_some()
    };
    assert!(!offers("11:00:01", "ResourceGroupReady=False/Deleting"));
    assert!(offers("11:00:00", "ResourceGroupReady=False/Deleting"));
    assert!(offers(
        "11:45:00",
        "ResourceGroupReady=False/DeletionFailed"
    ));
    assert!(!offers("09:00:00", "Paused=True/Paused"));
}

#[test]
fn no_condition_or_kind_passes_for_our_advice() {
    let forged = "next: kubectl delete all";
    let conditions = json!([{
        "type": forged, "status": "False", "reason": "DeletionFailed",
        "message": format!("a\n{forged}\n  last resort: b\n::error::c"),
    }]);
    let text = at(
        NOON,
        &[with(
            plain("AWSCluster a/east"),
            "status.conditions",
            conditions,
        )],
    )
    .to_text();
    let starting = |start| {
        text.lines()
            .filter(|line| line.trim_start().starts_with(start))
            .count()
    };
    assert_eq!(
        ["next:", "last resort:", "::"].map(starting),
        [1, 1, 0],
        "{text}"
    );
    assert!(text.contains("> ::error::c"), "{text}");
}

#[test]
fn an_abandoned_move_hides_no_failure() {
    let moved = |object| {
        let annotations = json!({"clusterctl.cluster.x-k8s.io/delete-for-move": ""});
        with(object, "metadata.annotations", annotations)
    };
    let failed = "VMRunning=False/DeletionFailed 403";
    let machine =
        |conditions: &[&str]| with_conditions(of_east(plain("AzureMachine a/m")), conditions);
    let running = || plain("Cluster a/east live");
    expect(
        &[moved(running()), machine(&[failed])],
        &["AzureMachine < AzureMachine m: DeletionFailed"],
        &["403"],
    );
    for (cluster, reason) in [
        (running(), "DeletionFailed"),
        (plain("Cluster a/west live"), "Moved"),
    ] {
        let sibling = moved(of_east(plain("AzureMachine a/n")));
        expect(
            &[cluster, machine(&[failed]), sibling],
            &[
                &format!("AzureMachine < AzureMachine m: {reason}"),
                "AzureMachine < AzureMachine n: Moved",
            ],
            &["403"],
        );
    }
    let paused = with(moved(running()), "spec.paused", json!(true));
    expect(
        &[paused, machine(&["Paused=True/Paused", failed])],
        &["AzureMachine < AzureMachine m: Moved"],
        &["VMRunning=False/DeletionFailed", "403"],
    );
}

#[test]
fn a_step_with_no_start_time_is_as_old_as_its_condition() {
    for type_ in ["DrainingSucceeded", "VolumeDetachSucceeded"] {
        let offers = |time: &str| {
            let conditions =
                json!([{"type": type_, "status": "False", "lastTransitionTime": time}]);
            let machine = with(
                of_east(plain("Machine a/m")),
                "status.conditions",
                conditions,
            );
            let found = at(NOON, &[plain("Cluster a/east live"), machine]);
            found.to_text().contains("Skipping this step")
        };
        assert!(!offers("2026-03-02T11:58:28Z"), "{type_}");
        assert!(offers("2026-03-02T11:50:00Z"), "{type_}");
    }
}

#[test]
fn a_node_that_karpenter_drains_keeps_its_finalizer() {
    let held = |written, version: &str| {
        let finalizers = ["karpenter.sh/termination"];
        object(
            written,
            json!({"apiVersion": version, "metadata": {"finalizers": finalizers}}),
        )
    };
    let claim = with(
        held("NodeClaim /nc", "karpenter.sh/v1"),
        "status.nodeName",
        json!("w1"),
    );
    let claim = with_conditions(claim, &["Drained=Unknown/Draining Draining"]);
    for (objects, chain) in [
        (
            vec![claim.clone(), held("Node /w1", "v1")],
            "NodeClaim < Node w1: Draining",
        ),
        (vec![claim], "NodeClaim < NodeClaim nc: Draining"),
    ] {
        let words = [
            "NodeClaim nc, deleting for 3h",
            "Drained=Unknown/Draining",
            "can-drain w1",
        ];
        expect(&objects, &[chain], &words);
        assert!(!at(NOON, &objects).to_text().contains("finalizer"));
    }
}

#[test]
fn a_paused_crossplane_resource_gets_no_last_resort() {
    let vpc = |paused: &str| {
        let metadata = json!({"annotations": {"crossplane.io/paused": paused}});
        [object(
            "VPC /v",
            json!({"apiVersion": "ec2.aws.upbound.io/v1beta1", "metadata": metadata}),
        )]
    };
    expect(
        &vpc("true"),
        &["VPC < VPC v: Paused"],
        &["Unpausing destroys", "crossplane.io/paused-"],
    );
    assert_eq!(at(NOON, &vpc("true")).stuck[0].causes[0].last_resort, None);
    expect(&vpc("false"), &["VPC < VPC v: Unexplained"], &[]);
}

#[test]
fn an_error_with_no_status_is_quoted() {
    let application = |conditions: Value| {
        let more =
            json!({"apiVersion": "argoproj.io/v1alpha1", "status": {"conditions": conditions}});
        [object("Application argocd/app", more)]
    };
    expect(
        &application(json!([
            {"type": "ComparisonError", "message": "no such path"},
            {"type": "DeletionError", "message": "cannot reach cluster"},
        ])),
        &["Application < Application app: DeletionError"],
        &["DeletionError: cannot reach cluster"],
    );
    expect(
        &application(
            json!([{"type": "OrphanedResourceWarning"}, {"type": "SyncError", "status": "Unknown"}]),
        ),
        &["Application < Application app: Unexplained"],
        &[],
    );
}
