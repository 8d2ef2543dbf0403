//! The budgets that select nothing, among which a workload without one finds its near miss.

use std::collections::{HashMap, HashSet};

use crate::kubernetes::LabelTest;
use crate::policies::ha_pdb::budget::{Budget, likely_names};
use crate::policies::ha_pdb::index::Index;
use crate::policies::ha_pdb::labels::{LabelValue, Labels};
use crate::policies::ha_pdb::near_miss::{NearMiss, Offer};
use crate::policies::ha_pdb::snapshot::Snapshot;
use crate::policies::ha_pdb::workload::Workload;

/// How many budgets are tried per clue. One that more of them share says little, and trying them all would
/// be quadratic.
const PER_CLUE: usize = 8;

/// What may tie a budget to a workload in its namespace.
#[derive(PartialEq, Eq, Hash)]
enum Clue<'s> {
    Name(&'s str),
    Label(&'s str, &'s str),
    Namespace,
}

pub struct Unused<'s> {
    by_clue: HashMap<(&'s str, Clue<'s>), Vec<&'s Budget<'s>>>,
    /// One budget for each distinct selector, in the order of `index`.
    distinct: Vec<&'s Budget<'s>>,
    index: Index<'s>,
}

impl<'s> Unused<'s> {
    pub fn new(snapshots: impl Iterator<Item = &'s Snapshot<'s>>) -> Self {
        let mut by_clue: HashMap<_, Vec<_>> = HashMap::new();
        let (mut distinct, mut seen) = (Vec::new(), HashSet::new());
        for (budget, _) in snapshots
            .flat_map(Snapshot::budgets)
            .filter(|(_, pool)| pool.members == 0)
        {
            let requirements = budget.selector.requirements();
            let labels = requirements
                .iter()
                .filter_map(|requirement| match &requirement.test {
                    LabelTest::Equals(value) => Some(Clue::Label(&requirement.key, value)),
                    _ => None,
                });
            for clue in labels.chain([Clue::Name(budget.name()), Clue::Namespace]) {
                let budgets = by_clue
                    .entry((&*budget.object.namespace, clue))
                    .or_default();
                budgets.extend((budgets.len() < PER_CLUE).then_some(budget));
            }
            // A selector that asks for no label matches pods anywhere, and points to none of them.
            let is_specific = requirements.iter().any(|requirement| {
                matches!(requirement.test, LabelTest::Equals(_) | LabelTest::In(_))
            });
            if is_specific && seen.insert(&budget.selector) {
                distinct.push(budget);
            }
        }
        let index = Index::new(distinct.iter().map(|budget| &budget.selector));
        Self {
            by_clue,
            distinct,
            index,
        }
    }

    pub fn near_miss(&self, workload: &'s Workload<'s>) -> Option<NearMiss<'s>> {
        let (namespace, pods) = (&*workload.object.namespace, &workload.pod_labels);
        let mut matching = self
            .index
            .candidates(pods)
            .into_iter()
            .filter_map(|position| self.distinct.get(position));
        if let Some(budget) = matching.find(|budget| {
            budget.object.namespace != namespace && budget.selector.selects_any(pods)
        }) {
            return Some(NearMiss::Namespace(budget));
        }
        let names = likely_names(workload.name());
        let own_labels = Labels::read(workload.object.metadata("labels")).unwrap_or_default();
        let labels = pods
            .iter()
            .chain(own_labels.iter())
            .filter_map(|(key, value)| match value {
                LabelValue::Fixed(value) => Some(Clue::Label(key, value)),
                _ => None,
            });
        let mut budgets = Vec::new();
        for clue in labels
            .chain(names.iter().map(|name| Clue::Name(name)))
            .chain([Clue::Namespace])
        {
            budgets.extend(
                self.by_clue
                    .get(&(namespace, clue))
                    .into_iter()
                    .flatten()
                    .copied(),
            );
        }
        NearMiss::find(workload, budgets.into_iter(), Offer::Unused)
    }
}
