//! The names that CAPZ sent to Azure, against those that `name-pattern` derives.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use fleetwarden_rules::NamePattern;
use fleetwarden_rules::kubernetes::Object;
use serde_json::json;

use super::cloud::{Resource, ResourceType};
use super::cluster::Cluster;
use super::objects::{AZURE_VERSION, CORE_VERSION};

/// The names that CAPZ makes by adding to a VM's, with what it puts before and after. They need no
/// rule, since a VM's name has at most 64 characters, and each of these may have 80.
const AFTER_THE_VM: [(ResourceType, &str, &str); 3] = [
    (ResourceType::Disk, "", "_OSDisk"),
    (ResourceType::NetworkInterface, "", "-nic"),
    (ResourceType::PublicIp, "pip-", ""),
];

pub fn are_those_that_we_derive(cluster: Cluster<'_>) -> Result<()> {
    let (mut derived, mut vm_prefixes) = (BTreeSet::new(), Vec::new());
    for (rule, name) in names_in_cluster(cluster)? {
        let type_ = match rule {
            "azure-vm-name" | "azure-vm-name-dots" | "azure-windows-vm-name" => {
                derived.extend(AFTER_THE_VM.map(|(type_, before, after)| {
                    Resource::new(type_, format!("{before}{name}{after}"))
                }));
                ResourceType::VirtualMachine
            }
            "azure-data-disk-name" | "azure-windows-data-disk-name" => ResourceType::Disk,
            "azure-availability-set-name" => ResourceType::AvailabilitySet,
            "azure-machine-prefix-dots" => {
                vm_prefixes.push(name.trim_end_matches('x').to_owned());
                continue;
            }
            _ => bail!("{rule} derives {name}, which this test cannot place in Azure"),
        };
        derived.insert(Resource::new(type_, name));
    }

    let sent = cluster.cloud.resources();
    ensure!(sent == derived, "CAPZ sent {sent:#?}, not {derived:#?}");
    let vms = (sent.iter()).filter(|resource| resource.type_ == ResourceType::VirtualMachine);
    for vm in vms {
        let is_foreseen = vm_prefixes.iter().any(|prefix| vm.name.starts_with(prefix));
        ensure!(is_foreseen, "{vm:?} starts with none of {vm_prefixes:?}");
    }
    println!("{:>6} names in Azure", sent.len());
    Ok(())
}

/// The names that Azure's presets find in the cluster's objects, each after its rule.
fn names_in_cluster(cluster: Cluster<'_>) -> Result<Vec<(&'static str, String)>> {
    let mut names = Vec::new();
    for (api_version, kind) in [
        (AZURE_VERSION, "AzureCluster"),
        (AZURE_VERSION, "AzureMachine"),
        (CORE_VERSION, "MachineDeployment"),
    ] {
        for mut object in cluster.plane.api.list(api_version, kind)? {
            // A machine's names are judged only until it has a VM.
            json_patch::merge(&mut object, &json!({"spec": {"providerID": null}}));
            names.extend(NamePattern::names_in(&Object::parse(&object.to_string())?)?);
        }
    }
    names.retain(|(rule, _)| rule.starts_with("azure-"));
    Ok(names)
}
