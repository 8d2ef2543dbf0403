//! The causes that come from a pause, from the hook of a Cluster's topology, and from a Cluster
//! that is gone.

use fleetwarden_rules::upstream::Pause;
use fleetwarden_rules::upstream::cluster_api::{self, OK_TO_DELETE};

use super::hosted::CopiedPause;
use super::{Context, last_reported};
use crate::ObjectSource;
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;
use crate::stuck::objects::Found;

/// The warning before any advice to unpause. People pause to stop an accidental deletion, and to
/// hand a cluster over.
pub const BEFORE_UNPAUSING: &str = "Find out why it was paused. Unpausing destroys in the cloud all that is deleting here, even if it was moved and runs on elsewhere.";

pub fn pause<S: ObjectSource>(item: &Item, context: &Context<'_, S>) -> Option<Cause> {
    if context.moves.include(item) {
        return None;
    }
    if cluster_api::has_group(&item.id.group)
        && let Some(Found::Item(cluster)) = item.cluster().map(|id| context.objects.find(&id))
        && Pause::of(&cluster.id, cluster.object()) == Some(Pause::Spec)
    {
        return Some(spec_paused(&cluster, context));
    }
    Some(match Pause::of(&item.id, item.object())? {
        Pause::Spec => spec_paused(item, context),
        Pause::Annotation(key) => annotated(item, key, context),
    })
}

fn annotated<S: ObjectSource>(item: &Item, annotation: &str, context: &Context<'_, S>) -> Cause {
    let message = format!("It has the annotation {annotation}, so its controller leaves it alone.");
    let command = format!("kubectl annotate {} {annotation}-", item.id.for_kubectl());
    paused(item, message, command, context)
}

fn spec_paused<S: ObjectSource>(cluster: &Item, context: &Context<'_, S>) -> Cause {
    let message = "It is paused (spec.paused), so no controller deletes it or its parts.";
    let patch = r#"--type merge -p '{"spec":{"paused":false}}'"#;
    let command = format!("kubectl patch {} {patch}", cluster.id.for_kubectl());
    paused(cluster, message.into(), command, context)
}

/// The cause for a pause that `command` lifts, unless HyperShift would set it again.
fn paused<S: ObjectSource>(
    item: &Item,
    message: String,
    command: String,
    context: &Context<'_, S>,
) -> Cause {
    let CopiedPause { note, instead } = CopiedPause::of(item, context).unwrap_or_default();
    let command = instead.unwrap_or(command);
    let fix = format!("{BEFORE_UNPAUSING} If that is meant: {command}");
    Cause {
        note,
        ..Cause::new(&item.id, Reason::Paused, message, fix)
    }
}

pub fn hook(cluster: &Item) -> Option<Cause> {
    let waiting = cluster_api::awaited_hook(&cluster.id, cluster.object())?;
    let message = format!(
        "A runtime extension has not answered the BeforeClusterDelete hook, so {OK_TO_DELETE} is not set. {}",
        waiting.message()
    );
    let fix = "Read the log of that extension, which `kubectl get extensionconfigs` lists.";
    Some(Cause::new(
        &cluster.id,
        Reason::BeforeClusterDeleteHook,
        message.trim_end().into(),
        fix,
    ))
}

pub fn gone<S: ObjectSource>(item: &Item, context: &Context<'_, S>) -> Option<Cause> {
    let cluster = item
        .cluster()
        .filter(|_| cluster_api::has_group(&item.id.group))?;
    matches!(context.objects.find(&cluster), Found::Gone).then(|| {
        let message = format!("Its {cluster} is gone, and its controller does nothing without it.{}", last_reported(item));
        let fix = "Look for that Cluster in your other management clusters: if one has it, leave the cloud alone. If none has, restore the Cluster and its infrastructure object from a backup, and the controller destroys what this object stands for.";
        Cause::new(&item.id, Reason::ClusterGone, message, fix).with_finalizer_removal(item)
    })
}
