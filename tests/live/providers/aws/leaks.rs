//! A person strips CAPA's finalizers. What stays in the cloud must be what the denial said.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::Aws;
use super::cluster::{Cluster, kubectl};
use super::moto::{Inventory, Resource};
use super::proxy::Fault;
use crate::admission::objects::RELEASE;
use crate::providers::PERSON;
use crate::rig::audit_log::Finding;
use crate::rig::{ControlPlane, until};

/// Gives up a machine and then its cluster, while the credentials are refused. Returns the findings.
pub fn break_the_glass(aws: &Aws, cluster: &Cluster<'_>) -> Result<Vec<Finding>> {
    let of_cluster = aws.moto.inventory()?;
    cluster.add_machine("stripped", &json!({}))?;
    aws.proxy.inject(Fault::Revoked);

    cluster.delete("Machine", "stripped")?;
    let said = strip(cluster.plane, "awsmachine/stripped", "early-removal")?;
    cluster.is_gone("Machine", "stripped")?;
    let of_machine = &aws.moto.inventory()? - &of_cluster;
    is_as_said(&of_machine, &said, |resource| match resource {
        Resource::Instance | Resource::Volume => "the EC2 instance",
        Resource::Secret => "any bootstrap data",
        _ => "something else",
    })?;

    cluster.delete("Cluster", cluster.name)?;
    let infrastructure = format!("awscluster/{}", cluster.infrastructure_name());
    let said = strip(cluster.plane, &infrastructure, "finalizer-stripped")?;
    cluster.is_gone("Cluster", cluster.name)?;
    let left = &(&aws.moto.inventory()? - &aws.empty) - &of_machine;
    is_as_said(&left, &said, |resource| match resource {
        Resource::Vpc
        | Resource::Subnet
        | Resource::RouteTable
        | Resource::InternetGateway
        | Resource::NatGateway
        | Resource::SecurityGroup => "the VPC",
        Resource::ClassicLoadBalancer | Resource::LoadBalancer | Resource::TargetGroup => {
            "load balancers"
        }
        Resource::ElasticIp => "Elastic IPs",
        Resource::Instance | Resource::Volume => "any bastion",
        Resource::Bucket => "S3 bucket",
        Resource::Secret => "something else",
    })?;

    let findings = |rule: &str| {
        [
            Finding::Denied { rule: rule.into() },
            Finding::Warned { rule: rule.into() },
        ]
    };
    Ok(["early-removal", "finalizer-stripped"]
        .into_iter()
        .flat_map(findings)
        .collect())
}

/// Is denied by `rule`, runs the command in the denial, and then strips the finalizer. Returns
/// what the denial said may leak.
fn strip(plane: &ControlPlane, object: &str, rule: &str) -> Result<String> {
    until("the deletion to begin", || {
        let line = format!("get {object} --output jsonpath={{.metadata.deletionTimestamp}}");
        ensure!(
            !kubectl(plane, &line)?.succeeds()?.is_empty(),
            "{object} is live"
        );
        Ok(())
    })?;
    let patch = format!("{PERSON} patch {object} {RELEASE}");
    let denial = kubectl(plane, &patch)?;
    denial.is_denied_by(rule)?;
    let break_glass = denial
        .after("first run: ")
        .context("the denial has no command")?;
    plane
        .run(&format!("{break_glass} {PERSON}"), "")?
        .is_accepted()?;
    kubectl(plane, &patch)?.is_warned_of(rule)?;
    let said = denial
        .after("may leak ")
        .and_then(|rest| rest.split_once('.'));
    Ok(said.context("the denial names no leak")?.0.to_owned())
}

/// Requires that the list which was `said` has the words for each resource that is `left`, and no others.
fn is_as_said(left: &Inventory, said: &str, words_for: fn(Resource) -> &'static str) -> Result<()> {
    let kinds = BTreeSet::from_iter(left.iter().map(|(resource, _)| *resource));
    println!("  said: {said}\n  left: {kinds:?}");
    let listed = said
        .replace(", and ", ", ")
        .replace(" and ", ", ")
        .replace(" or ", ", ");
    let listed = BTreeSet::from_iter(listed.split(", "));
    let leaked = BTreeSet::from_iter(kinds.into_iter().map(words_for));
    ensure!(
        listed == leaked,
        "the denial names {listed:?}, and the cloud has {leaked:?}: {left:?}"
    );
    Ok(())
}
