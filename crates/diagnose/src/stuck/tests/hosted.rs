//! The advice on HyperShift's objects.

use super::*;

const LIFTS_AT_SOURCE: &str = r#"--type merge -p '{"spec":{"pausedUntil":null}}'"#;

fn held_by(object: Value, finalizers: &[&str]) -> Value {
    with(object, "metadata.finalizers", json!(finalizers))
}

fn paused_until(written: &str, until: &str) -> Value {
    object(written, json!({"spec": {"pausedUntil": until}}))
}

fn only_cause(objects: &[Value]) -> Cause {
    let found = at(NOON, objects);
    let causes = Vec::from_iter(found.stuck.iter().flat_map(|deletion| &deletion.causes));
    assert_eq!(causes.len(), 1, "{}", found.to_text());
    causes[0].clone()
}

#[test]
fn the_finalizer_of_the_command_needs_the_command() {
    let stale = ["ValidAWSIdentityProvider=False/InvalidIdentityProvider"];
    let cluster = with_conditions(plain("HostedCluster c/demo"), &stale);
    let destroy = "openshift.io/destroy-cluster";
    for (platform, subcommand) in [("AWS", "aws"), ("PowerVS", "powervs"), ("None", "PLATFORM")] {
        let cluster = with(cluster.clone(), "spec.platform.type", json!(platform));
        let command = format!("hypershift destroy cluster {subcommand} --namespace c --name demo");
        expect(
            &[held_by(cluster, &[destroy])],
            &["HostedCluster < HostedCluster demo: DestroyUnfinished"],
            &[&command, "may leak the cluster's network"],
        );
    }
    // The command itself waits for the operator.
    let both = held_by(cluster, &[destroy, "hypershift.openshift.io/finalizer"]);
    let expected = "HostedCluster < HostedCluster demo: InvalidIdentityProvider";
    expect(&[both], &[expected], &[]);
}

fn unfinished_destroy(platform: &str) -> String {
    let cluster = with(
        plain("HostedCluster c/demo"),
        "spec.platform.type",
        json!(platform),
    );
    only_cause(&[held_by(cluster, &["openshift.io/destroy-cluster"])]).fix
}

#[test]
fn the_advice_names_the_data_that_the_command_destroys() {
    for (platform, data) in [
        ("AWS", "the image registry's S3 bucket"),
        ("AWS", "every instance with its tag"),
        ("Azure", "resource groups with everything in them"),
        ("PowerVS", "the image registry's buckets"),
    ] {
        let fix = unfinished_destroy(platform);
        let step = fix.lines().next().unwrap();
        assert!(step.contains(data), "{fix}");
    }
}

#[test]
fn the_command_needs_the_flags_of_its_first_run() {
    let azure = [
        "--azure-creds",
        "--dns-zone-rg-name",
        "--resource-group-name",
        "--preserve-resource-group",
    ];
    for (platform, flags, placeholder) in [
        ("AWS", &["--preserve-iam"][..], " FLAGS"),
        ("Azure", &azure, " FLAGS"),
        ("PowerVS", &["--transit-gateway-location"], " FLAGS"),
        ("OpenStack", &[], ""),
    ] {
        let fix = unfinished_destroy(platform);
        let (advice, command) = fix.lines().next().unwrap().rsplit_once(": ").unwrap();
        assert!(
            advice.contains("with the same flags as the first time"),
            "{fix}"
        );
        let words = advice.split([' ', '.']);
        assert_eq!(
            Vec::from_iter(words.filter(|word| word.starts_with("--"))),
            flags
        );
        let subcommand = platform.to_lowercase();
        assert_eq!(
            command,
            format!(
                "hypershift destroy cluster {subcommand} --namespace c --name demo{placeholder}"
            )
        );
    }
}

#[test]
fn each_finalizer_leads_to_its_own_controller() {
    let (operator, plane, karpenter) = (
        "hypershift/operator",
        "c-demo/control-plane-operator",
        "c-demo/karpenter-operator",
    );
    let deployments =
        [operator, plane, karpenter].map(|id| plain(&format!("Deployment {id} live")));
    let (cluster, part) = ("HostedCluster c/demo", "HostedControlPlane c-demo/demo");
    for (written, finalizer, controller) in [
        (cluster, "hypershift.openshift.io/finalizer", operator),
        (cluster, "hypershift.io/aws-oidc-discovery", operator),
        (cluster, "hypershift.io/gcp-oidc-discovery", operator),
        (part, "hypershift.openshift.io/finalizer", plane),
        (
            part,
            "hypershift.openshift.io/azure-pls-endpoint-cleanup",
            plane,
        ),
        (
            part,
            "hypershift.openshift.io/karpenter-finalizer",
            karpenter,
        ),
        (
            part,
            "hypershift.openshift.io/ec2-nodeclass-finalizer",
            karpenter,
        ),
    ] {
        let held = [held_by(plain(written), &[finalizer])];
        let cause = only_cause(&[&held[..], &deployments].concat());
        let expected = format!("{finalizer}, Deployment {controller}, has no ready replica");
        assert!(cause.message.contains(&expected), "{cause:?}");
    }
}

