//! The budgets that select no pod. One of them may have been meant for a workload that has none.

use std::collections::{HashMap, HashSet};

use crate::kubernetes::LabelTest;
use crate::policies::ha_pdb::budget::{Budget, likely_names};
use crate::policies::ha_pdb::index::SelectorIndex;
use crate::policies::ha_pdb::labels::{LabelValue, Labels};
use crate::policies::ha_pdb::near_miss::{Candidates, NearMiss};
use crate::policies::ha_pdb::snapshot::Snapshot;
use crate::policies::ha_pdb::workload::Workload;

/// The most budgets that are tried for one search key. A key that more budgets share says little,
/// and trying them all would take quadratic time.
const MAX_BUDGETS_PER_KEY: usize = 8;

/// Something that a budget and a workload in its namespace may have in common.
#[derive(PartialEq, Eq, Hash)]
enum SearchKey<'s> {
    Name(&'s str),
    Label(&'s str, &'s str),
    Namespace,
}

pub struct UnusedBudgets<'s> {
    by_key: HashMap<(&'s str, SearchKey<'s>), Vec<&'s Budget<'s>>>,
    /// One budget for each distinct selector, in the order of `index`.
    distinct: Vec<&'s Budget<'s>>,
    index: SelectorIndex<'s>,
}

impl<'s> UnusedBudgets<'s> {
    pub fn new(snapshots: impl Iterator<Item = &'s Snapshot<'s>>) -> Self {
        let mut by_key: HashMap<_, Vec<_>> = HashMap::new();
        let (mut distinct, mut seen) = (Vec::new(), HashSet::new());
        for (budget, _) in snapshots
            .flat_map(Snapshot::budgets)
            .filter(|(_, pool)| pool.members == 0)
        {
            let requirements = budget.selector.requirements();
            let labels = requirements
                .iter()
                .filter_map(|requirement| match &requirement.test {
                    LabelTest::Equals(value) => Some(SearchKey::Label(&requirement.key, value)),
                    _ => None,
                });
            for key in labels.chain([SearchKey::Name(budget.name()), SearchKey::Namespace]) {
                let budgets = by_key.entry((&*budget.object.namespace, key)).or_default();
                budgets.extend((budgets.len() < MAX_BUDGETS_PER_KEY).then_some(budget));
            }
            // A selector that asks for no label matches pods anywhere, and points to none of them.
            let is_specific = requirements.iter().any(|requirement| {
                matches!(requirement.test, LabelTest::Equals(_) | LabelTest::In(_))
            });
            if is_specific && seen.insert(&budget.selector) {
                distinct.push(budget);
            }
        }
        let index = SelectorIndex::new(distinct.iter().map(|budget| &budget.selector));
        Self {
            by_key,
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
                LabelValue::Fixed(value) => Some(SearchKey::Label(key, value)),
                _ => None,
            });
        let mut budgets = Vec::new();
        for key in labels
            .chain(names.iter().map(|name| SearchKey::Name(name)))
            .chain([SearchKey::Namespace])
        {
            budgets.extend(
                self.by_key
                    .get(&(namespace, key))
                    .into_iter()
                    .flatten()
                    .copied(),
            );
        }
        NearMiss::find(workload, budgets.into_iter(), Candidates::Unused)
    }
}
