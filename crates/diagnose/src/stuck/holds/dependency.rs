//! An object that a controller of Cluster API needs for a deletion, and that went first.

use std::rc::Rc;

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::upstream::cluster_api::dependencies;

use super::{Context, condition, last_reported};
use crate::ObjectSource;
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;
use crate::stuck::objects::Found;

/// The way out for an object on which its controller will never act.
pub const BY_HAND: &str = "Unless another management cluster has this object, delete in the cloud what it stands for, and then remove the finalizer.";

/// The cause for a provider's machine or pool whose Machine or MachinePool is gone.
pub fn owner<S: ObjectSource>(item: &Item, context: &Context<'_, S>) -> Option<Cause> {
    let owner = dependencies::needed_owner(&item.id, item.object())?;
    stops_controller(item, &owner, Reason::OwnerGone, context)
}

/// The cause for a provider's machine whose Cluster has lost its infrastructure object.
pub fn infrastructure<S: ObjectSource>(item: &Item, context: &Context<'_, S>) -> Option<Cause> {
    if !dependencies::is_infrastructure_machine(&item.id) {
        return None;
    }
    let cluster = existing(&item.cluster()?, context)?;
    let needed = dependencies::needed_infrastructure(&item.id, cluster.object())?;
    stops_controller(item, &needed, Reason::InfrastructureGone, context)
}

fn stops_controller<S: ObjectSource>(
    item: &Item,
    needed: &ObjectId,
    reason: Reason,
    context: &Context<'_, S>,
) -> Option<Cause> {
    context.objects.is_gone(needed).then(|| {
        let message = format!(
            "Its {needed} is gone, and its controller does nothing without it.{}",
            last_reported(item)
        );
        Cause::new(&item.id, reason, message, BY_HAND).with_finalizer_removal(item)
    })
}

/// The cause for a provider's machine whose bootstrap data is gone. Only some providers need that.
pub fn bootstrap_secret<S: ObjectSource>(item: &Item, context: &Context<'_, S>) -> Option<Cause> {
    let machine = existing(
        &dependencies::needed_owner(&item.id, item.object())?,
        context,
    )?;
    let secret = dependencies::bootstrap_secret(&machine.id, machine.object())?;
    context.objects.is_gone(&secret).then(|| {
        let message = format!(
            "Its bootstrap data, {secret}, is gone. Some providers delete no machine without that, such as the one for AWS until October 2023."
        );
        let fix = format!(
            "Restore the Secret from a backup, or upgrade the provider. To confirm the cause, {}",
            condition::read_log(item, context)
        );
        Cause::new(&item.id, Reason::BootstrapSecretGone, message, fix).with_finalizer_removal(item)
    })
}

/// The cause for a MachinePool whose controller can no longer reach the workload cluster.
pub fn kubeconfig<S: ObjectSource>(pool: &Item, context: &Context<'_, S>) -> Option<Cause> {
    let secret = dependencies::needed_kubeconfig(&pool.id, pool.object())?;
    context.objects.is_gone(&secret).then(|| {
        let message = format!("Its controller cannot delete the pool's Nodes, since {secret} is gone.");
        let fix = format!(
            "If the workload cluster still runs, restore that Secret. Otherwise set {} to one second, and the controller goes on without the Nodes.",
            dependencies::POOL_NODE_TIMEOUT
        );
        Cause::new(&pool.id, Reason::KubeconfigGone, message, fix)
    })
}

fn existing<S: ObjectSource>(id: &ObjectId, context: &Context<'_, S>) -> Option<Rc<Item>> {
    match context.objects.find(id) {
        Found::Item(item) => Some(item),
        Found::Gone | Found::Unseen => None,
    }
}
