//! Rancher, which is also a provider for Cluster API, with API groups of its own.
//!
//! The sources are in rancher/rancher, under `pkg/controllers/provisioningv2`.

use super::Project;
use super::controllers::{Account, Controller};
use super::links::{Definition, Entries, ManagedList};
use super::role::{GroupRole, Role};
use crate::kubernetes::kinds::{self, Kind, RANCHER_CLUSTER, RANCHER_MANAGEMENT_CLUSTER};
use crate::kubernetes::{Object, ObjectId};

pub(super) const PROJECT: Project = Project {
    kinds: &[
        (&RANCHER_CLUSTER, Role::ClusterHolder),
        (&RANCHER_MANAGEMENT_CLUSTER, Role::ClusterHolder),
    ],
    groups: &[
        (GROUP, GroupRole::Provider),
        // The machines that Rancher's node drivers make are here.
        (any_kind_of!("rke-machine.cattle.io"), GroupRole::Provider),
    ],
    controllers: &[Controller {
        accounts: &[Account::Fixed(
            "system:serviceaccount:cattle-system:rancher",
        )],
        ..Controller::BLANK
    }],
    // `provisioningcluster/template.go`.
    lists: &[ManagedList {
        holders: &[RANCHER_CLUSTER],
        path: "spec.rkeConfig.machinePools",
        of: Entries::Pools {
            kind: &kinds::MACHINE_DEPLOYMENT,
            replicas: "quantity",
            labels: "machineDeploymentLabels",
            entry_name: r#"spec.template.metadata.labels["rke.cattle.io/rke-machine-pool-name"]"#,
        },
    }],
    wholes: Some(wholes),
    definitions,
    ..Project::BLANK
};

const GROUP: Kind = any_kind_of!("rke.cattle.io");

/// The label of a Machine that runs etcd, and of its infrastructure. `provisioningcluster/template.go`.
pub const ETCD_LABEL: &str = "rke.cattle.io/etcd-role";

/// Where a provisioning Cluster names its management Cluster, whose removal deletes it.
/// `cluster/remove.go`.
pub(super) const MANAGEMENT_CLUSTER_FIELD: &str = "status.clusterName";

/// The Cluster that Rancher makes for a provisioning Cluster, and that its pools belong to.
pub fn cluster_made_for(id: &ObjectId) -> Option<ObjectId> {
    (id.is(&RANCHER_CLUSTER)).then(|| ObjectId::new(&kinds::CLUSTER, &id.namespace, &id.name))
}

fn wholes(id: &ObjectId, owner: Option<&ObjectId>, object: &Object<'_>) -> Vec<ObjectId> {
    Vec::from_iter(if id.is(&RANCHER_CLUSTER) {
        let name = object.str_at(MANAGEMENT_CLUSTER_FIELD);
        name.map(|name| ObjectId::new(&RANCHER_MANAGEMENT_CLUSTER, "", &name))
    } else {
        (owner.filter(|owner| id.is(&kinds::CLUSTER) && owner.is(&RANCHER_CLUSTER))).cloned()
    })
}

/// Rancher's Machines refer to these kinds, as well as to those of its node drivers.
fn definitions(_: &ObjectId, parts: &[ObjectId]) -> Vec<Definition> {
    let is_ranchers = parts.iter().any(|part| part.group == GROUP.group);
    let needed = ["CustomMachine", "RKEBootstrap"].into_iter();
    (needed.filter(|_| is_ranchers))
        .map(|kind| Definition::new(GROUP.group, kind))
        .collect()
}
