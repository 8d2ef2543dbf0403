//! The causes that only HyperShift has: the finalizer of its command, a NodePool that outlives its
//! HostedCluster, and the pauses that its operator copies to Cluster API.

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{CLUSTER, HOSTED_CLUSTER};
use fleetwarden_rules::kubernetes::kubectl::shell_word;
use fleetwarden_rules::upstream::hypershift::{
    self, DESTROY_FINALIZER, DestroyCommand, PAUSED_UNTIL,
};

use super::{Context, condition};
use crate::ObjectSource;
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;
use crate::stuck::objects::Found;

/// The cause for a HostedCluster that waits only for `hypershift destroy cluster`.
pub fn unfinished_destroy(cluster: &Item) -> Option<Cause> {
    if !cluster.id.is(&HOSTED_CLUSTER) || cluster.finalizers() != [DESTROY_FINALIZER] {
        return None;
    }
    let message = format!(
        "Only finalizer {DESTROY_FINALIZER} is left. No controller removes that: it belongs to the command `hypershift destroy cluster`, which has not finished."
    );
    let DestroyCommand {
        subcommand,
        destroys,
        flags,
    } = DestroyCommand::of(cluster.object());
    let (flags, placeholder) =
        flags.map_or((String::new(), ""), |flags| (format!(" {flags}"), " FLAGS"));
    let fix = format!(
        "Unless that command still runs, run it again with the same flags as the first time.{flags} It destroys {destroys}: hypershift destroy cluster {subcommand} --namespace {} --name {}{placeholder}",
        shell_word(&cluster.id.namespace),
        shell_word(&cluster.id.name),
    );
    let last_resort =
        format!("Removing finalizer {DESTROY_FINALIZER} ends it, and may leak {destroys}.");
    let cause = Cause::new(&cluster.id, Reason::DestroyUnfinished, message, fix);
    Some(cause.with_last_resort(last_resort))
}

/// The cause for a NodePool that has outlived its HostedCluster, and is not seen to wait for anything.
pub fn pool_without_cluster<S: ObjectSource>(
    pool: &Item,
    context: &Context<'_, S>,
) -> Option<Cause> {
    let cluster = hypershift::owner_of_pool(&pool.id, pool.object())
        .filter(|cluster| context.objects.is_gone(cluster))?;
    let namespace = hypershift::control_plane_namespace(&cluster.namespace, &cluster.name);
    let message = format!(
        "Its {cluster} is gone. That stops an operator from before May 2022. A later one deletes the pool anyway, unless a Machine of it remains in {namespace} or the clean-up there fails."
    );
    let fix = format!(
        "Upgrade an operator that old. Otherwise look for Machines with `kubectl get machines.cluster.x-k8s.io -n {}`, and if there is none, {}",
        shell_word(&namespace),
        condition::read_log(pool, context)
    );
    Some(Cause::new(&pool.id, Reason::OwnerGone, message, fix).with_finalizer_removal(pool))
}

/// What changes in the advice on a pause that HyperShift's operator may have set.
#[derive(Default)]
pub struct CopiedPause {
    /// Where the pause comes from.
    pub note: Option<String>,
    /// The command that lifts the pause at its source, if the operator would undo any other.
    pub instead: Option<String>,
}

impl CopiedPause {
    pub fn of<S: ObjectSource>(item: &Item, context: &Context<'_, S>) -> Option<Self> {
        let source = pause_source(item, context)?;
        let (note, instead) = match context.objects.find(&source) {
            Found::Gone => return None,
            Found::Unseen => (
                format!(
                    "Its {source} was not seen. If that is live and has {PAUSED_UNTIL}, remove that field instead, or HyperShift sets this pause again."
                ),
                None,
            ),
            Found::Item(found) if !hypershift::is_paused(found.object(), context.question.now) => {
                return None;
            }
            Found::Item(found) if found.is_deleting() => (
                format!(
                    "HyperShift copied this pause from {PAUSED_UNTIL} of {source}. That is deleting, so a change of the field no longer counts."
                ),
                None,
            ),
            Found::Item(_) => (
                format!("HyperShift sets this pause for as long as {source} has {PAUSED_UNTIL}."),
                Some(format!(
                    r#"kubectl patch {} --type merge -p '{{"spec":{{"pausedUntil":null}}}}'"#,
                    source.for_kubectl()
                )),
            ),
        };
        let note = Some(note);
        Some(Self { note, instead })
    }
}

/// A Cluster that does not name its HostedCluster is known by its namespace.
fn pause_source<S>(item: &Item, context: &Context<'_, S>) -> Option<ObjectId> {
    hypershift::pause_source(&item.id, item.object()).or_else(|| {
        let host = context.objects.hosted.get(&item.id.namespace)?;
        item.id.is(&CLUSTER).then(|| host.id.clone())
    })
}
