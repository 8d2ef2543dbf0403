//! `part-of-protected`: the loss of what a protected cluster cannot do without.

use crate::{
    admission::object::Object,
    kinds::{self, links::TOPOLOGY_POOLS},
    policies::deletion_protection::{Write, item::Item, role::Role},
    policy::finding::{Action, Fault, Rule},
    value::json::Json,
};

pub const RULE: Rule = Rule {
    id: "part-of-protected",
    default: Action::Deny,
    what: "A protected cluster's infrastructure cluster, control plane or last worker pool is \
           deleted, or that pool is dropped from its topology. Or a MachinePool's \
           infrastructure is deleted from under it.",
    why: "Each is an object of its own, whose controller tears it down without asking the Cluster.",
    example: "`kubectl delete -f cluster.yaml` is refused for the Cluster, and goes on to its \
              AzureCluster.",
    fix: "To replace a pool, add the new one first. To tear the cluster down, run the command in \
          the message, and delete the Cluster.",
};

pub(super) fn check(write: &Write<'_>, cluster: &Item) -> Option<Fault> {
    let target = write.target;
    let refuse = |part: &str, whole: &Item| {
        let cause =
            format!("Deleting {target} would destroy {part} of {whole}, which is protected.",);
        Some(write.refusal(&RULE, cause, whole))
    };
    match target.role {
        // Its pool would stay, and count as one that the cluster still has.
        Role::PoolInfrastructure => match pool_using(write)? {
            pool if pool.is_protected() => refuse("the machines", &pool),
            pool if cluster.is_protected() => {
                let mut fault = refuse("a worker pool", cluster)?;
                fault.fix = format!("Delete {pool} instead.");
                Some(fault)
            }
            _ => None,
        },
        _ if !cluster.is_protected() => None,
        Role::Infrastructure => refuse("the infrastructure", cluster),
        // HyperShift's control plane belongs to a Cluster, and goes with it.
        Role::ControlPlane | Role::Cluster => refuse("the control plane", cluster),
        Role::Pool
            if write
                .inventory
                .lacks_pool(cluster, &|it| it.id != target.id) =>
        {
            refuse("the last worker pool", cluster)
        }
        _ => None,
    }
}

/// The live MachinePool that the target is the infrastructure of.
fn pool_using(write: &Write<'_>) -> Option<Item> {
    let target = write.target;
    let owner = target
        .owner
        .as_ref()
        .filter(|it| it.is(&kinds::MACHINE_POOL))?;
    let pool = write.inventory.get(&target.namespace, owner).ok()??;
    (!pool.is_deleting && pool.refers_to.contains(&target.id)).then_some(pool)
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
    let cause =
        || format!("This would destroy the last worker pool of {target}, which is protected.",);
    drops_last.then(|| write.refusal(&RULE, cause(), target).at("spec.topology"))
}

fn has_pools(cluster: &Object<'_>) -> bool {
    let count = |path| cluster.field(path, Json::items).map_or(0, |it| it.len());
    TOPOLOGY_POOLS.into_iter().any(|path| count(path) > 0)
}
