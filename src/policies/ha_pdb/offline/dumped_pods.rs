//! What the Pods of a dump show about each budget. The rules go by the workloads' templates, but a
//! dump for `can-drain` has Pods and no workloads.

use std::collections::HashMap;

use crate::kubernetes::kinds::{DAEMON_SET, JOB};
use crate::kubernetes::{Object, Selector};
use crate::policies::ha_pdb::labels::Labels;
use crate::policies::ha_pdb::snapshot::Snapshot;

/// The Pods that one selector picks.
#[derive(Clone, Default)]
pub struct DumpedPods {
    /// How many of them keep running and have a controller.
    pub owned: u64,
    /// How many of them keep running and have no controller.
    pub bare: u64,
    /// The kind and the name of a Job or a DaemonSet that owns one of them, even a finished one.
    pub unscalable_owner: Option<String>,
    /// The name of a running Pod that has several budgets, and the names of two of those.
    pub overlap: Option<(String, [String; 2])>,
}

impl DumpedPods {
    /// Sorts the Pods of one namespace by the selectors of its budgets.
    pub fn by_selector<'s>(
        pods: &[&'s Object<'s>],
        snapshot: &Snapshot<'s>,
    ) -> HashMap<&'s Selector<'s>, Self> {
        let mut all: HashMap<_, Self> = HashMap::new();
        for pod in pods {
            let Ok(labels) = pod.field("metadata.labels", Labels::read) else {
                continue;
            };
            let covers = snapshot.covers(&labels);
            let mut budgets = covers.iter().flat_map(|cover| &cover.pool.budgets);
            let pair = budgets.next().zip(budgets.next());
            let pair = pair.map(|(first, second)| [first.name(), second.name()]);
            for cover in &covers {
                all.entry(cover.pool.selector).or_default().add(pod, pair);
            }
        }
        all
    }

    fn add(&mut self, pod: &Object<'_>, budgets: Option<[&str; 2]>) {
        let owner = pod.controller().ok().flatten();
        if let Some(owner) = &owner
            && [JOB.name, DAEMON_SET.name].contains(&&*owner.kind)
        {
            (self.unscalable_owner).get_or_insert_with(|| format!("{} {}", owner.kind, owner.name));
        }
        // The eviction of a finished pod asks no budget.
        let phase = pod.str_at("status.phase");
        if matches!(phase.as_deref(), Some("Succeeded" | "Failed")) {
            return;
        }
        if let Some(budgets) = budgets {
            (self.overlap).get_or_insert_with(|| (pod.name.to_string(), budgets.map(String::from)));
        }
        // The pod of a Job or of a chart's test runs to its end.
        let restarts = pod.str_at("spec.restartPolicy");
        if restarts.is_none_or(|policy| policy == "Always") {
            match owner {
                Some(_) => self.owned += 1,
                None => self.bare += 1,
            }
        }
    }
}
