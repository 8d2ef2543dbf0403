//! HyperShift's operator and its command.

mod advice;
mod cluster;
mod fixtures;
mod force;
mod install;
mod life;
mod programs;
mod release;
mod verdict;

use std::time::Instant;

use anyhow::Result;
use libtest_mimic::Trial;

use self::cluster::{HostedCluster, NAMESPACE};
use self::programs::{COMMAND, OPERATOR, Operator};
use self::release::Release;
use super::Testbed;
use crate::rig::ControlPlane;
use crate::trial_with;
use crate::upstream::Need::{Program, Source};
use crate::upstream::{CORE_MANAGER, FOR_KUBEWARDEN};

/// The variable that names HyperShift's checkout.
const SOURCE: &str = "FLEETWARDEN_HYPERSHIFT_SOURCE";

pub fn trials() -> Vec<Trial> {
    let own = [
        Program(COMMAND),
        Program(OPERATOR),
        Program(CORE_MANAGER),
        Source(SOURCE),
    ];
    vec![
        trial_with(
            &[Source(SOURCE)],
            "providers::hypershift::its_fixtures_give_no_denial",
            fixtures::give_no_denial,
        ),
        trial_with(
            &[FOR_KUBEWARDEN, &own].concat(),
            "providers::hypershift::only_a_persons_faults_are_found",
            only_a_persons_faults_are_found,
        ),
    ]
}

fn only_a_persons_faults_are_found() -> Result<()> {
    let start = Instant::now();
    let step = |what: &str| println!("{:>5}s hypershift: {what}", start.elapsed().as_secs());
    let testbed = Testbed::start("hypershift", &[])?;
    let plane = testbed.plane();
    let release = Release::publish(plane)?;

    step("install");
    install::run(plane, &release)?;
    let _operator = Operator::start(plane, &release)?;
    cluster::create_namespace(plane)?;
    step("make and destroy a cluster with no release image");
    stops_without_a_release(plane, &release)?;
    step("make and destroy a cluster with the longest name");
    takes_the_longest_name(plane, &release)?;

    step("make a cluster with two pools");
    let mut east = HostedCluster::new(plane, "east", &release.image);
    east.start(&[life::WORKERS, life::SPARE])?;
    fixtures::pass_admission(&east)?;
    step("block auto-repair");
    let health_check = life::block_auto_repair(&east)?;
    step("protect");
    life::survive_while_protected(&east)?;
    step("pause, and delete a pool");
    life::delete_a_paused_pool(&east)?;
    step("destroy");
    life::finish_a_destroy_that_gave_up(&east)?;
    drop(east);

    let hosted = |name| HostedCluster::new(plane, name, &release.image);
    step("destroy with --force");
    force::without_break_glass(&mut hosted("west"))?;
    step("destroy with --force and the break-glass");
    force::with_break_glass(&mut hosted("south"))?;
    step("strip finalizers by hand");
    force::by_hand(&mut hosted("north"))?;
    step("read the audit log");
    verdict::check(plane, &health_check)
}

/// With no release image, the operator adds its finalizers and its conditions, and nothing else.
fn stops_without_a_release(plane: &ControlPlane, release: &Release) -> Result<()> {
    let (name, image) = ("bare", release.missing_image());
    let cluster = HostedCluster::new(plane, name, &image);
    cluster.create()?.is_accepted()?;
    cluster.create_pool(name)?;
    for kind in ["HostedCluster", "NodePool"] {
        cluster.waits_for(kind, name, "ValidReleaseImage", "False/")?;
    }
    cluster.leaves(&["HostedCluster", "NodePool"])?;
    cluster.destroy("")?.is_accepted()?;
    cluster.leaves(&[])
}

/// The operator must make the namespace that `name-pattern` derives, at the limit of its length.
fn takes_the_longest_name(plane: &ControlPlane, release: &Release) -> Result<()> {
    let longest = format!("{:x<width$}", "a.b", width = 63 - NAMESPACE.len() - 1);
    let too_long = format!("{longest}x");
    let refused = HostedCluster::new(plane, &too_long, &release.image);
    refused.create()?.is_denied_by("hypershift-namespace")?;
    let cluster = HostedCluster::new(plane, &longest, &release.image);
    (cluster.create()?).is_warned_of("hypershift-cluster-name-dots")?;
    cluster.leaves(&[
        "HostedCluster",
        "HostedControlPlane",
        "Cluster",
        "Namespace",
    ])?;
    cluster.destroy("")?.is_accepted()?;
    cluster.leaves(&[])
}
