//! An AzureMachine whose VM cannot be deleted.

use fleetwarden_rules::kubernetes::kinds::AZURE_MACHINE;
use fleetwarden_rules::upstream::{Hold, Weight, azure, hypershift};

use super::Context;
use crate::ObjectSource;
use crate::stuck::item::Item;

/// The failure of the last attempt, if the next one has already written `Deleting` over it.
///
/// The Event counts however long before the conditions' last change it came, since each attempt
/// changes them, and the attempts can be many minutes apart.
pub fn overwritten_failure<S: ObjectSource>(
    machine: &Item,
    context: &Context<'_, S>,
) -> Option<Hold> {
    if !machine.id.is(&AZURE_MACHINE)
        || !azure::is_attempting_deletion(machine.object(), azure::VM_RUNNING)
        || machine.hold()?.weight >= Weight::DeletionFailure
    {
        return None;
    }
    let events = context.objects.events(&machine.id.namespace);
    let failures = events.iter().filter(|event| {
        event.is_about(&machine.id)
            && event.reason == azure::DELETION_FAILED_EVENT
            && event.last_seen() >= machine.deletion_timestamp
    });
    let last = failures.max_by_key(|event| event.last_seen())?;
    Some(azure::failed_attempt(&last.message))
}

/// A note on whether HyperShift will orphan an AzureMachine whose VM cannot be deleted.
pub fn orphaning<S: ObjectSource>(
    machine: &Item,
    hold: &Hold,
    context: &Context<'_, S>,
) -> Option<String> {
    let object = machine.object();
    let is_retrying = hold.weight == Weight::DeletionFailure
        && azure::is_attempting_deletion(object, azure::VM_RUNNING);
    let has_failed = |type_| {
        azure::has_failed_deletion(object, type_)
            || (is_retrying && azure::is_attempting_deletion(object, type_))
    };
    let is_noticed = has_failed(hypershift::ORPHANING_CONDITION);
    if !machine.id.is(&AZURE_MACHINE) || !(is_noticed || has_failed(azure::VM_RUNNING)) {
        return None;
    }
    let namespace = &machine.id.namespace;
    let host_is_deleting = (context.objects.hosted.get(namespace)).map(|host| host.is_deleting);
    let is_hosted = host_is_deleting.is_some()
        || hypershift::node_pool_of(object).is_some()
        || context.objects.has_hosted_control_plane(namespace);
    let is_due =
        context.question.now.since(machine.deletion_timestamp?) >= hypershift::ORPHANS_AFTER;
    let note = match (is_noticed, is_due) {
        (true, _) if host_is_deleting == Some(false) => {
            "HyperShift will not orphan it, since its HostedCluster is not deleting."
        }
        (true, _) => {
            "HyperShift orphans it after ten minutes, if its HostedCluster is deleting and uses managed identities. The VM then stays in Azure."
        }
        (false, true) => {
            "It waits for ever: HyperShift orphans a machine only if Ready says DeletionFailed, and here only VMRunning does."
        }
        (false, false) => return None,
    };
    is_hosted.then(|| note.to_owned())
}
