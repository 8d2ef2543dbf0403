//! The plan that `check --before` prints.

use serde_json::json;

use crate::Folder;
use crate::before::run;

fn changes(old: &str, new: &str) -> Vec<String> {
    let run = run(&[("a.yaml", old)], &[("a.yaml", new)], "");
    run.rows("changes", &["change", "kind", "name", "from", "to"])
}

fn cluster_api(kind: &str, name: &str, spec: &str) -> String {
    format!(
        "---\n{{apiVersion: cluster.x-k8s.io/v1beta2, kind: {kind}, metadata: {{name: {name}}}, spec: {{{spec}}}}}\n"
    )
}

fn topology(version: &str, workers: &str) -> String {
    let spec = format!("topology: {{version: {version}, workers: {{{workers}}}}}");
    cluster_api("Cluster", "eu", &spec)
}

fn hosted(name: &str, release: &str, size: &str) -> String {
    let object = |kind, spec: &str| {
        format!(
            "---\n{{apiVersion: hypershift.openshift.io/v1beta1, kind: {kind}, metadata: {{name: {name}}}, \
             spec: {{release: {{image: 'registry.example:5000/ocp{release}'}}, {spec}}}}}\n"
        )
    };
    object("HostedCluster", "") + &object("NodePool", &format!("clusterName: {name}, {size}"))
}

#[test]
fn a_topology_shows_its_version_and_its_pools() {
    let old = topology(
        "v1.31.0",
        "machineDeployments: [{name: a, replicas: 3}, {name: b, replicas: 2}]",
    );
    let new = topology(
        "v1.30.9",
        "machineDeployments: [{name: a, replicas: 1}], machinePools: [{name: b, replicas: 4}]",
    );
    assert_eq!(
        changes(&old, &new),
        [
            "deleted MachineDeployment eu/b 2 null",
            "downgraded Cluster eu v1.31.0 v1.30.9",
            "resized MachineDeployment eu/a 3 1",
            "created MachinePool eu/b null 4",
        ]
    );
    assert_eq!(changes(&old, &old), [""; 0]);
}

#[test]
fn a_cluster_has_the_version_and_the_size_of_its_control_plane() {
    let with = |spec: &str| {
        let (group, kind) = ("controlplane.cluster.x-k8s.io", "KubeadmControlPlane");
        let reference = format!("controlPlaneRef: {{apiGroup: {group}, kind: {kind}, name: cp}}");
        let control_plane = cluster_api(kind, "cp", spec).replace("cluster.x-k8s.io", group);
        cluster_api("Cluster", "eu", &reference) + &control_plane
    };
    assert_eq!(
        changes(
            &with("version: v1.9.0, replicas: 3"),
            &with("version: v1.10.0, replicas: 1")
        ),
        [
            "resized Cluster eu 3 1",
            "upgraded Cluster eu v1.9.0 v1.10.0"
        ]
    );
}

#[test]
fn a_pool_goes_with_its_cluster_and_a_cluster_with_its_namespace() {
    let pool = cluster_api("MachineDeployment", "md", "clusterName: eu, replicas: 2");
    let both = cluster_api("Cluster", "eu", "") + &pool;
    let deleted = [
        "deleted Cluster eu null null",
        "deleted MachineDeployment md 2 null",
    ];
    assert_eq!(changes(&both, &pool)[..2], deleted);
    let namespace = "---\n{apiVersion: v1, kind: Namespace, metadata: {name: default}}";
    assert_eq!(changes(&(both.clone() + namespace), &both)[..2], deleted);
}

#[test]
fn a_hosted_cluster_is_compared_by_the_tag_of_its_release() {
    let old = hosted("eu", ":4.19.3-multi", "replicas: 3");
    assert_eq!(
        changes(
            &old,
            &hosted("eu", ":4.20.0-x86_64", "autoScaling: {min: 1, max: 5}")
        ),
        [
            "resized NodePool eu 3 1-5",
            "upgraded HostedCluster eu 4.19.3 4.20.0",
            "upgraded NodePool eu 4.19.3 4.20.0",
        ]
    );
    let pinned = hosted("eu", "@sha256:0a", "replicas: 3");
    let run = run(&[("a.yaml", &old)], &[("a.yaml", &pinned)], "");
    assert_eq!(run.json()["changes"], json!([]));
    assert!(run.err.contains("an upgrade or a downgrade"), "{run:?}");
}

#[test]
fn the_json_report_has_every_key_of_a_change() {
    let kustomization = ("kustomization.yaml", "resources: [a.yaml]");
    let [old, new] = ["replicas: 3", "replicas: 0"].map(|size| hosted("eu", ":4.19.3", size));
    let run = run(
        &[kustomization, ("a.yaml", &old)],
        &[kustomization, ("a.yaml", &new)],
        " --render",
    );
    let change = json!({
        "kind": "NodePool", "namespace": "default", "name": "eu", "target": "new",
        "change": "resized", "from": 3, "to": 0,
    });
    assert_eq!(run.json()["changes"], json!([change]));
}

#[test]
fn the_plan_of_a_whole_fleet_fits_a_comment_and_starts_with_what_is_deleted() {
    let fleet = |numbers: std::ops::Range<u32>, release| {
        String::from_iter(
            numbers.map(|number| hosted(&format!("c{number}"), release, "replicas: 3")),
        )
    };
    let (old, new) = (fleet(0..301, ":4.19.3"), fleet(0..300, ":4.20.0"));
    let folder = Folder::with(&[("old/a.yaml", &old), ("new/a.yaml", &new)]);
    let markdown = folder.run("check new --before old -o markdown").out;
    assert!(markdown.len() < 65_536, "{}", markdown.len());
    assert!(
        markdown.contains("**2 deleted, 600 upgraded**"),
        "{markdown}"
    );
    let first_row = markdown.lines().find(|line| line.contains("Cluster"));
    assert_eq!(
        first_row,
        Some("| deleted | `HostedCluster default/c300` | `4.19.3` |  |  |")
    );
    let text = folder.run("check new --before old").out;
    assert!(
        text.starts_with("Plan: 2 deleted, 600 upgraded\n  deleted "),
        "{text}"
    );
    assert!(text.contains("and 572 more"), "{text}");
}
