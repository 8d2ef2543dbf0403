//! Works out the budget that a workload lacks: one that selects its pods and no others, and so itself passes.

use std::collections::{HashMap, HashSet};

use super::manifest;
use crate::kubernetes::{LabelTest, Requirement, Selector};
use crate::policies::ha_pdb::budget::likely_names;
use crate::policies::ha_pdb::index::SelectorIndex;
use crate::policies::ha_pdb::labels::JOB_NAME;
use crate::policies::ha_pdb::snapshot::Snapshot;
use crate::policies::ha_pdb::workload::Workload;

/// The number of other workloads that one round excludes from a selector.
const EXCLUSIONS_PER_ROUND: usize = 4;
const MAX_ROUNDS: usize = 16;

struct DraftBudget<'s> {
    workload: &'s Workload<'s>,
    requirements: Vec<Requirement<'s>>,
    /// Another workload that the requirements select.
    also_selected: Option<&'s Workload<'s>>,
    is_final: bool,
}

/// Gives each workload's budget as YAML, or else another workload whose pods no selector can tell
/// from its own.
pub fn budgets_for<'s>(
    workloads: impl Iterator<Item = &'s Workload<'s>>,
    snapshot: &Snapshot<'s>,
) -> Vec<Result<String, &'s Workload<'s>>> {
    let mut drafts: Vec<_> = workloads.map(DraftBudget::new).collect();
    for _ in 0..MAX_ROUNDS {
        let open: Vec<_> = drafts.iter_mut().filter(|draft| !draft.is_final).collect();
        if open.is_empty() {
            break;
        }
        narrow(open, snapshot);
    }
    let mut taken: HashSet<_> = snapshot
        .budgets()
        .map(|(budget, _)| budget.name().to_owned())
        .collect();
    let write = |draft: &DraftBudget<'s>| match draft.also_selected {
        Some(also_selected) => Err(also_selected),
        None => {
            let name = draft.workload.name();
            let mut names = likely_names(name)
                .into_iter()
                .chain((2_u64..).map(|number| format!("{name}-pdb-{number}")));
            let name = names
                .find(|name| taken.insert(name.clone()))
                .unwrap_or_default();
            Ok(manifest::budget(
                &name,
                &draft.workload.object.namespace,
                &draft.requirements,
            ))
        }
    };
    drafts.iter().map(write).collect()
}

/// Finds other workloads under each draft's selector, in one pass over the namespace, and excludes
/// them.
fn narrow<'s>(drafts: Vec<&mut DraftBudget<'s>>, snapshot: &Snapshot<'s>) {
    let selectors: Vec<_> = drafts
        .iter()
        .map(|draft| Selector::All(draft.requirements.clone()))
        .collect();
    let mut selected: HashMap<_, Vec<&Workload<'_>>> = HashMap::new();
    let distinct: Vec<_> = selectors
        .iter()
        .filter(|&selector| selected.insert(selector, Vec::new()).is_none())
        .collect();
    let index = SelectorIndex::new(distinct.iter().copied());
    for workload in snapshot.members.iter().map(|member| member.workload) {
        for selector in index
            .candidates(&workload.pod_labels)
            .into_iter()
            .filter_map(|position| distinct.get(position))
        {
            if let Some(found) = selected.get_mut(selector)
                && found.len() <= EXCLUSIONS_PER_ROUND
                && selector.selects_any(&workload.pod_labels)
            {
                found.push(workload);
            }
        }
    }
    for (draft, selector) in drafts.into_iter().zip(&selectors) {
        draft.exclude(selected.get(selector).map_or(&[], Vec::as_slice));
    }
}

impl<'s> DraftBudget<'s> {
    /// Starts from the workload's own selector, whose labels do not change from release to release.
    fn new(workload: &'s Workload<'s>) -> Self {
        let requirements = match workload.object.field("spec.selector", Selector::read) {
            Ok(own)
                if !own.requirements().is_empty() && own.select(&workload.pod_labels).is_all() =>
            {
                own.requirements().to_vec()
            }
            _ => workload.pod_labels.as_requirements().collect(),
        };
        Self {
            workload,
            requirements,
            also_selected: None,
            is_final: false,
        }
    }

    fn exclude(&mut self, selected: &[&'s Workload<'s>]) {
        self.also_selected = None;
        for &other in selected
            .iter()
            .filter(|&&other| !std::ptr::eq(other, self.workload))
        {
            self.also_selected = Some(other);
            let excludes =
                |requirement: &Requirement<'_>| requirement.select(&other.pod_labels).is_none();
            if self.requirements.iter().any(excludes) {
                continue;
            }
            // Excluding Jobs as such also keeps out those that come later.
            let keys = [JOB_NAME]
                .into_iter()
                .chain(other.pod_labels.iter().map(|(key, _)| key));
            let mut absent = keys
                .filter(|key| self.workload.pod_labels.get(key).is_none())
                .map(|key| Requirement {
                    key: key.into(),
                    test: LabelTest::DoesNotExist,
                });
            let no_jobs = absent.next();
            match no_jobs
                .into_iter()
                .chain(self.workload.pod_labels.as_requirements())
                .chain(absent)
                .find(excludes)
            {
                Some(requirement) => self.requirements.push(requirement),
                None => {
                    self.is_final = true;
                    return;
                }
            }
        }
        self.is_final = self.also_selected.is_none();
    }
}
