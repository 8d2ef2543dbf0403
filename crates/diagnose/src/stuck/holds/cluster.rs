//! The holds that come from a Cluster: a pause, its topology's hook, and its absence.
//! Crossplane's pause is here too.

use fleetwarden_rules::kubernetes::kinds::CLUSTER;

use super::{Scene, last_words};
use crate::Source;
use crate::metadata::Status;
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;
use crate::stuck::objects::Found;

const PAUSED: &str = "cluster.x-k8s.io/paused";
const CROSSPLANE_PAUSED: &str = "crossplane.io/paused";
const OK_TO_DELETE: &str = "runtime.cluster.x-k8s.io/ok-to-delete";

/// A pause is how people stop a deletion that was an accident, and how they hand a cluster over.
pub const BEFORE_UNPAUSING: &str = "Find out why it was paused. Unpausing destroys in the cloud all that is deleting here, even if it was moved and runs on elsewhere.";

pub fn pause<S: Source>(item: &Item, scene: &Scene<'_, S>) -> Option<Cause> {
    if scene.moves.include(item) {
        return None;
    }
    if item.annotation(CROSSPLANE_PAUSED) == Some("true") {
        return Some(annotated(item, CROSSPLANE_PAUSED));
    }
    if !item.is_of_cluster_api() {
        return None;
    }
    let of_cluster = || match scene.objects.find(&item.cluster()?) {
        Found::Item(cluster) => spec_paused(&cluster, scene),
        _ => None,
    };
    (spec_paused(item, scene).or_else(of_cluster))
        .or_else(|| item.annotation(PAUSED).map(|_| annotated(item, PAUSED)))
}

fn annotated(item: &Item, annotation: &str) -> Cause {
    let message = format!("It has the annotation {annotation}, so its controller leaves it alone.");
    let fix = format!(
        "{BEFORE_UNPAUSING} If that is meant: kubectl annotate {} {annotation}-",
        item.id.for_kubectl()
    );
    Cause::new(&item.id, Reason::Paused, message, fix)
}

fn spec_paused<S>(cluster: &Item, scene: &Scene<'_, S>) -> Option<Cause> {
    (cluster.id.is(&CLUSTER) && cluster.value["spec"]["paused"] == true).then(|| {
        let message =
            "It is paused (spec.paused), so no controller deletes it or its parts.".to_owned();
        let patch = r#"--type merge -p '{"spec":{"paused":false}}'"#;
        let fix = match scene.objects.hosted.get(&cluster.id.namespace) {
            // HyperShift pauses the Cluster again for as long as that field is set.
            Some(false) => format!("{BEFORE_UNPAUSING} If that is meant, remove spec.pausedUntil from its HostedCluster."),
            _ => format!("{BEFORE_UNPAUSING} If that is meant: kubectl patch {} {patch}", cluster.id.for_kubectl()),
        };
        Cause::new(&cluster.id, Reason::Paused, message, fix)
    })
}

/// Only with the feature gate RuntimeSDK does the Cluster wait, and only its conditions show that.
pub fn hook(cluster: &Item) -> Option<Cause> {
    let deleting = cluster
        .condition("Deleting", Status::True)
        .filter(|it| it.reason == "WaitingForBeforeDeleteHook");
    let topology = cluster.condition("TopologyReconciled", Status::False);
    let waiting = topology
        .filter(|it| it.message.contains("BeforeClusterDelete"))
        .or(deleting)?;
    (cluster.id.is(&CLUSTER) && cluster.annotation(OK_TO_DELETE).is_none()).then(|| {
        let message = format!("A runtime extension has not answered the BeforeClusterDelete hook, so {OK_TO_DELETE} is not set. {}", waiting.message);
        let fix = "Read the log of that extension, which `kubectl get extensionconfigs` lists.";
        Cause::new(&cluster.id, Reason::BeforeClusterDeleteHook, message.trim_end().into(), fix)
    })
}

pub fn gone<S: Source>(item: &Item, scene: &Scene<'_, S>) -> Option<Cause> {
    let cluster = item.cluster().filter(|_| item.is_of_cluster_api())?;
    matches!(scene.objects.find(&cluster), Found::Gone).then(|| {
        let message = format!("Its {cluster} is gone, and its controller does nothing without it.{}", last_words(item));
        let fix = "Look for that Cluster in your other management clusters: if one has it, leave the cloud alone. If none has, restore the Cluster and its infrastructure object from a backup, and the controller destroys what this object stands for.";
        Cause::new(&item.id, Reason::ClusterGone, message, fix).or_remove_finalizers(item)
    })
}
