mod advice;
mod agreement;
mod azure;
mod cloud;
mod gone;
mod hosted;
mod reach;
mod reported;

use fleetwarden_check::RunStatus;
use serde_json::{Value, json};

use super::*;
use crate::{Dump, drain};

const NOON: &str = "2026-03-02T12:00:00Z";

/// `Kind namespace/name`, deleting since nine unless it is `live`, with its usual finalizer.
fn object(written: &str, more: Value) -> Value {
    let words = Vec::from_iter(written.split([' ', '/']));
    let (kind, namespace, name) = (words[0], words[1], words[2]);
    let (api_version, finalizer) = match kind {
        "Namespace" | "Pod" | "Secret" => ("v1", String::new()),
        "Deployment" => ("apps/v1", String::new()),
        "APIService" => ("apiregistration.k8s.io/v1", String::new()),
        "Database" => ("example.com/v1", "example.com/backup".into()),
        "HostedCluster" | "NodePool" | "HostedControlPlane" => (
            "hypershift.openshift.io/v1beta1",
            "hypershift.openshift.io/finalizer".into(),
        ),
        "Cluster" | "Machine" | "MachineDeployment" | "MachineSet" => (
            "cluster.x-k8s.io/v1beta2",
            format!("{}.cluster.x-k8s.io", kind.to_lowercase()),
        ),
        _ => (
            "infrastructure.cluster.x-k8s.io/v1beta1",
            format!("{}.infrastructure.cluster.x-k8s.io", kind.to_lowercase()),
        ),
    };
    let mut object = json!({"apiVersion": api_version, "kind": kind, "metadata": {
        "name": name, "namespace": Some(namespace).filter(|namespace| !namespace.is_empty()),
        "deletionTimestamp": (!words.contains(&"live")).then_some("2026-03-02T09:00:00Z"),
        "finalizers": Vec::from_iter(Some(finalizer).filter(|finalizer| !finalizer.is_empty())),
    }});
    json_patch::merge(&mut object, &more);
    object
}

fn plain(written: &str) -> Value {
    object(written, json!({}))
}

fn with(mut object: Value, path: &str, value: Value) -> Value {
    let patch = path
        .rsplit('.')
        .fold(value, |value, key| json!({key: value}));
    json_patch::merge(&mut object, &patch);
    object
}

fn owned(object: Value, owner: &Value) -> Value {
    let owner = json!([{"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": owner["metadata"]["name"]}]);
    with(object, "metadata.ownerReferences", owner)
}

/// Sets the object's conditions, each written as `Type=Status/Reason message`.
fn with_conditions(object: Value, conditions: &[&str]) -> Value {
    let conditions = conditions.iter().map(|written| {
        let parts = Vec::from_iter(written.splitn(4, ['=', '/', ' ']));
        json!({"type": parts[0], "status": parts[1], "reason": parts[2], "message": parts.get(3)})
    });
    with(object, "status.conditions", conditions.collect())
}

fn of_east(object: Value) -> Value {
    with(
        object,
        "metadata.labels",
        json!({"cluster.x-k8s.io/cluster-name": "east"}),
    )
}

fn dump(objects: &[Value]) -> Dump {
    let mut dump = Dump::default();
    dump.add("dump.json", json!(objects).to_string().as_bytes());
    assert!(dump.problems().is_none());
    dump
}

fn at(time: &str, objects: &[Value]) -> Deletions {
    answer(&dump(objects), &Question::at(time.parse().unwrap())).unwrap()
}

/// Returns `top < cause's object: reason` for each cause.
fn chains(found: &Deletions) -> Vec<String> {
    let of = |top: &Deletion| {
        Vec::from_iter(top.causes.iter().map(|cause| {
            format!(
                "{} < {} {}: {}",
                top.object.kind, cause.object.kind, cause.object.name, cause.reason
            )
        }))
    };
    found.stuck.iter().flat_map(of).collect()
}

#[track_caller]
fn expect(objects: &[Value], expected: &[&str], words: &[&str]) {
    let found = at(NOON, objects);
    let text = found.to_text();
    assert_eq!(chains(&found), expected, "{text}");
    assert!(words.iter().all(|word| text.contains(word)), "{text}");
}

