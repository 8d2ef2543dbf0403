//! Ending by force the deletion of a hosted cluster whose Machine a hook holds.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use super::advice;
use super::cluster::{HostedCluster, NAMESPACE};
use crate::rig::audit_log::Finding;
use crate::rig::until;

const HOOK: &str = "pre-terminate.delete.hook.machine.cluster.x-k8s.io/backup";
const BREAK_GLASS: &str = "fleetwarden/waive=finalizer-guard --overwrite";
const FORCE: &str = "--force --cluster-grace-period 1s";

/// Starts a cluster with one pool of the same name, and a deletion that hangs at its Machine.
fn hang(cluster: &mut HostedCluster<'_>) -> Result<()> {
    let name = cluster.name;
    cluster.start(&[name])?;
    let machine = cluster.waits_for_machines(1)?.concat();
    let namespace = &cluster.namespace;
    let annotate = format!("kubectl -n {namespace} annotate machine {machine} {HOOK}=backup");
    cluster.person(&annotate)?.is_accepted()?;
    (cluster.destroy("--cluster-grace-period 1s")?).fails_with("wasn't finalized")?;
    let cause = format!("Machine/{machine} PreTerminateHook");
    advice::names(cluster.plane, &format!("hostedcluster/{name}"), &cause).map(drop)
}

/// A person strips the NodePool and the HostedCluster. What remains must be what the denials name.
pub fn by_hand(cluster: &mut HostedCluster<'_>) -> Result<()> {
    hang(cluster)?;
    let parts = ["HostedControlPlane", "Cluster", "Machine", "Namespace"];
    for (kind, leaks, others) in [
        ("nodepool", "its machines", &["HostedCluster"][..]),
        ("hostedcluster", "its control plane, machines", &[]),
    ] {
        let object = format!("-n {NAMESPACE} {kind} {}", cluster.name);
        let strip = format!(
            r#"kubectl patch {object} --type merge -p '{{"metadata":{{"finalizers":null}}}}'"#
        );
        let denial = cluster.person(&strip)?;
        denial.is_denied_by("early-removal")?;
        denial.fails_with(&format!("may leak {leaks}"))?;
        (cluster.person(&format!("kubectl annotate {object} {BREAK_GLASS}"))?).is_accepted()?;
        cluster.person(&strip)?.is_warned_of("early-removal")?;
        cluster.leaves(&[others, &parts].concat())?;
    }
    Ok(())
}

/// `--force` alone cannot take the records of the machines.
pub fn without_break_glass(cluster: &mut HostedCluster<'_>) -> Result<()> {
    hang(cluster)?;
    cluster.destroy(FORCE)?.succeeds()?;
    let found = findings(cluster)?;
    let expected = [
        "clusters denied early-removal",
        "hostedclusters warned forced-destroy",
        "hostedcontrolplanes warned removed-before-deletion",
        "machines denied early-removal",
        "namespaces warned removed-before-deletion",
        "nodepools denied early-removal",
    ];
    ensure!(found.iter().eq(expected), "{found:#?}");
    let name = cluster.name;
    let machine = cluster.waits_for_machines(1)?.concat();
    // No rule guards the MachineSet, which holds no cloud resource, so the command has taken it.
    let names = |reason| {
        let cause = format!("Machine/{machine} {reason}");
        advice::names(cluster.plane, &format!("nodepool/{name}"), &cause)
    };
    advice::follow(cluster.plane, &names("MachineSetGone")?)?;
    names("PreTerminateHook")?;
    let namespace = &cluster.namespace;
    let finish = format!("kubectl -n {namespace} annotate machine {machine} {HOOK}-");
    cluster.person(&finish)?.is_accepted()?;
    cluster.leaves(&["Namespace"])?;
    empty_the_namespace(cluster)
}

/// `--force` passes after the commands that the page of `finalizer-guard` gives.
pub fn with_break_glass(cluster: &mut HostedCluster<'_>) -> Result<()> {
    hang(cluster)?;
    let HostedCluster {
        name, namespace, ..
    } = &*cluster;
    for objects in [
        format!("-n {namespace} clusters,machines,hostedcontrolplanes --all"),
        format!("-n {NAMESPACE} nodepool {name}"),
        format!("namespace {namespace}"),
    ] {
        (cluster.person(&format!("kubectl annotate {objects} {BREAK_GLASS}"))?).is_accepted()?;
    }
    // Once the Machine is gone, the operator and the command race for the rest. With a finalizer on
    // the HostedControlPlane, the winner would decide which rule warns of it.
    cluster.release_control_plane()?;
    cluster.destroy(FORCE)?.succeeds()?;
    let found = findings(cluster)?;
    ensure!(
        found.contains("machines warned early-removal")
            && found.iter().all(|finding| finding.contains(" warned ")),
        "{found:#?}"
    );
    until("all but the control plane to go", || {
        let remains = cluster.remains()?;
        let may_remain = |kind| ["HostedControlPlane", "Namespace"].contains(kind);
        ensure!(remains.iter().all(may_remain), "it has {remains:?}");
        Ok(())
    })
}

/// The command takes the finalizer off the control plane's namespace, which then never goes.
fn empty_the_namespace(cluster: &HostedCluster<'_>) -> Result<()> {
    let HostedCluster {
        plane, namespace, ..
    } = cluster;
    let cause = format!("Namespace/{namespace} FinalizerLost");
    advice::follow(
        plane,
        &advice::names(plane, &format!("namespace/{namespace}"), &cause)?,
    )?;
    cluster.leaves(&[])
}

/// The findings on the command's writes to this cluster, each written as `resource level rule`.
fn findings(cluster: &HostedCluster<'_>) -> Result<BTreeSet<String>> {
    // The API server logs a write after it has answered.
    until("the command's last write in the audit log", || {
        let mut events = cluster.plane.audit_log()?;
        events.retain(|event| {
            event.impersonated_user.is_some()
                && event.user_agent.starts_with("hypershift/")
                && event.uri.contains(cluster.name)
        });
        let is_complete = events.iter().any(|event| event.verb == "deletecollection");
        ensure!(is_complete, "the command has not deleted its Secrets");
        let findings = events.iter().flat_map(|event| {
            let resource = &event.object_ref.resource;
            let findings = event.findings().into_iter();
            findings.map(move |(finding, _)| match finding {
                Finding::Denied { rule } => format!("{resource} denied {rule}"),
                Finding::Warned { rule } => format!("{resource} warned {rule}"),
                Finding::Unjudged { webhook } => format!("{resource} unjudged by {webhook}"),
            })
        });
        Ok(BTreeSet::from_iter(findings))
    })
}