#[test]
fn a_condition_that_is_false_by_design_is_not_blamed() {
    let pool = [
        "AutoscalingEnabled=False/AsExpected",
        "AutorepairEnabled=False/AsExpected",
        "ReconciliationActive=False/ReconciliationPaused",
    ];
    let cluster = [
        "ClusterVersionRetrievedUpdates=False/NoChannel",
        "AutoNodeEnabled=False/AutoNodeNotConfigured",
    ];
    for (written, conditions) in [("NodePool c/a", &pool[..]), ("HostedCluster c/a", &cluster)] {
        let cause = only_cause(&[with_conditions(plain(written), conditions)]);
        assert_eq!(cause.reason.to_string(), "Unexplained");
    }
}

#[test]
fn an_error_of_the_operators_deletion_counts_whatever_its_time() {
    for (error, expected) in [
        ("failed to delete hostedcluster: no", "ReconciliationError"),
        ("configuration is invalid", "RemainingCloudResources"),
    ] {
        let conditions = json!([
            {"type": "CloudResourcesDestroyed", "status": "False", "reason": "RemainingCloudResources"},
            {"type": "ReconciliationSucceeded", "status": "False", "reason": "ReconciliationError",
             "message": error, "lastTransitionTime": "2026-01-01T00:00:00Z"},
        ]);
        let cluster = with(plain("HostedCluster c/a"), "status.conditions", conditions);
        assert_eq!(only_cause(&[cluster]).reason.to_string(), expected);
    }
}

#[test]
fn a_cluster_is_unpaused_at_its_hosted_cluster_while_that_is_paused() {
    let cluster = object("Cluster c-demo/east", json!({"spec": {"paused": true}}));
    for (until, is_paused) in [
        ("true", true),
        ("2026-03-02T12:00:01Z", true),
        (NOON, false),
        ("false", false),
    ] {
        let host = paused_until("HostedCluster c/demo live", until);
        let fix = only_cause(&[cluster.clone(), host]).fix;
        let at_source =
            format!("hostedcluster.hypershift.openshift.io demo -n c {LIFTS_AT_SOURCE}");
        assert_eq!(fix.ends_with(&at_source), is_paused, "{fix}");
        assert_eq!(fix.contains(r#""paused":false"#), !is_paused, "{fix}");
    }
    let annotation = json!({"hypershift.openshift.io/cluster": "c/demo"});
    let note = only_cause(&[with(cluster, "metadata.annotations", annotation)]).note;
    assert!(note.is_some_and(|note| note.contains("HostedCluster c/demo was not seen")));
}

#[test]
fn a_pool_is_unpaused_at_its_node_pool_only_while_that_is_live() {
    let annotations =
        json!({"hypershift.openshift.io/nodePool": "c/a", "cluster.x-k8s.io/paused": "true"});
    let by_hand = "cluster.x-k8s.io/paused-";
    for (written, pool, ending) in [
        (
            "MachineDeployment c-demo/a",
            "NodePool c/a live",
            LIFTS_AT_SOURCE,
        ),
        ("MachineSet c-demo/a", "NodePool c/a live", LIFTS_AT_SOURCE),
        ("MachineDeployment c-demo/a", "NodePool c/a", by_hand),
        // The operator pauses no Machine, and no MachineSet of a MachineDeployment.
        ("Machine c-demo/a", "NodePool c/a live", by_hand),
        ("MachineSet c-demo/a-x7k2p", "NodePool c/a live", by_hand),
    ] {
        let paused = with(plain(written), "metadata.annotations", annotations.clone());
        let pool = with(
            paused_until(pool, "true"),
            "spec.clusterName",
            json!("demo"),
        );
        let fix = only_cause(&[paused, pool]).fix;
        assert!(fix.ends_with(ending), "{written}: {fix}");
    }
}

#[test]
fn a_machine_stops_at_a_machine_set_that_is_gone() {
    let old = owned(plain("Machine a/m"), &plain("MachineSet a/set"));
    let machine = with_conditions(old.clone(), &["Deleting=True/Deleting"]);
    for (machine, set, is_gone) in [
        (&machine, "MachineSet a/other live", true),
        (&machine, "MachineSet a/set live", false),
        (&machine, "MachineSet b/other live", false),
        (&old, "MachineSet a/other live", false),
    ] {
        let cause = only_cause(&[machine.clone(), plain(set)]);
        assert_eq!(
            cause.reason.to_string() == "MachineSetGone",
            is_gone,
            "{set}"
        );
        assert_eq!(cause.fix.contains("/metadata/ownerReferences/0"), is_gone);
    }
}

#[test]
fn a_namespace_gets_its_finalizer_back_once_nothing_in_it_is_deleting() {
    let namespace = |spec| object("Namespace /a", json!({"spec": spec}));
    let (lost, held) = (json!({}), json!({"finalizers": ["kubernetes"]}));
    let restore = "/api/v1/namespaces/a/finalize";
    expect(
        &[namespace(lost.clone())],
        &["Namespace < Namespace a: FinalizerLost"],
        &[restore],
    );
    expect(
        &[namespace(held)],
        &["Namespace < Namespace a: Unexplained"],
        &[],
    );
    // Emptying the namespace would stop the controller that this Machine needs.
    expect(
        &[namespace(lost), plain("Machine a/m")],
        &["Namespace < Machine m: Unexplained"],
        &[],
    );
}

#[test]
fn the_advice_to_empty_a_namespace_says_that_its_clusters_go_too() {
    let fix = only_cause(&[object("Namespace /a", json!({"spec": {}}))]).fix;
    let (advice, command) = fix.rsplit_once(": ").unwrap();
    assert!(
        advice.ends_with("any cluster, with its machines and volumes"),
        "{fix}"
    );
    assert!(command.starts_with("echo "), "{fix}");
}