#[test]
fn twelve_machines_with_three_causes_fit_one_screen() {
    let cluster = plain("Cluster a/east");
    let set = owned(plain("MachineSet a/east-md"), &cluster);
    let mut objects = vec![cluster, set.clone()];
    for number in 0..12 {
        let name = format!("east-md-{}", "bcdfghjklmnp".split_at(number).1);
        let machine = of_east(owned(plain(&format!("Machine a/{name}")), &set));
        let vm = of_east(owned(plain(&format!("AzureMachine a/{name}")), &machine));
        let error = match number % 3 {
            0 => format!(
                "VMRunning=False/DeletionFailed DELETE /virtualMachines/{name}: 409 ScopeLocked, request 7f{number}-ab"
            ),
            _ => format!(
                "VMRunning=False/DeletionFailed DELETE /virtualMachines/{name}: 403 AuthorizationFailed, request 7f{number}-ab"
            ),
        };
        let hook =
            json!({"pre-terminate.delete.hook.machine.cluster.x-k8s.io/backup": "backup-operator"});
        objects.extend(match number % 3 {
            2 => vec![with(machine, "metadata.annotations", hook)],
            _ => vec![
                machine,
                with_conditions(vm, &["Ready=False/Deleting 1 of 5 completed", &error]),
            ],
        });
    }
    let found = at(NOON, &objects);
    assert_eq!(chains(&found).len(), 12);
    insta::assert_snapshot!(found.to_text());
}

#[test]
fn a_pause_holds_everything_below_it() {
    let paused = |written| object(written, json!({"spec": {"paused": true}}));
    let machine = of_east(plain("Machine a/m"));
    expect(
        &[paused("Cluster a/east"), machine.clone()],
        &["Cluster < Cluster east: Paused"],
        &["paused\":false"],
    );
    expect(
        &[paused("Cluster a/east live"), machine.clone()],
        &["Machine < Cluster east: Paused"],
        &[],
    );
    let annotated = with(
        machine,
        "metadata.annotations",
        json!({"cluster.x-k8s.io/paused": ""}),
    );
    expect(
        &[plain("Cluster a/east"), annotated],
        &["Cluster < Machine m: Paused"],
        &["paused-"],
    );
}

#[test]
fn a_machine_waits_at_one_step() {
    let live = plain("Cluster a/east live");
    let machine = of_east(plain("Machine a/m"));
    let hook = "pre-drain.delete.hook.machine.cluster.x-k8s.io/mine";
    let fields = json!([{"manager": "my-operator", "fieldsV1": {"f:metadata": {"f:annotations": {format!("f:{hook}"): {}}}}}]);
    let hooked = with(
        with(machine.clone(), "metadata.annotations", json!({hook: ""})),
        "metadata.managedFields",
        fields,
    );
    expect(
        &[live.clone(), hooked.clone()],
        &["Machine < Machine m: PreDrainHook"],
        &["owner is my-operator"],
    );
    // A deleting Cluster skips that hook.
    expect(
        &[plain("Cluster a/east"), hooked],
        &["Cluster < Machine m: Unexplained"],
        &[],
    );

    let draining = with_conditions(
        machine.clone(),
        &["Deleting=True/DrainingNode Drain not completed"],
    );
    expect(
        &[live.clone(), draining.clone()],
        &["Machine < Machine m: DrainingNode"],
        &["no timeout", "--workload-clusters"],
    );
    let bounded = with(
        draining,
        "spec.deletion.nodeDrainTimeoutSeconds",
        json!(600),
    );
    expect(
        &[live.clone(), bounded],
        &["Machine < Machine m: DrainingNode"],
        &["a timeout of 600s"],
    );
    let attached = with_conditions(
        machine,
        &["VolumeDetachSucceeded=False/WaitingForVolumeDetach"],
    );
    expect(
        &[live, attached],
        &["Machine < Machine m: VolumeAttached"],
        &["exclude-wait-for-node-volume-detach"],
    );
}

