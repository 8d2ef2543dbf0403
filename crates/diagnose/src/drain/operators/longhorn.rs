//! Longhorn's instance manager.

use fleetwarden_manifests::text::some_of;
use fleetwarden_rules::upstream::operators::longhorn::{
    DRAIN_POLICY, DrainPolicy, ENGINES_ONLY, Replica, ReplicaData,
};

use super::{Leaving, Move, Operators, SHOWN, has_label};

const WAITS: &str = "The drain waits for Longhorn to detach the node's volumes";

pub(super) fn release(operators: &Operators<'_>, leaving: &Leaving<'_>) -> Move {
    let policy = operators.resources.drain_policy.unwrap_or_default();
    let is_here = |replica: &Replica| replica.node == leaving.pod.node();
    let has_data_here = |replica: &Replica| is_here(replica) && replica.data != ReplicaData::Unused;
    let is_elsewhere = |data| {
        move |replica: &Replica| replica.data == data && operators.is_open(&replica.node, leaving)
    };
    // The volumes with a replica here, those of them with no healthy one elsewhere, and those of
    // these for which none is being made.
    let (mut present, mut last, mut only) = (Vec::new(), Vec::new(), Vec::new());
    for (volume, replicas) in &operators.resources.volumes {
        if replicas.iter().any(is_here) {
            present.push(volume);
        }
        if replicas.iter().any(has_data_here)
            && !replicas.iter().any(is_elsewhere(ReplicaData::Healthy))
        {
            last.push(volume);
            if !replicas.iter().any(is_elsewhere(ReplicaData::Rebuilding)) {
                only.push(volume);
            }
        }
    }
    let named = |mut volumes: Vec<&String>| {
        volumes.sort();
        some_of(volumes, SHOWN)
    };
    let awaited = match policy {
        _ if has_label(leaving.pod, ENGINES_ONLY) => Vec::new(),
        DrainPolicy::AlwaysAllow => Vec::new(),
        DrainPolicy::EvictAllReplicas => present,
        DrainPolicy::BlockIfLastReplica if !only.is_empty() => {
            let assumed = match operators.resources.drain_policy {
                Some(_) => String::new(),
                None => format!(
                    " Its setting {DRAIN_POLICY} was not seen, and is taken to be the default."
                ),
            };
            return Move::by_design(
                format!(
                    "Longhorn keeps the instance manager, since no other node that is not cordoned has a healthy replica of {}.{assumed}",
                    named(only)
                ),
                "Give each of those volumes a replica on another node, or have Longhorn evict this node's replicas.",
            );
        }
        _ => last,
    };
    if awaited.is_empty() {
        return Move::Awaited(format!("{WAITS}."));
    }
    let volumes = named(awaited);
    match policy {
        DrainPolicy::AllowIfStopped => Move::Awaited(format!(
            "{WAITS}, and to stop the last replica of {volumes}. That replica runs for as long as a pod uses its volume."
        )),
        _ if operators.lacks_other_node(leaving) => Move::by_design(
            format!(
                "Longhorn must first rebuild {volumes} on another node, and there is none that is not cordoned."
            ),
            "Add or uncordon a node that has a disk for Longhorn.",
        ),
        _ => Move::Awaited(format!(
            "{WAITS}, and to rebuild {volumes} on another node."
        )),
    }
}
