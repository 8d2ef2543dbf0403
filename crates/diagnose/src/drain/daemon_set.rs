//! The pods whose DaemonSet is gone, which a drain evicts like any pod without an owner.

use std::collections::HashSet;

use fleetwarden_rules::kubernetes::kinds::DAEMON_SET;

use super::pod::Pod;
use crate::metadata::PartialObjectMetadata;
use crate::{Coverage, ObjectSource, Query};

/// Takes the owner from each pod whose DaemonSet does not exist. The DaemonSets are read only if
/// such a pod could block a drain: one that is terminating, or has a budget in `selecting`.
pub(super) fn disown_orphans(
    source: &impl ObjectSource,
    namespace: Option<&str>,
    pods: &mut [Pod],
    selecting: &[Vec<usize>],
    coverage: &mut Coverage,
) {
    let could_block = |(pod, budgets): (&Pod, &Vec<usize>)| {
        pod.daemon_set().is_some() && (pod.is_terminating() || !budgets.is_empty())
    };
    if !pods.iter().zip(selecting).any(could_block) {
        return;
    }
    let query = Query::all(&DAEMON_SET).within(namespace).metadata_only();
    let resource = query.resource.clone();
    let Some(sets) = coverage.ok_or_record(source.list::<PartialObjectMetadata>(query)) else {
        return;
    };
    let existing: HashSet<_> = (sets.iter())
        .map(|PartialObjectMetadata { metadata }| (&*metadata.namespace, &*metadata.name))
        .collect();
    for (pod, budgets) in pods.iter_mut().zip(selecting) {
        let namespace = &*pod.metadata.namespace;
        if (pod.daemon_set()).is_none_or(|name| existing.contains(&(namespace, name))) {
            continue;
        }
        if source.has_all(&resource, namespace) {
            pod.metadata.owner_references.clear();
        } else if could_block((pod, budgets)) {
            coverage
                .note("the dump lacks daemonsets, so the DaemonSet of each pod is taken to exist");
        }
    }
}