#[test]
fn a_draining_machine_leads_to_the_budget() {
    let mut workload = Dump::default();
    workload.add("workload.yaml", b"
{apiVersion: v1, kind: Pod, metadata: {name: db-0, namespace: shop}, spec: {nodeName: n1}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: db, namespace: shop}, spec: {maxUnavailable: 0, selector: {}}}");
    let now = NOON.parse().unwrap();
    let drainer: Drainer<'_> = &|cluster, node| {
        assert_eq!((&*cluster.name, node), ("east", "n1"));
        Ok(drain::answer(&workload, &drain::Question::at(now))
            .unwrap()
            .nodes
            .pop())
    };
    let machine = with(
        with_conditions(
            of_east(plain("Machine a/m")),
            &["Deleting=True/DrainingNode"],
        ),
        "status.nodeRef.name",
        json!("n1"),
    );
    let found = answer(
        &dump(&[machine]),
        &Question {
            drainer: Some(drainer),
            ..Question::at(now)
        },
    )
    .unwrap();
    assert_eq!(
        chains(&found),
        ["Machine < PodDisruptionBudget db: BudgetBlocksDrain"]
    );
}

#[test]
fn a_topology_waits_for_its_hook() {
    let cluster = with_conditions(
        plain("Cluster a/east"),
        &["Deleting=True/WaitingForBeforeDeleteHook"],
    );
    expect(
        &[cluster],
        &["Cluster < Cluster east: BeforeClusterDeleteHook"],
        &["ok-to-delete"],
    );
}

#[test]
fn something_is_gone_only_if_its_kind_was_dumped_there() {
    let machine = of_east(plain("AWSMachine a/m"));
    expect(
        &[machine.clone(), plain("Cluster a/west live")],
        &["AWSMachine < AWSMachine m: ClusterGone"],
        &["leak the EC2 instance"],
    );
    expect(
        &[machine, plain("Cluster b/west live")],
        &["AWSMachine < AWSMachine m: Unexplained"],
        &["was not seen"],
    );

    let reference = json!({"apiGroup": "infrastructure.cluster.x-k8s.io", "kind": "AzureCluster", "name": "east"});
    let cluster = object(
        "Cluster a/east",
        json!({"spec": {"infrastructureRef": reference}}),
    );
    expect(
        std::slice::from_ref(&cluster),
        &["Cluster < Cluster east: NotInDump"],
        &["kubectl get azureclusters.infra", "partial"],
    );

    let objects = |secret: &str| {
        [
            cluster.clone(),
            object(
                "AzureCluster a/east live",
                json!({"spec": {"identityRef": {"kind": "AzureClusterIdentity", "name": "id"}}}),
            ),
            object(
                "AzureClusterIdentity a/id live",
                json!({"spec": {"clientSecret": {"name": "key", "namespace": "keys"}}}),
            ),
            object(secret, json!({"data": {"clientSecret": "aHVudGVyMg=="}})),
            of_east(plain("AzureMachine a/m")),
        ]
    };
    expect(
        &objects("Secret keys/other live"),
        &["Cluster < AzureMachine m: CredentialsGone"],
        &["Secret keys/key"],
    );
    for secret in ["Secret keys/key live", "Secret elsewhere/other live"] {
        expect(
            &objects(secret),
            &["Cluster < AzureMachine m: Unexplained"],
            &[],
        );
    }
}

#[test]
fn a_controller_with_no_ready_replica_is_the_cause() {
    let failing = |written| {
        with_conditions(
            plain(written),
            &["InstanceReady=False/DeletingFailed old news"],
        )
    };
    let capa = |ready| {
        object(
            "Deployment capa-system/capa-controller-manager live",
            json!({"status": {"readyReplicas": ready}}),
        )
    };
    expect(
        &[failing("AWSMachine a/m"), capa(0)],
        &["AWSMachine < AWSMachine m: ControllerDown"],
        &["capa-controller-manager"],
    );
    expect(
        &[failing("AWSMachine a/m"), capa(1)],
        &["AWSMachine < AWSMachine m: DeletingFailed"],
        &[],
    );
    let labels = json!({"cluster.x-k8s.io/provider": "infrastructure-proxmox"});
    let labelled = object(
        "Deployment p/manager live",
        json!({"metadata": {"labels": labels}, "spec": {"replicas": 0}}),
    );
    expect(
        &[failing("ProxmoxMachine a/m"), labelled.clone()],
        &["ProxmoxMachine < ProxmoxMachine m: ControllerDown"],
        &["--replicas 1"],
    );
    expect(
        &[failing("AWSMachine a/m"), labelled],
        &["AWSMachine < AWSMachine m: DeletingFailed"],
        &[],
    );
}

