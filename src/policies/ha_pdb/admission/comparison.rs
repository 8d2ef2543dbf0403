//! Tells the faults that a request brings about from those that were there before.

use std::collections::HashSet;

use super::Review;
use super::cluster::Answer;
use crate::kubernetes::{Object, Selector};
use crate::policies::ha_pdb::autoscaler::Autoscaler;
use crate::policies::ha_pdb::budget::Budget;
use crate::policies::ha_pdb::focus::{Coverage, Focus};
use crate::policies::ha_pdb::kind::WorkloadKind;
use crate::policies::ha_pdb::rules::{
    self, blocks_drain, budget_too_loose, overlapping_budgets, pins_single_replica,
};
use crate::policies::ha_pdb::settings::HaPdbSettings;
use crate::policies::ha_pdb::snapshot::{Contents, Snapshot};
use crate::policies::ha_pdb::workload::Workload;
use crate::policy::finding::{Blame, Fault};

/// A workload has one budget, so real namespaces stay far below this. It costs about 200 million fuel.
const MOST_PAIRS: usize = 50_000;

/// What has been looked up, without the request's own object.
#[derive(Default)]
pub struct Surroundings<'a> {
    pub workloads: Vec<Workload<'a>>,
    pub budgets: Vec<Budget<'a>>,
    pub autoscalers: Vec<Autoscaler<'a>>,
}

impl Surroundings<'_> {
    pub fn contents(&self) -> Contents<'_> {
        Contents {
            workloads: self.workloads.iter().collect(),
            budgets: self.budgets.iter().collect(),
            autoscalers: self.autoscalers.iter().collect(),
        }
    }
}

/// What a fault is reported on in an end state.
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
    /// The faults after the request: [`Blame::Passing`] if new, [`Blame::Tolerated`] if not.
    pub(super) fn compare<'s>(
        &self,
        before: &Contents<'s>,
        after: &Contents<'s>,
    ) -> Answer<Vec<(ReportedOn<'s>, Fault)>> {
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
            fault.blame = if is_old {
                Blame::Tolerated
            } else {
                Blame::Passing
            };
        }
        Ok(faults)
    }

    /// The kinds whose pods zero a budget that needs its owners' scale. A write is judged by the Jobs that
    /// there are, and an end state by those that a CronJob will make too.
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
    ) -> Answer<Vec<Workload<'a>>> {
        let mut workloads = Vec::new();
        for kind in kinds {
            workloads.append(&mut self.cluster.workloads_under(kind, selectors)?);
        }
        Ok(workloads)
    }
}

fn faults_in<'s>(
    contents: &Contents<'s>,
    options: &HaPdbSettings,
) -> Answer<Vec<(ReportedOn<'s>, Fault)>> {
    let snapshot = Snapshot::within(MOST_PAIRS, contents)?;
    let on_workloads = snapshot.members.iter().flat_map(|&member| {
        let faults = rules::judge(Focus::Workload(&Coverage::new(&snapshot, member, options)));
        faults
            .into_iter()
            .map(move |fault| (ReportedOn::Workload(member.workload), fault))
    });
    let on_budgets = snapshot.budgets().flat_map(|(budget, pool)| {
        let faults = rules::judge(Focus::Pool(budget, pool));
        faults
            .into_iter()
            .map(move |fault| (ReportedOn::Budget(budget), fault))
    });
    Ok(on_workloads.chain(on_budgets).collect())
}

/// Whether the pods of DaemonSets could be what lets a budget that seems to block allow an eviction.
pub fn may_lack_pods(contents: &Contents<'_>) -> bool {
    let counts_any_pod =
        |budget: &Budget<'_>| !budget.limit.needs_scale() && !budget.limit.blocks_at_every_size();
    contents.budgets.iter().any(|budget| counts_any_pod(budget))
        && Snapshot::within(MOST_PAIRS, contents).is_ok_and(|snapshot| {
            let mut budgets = snapshot.budgets();
            budgets
                .any(|(budget, pool)| counts_any_pod(budget) && blocks_drain::blocks(budget, pool))
        })
}
