//! What blocks the deletion of a Namespace, and of Kubernetes' own kinds in one.

use fleetwarden_rules::kubernetes::Status;
use fleetwarden_rules::kubernetes::kinds::{NAMESPACE, POD};
use fleetwarden_rules::upstream::controller_manager::{self, CLAIM_FINALIZER, VOLUME_FINALIZER};
use fleetwarden_rules::upstream::{self, Weight};

use super::{Context, condition};
use crate::ObjectSource;
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;

/// What stops the namespace controller itself.
pub fn failures<S: ObjectSource>(
    namespace: &Item,
    waits: bool,
    context: &Context<'_, S>,
) -> Vec<Cause> {
    if !namespace.id.is(&NAMESPACE) {
        return Vec::new();
    }
    let mut causes = Vec::from_iter(
        context
            .objects
            .api_services()
            .iter()
            .filter_map(unavailable),
    );

    let failure = namespace.hold().filter(|hold| {
        hold.weight == Weight::DeletionFailure
            && !(waits && controller_manager::is_wait_for_content(hold))
            && (!controller_manager::is_discovery_failure(hold) || causes.is_empty())
    });
    causes.extend(failure.map(|hold| condition::quoted(namespace, &hold, context)));
    causes
}

fn unavailable(service: &Item) -> Option<Cause> {
    let why = upstream::condition(service.object(), "Available")
        .filter(|found| found.status == Status::False)?;
    let message = format!(
        "It is unavailable ({}: {}), so no Namespace can be shown to be empty.",
        why.reason,
        why.message()
    );
    let fix = format!("Repair Service {}.", named_at(service, "spec.service"));
    let cause = Cause::new(&service.id, Reason::ApiServiceUnavailable, message, fix);
    Some(cause.with_last_resort(format!(
        "If that was uninstalled, remove its API. Namespaces then go, and leave behind what it stores for them: kubectl delete {}",
        service.id.for_kubectl()
    )))
}

/// A pod that has not ended, or a claim or a volume that is still in use.
pub fn content(item: &Item) -> Option<Cause> {
    let (object, finalizers) = (item.object(), item.finalizers());
    match &*finalizers {
        [] if item.id.is(&POD) => {
            let node = object.str_at("spec.nodeName").unwrap_or("its node".into());
            let message = format!("The kubelet of {node} has not confirmed that it has ended.");
            let fix = "Check that node and its kubelet.";
            let last_resort = "If the node is powered off for good, delete the Node. That drops all of its pods, and may delete its instance. If it still runs, a StatefulSet's pod then runs twice.";
            Some(
                Cause::new(&item.id, Reason::PodTerminating, message, fix)
                    .with_last_resort(last_resort.into()),
            )
        }
        [only] if only == CLAIM_FINALIZER => {
            let fix = format!(
                "Once no pod uses it, the claim goes, and its data too unless its volume's reclaim policy is Retain. If that is meant, end the pods under `Used By`: kubectl describe {}",
                item.id.for_kubectl()
            );
            Some(Cause::new(
                &item.id,
                Reason::VolumeInUse,
                "A pod still uses it.".into(),
                fix,
            ))
        }
        _ if finalizers.contains(&VOLUME_FINALIZER.into())
            && object.str_at("status.phase").as_deref() == Some("Bound") =>
        {
            let message = format!(
                "PersistentVolumeClaim {} is still bound to it.",
                named_at(item, "spec.claimRef")
            );
            let fix = "It works for as long as that claim stays. Deleting the claim ends it, and destroys the data unless the reclaim policy is Retain.";
            Some(Cause::new(&item.id, Reason::VolumeInUse, message, fix))
        }
        _ => None,
    }
}

/// The `namespace/name` of the reference at `path`.
fn named_at(item: &Item, path: &str) -> String {
    let part = |key| item.object().str_at(&format!("{path}.{key}"));
    ["namespace", "name"]
        .map(|key| part(key).unwrap_or("?".into()))
        .join("/")
}
