//! A request that writes or deletes a budget.

use super::comparison::{RelatedObjects, ReportedOn, may_need_daemon_set_pods};
use super::lookups::LookupResult;
use super::{OldAndNew, Review, blame_for, tolerated_if};
use crate::kubernetes::{Limit, Selector};
use crate::policies::ha_pdb::budget::Budget;
use crate::policies::ha_pdb::kind::WorkloadKind;
use crate::policies::ha_pdb::rule_input::RuleInput;
use crate::policies::ha_pdb::rules::{self, blocks_drain, budget_removed, missing_budget};
use crate::policies::ha_pdb::snapshot::{NamespaceContents, Snapshot};
use crate::policies::ha_pdb::workload::Workload;
use crate::policy::finding::{Blame, Fault};
use crate::upstream::controller_manager;

impl<'a> Review<'a> {
    pub(super) fn budget_written(&self, faults: &mut Vec<Fault>) -> LookupResult<()> {
        let budget = self.read(|object| Budget::read(object.clone()))?;
        let OldAndNew { new, old } = &budget;
        let was_blocking = old.as_ref().is_some_and(Budget::always_blocks);
        // Helm and Argo CD write a budget before its pods exist, so this cannot wait for them.
        let blocks_outright =
            new.is_refused_outright() || (new.always_blocks() && !self.request.is_end_state());
        if blocks_outright {
            let mut fault = blocks_drain::at_every_size(new).blame(blame_for(was_blocking));
            self.blame_author(&mut fault);
            faults.push(fault);
        }
        let earlier: Vec<_> = old
            .iter()
            .flat_map(|old| rules::judge(RuleInput::Spec(old)))
            .collect();
        for fault in rules::judge(RuleInput::Spec(new)) {
            let was_there = earlier.iter().any(|earlier| earlier.rule == fault.rule);
            faults.push(fault.blame(blame_for(was_there)));
        }
        if old
            .as_ref()
            .is_some_and(|old| old.limit == new.limit && old.selector == new.selector)
        {
            return Ok(());
        }

        let related = self.related_to_budget(&budget);
        let related = related.map_err(|fault| tolerated_if(was_blocking, fault))?;
        for (subject, mut fault) in self.compare(
            &with_budget(&related, old.as_ref()),
            &with_budget(&related, Some(new)),
        )? {
            let is_relevant = match subject {
                ReportedOn::Budget(budget) if !std::ptr::eq(budget, new) => false,
                ReportedOn::Budget(_) if blocks_outright => {
                    // The budget blocked no pod before the request, and now it does.
                    if let Some(outright) = faults.first_mut() {
                        outright.blame = outright.blame.max(fault.blame);
                    }
                    false
                }
                ReportedOn::Budget(_) => true,
                ReportedOn::Workload(workload) => {
                    fault.field = None;
                    let is_under = || new.selector.selects_any(&workload.pod_labels);
                    !self.request.is_end_state() && (fault.blame == Blame::Passing || is_under())
                }
            };
            faults.extend(is_relevant.then_some(fault));
        }
        Ok(())
    }

    /// Looks up each kind only if a verdict depends on it.
    fn related_to_budget(
        &self,
        budget: &OldAndNew<Budget<'a>>,
    ) -> LookupResult<RelatedObjects<'a>> {
        let new = &budget.new;
        let mut related = RelatedObjects::default();
        let mut selectors: Vec<_> = budget.both().map(|budget| &budget.selector).collect();
        selectors.dedup();
        let is_reselected = selectors.len() > 1;
        selectors.retain(|&selector| *selector != Selector::Nothing);
        if selectors.is_empty() || self.is_cleared_by_status(new)? {
            return Ok(related);
        }
        related.workloads =
            self.workloads_under(WorkloadKind::scalable(self.options()), &selectors)?;

