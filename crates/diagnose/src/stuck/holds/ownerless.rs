//! Machines that have no owner, so that no controller deletes them or finishes their deletion.

use std::rc::Rc;

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{CLUSTER, MACHINE, NODE_POOL};
use fleetwarden_rules::upstream::cluster_api::dependencies;
use fleetwarden_rules::upstream::hypershift;

use super::{Context, dependency};
use crate::ObjectSource;
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;

/// A cause for each object that `waiting` waits for, and that nothing is going to delete.
pub fn remaining<S: ObjectSource>(waiting: &Item, context: &Context<'_, S>) -> Vec<Cause> {
    let mut awaited = awaited_by(waiting, context);
    awaited.retain(|item| !item.is_deleting() && has_no_owner(item, context));
    let causes = awaited.iter().map(|item| {
        let message = format!(
            "It has no owner, so nothing deletes it, and its {} waits for it.",
            waiting.id.kind
        );
        let effect = match dependencies::is_infrastructure_machine(&item.id) {
            true => "Its provider ignores it, so look in the cloud for an instance of it, and delete that yourself. Then",
            false => "Deleting it destroys the instances that it stands for. If that is meant",
        };
        let fix = format!("{effect}: kubectl delete {} --wait=false", item.id.for_kubectl());
        Cause::new(&item.id, Reason::Ownerless, message, fix)
    });
    causes.collect()
}

/// The cause for a provider's machine that is deleting, and belongs to no Machine.
pub fn deleting<S: ObjectSource>(item: &Item, context: &Context<'_, S>) -> Option<Cause> {
    // A dump that lacks the Machines may have been cut down, and lack the owner references too.
    let namesake = ObjectId::new(&MACHINE, &item.id.namespace, &item.id.name);
    let is_ownerless = dependencies::is_infrastructure_machine(&item.id)
        && has_no_owner(item, context)
        && context.objects.is_gone(&namesake);
    is_ownerless.then(|| {
        let message = "No Machine owns it, and its controller does nothing without one.";
        Cause::new(
            &item.id,
            Reason::OwnerGone,
            message.into(),
            dependency::BY_HAND,
        )
        .with_finalizer_removal(item)
    })
}

fn awaited_by<S: ObjectSource>(waiting: &Item, context: &Context<'_, S>) -> Vec<Rc<Item>> {
    let id = &waiting.id;
    if id.is(&NODE_POOL) {
        let namespace = hypershift::control_plane_namespace_of(id, waiting.object());
        let mut machines =
            namespace.map_or(Vec::new(), |namespace| machines_in(&namespace, context));
        machines.retain(|machine| hypershift::node_pool_of(machine.object()).as_ref() == Some(id));
        return machines;
    }
    let cluster = (id.is(&CLUSTER).then(|| id.clone())).or_else(|| waiting.cluster());
    dependencies::awaited_kinds(id)
        .flat_map(|kind| context.objects.all_in(&id.group, kind, &id.namespace))
        .filter(|item| cluster.is_some() && item.cluster() == cluster)
        .collect()
}

/// A Machine also deletes an object that it refers to and has not yet come to own.
fn has_no_owner<S: ObjectSource>(item: &Item, context: &Context<'_, S>) -> bool {
    let is_referred_to = || {
        let machines = machines_in(&item.id.namespace, context);
        machines
            .iter()
            .any(|machine| machine.parts().contains(&item.id))
    };
    item.object().owners().is_ok_and(|owners| owners.is_empty())
        && !(dependencies::is_infrastructure_machine(&item.id) && is_referred_to())
}

fn machines_in<S: ObjectSource>(namespace: &str, context: &Context<'_, S>) -> Vec<Rc<Item>> {
    context
        .objects
        .all_in(MACHINE.group, MACHINE.name, namespace)
}
