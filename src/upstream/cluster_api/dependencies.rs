//! The other objects that a controller needs, or waits for, in order to finish a deletion.
//!
//! The providers for AWS, Azure, Google Cloud and OpenStack all begin a machine's reconciliation
//! with the same look-ups, and return if one fails, even for a machine that is deleting.

use super::{CLUSTER_PARTS, GROUP, cluster_of, is_provider_group, part_at};
use crate::kubernetes::kinds::{CLUSTER, MACHINE, MACHINE_POOL, MACHINE_SET, SECRET};
use crate::kubernetes::{Object, ObjectId};
use crate::upstream::all;
use crate::value::json::Json;

/// A Cluster deletes only the objects that it owns, but waits for all that have its name.
/// `core/reconcilers/cluster/cluster_controller.go`.
pub(super) const AWAITED: &[(&str, &str)] = &[
    (CLUSTER.name, MACHINE_SET.name),
    (CLUSTER.name, MACHINE.name),
];

/// The field of a MachinePool after which its controller stops trying to delete the pool's Nodes.
pub const POOL_NODE_TIMEOUT: &str = "spec.template.spec.deletion.nodeDeletionTimeoutSeconds (in v1beta1, spec.template.spec.nodeDeletionTimeout)";

/// The kinds, in an object's own API group, that its deletion waits for while its Cluster has any.
pub fn awaited_kinds(id: &ObjectId) -> impl Iterator<Item = &'static str> {
    let is_known = id.group == GROUP || is_provider_group(&id.group);
    all(|project| project.awaited)
        .filter(move |(waiting, _)| is_known && id.kind == *waiting)
        .map(|(_, awaited)| *awaited)
}

/// Whether an object is a provider's machine.
pub fn is_infrastructure_machine(id: &ObjectId) -> bool {
    is_provider_group(&id.group) && id.kind.ends_with(MACHINE.name)
}

/// The Machine or the MachinePool through which a provider finds the Cluster of its object.
/// `GetOwnerMachine` in `util/util.go`.
pub fn needed_owner(id: &ObjectId, object: &Object<'_>) -> Option<ObjectId> {
    let mut owners = object.owners().ok()?.into_iter();
    let owner = owners.find(|owner| owner.is(&MACHINE) || owner.is(&MACHINE_POOL))?;
    is_provider_group(&id.group).then(|| owner.id(&id.namespace))
}

/// The infrastructure of a Cluster that tells a provider where the instance of `machine` is. A
/// managed cluster's is left out, since there the control plane tells that.
pub fn needed_infrastructure(machine: &ObjectId, cluster: &Object<'_>) -> Option<ObjectId> {
    let provider = machine.kind.strip_suffix(MACHINE.name)?;
    let cluster_id = ObjectId::new(&CLUSTER, &machine.namespace, &cluster.name);
    part_at(&cluster_id, cluster, CLUSTER_PARTS[0]).filter(|part| {
        part.group == machine.group && part.kind.strip_suffix(CLUSTER.name) == Some(provider)
    })
}

/// The Secret with a Machine's bootstrap data. Until October 2023, the provider for AWS deleted no
/// instance without it.
pub fn bootstrap_secret(id: &ObjectId, machine: &Object<'_>) -> Option<ObjectId> {
    let name = machine.str_at("spec.bootstrap.dataSecretName")?;
    (id.is(&MACHINE)).then(|| ObjectId::new(&SECRET, &id.namespace, &name))
}

/// The Secret with which a MachinePool's controller deletes the Nodes that the pool still lists.
/// `core/reconcilers/machinepool/machinepool_controller.go`.
pub fn needed_kubeconfig(id: &ObjectId, pool: &Object<'_>) -> Option<ObjectId> {
    let mut nodes = pool.at("status.nodeRefs").and_then(Json::items).ok()?;
    nodes.next().filter(|_| id.is(&MACHINE_POOL))?;
    let name = format!("{}-kubeconfig", cluster_of(id, pool)?.name);
    Some(ObjectId::new(&SECRET, &id.namespace, &name))
}
