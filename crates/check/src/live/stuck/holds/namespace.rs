//! The holds of a Namespace, and of Kubernetes' own kinds in one.

use fleetwarden_rules::Weight;
use fleetwarden_rules::kinds::{NAMESPACE, POD};

use super::{Scene, condition};
use crate::live::Source;
use crate::live::metadata::Status;
use crate::live::stuck::cause::{Cause, Reason};
use crate::live::stuck::item::Item;

/// What stops the namespace controller itself.
pub fn failures<S: Source>(namespace: &Item, waits: bool, scene: &Scene<'_, S>) -> Vec<Cause> {
    if !namespace.id.is(&NAMESPACE) {
        return Vec::new();
    }
    let mut causes = Vec::from_iter(scene.objects.api_services().iter().filter_map(unavailable));
    // The controller words the wait for a pod as a failure too.
    let failure = namespace.hold().filter(|hold| {
        hold.weight == Weight::DeletionFailure
            && !(waits && hold.message.contains("unexpected items still remain"))
            && (hold.reason != "DiscoveryFailed" || causes.is_empty())
    });
    causes.extend(failure.map(|hold| condition::quoted(namespace, &hold, scene)));
    causes
}

fn unavailable(service: &Item) -> Option<Cause> {
    let why = service.condition("Available", Status::False)?;
    let message = format!(
        "It is unavailable ({}: {}), so no Namespace can be shown to be empty.",
        why.reason, why.message
    );
    let [namespace, name] =
        ["namespace", "name"].map(|it| service.text(&format!("/spec/service/{it}")).unwrap_or("?"));
    let fix = format!(
        "Repair Service {namespace}/{name}. If that was uninstalled: kubectl delete {}",
        service.id.for_kubectl()
    );
    Some(Cause::new(
        &service.id,
        Reason::ApiServiceUnavailable,
        message,
        fix,
    ))
}

/// A pod that has not ended, or a claim that a pod still uses.
pub fn content(item: &Item) -> Option<Cause> {
    match *item.finalizers() {
        [] if item.id.is(&POD) => {
            let node = item.text("/spec/nodeName").unwrap_or("its node");
            let message = format!("The kubelet of {node} has not confirmed that it has ended.");
            let fix = "Wait out its grace period, then check that node. If the node is off for good, delete the Node.";
            Some(Cause::new(&item.id, Reason::PodTerminating, message, fix))
        }
        ["kubernetes.io/pvc-protection"] => {
            let fix = format!(
                "End the pods under `Used By`: kubectl describe {}",
                item.id.for_kubectl()
            );
            Some(Cause::new(
                &item.id,
                Reason::VolumeInUse,
                "A pod still uses it.".into(),
                fix,
            ))
        }
        _ => None,
    }
}
