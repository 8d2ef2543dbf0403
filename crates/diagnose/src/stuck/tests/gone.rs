//! Deletions that hang since an owner, a controller or a Secret went first, or never was.

use super::*;

fn of_file(yaml: &str) -> Deletions {
    let mut dump = Dump::default();
    dump.add("dump.yaml", yaml.as_bytes());
    answer(&dump, &Question::at(NOON.parse().unwrap())).unwrap()
}

fn running(deployment: &str) -> Value {
    let written = format!("Deployment {deployment} live");
    object(&written, json!({"status": {"readyReplicas": 1}}))
}

fn infrastructure(kind: &str, name: &str) -> Value {
    json!({"apiGroup": "infrastructure.cluster.x-k8s.io", "kind": kind, "name": name})
}

#[test]
fn a_provider_with_no_deployment_is_named() {
    let found = of_file(include_str!("inputs/controller-gone.yaml"));
    assert_eq!(
        chains(&found),
        ["Machine < OpenStackMachine w-1: ControllerDown"]
    );
    assert!(
        found
            .to_text()
            .contains("no Deployment capo-controller-manager")
    );
}

#[test]
fn a_controller_is_gone_only_if_no_deployment_anywhere_may_be_it() {
    let (dns, other) = (running("kube-system/coredns"), running("shop/web"));
    let labelled = with(
        other.clone(),
        "metadata.labels",
        json!({"cluster.x-k8s.io/provider": "cluster-api"}),
    );
    for (second, reason) in [
        (other, "ControllerDown"),
        (running("kube-system/web"), "Unexplained"),
        (running("shop/my-capi-controller-manager"), "Unexplained"),
        (labelled, "Unexplained"),
    ] {
        expect(
            &[plain("Machine a/m"), dns.clone(), second],
            &[&format!("Machine < Machine m: {reason}")],
            &[],
        );
    }
}

#[test]
fn what_a_controller_reports_comes_before_its_missing_deployment() {
    for (condition, reason, words) in [
        (
            "InstanceReady=False/DeletingFailed",
            "DeletingFailed",
            "Repair",
        ),
        (
            "InstanceReady=False/Deleting",
            "Deleting",
            "no Deployment capa-controller-manager",
        ),
        (
            "InstanceReady=False/InstanceStopped",
            "ControllerDown",
            "install it again",
        ),
    ] {
        let machine = with_conditions(plain("AWSMachine a/m"), &[condition]);
        expect(
            &[machine, running("kube-system/coredns"), running("shop/web")],
            &[&format!("AWSMachine < AWSMachine m: {reason}")],
            &[words],
        );
    }
}

#[test]
fn a_hosted_controller_cannot_come_back_to_a_namespace_that_is_deleting() {
    expect(
        &[
            plain("Namespace /c-demo"),
            plain("HostedControlPlane c-demo/demo"),
            running("hypershift/operator"),
            running("c-other/control-plane-operator"),
        ],
        &["Namespace < HostedControlPlane demo: ControllerDown"],
        &[
            "no Deployment control-plane-operator",
            "takes no new Deployment",
        ],
    );
}

#[test]
fn a_node_pool_that_outlives_its_cluster_says_what_may_hold_it() {
    let yaml = include_str!("inputs/owner-gone.yaml");
    let found = of_file(yaml);
    assert_eq!(chains(&found), ["NodePool < NodePool demo: OwnerGone"]);
    let text = found.to_text();
    assert!(
        text.contains("HostedCluster clusters/demo is gone") && text.contains("-n clusters-demo")
    );
    let found = of_file(&yaml.replace("name: other", "name: demo"));
    assert_eq!(chains(&found), ["NodePool < NodePool demo: Unexplained"]);
}

#[test]
fn a_node_pool_waits_for_its_machines_whether_or_not_its_cluster_is_gone() {
    let pool = object(
        "NodePool c/workers",
        json!({"spec": {"clusterName": "demo"}}),
    );
    let pool = owned(pool, &plain("HostedCluster c/demo"));
    for (machine, of_pool, cause) in [
        ("Machine c-demo/m", "c/workers", "Machine m: Unexplained"),
        ("Machine c-demo/m live", "c/workers", "Machine m: Ownerless"),
        (
            "Machine c-demo/m live",
            "c/others",
            "NodePool workers: OwnerGone",
        ),
    ] {
        let annotations = json!({"hypershift.openshift.io/nodePool": of_pool});
        let machine = with(plain(machine), "metadata.annotations", annotations);
        expect(
            &[pool.clone(), plain("HostedCluster c/other live"), machine],
            &[&format!("NodePool < {cause}")],
            &[],
        );
    }
}

#[test]
fn a_providers_machine_needs_its_machine() {
    let orphan = owned(plain("AWSMachine a/m"), &plain("Machine a/m"));
    for (instance, machine, reason) in [
        (&orphan, "Machine a/other live", "OwnerGone"),
        (&orphan, "Machine a/m live", "Unexplained"),
        (&orphan, "Machine b/other live", "Unexplained"),
        (
            &plain("AWSMachine a/m"),
            "Machine a/other live",
            "OwnerGone",
        ),
        (
            &plain("AWSMachine a/m"),
            "Machine b/other live",
            "Unexplained",
        ),
    ] {
        expect(
            &[instance.clone(), plain(machine)],
            &[&format!("AWSMachine < AWSMachine m: {reason}")],
            &["may leak the EC2 instance"],
        );
    }
}

