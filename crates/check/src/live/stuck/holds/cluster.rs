//! The holds that come from a Cluster: a pause, its topology's hook, and its absence.

use fleetwarden_rules::kinds::CLUSTER;

use super::{Scene, last_words};
use crate::live::Source;
use crate::live::metadata::Status;
use crate::live::stuck::cause::{Cause, Reason};
use crate::live::stuck::item::Item;
use crate::live::stuck::objects::Found;

const PAUSED: &str = "cluster.x-k8s.io/paused";
const OK_TO_DELETE: &str = "runtime.cluster.x-k8s.io/ok-to-delete";

pub fn pause<S: Source>(item: &Item, scene: &Scene<'_, S>) -> Option<Cause> {
    if !item.is_of_cluster_api() {
        return None;
    }
    let of_cluster = || match scene.objects.find(&item.cluster()?) {
        Found::Item(cluster) => spec_paused(&cluster),
        _ => None,
    };
    spec_paused(item).or_else(of_cluster).or_else(|| {
        item.annotation(PAUSED)?;
        let message = format!("It has the annotation {PAUSED}, so its controller leaves it alone.");
        let fix = format!(
            "Unless a move is under way: kubectl annotate {} {PAUSED}-",
            item.id.for_kubectl()
        );
        Some(Cause::new(&item.id, Reason::Paused, message, fix))
    })
}

fn spec_paused(cluster: &Item) -> Option<Cause> {
    (cluster.id.is(&CLUSTER) && cluster.value["spec"]["paused"] == true).then(|| {
        let message =
            "It is paused (spec.paused), so no controller deletes it or its parts.".to_owned();
        let patch = r#"--type merge -p '{"spec":{"paused":false}}'"#;
        let fix = format!(
            "Unless it has been moved, and runs on elsewhere: kubectl patch {} {patch}",
            cluster.id.for_kubectl()
        );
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
        let fix = "Restore the Cluster and its infrastructure object from a backup, or delete in the cloud what this object stands for.";
        Cause::new(&item.id, Reason::ClusterGone, message, fix).or_let_go(item)
    })
}