#[test]
fn a_refused_name_cannot_be_retried() {
    let failing = |written| {
        with_conditions(
            plain(written),
            &["ManagedClusterRunning=False/DeletionFailed 400"],
        )
    };
    let [bad, good] = [
        "AzureManagedControlPlane a/demo.team",
        "AzureManagedControlPlane a/demo-team",
    ]
    .map(failing);
    assert!(
        at(NOON, &[bad])
            .to_text()
            .contains("no retry can succeed: [aks-cluster-name]")
    );
    assert!(!at(NOON, &[good]).to_text().contains("no retry"));
}

#[test]
fn a_hosted_cluster_leads_into_its_control_plane() {
    let symptom = "CloudResourcesDestroyed=False/RemainingCloudResources load balancers";
    let plane = with_conditions(plain("HostedControlPlane c-my-demo/demo"), &[symptom]);
    let hosted =
        |conditions: &[&str]| with_conditions(plain("HostedCluster c/my.demo"), conditions);
    expect(
        &[hosted(&[symptom]), plane.clone()],
        &["HostedCluster < HostedControlPlane demo: RemainingCloudResources"],
        &[],
    );
    let refused = [
        symptom,
        "ValidAWSIdentityProvider=False/InvalidIdentityProvider WebIdentityErr",
    ];
    expect(
        &[hosted(&refused), plane],
        &["HostedCluster < HostedCluster my.demo: InvalidIdentityProvider"],
        &["credentials"],
    );

    let pool = |name| object(name, json!({"spec": {"clusterName": "my.demo"}}));
    let machine = with(
        plain("Machine c-my-demo/m"),
        "metadata.annotations",
        json!({"hypershift.openshift.io/nodePool": "c/workers"}),
    );
    let found = at(
        NOON,
        &[hosted(&[]), pool("NodePool c/workers"), machine.clone()],
    );
    assert_eq!(
        found.stuck[0].causes[0].via,
        [ObjectId::of(&pool("NodePool c/workers"))]
    );
    expect(
        &[
            plain("HostedCluster c/my.demo live"),
            pool("NodePool c/workers"),
            machine,
        ],
        &["NodePool < Machine m: Unexplained"],
        &[],
    );
}

#[test]
fn hypershift_orphans_an_azure_machine_only_on_ready() {
    let says = |time, namespace: &str, ready| {
        let machine = with_conditions(
            plain(&format!("AzureMachine {namespace}/m")),
            &[ready, "VMRunning=False/DeletionFailed"],
        );
        let text = at(time, &[plain("HostedCluster c/demo"), machine]).to_text();
        (
            text.contains("waits for ever"),
            text.contains("orphans it after"),
        )
    };
    assert_eq!(
        says("2026-03-02T09:09:59Z", "c-demo", "Ready=False/Failed"),
        (false, false)
    );
    assert_eq!(
        says("2026-03-02T09:10:00Z", "c-demo", "Ready=False/Failed"),
        (true, false)
    );
    assert_eq!(
        says(
            "2026-03-02T09:10:00Z",
            "c-demo",
            "Ready=False/DeletionFailed"
        ),
        (false, true)
    );
    assert_eq!(
        says("2026-03-02T09:10:00Z", "plain", "Ready=False/Failed"),
        (false, false)
    );
}

#[test]
fn a_namespace_leads_to_what_remains_and_to_a_broken_api() {
    let namespace = with_conditions(
        plain("Namespace /shop"),
        &["NamespaceDeletionDiscoveryFailure=True/DiscoveryFailed metrics.k8s.io"],
    );
    let service = |status: &str| {
        with_conditions(
            plain("APIService /v1beta1.metrics.k8s.io live"),
            &[&format!("Available={status}/MissingEndpoints")],
        )
    };
    let remaining = [
        plain("Database shop/orders"),
        plain("Pod shop/web"),
        plain("Database other/orders live"),
    ];
    let rest = [
        "Namespace < Pod web: PodTerminating",
        "Namespace < Database orders: Unexplained",
    ];
    for (status, first) in [
        (
            "False",
            "APIService v1beta1.metrics.k8s.io: ApiServiceUnavailable",
        ),
        ("True", "Namespace shop: DiscoveryFailed"),
    ] {
        let objects = [&[namespace.clone(), service(status)], &remaining[..]].concat();
        expect(
            &objects,
            &[&format!("Namespace < {first}"), rest[0], rest[1]],
            &[],
        );
    }
}

