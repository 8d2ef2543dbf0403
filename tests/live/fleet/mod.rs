//! The chart as shipped, under Kubewarden's controller, while Cluster API's controllers make,
//! change, move and remove a fleet.

pub mod accidents;
mod answers;
mod cluster;
mod clusterctl;
mod faults;

use anyhow::{Result, ensure};
use serde_json::json;
use tempfile::TempDir;

use self::cluster::{Cluster, NAMESPACE, Role};
use self::clusterctl::INFRASTRUCTURE;
use self::faults::HeldMachine;
use crate::admission::objects::deployment;
use crate::kubewarden::{Registry, ReportKind, Scan};
use crate::management::{Management, tally, values};
use crate::rig::{ControlPlane, Ran, until};

const WEST: Cluster = Cluster {
    name: "west",
    version: "v1.33.0",
    control_planes: 1,
    workers: 1,
};
const EAST: Cluster = Cluster {
    name: "east",
    ..WEST
};
const UPGRADED: Cluster = Cluster {
    version: "v1.34.0",
    ..EAST
};
const GROWN: Cluster = Cluster {
    control_planes: 3,
    workers: 2,
    ..UPGRADED
};

/// The warnings that `clusterctl move` and an intended deletion leave, by writer.
const RECORDS: &[(&str, &str)] = &[
    ("clusterctl", "removed-for-move"),
    ("kubectl", "protection-removed"),
];

pub fn only_planted_faults_are_found() -> Result<()> {
    let scratch = TempDir::new()?;
    let certificate = clusterctl::certificate(scratch.path())?;
    let registry = Registry::start(scratch.path())?;

    step("install Cluster API, and then the chart");
    let mut first = Management::start("fleet", &registry, &certificate, ReportKind::OpenReports)?;
    first.managers = clusterctl::install(&first.plane, &certificate)?;
    let infrastructure = INFRASTRUCTURE.start(&first.plane)?;
    first.plane.create_namespace(NAMESPACE)?;
    let mut legacy = deployment("legacy", 2);
    legacy["metadata"]["namespace"] = NAMESPACE.into();
    first.plane.api.create(&legacy)?;
    (first.kubewarden).deploy(&first.plane, &registry, &values(json!({})))?;

    live(&first.plane)?;
    step("plant faults, and scan");
    let held = HeldMachine::of(&first.plane, UPGRADED)?;
    let planted = faults::plant(&first.plane, UPGRADED, &held)?;
    first.scan_fails_only("Deployment/legacy [missing-budget]")?;
    answers::stuck_names_the_hook(&first.plane, &held)?;
    held.release(&first.plane)?;
    UPGRADED.converge(&first.plane)?;
    step("delete a cluster");
    WEST.delete(&first.plane)?;

    step("in a second management cluster, install the chart, and then Cluster API");
    let mut second = Management::start(
        "fleet-moved",
        &registry,
        &certificate,
        ReportKind::PolicyReport,
    )?;
    (second.kubewarden).deploy(&second.plane, &registry, &values(json!({})))?;
    second.managers = clusterctl::install(&second.plane, &certificate)?;

    step("move");
    // The first cluster's manager answers the second cluster's webhooks until its own can start.
    let borrowed = INFRASTRUCTURE.route(&second.plane, infrastructure.address)?;
    let mut clusterctl = clusterctl::command(&first.plane);
    clusterctl.args(["move", "--namespace", NAMESPACE, "--to-kubeconfig"]);
    clusterctl.arg(second.plane.folder.join("admin.kubeconfig"));
    Ran::command(&mut clusterctl, "")?.succeeds()?;
    UPGRADED.is_gone(&first.plane)?;
    let verdict = tally::check(&first.plane, &planted, RECORDS);
    drop((borrowed, infrastructure, first));
    second.managers.push(INFRASTRUCTURE.start(&second.plane)?);
    UPGRADED.converge(&second.plane)?;

    step("plant faults, upgrade the chart, and scan");
    let held = HeldMachine::of(&second.plane, UPGRADED)?;
    let planted = faults::plant(&second.plane, UPGRADED, &held)?;
    let impatient = json!({"policies": {"deletion-conditions": {"stuckAfter": "1s"}}});
    (second.kubewarden).deploy(&second.plane, &registry, &values(impatient))?;
    second.scan_fails_only(&format!("Machine/{} [stuck-deletion]", held.name))?;
    held.release(&second.plane)?;

    step("delete the moved cluster, and its namespace");
    UPGRADED.delete(&second.plane)?;
    let delete = format!("delete namespace/{NAMESPACE} --wait=false --ignore-not-found");
    until("the namespace to go", || {
        let left = cluster::kubectl(&second.plane, &delete)?.succeeds()?;
        ensure!(left.is_empty(), "{left}");
        Ok(())
    })?;
    verdict.and(tally::check(&second.plane, &planted, RECORDS))?;
    // `doctor` runs after the tally, since its dry runs are denied.
    answers::doctor_finds_nothing(&second.plane)
}

/// Takes the fleet through its life cycle, and leaves [`WEST`] and [`UPGRADED`] running.
fn live(plane: &ControlPlane) -> Result<()> {
    let change = |what: &str, cluster: Cluster| {
        step(what);
        cluster.apply(plane)?;
        cluster.converge(plane)
    };
    cluster::create_class(plane)?;
    WEST.apply(plane)?;
    change("create two clusters", EAST)?;
    WEST.converge(plane)?;
    change("upgrade", UPGRADED)?;
    change("scale up", GROWN)?;
    step("remediate");
    GROWN.remediate(plane, Role::ControlPlane)?;
    GROWN.remediate(plane, Role::Worker)?;
    change("scale down", UPGRADED)?;
    step("replace a pool");
    WEST.replace_pool(plane)
}

fn step(what: &str) {
    println!("fleet: {what}");
}

impl Management {
    fn scan_fails_only(&self, expected: &str) -> Result<()> {
        let Scan { failed, passed } = self.kubewarden.scan(&self.plane)?;
        println!("the scan has {} passes, and fails {failed:?}", passed.len());
        ensure!(failed == [expected], "it should fail only {expected}");
        for kind in ["Cluster", "Machine", "Deployment"] {
            ensure!(
                passed.iter().any(|passed_kind| passed_kind == kind),
                "no {kind} passed"
            );
        }
        answers::report_fails_only(&self.plane, expected)
    }
}