#[test]
fn a_providers_machine_needs_the_infrastructure_of_its_cluster() {
    for (kind, present, reason) in [
        ("AWSCluster", "west", "InfrastructureGone"),
        ("AWSCluster", "east", "Unexplained"),
        ("AWSManagedCluster", "west", "Unexplained"),
    ] {
        let cluster = with(
            plain("Cluster a/east"),
            "spec.infrastructureRef",
            infrastructure(kind, "east"),
        );
        expect(
            &[
                cluster,
                of_east(plain("AWSMachine a/m")),
                plain(&format!("{kind} a/{present} live")),
            ],
            &[&format!("Cluster < AWSMachine m: {reason}")],
            &[],
        );
    }
}

#[test]
fn a_cluster_waits_for_a_machine_that_nothing_deletes() {
    let cluster = with_conditions(
        plain("Cluster a/east"),
        &["Deleting=True/WaitingForWorkersDeletion"],
    );
    let machine = of_east(plain("Machine a/m live"));
    expect(
        &[cluster.clone(), machine.clone()],
        &["Cluster < Machine m: Ownerless"],
        &["destroys", "kubectl delete machine.cluster.x-k8s.io m -n a"],
    );
    for machine in [owned(machine, &cluster), plain("Machine a/m live")] {
        expect(
            &[cluster.clone(), machine],
            &["Cluster < Cluster east: WaitingForWorkersDeletion"],
            &[],
        );
    }
}

#[test]
fn only_some_providers_wait_for_a_machine_of_their_own_that_nothing_deletes() {
    let objects = |provider: &str| {
        vec![
            of_east(plain(&format!("{provider}Cluster a/east"))),
            of_east(plain(&format!("{provider}Machine a/m live"))),
        ]
    };
    expect(
        &objects("VSphere"),
        &["VSphereCluster < VSphereMachine m: Ownerless"],
        &["look in the cloud"],
    );
    expect(
        &objects("Azure"),
        &["AzureCluster < AzureCluster east: Unexplained"],
        &[],
    );
    let referring = with(
        plain("Machine a/x live"),
        "spec.infrastructureRef",
        infrastructure("VSphereMachine", "m"),
    );
    expect(
        &[objects("VSphere"), vec![referring]].concat(),
        &["VSphereCluster < VSphereCluster east: Unexplained"],
        &[],
    );
}

#[test]
fn a_silent_machine_may_lack_its_bootstrap_secret() {
    let machine = with(
        plain("Machine a/m"),
        "spec.bootstrap.dataSecretName",
        json!("data"),
    );
    for (secret, condition, reason) in [
        ("other", "InstanceReady=True/", "BootstrapSecretGone"),
        ("other", "InstanceReady=False/Deleting", "Deleting"),
        ("data", "InstanceReady=True/", "Unexplained"),
    ] {
        let instance = with_conditions(owned(plain("AWSMachine a/m"), &machine), &[condition]);
        expect(
            &[
                machine.clone(),
                instance,
                plain(&format!("Secret a/{secret} live")),
            ],
            &[&format!("Machine < AWSMachine m: {reason}")],
            &[],
        );
    }
}

#[test]
fn a_machine_pool_needs_the_kubeconfig_while_it_lists_nodes() {
    for (nodes, secret, reason) in [
        (json!([{"name": "n"}]), "other", "KubeconfigGone"),
        (json!([{"name": "n"}]), "east-kubeconfig", "Unexplained"),
        (json!([]), "other", "Unexplained"),
    ] {
        let pool = json!({"kind": "MachinePool", "status": {"nodeRefs": nodes}});
        expect(
            &[
                of_east(object("Machine a/p", pool)),
                plain(&format!("Secret a/{secret} live")),
            ],
            &[&format!("MachinePool < MachinePool p: {reason}")],
            &[],
        );
    }
}

#[test]
fn a_node_class_waits_for_its_claims() {
    let class = object(
        "EC2NodeClass /default",
        json!({"apiVersion": "karpenter.k8s.aws/v1"}),
    );
    for (claim, used, cause) in [
        (
            "NodeClaim /n live",
            "default",
            "EC2NodeClass default: NodeClassInUse",
        ),
        (
            "NodeClaim /n live",
            "other",
            "EC2NodeClass default: Unexplained",
        ),
        ("NodeClaim /n", "default", "NodeClaim n: Unexplained"),
    ] {
        let reference = json!({"group": "karpenter.k8s.aws", "kind": "EC2NodeClass", "name": used});
        let claim = object(
            claim,
            json!({"apiVersion": "karpenter.sh/v1", "spec": {"nodeClassRef": reference}}),
        );
        expect(
            &[class.clone(), claim],
            &[&format!("EC2NodeClass < {cause}")],
            &[],
        );
    }
}
