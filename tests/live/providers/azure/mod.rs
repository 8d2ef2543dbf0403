//! CAPZ's manager, against a stand-in for Azure's API.

mod break_glass;
mod cloud;
mod cluster;
mod diagnosis;
mod incidents;
mod names;
mod objects;
mod replay;

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use fleetwarden_rules::PolicyName;
use libtest_mimic::Trial;

use self::cloud::{Cloud, Resource, ResourceType};
use self::cluster::Cluster;
use self::objects::Pool;
use super::history::{self, Update};
use super::recording::Recording;
use super::{Testbed, transitions};
use crate::management::{CORE, Provider, tally};
use crate::rig::{ControlPlane, text, until};
use crate::upstream::Need::{Program, Source};
use crate::upstream::{CLUSTER_API_SOURCE, FOR_KUBEWARDEN};

const CAPZ: Provider = Provider {
    source: "FLEETWARDEN_CAPZ_SOURCE",
    // `config/default` adds Azure Service Operator, which HyperShift does not install either.
    kustomization: "config/capz",
    prefix: "capz",
    program: "capz-manager",
};

/// What HyperShift turns off, in `hostedcluster/internal/platform/azure/azure.go`. The manager
/// then watches no kind of Azure Service Operator.
const AS_UNDER_HYPERSHIFT: [&str; 2] = [
    "--feature-gates=MachinePool=false,ASOAPI=false",
    "--disable-controllers-or-webhooks=DisableASOSecretController",
];

/// These shorten the pauses after a pass in which nothing failed.
const SHORT_PAUSES: [&str; 2] = ["--debouncing-timer=1s", "--reconciler-requeue=1s"];

/// The pool that lives until the cluster is deleted.
const WORKERS: Pool = Pool {
    replicas: 2,
    ..Pool::named("workers")
};

/// The moves of `VMRunning` without which the run would prove little.
const EXPECTED_MOVES: [&str; 5] = [
    "True -> False/Deleting",
    "False/Deleting -> False/DeletionFailed",
    "False/DeletionFailed -> False/Deleting",
    "False/Deleting -> False/Deleted",
    "False/Deleted -> False/Deleting",
];

pub fn trials() -> Vec<Trial> {
    let own = [
        Program(CORE.program),
        Program(CAPZ.program),
        Source(CLUSTER_API_SOURCE),
        Source(CAPZ.source),
    ];
    vec![crate::trial_with(
        &[FOR_KUBEWARDEN, &own].concat(),
        "providers::azure::deletions_fail_and_recover",
        deletions_fail_and_recover,
    )]
}

fn deletions_fail_and_recover() -> Result<()> {
    let testbed = Testbed::start("azure", &[&CORE, &CAPZ])?;
    let plane = testbed.plane();
    let cloud = Cloud::start(&plane.folder)?;

    step("install Cluster API and CAPZ");
    for provider in [&CORE, &CAPZ] {
        provider.install(plane, &testbed.certificate, &[])?;
    }
    let _core = CORE.start(plane)?;
    let _capz = CAPZ.start_with(plane, |command| {
        cloud.intercept(command.args(AS_UNDER_HYPERSHIFT).args(SHORT_PAUSES));
    })?;

    step("create a cluster");
    let mut pools = Vec::from_iter(incidents::ALL.map(|(_, pool)| pool));
    pools.extend([break_glass::POOL, WORKERS]);
    let cluster = Cluster::create(plane, &cloud, &pools)?;
    names::are_those_that_we_derive(cluster)?;

    step("replace a machine whose VM was deleted in the portal");
    replace_lost_vm(cluster)?;

    let mut planted = Vec::new();
    for (incident, pool) in incidents::ALL {
        step(&format!("delete a pool, with {incident:?}"));
        planted.extend(incident.play(cluster, pool)?);
    }
    step("break the glass");
    planted.extend(break_glass::leaks_what_it_says(cluster)?);
    step("delete the cluster, without the rights to");
    planted.extend(replay::rights_are_lost_for_ten_minutes(cluster)?);

    cloud.has_answered_everything()?;
    tally::check(plane, &planted, &[])?;
    let updates = history::read(plane)?;
    transitions::check(&updates, "Machine", "Deleting")?;
    let moves = transitions::check(&updates, "AzureMachine", "VMRunning")?;
    let expected = BTreeSet::from(EXPECTED_MOVES.map(String::from));
    ensure!(moves.is_superset(&expected), "it should have {expected:#?}");
    record(plane, &updates)
}

fn replace_lost_vm(cluster: Cluster<'_>) -> Result<()> {
    let machine = cluster.machine(WORKERS)?;
    let name = text(&machine["metadata"]["name"]);
    (cluster.cloud).remove(&Resource::new(ResourceType::VirtualMachine, name));
    cluster.delete(&format!("machine/{name}"))?;
    until("the machine's disks and addresses to go", || {
        cluster.has_nothing_in_azure(name)
    })?;
    cluster.converge(WORKERS)
}

fn record(plane: &ControlPlane, updates: &[Update]) -> Result<()> {
    let conditions = Recording {
        name: "capz",
        title: "CAPZ deletes machines while Azure refuses, and after it relents",
        policy: PolicyName::DeletionConditions,
        kinds: &["AzureMachine"],
        conditions: &["VMRunning"],
        fields: &[],
        cluster: &[],
    };
    let finalizers = Recording {
        title: "CAPZ, HyperShift's operator and a person remove an AzureMachine's finalizer",
        policy: PolicyName::FinalizerGuard,
        conditions: &[
            "Ready",
            "VMRunning",
            "DisksReady",
            "NetworkInterfacesReady",
            "PublicIPsReady",
        ],
        ..conditions
    };
    conditions.check(plane, updates)?;
    finalizers.check(plane, updates)
}

fn step(what: &str) {
    println!("azure: {what}");
}
