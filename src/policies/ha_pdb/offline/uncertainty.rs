//! What the files leave unknown. A rule must not conclude a fault from a part that could not be
//! read.

use std::collections::HashSet;

use crate::kubernetes::kinds::POD_DISRUPTION_BUDGET;
use crate::kubernetes::{Object, Selector};
use crate::policies::ha_pdb::autoscaler::TARGET;
use crate::policies::ha_pdb::budget::Budget;
use crate::policies::ha_pdb::index::SelectorIndex;
use crate::policies::ha_pdb::kind::WorkloadKind;
use crate::policies::ha_pdb::labels::{Labels, Text};
use crate::policies::ha_pdb::settings::HaPdbSettings;
use crate::policies::ha_pdb::snapshot::{Pool, Snapshot};
use crate::policies::ha_pdb::workload::Workload;
use crate::value::json::Json;
use crate::value::placeholder;

/// The parts that could still be read of a namespace's malformed or incomplete objects.
#[derive(Default)]
pub struct UnreadableObjects<'a> {
    selectors: Vec<Selector<'a>>,
    /// The labels of pods whose number is not known.
    pub pods: Vec<Labels<'a>>,
    /// The names of the workloads under autoscalers.
    targets: HashSet<Text<'a>>,
}

impl<'a> UnreadableObjects<'a> {
    pub fn add(&mut self, object: &Object<'a>, options: &HaPdbSettings) {
        let group = object.group();
        if object.is(&POD_DISRUPTION_BUDGET) {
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

/// The workloads and pools whose verdict an unreadable object could change.
pub struct Uncertain<'s> {
    unreadable: &'s UnreadableObjects<'s>,
    index: SelectorIndex<'s>,
    pools: HashSet<&'s Selector<'s>>,
}

impl<'s> Uncertain<'s> {
    pub fn new(unreadable: &'s UnreadableObjects<'s>, snapshot: &Snapshot<'s>) -> Self {
        let workloads = snapshot.members.iter().map(|member| member.workload);
        let targets = workloads.filter(|workload| unreadable.targets.contains(workload.name()));
        let pods = targets
            .map(|workload| &workload.pod_labels)
            .chain(&unreadable.pods);
        let covers = pods.flat_map(|labels| snapshot.covers(labels));
        Self {
            unreadable,
            index: SelectorIndex::new(unreadable.selectors.iter()),
            pools: covers.map(|cover| cover.pool.selector).collect(),
        }
    }

    pub fn has_pool(&self, pool: &Pool<'_>) -> bool {
        self.pools.contains(pool.selector)
    }

    pub fn has_workload(&self, workload: &Workload<'_>) -> bool {
        let candidates = self.index.candidates(&workload.pod_labels);
        let mut selectors =
            (candidates.iter()).filter_map(|position| self.unreadable.selectors.get(*position));
        self.unreadable.targets.contains(workload.name())
            || selectors.any(|selector| selector.selects_any(&workload.pod_labels))
    }
}

/// Finds a budget that would select a workload, for some value of a placeholder or a run-time label.
pub struct PossibleBudgets<'s> {
    all: Vec<&'s Budget<'s>>,
    with_placeholders: Vec<&'s Budget<'s>>,
}

impl<'s> PossibleBudgets<'s> {
    pub fn new(all: Vec<&'s Budget<'s>>) -> Self {
        let has_placeholder = |budget: &&Budget<'_>| {
            budget.selector.has_placeholder() || placeholder::is_open(&budget.object.namespace)
        };
        let with_placeholders = all.iter().copied().filter(has_placeholder).collect();
        Self {
            all,
            with_placeholders,
        }
    }

    pub fn over(&self, workload: &Workload<'_>) -> Option<&'s Budget<'s>> {
        let (namespace, labels) = (&workload.object.namespace, &workload.pod_labels);
        let is_unknown = labels.has_unknown_value() || placeholder::is_open(namespace);
        let budgets = if is_unknown {
            &self.all
        } else {
            &self.with_placeholders
        };
        budgets.iter().copied().find(|budget| {
            placeholder::may_equal(&budget.object.namespace, namespace)
                && budget.selector.may_match(labels)
        })
    }
}