#[test]
fn a_clouds_error_is_whole_and_stays_text() {
    let error = format!(
        "VpcReady=False/DeletingFailed {}\u{1b}[2J: the cause",
        "x".repeat(20_000)
    );
    let found = at(
        NOON,
        &[with_conditions(plain("AWSCluster a/east"), &[&error])],
    );
    for output in [found.to_text(), found.to_json()] {
        assert!(
            output.contains(&"x".repeat(20_000))
                && output.contains("the cause")
                && !output.contains('\u{1b}')
        );
    }
}

#[test]
fn objects_that_own_each_other_end_the_walk() {
    let (one, other) = (plain("Machine a/one"), plain("Machine a/other"));
    let objects = [owned(one.clone(), &other), owned(other, &one)];
    expect(&objects, &["Machine < Machine other: Unexplained"], &[]);
}

#[test]
fn a_name_picks_one_deletion() {
    let dump = dump(&[
        plain("Cluster a/east"),
        of_east(plain("Machine a/m")),
        plain("Cluster a/west live"),
    ]);
    let named = |name| {
        answer(
            &dump,
            &Question {
                name: Some(name),
                ..Question::at(NOON.parse().unwrap())
            },
        )
    };
    assert_eq!(
        chains(&named("machines/m").unwrap()),
        ["Machine < Machine m: Unexplained"]
    );
    assert_eq!(named("west").unwrap().status(), RunStatus::Passed);
    assert!(named("cluster/m").is_err());
}

#[test]
fn different_hooks_and_services_stay_apart() {
    let hooked = |(name, hook): (&str, &str)| {
        let hook =
            json!({format!("pre-terminate.delete.hook.machine.cluster.x-k8s.io/{hook}"): ""});
        with(
            of_east(plain(&format!("Machine a/{name}"))),
            "metadata.annotations",
            hook,
        )
    };
    let refused = |(name, action): (&str, &str)| {
        with_conditions(
            of_east(plain(&format!("AWSMachine a/{name}"))),
            &[&format!("InstanceReady=False/DeletingFailed {action}")],
        )
    };
    let objects = [
        [("m1", "s3-backup"), ("m2", "route53")].map(hooked),
        [("i1", "ec2:DeleteTags"), ("i2", "s3:DeleteTags")].map(refused),
    ];
    let text = at(
        NOON,
        &[objects.as_flattened(), &[plain("Cluster a/east")]].concat(),
    )
    .to_text();
    assert!(text.ends_with("4 causes\n"), "{text}");
}

#[test]
fn a_condition_higher_up_speaks_for_a_mute_part() {
    let hosted = with_conditions(
        plain("HostedCluster c/demo"),
        &["CloudResourcesDestroyed=False/RemainingCloudResources volumes"],
    );
    expect(
        &[hosted, plain("HostedControlPlane c-demo/demo")],
        &["HostedCluster < HostedCluster demo: RemainingCloudResources"],
        &[],
    );
}

#[test]
fn a_drain_that_timed_out_holds_nothing() {
    let machine = with_conditions(
        plain("Machine a/m"),
        &[
            "DrainingSucceeded=False/Draining",
            "PreTerminateDeleteHookSucceeded=False/WaitingExternalHook",
        ],
    );
    let hook = json!({"pre-terminate.delete.hook.machine.cluster.x-k8s.io/mine": "me"});
    expect(
        &[with(machine, "metadata.annotations", hook)],
        &["Machine < Machine m: PreTerminateHook"],
        &[],
    );
}

#[test]
fn a_dump_of_other_kinds_is_no_all_clear() {
    assert_eq!(
        at(NOON, &[plain("Pod a/web live")]).status(),
        RunStatus::Incomplete
    );
}
