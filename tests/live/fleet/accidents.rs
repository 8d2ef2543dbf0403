//! A protected cluster under the real controllers, through each accident and then its normal life
//! cycle.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::cluster::{Cluster, NAMESPACE, PROTECT, kubectl};
use super::clusterctl::{self, INFRASTRUCTURE};
use super::step;
use crate::admission::objects::object;
use crate::kubewarden::{Registry, ReportKind};
use crate::management::{Management, values};
use crate::rig::{ControlPlane, Ran, items, text, until};

const NORTH: Cluster = Cluster {
    name: "north",
    version: "v1.33.0",
    control_planes: 1,
    workers: 3,
};
const UPGRADED: Cluster = Cluster {
    version: "v1.34.0",
    ..NORTH
};
const POOLS: [&str; 3] = ["a", "b", "c"];

/// The kinds in the files whose deletion cannot be undone by applying the files again.
const PARTS: &str = "clusters,devclusters,kubeadmcontrolplanes,machinedeployments";
const TEMPLATES: &str = "devmachinetemplates,kubeadmconfigtemplates";

/// Helm deletes a kind's objects at once, so a race shows only in some runs.
const UNINSTALLS: usize = 10;

pub fn a_protected_cluster_survives_each() -> Result<()> {
    let scratch = TempDir::new()?;
    let certificate = clusterctl::certificate(scratch.path())?;
    let registry = Registry::start(scratch.path())?;
    let mut management = Management::start(
        "accidents",
        &registry,
        &certificate,
        ReportKind::OpenReports,
    )?;
    management.managers = clusterctl::install(&management.plane, &certificate)?;
    management
        .managers
        .push(INFRASTRUCTURE.start(&management.plane)?);
    let Management {
        plane, kubewarden, ..
    } = &mut management;
    plane.create_namespace(NAMESPACE)?;
    kubewarden.deploy(plane, &registry, &values(json!({})))?;

    step("install a cluster with Helm");
    let files = manifests(NORTH, &POOLS);
    let chart = scratch.path().join("north");
    fs::create_dir_all(chart.join("templates"))?;
    fs::write(
        chart.join("Chart.yaml"),
        "{apiVersion: v2, name: north, version: 1.0.0}",
    )?;
    fs::write(chart.join("templates/all.yaml"), &files)?;
    let install = format!(
        "helm --namespace {NAMESPACE} install north {}",
        chart.display()
    );
    plane.run(&install, "")?.succeeds()?;
    NORTH.converge(plane)?;

    for rollout in ["enforce", "warn"] {
        step(&format!("accidents at {rollout}"));
        kubewarden.deploy(plane, &registry, &values(json!({"rollout": rollout})))?;
        survives(
            plane,
            &files,
            &[
                &format!("delete {PARTS},{TEMPLATES},machinesets --all"),
                "delete machines,devmachines --selector cluster.x-k8s.io/control-plane",
                &format!("delete namespace {NAMESPACE}"),
                "delete crd machinedeployments.cluster.x-k8s.io devmachines.infrastructure.cluster.x-k8s.io",
            ],
        )?;
    }

    step("accidents while policy-server is down");
    kubectl(
        plane,
        &format!("label {PARTS} --all --overwrite {PROTECT}=true"),
    )?
    .is_accepted()?;
    super::answers::guard_what_protected_names(plane)?;
    kubewarden.stop_policy_server();
    survives(
        plane,
        &files,
        &[
            &format!("delete {PARTS},{TEMPLATES} --all"),
            &format!("delete namespace {NAMESPACE}"),
            "delete crd machinedeployments.cluster.x-k8s.io devmachines.infrastructure.cluster.x-k8s.io",
        ],
    )?;
    kubewarden.deploy(plane, &registry, &values(json!({})))?;
    super::answers::doctor_finds_nothing(plane)?;

    step("upgrade, replace a pool, and tear down");
    apply(plane, &manifests(UPGRADED, &POOLS))?;
    UPGRADED.converge(plane)?;
    apply(plane, &manifests(UPGRADED, &["b", "c", "d"]))?;
    delete_on_purpose(plane, "machinedeployment/north-a")?;
    UPGRADED.converge(plane)?;
    delete_on_purpose(plane, "cluster/north")?;
    until("the cluster to go", || UPGRADED.is_gone(plane))
}

