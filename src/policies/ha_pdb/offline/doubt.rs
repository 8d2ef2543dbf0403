//! What the files leave open. A rule must not conclude a fault from a part that could not be read.

use std::collections::HashSet;

use crate::kubernetes::kinds::POD_DISRUPTION_BUDGET;
use crate::kubernetes::{Object, Selector};
use crate::policies::ha_pdb::autoscaler::TARGET;
use crate::policies::ha_pdb::budget::Budget;
use crate::policies::ha_pdb::index::Index;
use crate::policies::ha_pdb::kind::WorkloadKind;
use crate::policies::ha_pdb::labels::{Labels, Text};
use crate::policies::ha_pdb::settings::HaPdbSettings;
use crate::policies::ha_pdb::snapshot::{Pool, Snapshot};
use crate::policies::ha_pdb::workload::Workload;
use crate::value::json::Json;
use crate::value::placeholder;

/// What is left of a namespace's objects that could not be read whole.
#[derive(Default)]
pub struct Remains<'a> {
    selectors: Vec<Selector<'a>>,
    /// The labels of pods whose number is not known.
    pub pods: Vec<Labels<'a>>,
    /// The names of the workloads under autoscalers.
    targets: HashSet<Text<'a>>,
}

impl<'a> Remains<'a> {
    pub fn add(&mut self, object: &Object<'a>, options: &HaPdbSettings) {
        let group = object.group();
        if POD_DISRUPTION_BUDGET.is(group, &object.kind) {
            let selector = object.field("spec.selector", Selector::read);
            (self.selectors).push(selector.unwrap_or(Selector::All(Vec::new())));
        } else if let Some(kind) = WorkloadKind::find_in_files(group, &object.kind, options) {
            self.pods.extend(Workload::read_pod_labels(object, kind));
        } else {
            let target = object.field(&format!("{TARGET}.name"), Json::str);
            self.targets.extend(target.ok().flatten());
        }
    }
}

/// The workloads and pools that [`Remains`] touch.
pub struct Doubted<'s> {
    remains: &'s Remains<'s>,
    index: Index<'s>,
    pools: HashSet<&'s Selector<'s>>,
}

impl<'s> Doubted<'s> {
    pub fn new(remains: &'s Remains<'s>, snapshot: &Snapshot<'s>) -> Self {
        let workloads = snapshot.members.iter().map(|it| it.workload);
        let targets = workloads.filter(|it| remains.targets.contains(it.name()));
        let pods = targets.map(|it| &it.pod_labels).chain(&remains.pods);
        let covers = pods.flat_map(|labels| snapshot.covers(labels));
        Self {
            remains,
            index: Index::new(remains.selectors.iter()),
            pools: covers.map(|cover| cover.pool.selector).collect(),
        }
    }

    pub fn has_pool(&self, pool: &Pool<'_>) -> bool {
        self.pools.contains(pool.selector)
    }

    pub fn has_workload(&self, workload: &Workload<'_>) -> bool {
        let candidates = self.index.candidates(&workload.pod_labels);
        let mut selectors = (candidates.iter()).filter_map(|at| self.remains.selectors.get(*at));
        self.remains.targets.contains(workload.name())
            || selectors.any(|it| it.selects_any(&workload.pod_labels))
    }
}

/// Finds a budget that would select a workload, for some value of a placeholder or a run-time label.
pub struct PossibleBudgets<'s> {
    all: Vec<&'s Budget<'s>>,
    open: Vec<&'s Budget<'s>>,
}

impl<'s> PossibleBudgets<'s> {
    pub fn new(all: Vec<&'s Budget<'s>>) -> Self {
        let is_open =
            |it: &&Budget<'_>| it.selector.is_open() || placeholder::is_open(&it.object.namespace);
        let open = all.iter().copied().filter(is_open).collect();
        Self { all, open }
    }

    pub fn over(&self, workload: &Workload<'_>) -> Option<&'s Budget<'s>> {
        let (namespace, labels) = (&workload.object.namespace, &workload.pod_labels);
        let is_open = labels.is_open() || placeholder::is_open(namespace);
        let budgets = if is_open { &self.all } else { &self.open };
        budgets.iter().copied().find(|it| {
            placeholder::may_equal(&it.object.namespace, namespace) && it.selector.may_match(labels)
        })
    }
}
