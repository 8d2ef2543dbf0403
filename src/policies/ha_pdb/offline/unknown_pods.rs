//! What the input shows of pods that no workload's template explains.

use std::collections::HashMap;

use crate::kubernetes::kinds::{POD, REPLICA_SET};
use crate::kubernetes::{Object, Selector, count};
use crate::policies::ha_pdb::budget::Budget;
use crate::policies::ha_pdb::labels::Labels;
use crate::policies::ha_pdb::near_miss::NearMiss;
use crate::policies::ha_pdb::rules::{blocks_drain, pins_single_replica};
use crate::policies::ha_pdb::snapshot::{Pool, Snapshot};
use crate::policy::finding::Fault;
use crate::value::json::Json;

/// A Pod or a ReplicaSet that has no owner, and whose pods keep running.
pub struct BarePods<'a> {
    object: &'a Object<'a>,
    labels: Labels<'a>,
}

impl<'a> BarePods<'a> {
    pub fn read(object: &'a Object<'a>) -> Option<Self> {
        let labels = if object.is(&POD) {
            // A chart's test is a Pod that runs to its end.
            let restarts = object.field("spec.restartPolicy", Json::str).ok()?;
            (restarts.is_none_or(|policy| policy == "Always")).then_some("metadata.labels")?
        } else if object.is(&REPLICA_SET) {
            let replicas = object.field("spec.replicas", count).ok()?;
            (replicas != Some(0)).then_some("spec.template.metadata.labels")?
        } else {
            return None;
        };
        let labels = object.field(labels, Labels::read).ok()?;
        (object.owners().ok()?.is_empty()).then_some(Self { object, labels })
    }
}

/// The pools that have bare pods beside those of their workloads.
pub struct PoolsWithBarePods<'s>(HashMap<&'s Selector<'s>, &'s Object<'s>>);

impl<'s> PoolsWithBarePods<'s> {
    pub fn new(all: &'s [BarePods<'s>], snapshot: &Snapshot<'s>) -> Self {
        let pools = all.iter().flat_map(|pods| {
            let covers = snapshot.covers(&pods.labels).into_iter();
            covers.map(|cover| (cover.pool.selector, pods.object))
        });
        Self(pools.collect())
    }

    /// Returns the fault, or "not checked" if the pool's bare pods might let the budget allow an
    /// eviction.
    pub fn qualify(&self, fault: Fault, budget: &Budget<'_>, pool: &Pool<'_>) -> Fault {
        let lacks_pods = [blocks_drain::RULE.id, pins_single_replica::RULE.id]
            .contains(&&*fault.rule)
            && !budget.limit.blocks_at_every_size()
            && pool.unscalable_owner(budget).is_none();
        match self.0.get(pool.selector).filter(|_| lacks_pods) {
            Some(Object { kind, name, .. }) => Fault::not_checked(format!(
                "it also selects {kind} {name}, which has no owner and is not counted"
            )),
            None => fault,
        }
    }
}

/// Reports a workload as not checked if a stored budget has found pods by a label that the
/// workload's template lacks.
pub fn labelled_at_run_time(miss: &NearMiss<'_>) -> Option<Fault> {
    let NearMiss::Label {
        budget,
        requirement,
        found: None,
        ..
    } = miss
    else {
        return None;
    };
    let expected = budget.object.field("status.expectedPods", count).ok()??;
    (expected > 0).then(|| {
        Fault::not_checked(format!(
            "{budget} has found pods with {requirement}, so that label may be set at run time"
        ))
    })
}
