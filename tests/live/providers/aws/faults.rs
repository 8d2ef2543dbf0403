//! The faults of real reports. `stuck` must name each, and its advice must end the deletion.

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use super::Aws;
use super::cluster::{Cluster, NAMESPACE};
use super::moto::elements;
use super::proxy::Fault;
use crate::rig::{items, text, until};

/// What `stuck` must say of a fault.
struct Diagnosis {
    /// Words of the cloud's error.
    quotes: &'static str,
    /// Words of the next step.
    advises: &'static str,
}

const REVOKED: Diagnosis = Diagnosis {
    quotes: "credentials",
    advises: "Renew them",
};
const FORBIDDEN: Diagnosis = Diagnosis {
    quotes: "UnauthorizedOperation",
    advises: "restore their identity and its rights",
};
const THROTTLED: Diagnosis = Diagnosis {
    quotes: "RequestLimitExceeded",
    advises: "have its limit raised",
};
const IN_USE: Diagnosis = Diagnosis {
    quotes: "DependencyViolation",
    advises: "a security group",
};

/// The calls fail while machines are deleted, and then while their cluster is.
pub fn refuse_credentials(aws: &Aws, cluster: &Cluster<'_>) -> Result<()> {
    delete_machine(
        aws,
        cluster,
        "forbidden",
        Fault::MayNotTerminate,
        &FORBIDDEN,
    )?;
    delete_machine(aws, cluster, "revoked", Fault::Revoked, &REVOKED)?;
    aws.proxy.inject(Fault::Revoked);
    cluster.delete("Cluster", cluster.name)?;
    stuck_says(
        cluster,
        "AWSCluster",
        cluster.infrastructure_name(),
        &REVOKED,
    )?;
    aws.proxy.recover();
    cluster.is_gone("Cluster", cluster.name)
}

/// A machine's deletion is throttled, and then its cluster's. After that, a security group that a
/// workload left behind holds the VPC.
pub fn throttle_and_hold_the_vpc(aws: &Aws, cluster: &Cluster<'_>) -> Result<()> {
    delete_machine(aws, cluster, "throttled", Fault::Throttled, &THROTTLED)?;
    let vpc = cluster.vpc_id()?;
    let made = (aws.moto).ec2(&format!(
        "CreateSecurityGroup&GroupName=stray&GroupDescription=stray&VpcId={vpc}"
    ))?;
    let group = elements(&made, "groupId").pop().context(made)?;

    aws.proxy.inject(Fault::Throttled);
    cluster.delete("Cluster", cluster.name)?;
    stuck_says(
        cluster,
        "AWSCluster",
        cluster.infrastructure_name(),
        &THROTTLED,
    )?;
    aws.proxy.recover();
    stuck_says(
        cluster,
        "AWSCluster",
        cluster.infrastructure_name(),
        &IN_USE,
    )?;
    aws.moto
        .ec2(&format!("DeleteSecurityGroup&GroupId={group}"))?;
    cluster.is_gone("Cluster", cluster.name)
}

/// An instance that was terminated outside holds no deletion up, whether CAPA has noticed it or
/// EC2 has already forgotten it.
pub fn terminate_outside(aws: &Aws, cluster: &Cluster<'_>) -> Result<()> {
    let terminate = |machine| {
        let id = cluster.instance_id(machine)?;
        aws.moto
            .ec2(&format!("TerminateInstances&InstanceId.1={id}"))
    };
    cluster.add_machine("terminated", &json!({}))?;
    cluster.add_machine("forgotten", &json!({}))?;
    terminate("terminated")?;
    cluster.reaches("terminated", "False", "InstanceTerminated")?;
    cluster.delete("Machine", "terminated")?;
    cluster.is_gone("Machine", "terminated")?;

    aws.proxy.inject(Fault::InstancesForgotten);
    terminate("forgotten")?;
    cluster.delete("Machine", "forgotten")?;
    cluster.is_gone("Machine", "forgotten")?;
    aws.proxy.recover();
    Ok(())
}

fn delete_machine(
    aws: &Aws,
    cluster: &Cluster<'_>,
    name: &str,
    fault: Fault,
    diagnosis: &Diagnosis,
) -> Result<()> {
    let before = aws.moto.inventory()?;
    cluster.add_machine(name, &json!({}))?;
    aws.proxy.inject(fault);
    cluster.delete("Machine", name)?;
    stuck_says(cluster, "AWSMachine", name, diagnosis)?;
    aws.proxy.recover();
    cluster.is_gone("Machine", name)?;
    aws.holds_only(&before)
}

/// Waits until `stuck` gives just one cause, in this object.
fn stuck_says(cluster: &Cluster<'_>, kind: &str, name: &str, diagnosis: &Diagnosis) -> Result<()> {
    until(&format!("`stuck` to quote {}", diagnosis.quotes), || {
        let line = format!("stuck --older-than 0s --namespace {NAMESPACE}");
        let (code, answer) = cluster.plane.ask(&line, "")?;
        let causes = Vec::from_iter(
            items(&answer["stuck"])
                .iter()
                .flat_map(|deletion| items(&deletion["causes"])),
        );
        let [cause] = causes[..] else {
            bail!("{answer:#}");
        };
        let (message, fix) = (text(&cause["message"]), text(&cause["fix"]));
        ensure!(
            code == 1
                && cause["kind"] == kind
                && cause["name"] == name
                && message.contains(diagnosis.quotes)
                && fix.contains(diagnosis.advises),
            "{answer:#}"
        );
        println!("  {kind} {name}: {message}\n  next: {fix}");
        Ok(())
    })
}
