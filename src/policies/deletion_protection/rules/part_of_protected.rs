//! `part-of-protected`: the loss of what a protected cluster cannot do without.

use crate::{
    admission::object::Object,
    kinds::{self, links::TOPOLOGY_POOLS},
    policies::deletion_protection::{
        Write,
        item::{Id, Item},
        role::Role,
    },
    policy::finding::{Action, Fault, Rule},
    value::json::Json,
};

pub const RULE: Rule = Rule {
    id: "part-of-protected",
    default: Action::Deny,
    what: "A protected cluster's infrastructure cluster, control plane or last worker pool is \
           deleted, or that pool is dropped from its topology.",
    why: "Each is an object of its own, whose controller tears it down without asking the Cluster.",
    example: "`kubectl delete -f cluster.yaml` is refused for the Cluster, and goes on to its \
              AzureCluster.",
    fix: "To replace a pool, add the new one first. To tear the cluster down, run the command in \
          the message, and delete the Cluster.",
};

pub(super) fn check(write: &Write<'_>, cluster: &Item) -> Option<Fault> {
    let target = write.target;
    let is_last = |pool: &Id| (write.inventory).lacks_pool(cluster, &|it| it.id != *pool);
    let part = match target.role {
        _ if !cluster.is_protected() => return None,
        Role::Infrastructure => "the infrastructure",
        // HyperShift's control plane belongs to a Cluster, and goes with it.
        Role::ControlPlane | Role::Cluster => "the control plane",
        Role::Pool if is_last(&target.id) => "the last worker pool",
        Role::PoolInfrastructure
            if pool_of(target).is_some_and(|it| is_last(it) && is_in_use(write, it)) =>
        {
            "the last worker pool"
        }
        _ => return None,
    };
    let cause = format!(
        "Deleting {target} would destroy {part} of {}.",
        cluster.with_mark()
    );
    Some(write.refusal(&RULE, cause, cluster))
}

fn pool_of(infrastructure: &Item) -> Option<&Id> {
    infrastructure
        .owner
        .as_ref()
        .filter(|it| it.is(&kinds::MACHINE_POOL))
}

/// Whether the pool still uses the target: one that has moved on leaves it to be deleted.
fn is_in_use(write: &Write<'_>, pool: &Id) -> bool {
    let pool = write
        .inventory
        .get(&write.target.namespace, pool)
        .ok()
        .flatten();
    pool.is_some_and(|it| !it.is_deleting && it.refers_to.contains(&write.target.id))
}

/// Cluster API's controller deletes a pool that leaves the topology, so the UPDATE is judged.
pub(super) fn check_topology(write: &Write<'_>) -> Option<Fault> {
    let Write {
        request,
        target,
        inventory,
    } = *write;
    let drops_last = target.is_protected()
        && target.id.is(&kinds::CLUSTER)
        && has_pools(request.old.as_ref()?)
        && !has_pools(&request.object)
        && inventory.lacks_pool(target, &|it| !it.is_of_topology);
    let cause = || {
        format!(
            "This would destroy the last worker pool of {}.",
            target.with_mark()
        )
    };
    drops_last.then(|| write.refusal(&RULE, cause(), target).at("spec.topology"))
}

fn has_pools(cluster: &Object<'_>) -> bool {
    let count = |path| cluster.field(path, Json::items).map_or(0, |it| it.len());
    TOPOLOGY_POOLS.into_iter().any(|path| count(path) > 0)
}
