//! The resources of the one resource group, and the operations that are under way on them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::{RESOURCE_GROUP, SUBSCRIPTION};
use crate::rig::{items, text};

/// How long a VM takes to come or go. CAPZ polls for two seconds, and then stores the operation in
/// the machine's status to resume it later.
const VM_OPERATION: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display)]
pub enum ResourceType {
    #[serde(rename = "virtualMachines")]
    #[strum(to_string = "Microsoft.Compute/virtualMachines")]
    VirtualMachine,
    #[serde(rename = "disks")]
    #[strum(to_string = "Microsoft.Compute/disks")]
    Disk,
    #[serde(rename = "availabilitySets")]
    #[strum(to_string = "Microsoft.Compute/availabilitySets")]
    AvailabilitySet,
    #[serde(rename = "networkInterfaces")]
    #[strum(to_string = "Microsoft.Network/networkInterfaces")]
    NetworkInterface,
    #[serde(rename = "publicIPAddresses")]
    #[strum(to_string = "Microsoft.Network/publicIPAddresses")]
    PublicIp,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Resource {
    pub type_: ResourceType,
    pub name: String,
}

impl Resource {
    pub fn new(type_: ResourceType, name: impl Into<String>) -> Self {
        let name = name.into();
        Self { type_, name }
    }

    pub(super) fn id(&self) -> String {
        let Self { type_, name } = self;
        format!("{}/providers/{type_}/{name}", group_id())
    }
}

pub fn group_id() -> String {
    format!("/subscriptions/{SUBSCRIPTION}/resourceGroups/{RESOURCE_GROUP}")
}

#[derive(Clone, Copy, strum::Display)]
pub enum Change {
    Creating,
    Deleting,
}

/// The number of a long-running operation.
pub type OperationId = usize;

struct Operation {
    resource: Resource,
    change: Change,
    ends: Instant,
}

#[derive(Default)]
pub struct Inventory {
    bodies: BTreeMap<Resource, Value>,
    running: BTreeMap<OperationId, Operation>,
    started: OperationId,
}

impl Inventory {
    pub fn resources(&mut self) -> BTreeSet<Resource> {
        self.finish_operations();
        self.bodies.keys().cloned().collect()
    }

    pub fn get(&mut self, resource: &Resource) -> Option<Value> {
        self.finish_operations();
        let mut body = self.bodies.get(resource)?.clone();
        if resource.type_ == ResourceType::AvailabilitySet {
            let members = (self.bodies.values())
                .filter(|vm| vm["properties"]["availabilitySet"]["id"] == body["id"]);
            let members: Value = members.map(|vm| json!({"id": vm["id"]})).collect();
            body["properties"]["virtualMachines"] = members;
        }
        Some(body)
    }

    /// Stores a resource. A VM brings the disks that it names, which outlive it.
    pub fn put(&mut self, resource: &Resource, mut body: Value) -> Option<OperationId> {
        let storage = &body["properties"]["storageProfile"];
        let os_disk = storage.get("osDisk");
        for disk in items(&storage["dataDisks"]).iter().chain(os_disk) {
            let disk = Resource::new(ResourceType::Disk, text(&disk["name"]));
            self.put(&disk, json!({}));
        }
        if resource.type_ == ResourceType::PublicIp {
            // This address is reserved for documentation, and nothing connects to it.
            body["properties"]["ipAddress"] = "203.0.113.1".into();
        }
        body["id"] = resource.id().into();
        body["name"] = resource.name.as_str().into();
        body["type"] = resource.type_.to_string().into();
        self.bodies.insert(resource.clone(), body);
        self.start(resource, Change::Creating)
    }

    /// Makes a change at once, unless it is to a VM.
    pub fn start(&mut self, resource: &Resource, change: Change) -> Option<OperationId> {
        if resource.type_ != ResourceType::VirtualMachine {
            self.finish(resource, change);
            return None;
        }
        self.set_state(resource, &change.to_string());
        self.started += 1;
        let operation = Operation {
            resource: resource.clone(),
            change,
            ends: Instant::now() + VM_OPERATION,
        };
        self.running.insert(self.started, operation);
        Some(self.started)
    }

    pub fn is_running(&mut self, operation: OperationId) -> bool {
        self.finish_operations();
        self.running.contains_key(&operation)
    }

    pub fn remove(&mut self, resource: &Resource) {
        self.bodies.remove(resource);
    }

    fn finish_operations(&mut self) {
        let now = Instant::now();
        let ended = (self.running).extract_if(.., |_, operation| operation.ends <= now);
        for (_, operation) in Vec::from_iter(ended) {
            self.finish(&operation.resource, operation.change);
        }
    }

    fn finish(&mut self, resource: &Resource, change: Change) {
        match change {
            Change::Creating => self.set_state(resource, "Succeeded"),
            Change::Deleting => self.remove(resource),
        }
    }

    fn set_state(&mut self, resource: &Resource, state: &str) {
        if let Some(body) = self.bodies.get_mut(resource) {
            body["properties"]["provisioningState"] = state.into();
        }
    }
}
