//! `part-of-protected`: the loss of a part of a protected cluster.

use crate::policies::deletion_protection::summary::ObjectSummary;
use crate::policies::deletion_protection::{WriteContext, inventory};
use crate::policy::finding::{Action, Fault, Rule};
use crate::upstream::role::Role;

pub const RULE: Rule = Rule {
    id: "part-of-protected",
    default: Action::Deny,
    what: "A part of a protected cluster is deleted, or dropped from its spec: its infrastructure, \
           its control plane, a pool that has machines, etcd's volume claim, or a resource that \
           CAPZ keeps in Azure.",
    why: "Each is an object of its own, whose controller tears it down without asking the Cluster.",
    example: "`kubectl delete -f cluster.yaml` is refused for the Cluster, and goes on to its \
              AzureCluster and its MachineDeployments.",
    fix: "To remove a pool, first scale it to 0 or label it `fleetwarden/protect: \"false\"`. To \
          tear the cluster down, lift its protection and delete the Cluster.",
};

pub(super) fn check(write: &WriteContext<'_>, ancestors: &[ObjectSummary]) -> Option<Fault> {
    let target = write.target;
    let Some(protected) = inventory::protector(target, ancestors) else {
        return check_for_pools(write, ancestors);
    };
    // `part` describes what is lost, and `to_unprotect` is the object whose label would allow the
    // deletion.
    let (part, to_unprotect) = match target.role {
        Role::Infrastructure => ("the infrastructure", protected),
        Role::ControlPlane => ("the control plane", protected),
        // HyperShift's control plane belongs to a Cluster, and goes with it.
        Role::Cluster if protected.control_plane_namespace.is_some() => {
            ("the control plane", protected)
        }
        Role::Cluster | Role::ClusterHolder => ("a cluster", protected),
        Role::PoolInfrastructure if protected.role == Role::Pool => ("the machines", protected),
        Role::Pool | Role::MachineSet if protected.role == Role::Pool => ("the machines", target),
        Role::Pool | Role::MachineSet | Role::PoolInfrastructure => ("a worker pool", target),
        Role::Machine => ("a control plane machine", target),
        Role::Template => ("a generated template", target),
        Role::VolumeClaim => ("etcd's data", target),
        Role::AzureResource => ("a resource in Azure", target),
        Role::Namespace | Role::Definition | Role::Other => return None,
    };
    let mut cause =
        format!("Deleting {target} would destroy {part} of {protected}, which is protected.");
    if target.role == Role::Pool {
        cause += " A pool may go once it has 0 replicas.";
    }
    Some(match ancestors.first() {
        // The pool would remain without its infrastructure, and fail.
        Some(pool) if target.role == Role::PoolInfrastructure && !pool.is_protected() => RULE
            .fault(
                cause,
                format!("Delete {pool} instead, if its machines are to go."),
            ),
        _ => write.refusal(&RULE, cause, to_unprotect),
    })
}

/// Refuses to delete a part that the whole cluster needs, if one of its pools has a mark of its
/// own.
fn check_for_pools(write: &WriteContext<'_>, ancestors: &[ObjectSummary]) -> Option<Fault> {
    let target = write.target;
    let is_of_a_pool = ancestors.first()?.role == Role::Pool;
    if is_of_a_pool
        || target.is_expendable
        || matches!(target.role, Role::Pool | Role::MachineSet | Role::Template)
    {
        return None;
    }
    let pool = write.inventory.protected_pool_of(ancestors)?;
    let cause =
        format!("Deleting {target} would destroy the cluster of {pool}, which is protected.");
    Some(write.refusal(&RULE, cause, &pool))
}
