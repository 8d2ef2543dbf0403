//! A person strips the finalizer of a machine that Azure will not delete.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use super::cloud::{Fault, ResourceType};
use super::cluster::Cluster;
use super::objects::Pool;
use crate::providers::PERSON;
use crate::rig::audit_log::Finding;

pub const POOL: Pool = Pool::named("abandoned");

const RULE: &str = "early-removal";

/// Only a control plane machine has this, and HyperShift makes none.
const NOT_OF_A_WORKER: &str = "NAT rule";

/// Follows the denial's command, and requires that what stays in Azure is what the denial listed.
pub fn leaks_what_it_says(cluster: Cluster<'_>) -> Result<Vec<Finding>> {
    cluster.cloud.inject(Fault::RightsLost);
    cluster.delete_pool(POOL)?;
    let machine = cluster.machine(POOL)?;

    let denial = cluster.strip(&machine, PERSON)?;
    denial.is_denied_by(RULE)?;
    let command = denial.after("first run: ").context("it has no command")?;
    (cluster.plane.run(&format!("{command} {PERSON}"), "")?).is_accepted()?;
    cluster.strip(&machine, PERSON)?.is_warned_of(RULE)?;
    cluster.loses("MachineDeployment", POOL.name)?;

    let sentence = (denial.after("may leak the Azure ")).and_then(|rest| rest.split('.').next());
    let listed = sentence.context("it names no leak")?.split(", ");
    let mut listed = BTreeSet::from_iter(listed.flat_map(|words| words.split(" and ")));
    listed.remove(NOT_OF_A_WORKER);
    let leaked = cluster.resources(POOL.name);
    let types = BTreeSet::from_iter(leaked.iter().map(|resource| in_words(resource.type_)));
    ensure!(types == listed, "it lists {listed:?}, and left {leaked:#?}");

    for resource in &leaked {
        cluster.cloud.remove(resource);
    }
    cluster.cloud.repair();
    let (denied, warned) = (
        Finding::Denied { rule: RULE.into() },
        Finding::Warned { rule: RULE.into() },
    );
    Ok(vec![denied, warned])
}

fn in_words(type_: ResourceType) -> &'static str {
    match type_ {
        ResourceType::VirtualMachine => "VM",
        ResourceType::Disk => "disks",
        ResourceType::AvailabilitySet => "availability set",
        ResourceType::NetworkInterface => "NICs",
        ResourceType::PublicIp => "public IP",
    }
}