        let is_partial =
            |workload: &Workload<'_>| !new.selector.select(&workload.pod_labels).is_all();
        if new.limit != Limit::ONE_AT_A_TIME
            || is_reselected
            || related.workloads.iter().any(is_partial)
        {
            self.add_autoscalers(&mut related)?;
        }
        let unscalable_owners_matter = new.limit.needs_scale() && !new.always_blocks();
        // An audit reports a budget that allows nothing, even if Jobs own all of its pods.
        let may_be_reported = self.request.is_end_state() && !new.is_refused_outright() && {
            let snapshot = Snapshot::new(&with_budget(&related, Some(new)));
            snapshot.pools.iter().any(|pool| pool.allowed(new) == 0)
        };
        if unscalable_owners_matter
            || may_be_reported
            || may_need_daemon_set_pods(&with_budget(&related, Some(new)))
        {
            related
                .workloads
                .append(&mut self.workloads_under(self.unscalable_kinds(), &selectors)?);
        }
        if !self.request.is_end_state() {
            self.add_other_budgets(&mut related)?;
        }
        Ok(related)
    }

    /// Whether an audit can pass a stored budget without listing its pods' owners. The budget
    /// allows an eviction now, so only an autoscaler's minimum or a CronJob's next run could make
    /// it block.
    fn is_cleared_by_status(&self, budget: &Budget<'a>) -> LookupResult<bool> {
        if !self.request.is_end_state() || !budget.is_known_to_allow_an_eviction() {
            return Ok(false);
        }
        let has_floor =
            budget.limit != Limit::ONE_AT_A_TIME && !self.lookups.autoscalers()?.is_empty();
        let jobs = [WorkloadKind::CronJob];
        Ok(!has_floor && self.workloads_under(jobs, &[&budget.selector])?.is_empty())
    }

    pub(super) fn budget_deleted(&self, faults: &mut Vec<Fault>) -> LookupResult<()> {
        let has_object = self.request.object.size() > 0;
        if !has_object
            || self
                .request
                .is_by(&controller_manager::CASCADING_DELETE_USERS)
            || !self.may_report(budget_removed::RULE.id)
        {
            return Ok(());
        }
        let budget = self.read(|object| Budget::read(object.clone()))?.new;
        if budget.selector == Selector::Nothing {
            return Ok(());
        }
        let workloads =
            self.workloads_under(WorkloadKind::scalable(self.options()), &[&budget.selector])?;
        let mut related = RelatedObjects {
            workloads,
            ..RelatedObjects::default()
        };
        self.add_other_budgets(&mut related)?;
        if related
            .workloads
            .iter()
            .any(|workload| (1..self.options().min_replicas).contains(&workload.replicas()))
        {
            self.add_autoscalers(&mut related)?;
        }
        for (subject, fault) in self.compare(
            &with_budget(&related, Some(&budget)),
            &with_budget(&related, None),
        )? {
            if let ReportedOn::Workload(workload) = subject
                && fault.rule == missing_budget::RULE.id
                && fault.blame == Blame::Passing
                && !self.exempts(budget_removed::RULE.id, &workload.object)
            {
                faults.extend(rules::judge(RuleInput::Removal(&budget, workload)));
            }
        }
        Ok(())
    }

    fn add_autoscalers(&self, related: &mut RelatedObjects<'a>) -> LookupResult<()> {
        if !related.workloads.is_empty() {
            related.autoscalers = self.lookups.autoscalers()?;
        }
        Ok(())
    }

    fn add_other_budgets(&self, related: &mut RelatedObjects<'a>) -> LookupResult<()> {
        let labels: Vec<_> = related
            .workloads
            .iter()
            .map(|workload| &workload.pod_labels)
            .collect();
        if !labels.is_empty() {
            related.budgets = self.lookups.budgets_over(&labels)?;
            related
                .budgets
                .retain(|other| other.name() != self.request.object.name);
        }
        Ok(())
    }
}

fn with_budget<'s>(
    related: &'s RelatedObjects<'s>,
    budget: Option<&'s Budget<'s>>,
) -> NamespaceContents<'s> {
    let mut contents = related.contents();
    contents.budgets.extend(budget);
    contents
}
