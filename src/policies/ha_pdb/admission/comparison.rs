//! Tells the faults that a request brings about from those that were there before.

use std::collections::HashSet;

use super::lookups::LookupResult;
use super::{Review, blame_for};
use crate::kubernetes::{Object, Selector};
use crate::policies::ha_pdb::autoscaler::Autoscaler;
use crate::policies::ha_pdb::budget::Budget;
use crate::policies::ha_pdb::kind::WorkloadKind;
use crate::policies::ha_pdb::rule_input::{Coverage, RuleInput};
use crate::policies::ha_pdb::rules::{
    self, blocks_drain, budget_too_loose, overlapping_budgets, pins_single_replica,
};
use crate::policies::ha_pdb::settings::HaPdbSettings;
use crate::policies::ha_pdb::snapshot::{NamespaceContents, Snapshot};
use crate::policies::ha_pdb::workload::Workload;
use crate::policy::finding::Fault;

/// The most pairs of a workload and a budget that one request examines, at a cost of about 200
/// million fuel. A workload usually has one budget, so real namespaces stay far below this.
const MAX_PAIRS: usize = 50_000;

/// The objects that were looked up, without the request's own object.
#[derive(Default)]
pub struct RelatedObjects<'a> {
    pub workloads: Vec<Workload<'a>>,
    pub budgets: Vec<Budget<'a>>,
    pub autoscalers: Vec<Autoscaler<'a>>,
}

impl RelatedObjects<'_> {
    pub fn contents(&self) -> NamespaceContents<'_> {
        NamespaceContents {
            workloads: self.workloads.iter().collect(),
            budgets: self.budgets.iter().collect(),
            autoscalers: self.autoscalers.iter().collect(),
        }
    }
}

/// The object on which a fault is reported in an end state.
#[derive(Clone, Copy)]
pub enum ReportedOn<'s> {
    Workload(&'s Workload<'s>),
    Budget(&'s Budget<'s>),
}

impl<'s> ReportedOn<'s> {
    fn object(self) -> &'s Object<'s> {
        match self {
            Self::Workload(workload) => &workload.object,
            Self::Budget(budget) => &budget.object,
        }
    }

    fn key(self) -> (&'s str, &'s str) {
        match self {
            Self::Workload(workload) => (workload.kind.name(), workload.name()),
            Self::Budget(budget) => ("", budget.name()),
        }
    }
}

impl<'a> Review<'a> {
    /// The faults after the request: each is blamed by whether it was there before.
    pub(super) fn compare<'s>(
        &self,
        before: &NamespaceContents<'s>,
        after: &NamespaceContents<'s>,
    ) -> LookupResult<Vec<(ReportedOn<'s>, Fault)>> {
        let mut faults = faults_in(after, self.options())?;
        faults.retain(|(subject, fault)| !self.exempts(&fault.rule, subject.object()));
        if faults.is_empty() {
            return Ok(faults);
        }
        let earlier = faults_in(before, self.options())?;
        let earlier: HashSet<_> = earlier
            .iter()
            .map(|(subject, fault)| (subject.key(), &*fault.rule))
            .collect();
        for (subject, fault) in &mut faults {
            let had = |rule| earlier.contains(&(subject.key(), rule));
            // A budget that allowed nothing is no worse now, and an overlap hides a loose budget.
            let blocking = [blocks_drain::RULE.id, pins_single_replica::RULE.id];
            let is_old = had(&fault.rule)
                || (blocking.contains(&&*fault.rule) && blocking.into_iter().any(had))
                || (fault.rule == budget_too_loose::RULE.id && had(overlapping_budgets::RULE.id));
            fault.blame = blame_for(is_old);
        }
        Ok(faults)
    }

    /// The kinds without `/scale`, whose pods block a budget that needs its owners' replica counts.
    /// A write is judged by the Jobs that exist. An end state also counts those that a CronJob will
    /// create.
    pub(super) fn unscalable_kinds(&self) -> impl Iterator<Item = WorkloadKind<'a>> {
        let scheduled = self.request.is_end_state().then_some(WorkloadKind::CronJob);
        [WorkloadKind::Job, WorkloadKind::DaemonSet]
            .into_iter()
            .chain(scheduled)
    }

    /// The workloads of these kinds under any of the selectors.
    pub(super) fn workloads_under(
        &self,
        kinds: impl IntoIterator<Item = WorkloadKind<'a>>,
        selectors: &[&Selector<'_>],
    ) -> LookupResult<Vec<Workload<'a>>> {
        let mut workloads = Vec::new();
        for kind in kinds {
            workloads.append(&mut self.lookups.workloads_under(kind, selectors)?);
        }
        Ok(workloads)
    }
}

fn faults_in<'s>(
    contents: &NamespaceContents<'s>,
    options: &HaPdbSettings,
) -> LookupResult<Vec<(ReportedOn<'s>, Fault)>> {
    let snapshot = Snapshot::within(MAX_PAIRS, contents)?;
    let on_workloads = snapshot.members.iter().flat_map(|&member| {
        let faults = rules::judge(RuleInput::Workload(&Coverage::new(
            &snapshot, member, options,
        )));
        faults
            .into_iter()
            .map(move |fault| (ReportedOn::Workload(member.workload), fault))
    });
    let on_budgets = snapshot.budgets().flat_map(|(budget, pool)| {
        let faults = rules::judge(RuleInput::Pool(budget, pool));
        faults
            .into_iter()
            .map(move |fault| (ReportedOn::Budget(budget), fault))
    });
    Ok(on_workloads.chain(on_budgets).collect())
}

/// Whether a budget that seems to block might allow an eviction once DaemonSets' pods are counted.
pub fn may_need_daemon_set_pods(contents: &NamespaceContents<'_>) -> bool {
    let counts_any_pod =
        |budget: &Budget<'_>| !budget.limit.needs_scale() && !budget.limit.blocks_at_every_size();
    contents.budgets.iter().any(|budget| counts_any_pod(budget))
        && Snapshot::within(MAX_PAIRS, contents).is_ok_and(|snapshot| {
            let mut budgets = snapshot.budgets();
            budgets
                .any(|(budget, pool)| counts_any_pod(budget) && blocks_drain::blocks(budget, pool))
        })
}
