//! The primary of a PostgreSQL cluster.

use fleetwarden_manifests::text::some_of;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::POSTGRES_CLUSTER;
use fleetwarden_rules::upstream::operators::cloudnative_pg::{INSTANCES, RECONCILIATION_DISABLED};

use super::{Leaving, Move, Operators, SHOWN};
use crate::drain::pod::Pod;

/// The cluster that a pod is an instance of.
pub(super) fn cluster_of(pod: &Pod) -> Option<ObjectId> {
    let owner = pod.owner().filter(|owner| owner.is(&POSTGRES_CLUSTER))?;
    Some(owner.id(&pod.metadata.namespace))
}

pub(super) fn switchover(operators: &Operators<'_>, leaving: &Leaving<'_>) -> Option<Move> {
    let primary = leaving.pod;
    let cluster = cluster_of(primary)?;
    let cannot = format!("CloudNativePG cannot switch the primary of {cluster} over");
    let (annotation, disabled) = RECONCILIATION_DISABLED;
    let object = operators.resources.owners.get(&cluster);
    if object.is_some_and(|object| object.get().annotation(annotation).as_deref() == Some(disabled))
    {
        return Some(Move::by_design(
            format!("{cannot}: the annotation {annotation} stops the operator."),
            format!(
                "Find out why it was set. If that is over: kubectl annotate {} {annotation}-",
                cluster.for_kubectl()
            ),
        ));
    }
    let instances = operators.instances.get(&cluster)?.iter().copied();
    let replicas = Vec::from_iter(instances.filter(|pod| !std::ptr::eq(*pod, primary)));
    // A replica beside the primary is evicted first, and can be promoted on its new node.
    let is_candidate = |replica: &&Pod| match replica.node() == primary.node() {
        true => replica.comes_back_healthy() && !operators.lacks_other_node(leaving),
        false => replica.is_healthy() && operators.is_open(replica.node(), leaving),
    };
    if replicas.iter().any(is_candidate) {
        return Some(Move::Awaited(awaited(&cluster, primary, &replicas)));
    }
    if let Some(unhealthy) = replicas.iter().find(|replica| !replica.is_healthy()) {
        let cause = format!("{cannot}: {}.", unhealthy.unready_reason());
        return Some(Move::broken(cause, unhealthy));
    }
    if !replicas.is_empty() {
        return Some(Move::by_design(
            format!("{cannot}: no replica is on another node that is not cordoned."),
            "Uncordon the node of a replica, or add a node and move a replica there.",
        ));
    }
    let wanted = object.and_then(|object| object.get().at(INSTANCES).ok()?.int().ok()?);
    let cause = format!("{cannot}: it has no replica.");
    Some(match wanted {
        Some(2..) => Move::by_design(
            cause,
            format!(
                "Find out why its replicas are missing: kubectl describe {}",
                cluster.for_kubectl()
            ),
        ),
        _ => Move::only_replica(cause, format!("Set its {INSTANCES} to 2 or more.")),
    })
}

fn awaited(cluster: &ObjectId, primary: &Pod, replicas: &[&Pod]) -> String {
    let mut note =
        format!("The drain waits for CloudNativePG to switch the primary of {cluster} over.");
    let late = (replicas.iter())
        .filter(|replica| !replica.is_healthy() || replica.node() == primary.node());
    let late = Vec::from_iter(late.map(|replica| &replica.metadata.name));
    if !late.is_empty() {
        note += &format!(
            " Unless an instance has failed, the operator first waits for {} to be ready on another node.",
            some_of(late, SHOWN)
        );
    }
    note
}