/// Makes each accident, applies the files again, and requires the very same objects and machines.
fn survives(plane: &ControlPlane, files: &str, accidents: &[&str]) -> Result<()> {
    let before = living(plane)?;
    let is_whole_after = |accident: Ran| {
        accident.fails_with("")?;
        let after = living(plane)?;
        ensure!(after == before, "lost {:?}", before.difference(&after));
        apply(plane, files)
    };
    for _ in 0..UNINSTALLS {
        is_whole_after(plane.run(&format!("helm --namespace {NAMESPACE} uninstall north"), "")?)?;
    }
    is_whole_after(with_files(plane, "delete --wait=false", files)?)?;
    for accident in accidents {
        is_whole_after(kubectl(plane, &format!("{accident} --wait=false"))?)?;
    }
    NORTH.converge(plane)?;
    ensure!(living(plane)? == before, "a machine was replaced");
    Ok(())
}

/// The parts and machines that are not deleting, each with its UID.
fn living(plane: &ControlPlane) -> Result<BTreeSet<String>> {
    let get = format!("get {PARTS},machinesets,machines,devmachines --output json");
    let (_, list) = kubectl(plane, &get)?.json()?;
    let objects = items(&list["items"]).iter();
    let living = objects.filter(|object| object["metadata"]["deletionTimestamp"].is_null());
    let identity = |object: &Value| {
        let metadata = &object["metadata"];
        [&object["kind"], &metadata["name"], &metadata["uid"]]
            .map(text)
            .join(" ")
    };
    Ok(living.map(identity).collect())
}

/// Runs the command of each denial, until there is none.
fn delete_on_purpose(plane: &ControlPlane, object: &str) -> Result<()> {
    // One denial comes from the object's own mark, and then one from each pool.
    for _ in 0..=POOLS.len() + 1 {
        let deletion = kubectl(plane, &format!("delete {object} --wait=false"))?;
        let Some(command) = deletion.after("first run: ") else {
            return deletion.is_accepted();
        };
        plane.run(command, "")?.succeeds()?;
    }
    None.with_context(|| format!("{object} is still refused"))
}

fn apply(plane: &ControlPlane, files: &str) -> Result<()> {
    with_files(plane, "apply --server-side --force-conflicts", files)?.is_accepted()
}

fn with_files(plane: &ControlPlane, verb: &str, files: &str) -> Result<Ran> {
    plane.run(
        &format!("kubectl --namespace {NAMESPACE} {verb} --filename -"),
        files,
    )
}

/// A cluster with no topology, so that each part is in the files. Only the Cluster is marked.
fn manifests(Cluster { name, version, .. }: Cluster, pools: &[&str]) -> String {
    let part = |group: &str, kind, spec| {
        object(
            &format!("{group}cluster.x-k8s.io/v1beta2"),
            kind,
            name,
            spec,
        )
    };
    let reference = |object: &Value| {
        let group = text(&object["apiVersion"]).split('/').next();
        json!({"apiGroup": group, "kind": object["kind"], "name": name})
    };
    let quick = json!({"provisioning": {"startupDuration": "1s", "startupJitter": "0.2"}});
    let machine = json!({"backend": {"inMemory": {"vm": quick, "node": quick, "apiServer": quick, "etcd": quick}}});
    let joining =
        json!({"joinConfiguration": {"nodeRegistration": {"criSocket": "unix:///run/cri.sock"}}});

    let network = part(
        "infrastructure.",
        "DevCluster",
        json!({"backend": {"inMemory": {}}}),
    );
    let machines = part(
        "infrastructure.",
        "DevMachineTemplate",
        json!({"template": {"spec": machine}}),
    );
    let bootstrap = part(
        "bootstrap.",
        "KubeadmConfigTemplate",
        json!({"template": {"spec": joining}}),
    );
    let control_plane = part(
        "controlplane.",
        "KubeadmControlPlane",
        json!({
            "replicas": 1, "version": version, "kubeadmConfigSpec": joining,
            "machineTemplate": {"spec": {"infrastructureRef": reference(&machines)}},
        }),
    );
    let mut cluster = part(
        "",
        "Cluster",
        json!({
            "infrastructureRef": reference(&network), "controlPlaneRef": reference(&control_plane),
        }),
    );
    cluster["metadata"]["labels"] = json!({PROTECT: "true"});
    let pools = Vec::from_iter(pools.iter().map(|pool| {
        let labels = json!({"pool": pool});
        let worker = json!({
            "clusterName": name, "version": version,
            "bootstrap": {"configRef": reference(&bootstrap)}, "infrastructureRef": reference(&machines),
        });
        let mut deployment = part("", "MachineDeployment", json!({
            "clusterName": name, "replicas": 1, "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": worker},
        }));
        deployment["metadata"]["name"] = format!("{name}-{pool}").into();
        deployment
    }));
    let objects = [cluster, network, machines, bootstrap, control_plane]
        .into_iter()
        .chain(pools);
    String::from_iter(objects.map(|object| format!("---\n{object}\n")))
}
