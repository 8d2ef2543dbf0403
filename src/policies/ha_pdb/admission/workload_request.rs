//! A request that writes a workload, or changes its size.

use std::time::Duration;

use super::comparison::{RelatedObjects, ReportedOn, may_need_daemon_set_pods};
use super::lookups::LookupResult;
use super::{OldAndNew, Review, tolerated_if};
use crate::kubernetes::{Amount, Limit};
use crate::policies::ha_pdb::HaPdb;
use crate::policies::ha_pdb::autoscaler::Autoscaler;
use crate::policies::ha_pdb::budget::{Budget, likely_names};
use crate::policies::ha_pdb::kind::WorkloadKind;
use crate::policies::ha_pdb::near_miss::{Candidates, NearMiss};
use crate::policies::ha_pdb::rule_input::{Coverage, RuleInput};
use crate::policies::ha_pdb::rules::{self, missing_budget, overlapping_budgets};
use crate::policies::ha_pdb::snapshot::{NamespaceContents, Snapshot};
use crate::policies::ha_pdb::workload::{Size, Workload};
use crate::policy::finding::{Blame, Fault, Level};
use crate::upstream::hypershift;

/// The waits between lists, while the cache may be stale. They add up to one second, which is half
/// of the shortest timeout that Kubewarden allows.
const CACHE_RETRY_DELAYS: [Duration; 3] = [
    Duration::from_millis(50),
    Duration::from_millis(250),
    Duration::from_millis(700),
];

/// A workload before and after a request, with the autoscaler if that is what the request writes.
struct WorkloadChange<'a> {
    workload: OldAndNew<Workload<'a>>,
    autoscaler: Option<OldAndNew<Autoscaler<'a>>>,
}

impl<'a> WorkloadChange<'a> {
    fn before<'s>(&'s self, related: &'s RelatedObjects<'a>) -> NamespaceContents<'s> {
        let mut contents = related.contents();
        contents.workloads.extend(&self.workload.old);
        contents
            .autoscalers
            .extend(self.autoscaler.iter().flat_map(|edit| &edit.old));
        contents
    }

    fn after<'s>(&'s self, related: &'s RelatedObjects<'a>) -> NamespaceContents<'s> {
        let mut contents = related.contents();
        contents.workloads.insert(0, &self.workload.new);
        contents
            .autoscalers
            .extend(self.autoscaler.iter().map(|edit| &edit.new));
        contents
    }
}

impl<'a> Review<'a> {
    pub(super) fn workload_written(
        &self,
        kind: WorkloadKind<'a>,
        faults: &mut Vec<Fault>,
    ) -> LookupResult<()> {
        let workload = self.read(|object| Workload::read(object.clone(), kind))?;
        let OldAndNew { new, old } = &workload;
        let is_in_scope = |workload| self.options().is_in_scope(workload);
        if old
            .as_ref()
            .is_some_and(|old| old.has_same_pods(new) && (is_in_scope(old) || !is_in_scope(new)))
        {
            return self.workload_unchanged(new, faults);
        }
        self.workload_changed(workload, None, faults)
    }

    /// Repeats the warnings that the list of budgets alone can give.
    fn workload_unchanged(
        &self,
        workload: &Workload<'a>,
        faults: &mut Vec<Fault>,
    ) -> LookupResult<()> {
        if workload.replicas() < self.options().min_replicas
            || !self.may_report(missing_budget::RULE.id)
        {
            return Ok(());
        }
        let tolerate = |fault: Fault| fault.blame(Blame::Tolerated);
        let budgets = self
            .lookups
            .budgets_over(&[&workload.pod_labels])
            .map_err(|fault| tolerate(*fault))?;
        let contents = NamespaceContents {
            workloads: vec![workload],
            budgets: budgets.iter().collect(),
            autoscalers: Vec::new(),
        };
        let snapshot = Snapshot::new(&contents);
        for &member in &snapshot.members {
            let coverage = Coverage::new(&snapshot, member, self.options());
            for mut fault in rules::judge(RuleInput::Workload(&coverage))
                .into_iter()
                .map(tolerate)
            {
                if fault.rule == missing_budget::RULE.id {
                    self.explain_missing(workload, &mut fault);
                    faults.push(fault);
                } else if fault.rule == overlapping_budgets::RULE.id {
                    faults.push(fault);
                }
            }
        }
        Ok(())
    }

    pub(super) fn workload_changed(
        &self,
        workload: OldAndNew<Workload<'a>>,
        autoscaler: Option<OldAndNew<Autoscaler<'a>>>,
        faults: &mut Vec<Fault>,
    ) -> LookupResult<()> {
        let change = &WorkloadChange {
            workload,
            autoscaler,
        };
        let makes_no_pod =
            |workload: &Workload<'_>| matches!(workload.size, Size::Replicas(0) | Size::NoPods);
        if change.workload.both().all(makes_no_pod) {
            return Ok(());
        }
        let labels: Vec<_> = change
            .workload
            .both()
            .map(|workload| &workload.pod_labels)
            .collect();
        let new = &change.workload.new;
        let budgets = self.lookups.budgets_over(&labels);
        let mut found = (budgets.and_then(|budgets| self.judge_change(change, budgets)))
            .map_err(|fault| tolerated_if(makes_no_pod(new), fault))?;
        if found
            .iter()
            .any(|fault| self.is_denial_for_no_budget(fault))
        {
            let budgets = self.fresh_budgets(new)?;
            if !budgets.is_empty() {
                found = self.judge_change(change, budgets)?;
            }
        }
        for fault in found
            .iter_mut()
            .filter(|fault| fault.rule == missing_budget::RULE.id)
        {
            self.explain_missing(new, fault);
            if self.is_denial_for_no_budget(fault) {
                fault.fix += " If the budget comes later in the same apply, as in kustomize's order, run the apply again.";
            }
        }
        faults.append(&mut found);
        Ok(())
    }

    fn judge_change(
        &self,
        change: &WorkloadChange<'a>,
        budgets: Vec<Budget<'a>>,
    ) -> LookupResult<Vec<Fault>> {
        let new = &change.workload.new;
        let related = self.related_to_workload(change, budgets)?;
        let mut faults = Vec::new();
        for (subject, mut fault) in
            self.compare(&change.before(&related), &change.after(&related))?
        {
            let is_own =
                matches!(subject, ReportedOn::Workload(workload) if std::ptr::eq(workload, new));
            let is_relevant = match subject {
                _ if self.request.is_end_state() => is_own,
                // The budget's other pods were not looked up, and only these verdicts do not depend
                // on them.
                ReportedOn::Budget(budget) if !new.is_scalable() && budget.always_blocks() => {
                    fault.blame = Blame::Tolerated;
                    true
                }
                ReportedOn::Budget(budget) if !new.is_scalable() => budget.limit.needs_scale(),
                ReportedOn::Budget(budget) => {
                    fault.blame == Blame::Passing || budget.selector.selects_any(&new.pod_labels)
                }
                ReportedOn::Workload(_) => {
                    is_own
                        || (fault.blame == Blame::Passing && fault.rule != missing_budget::RULE.id)
                }
            };
            if !is_relevant {
                continue;
            }
            if fault.rule == missing_budget::RULE.id && change.autoscaler.is_none() {
                self.blame_author(&mut fault);
                // Flux dry-runs a whole stage before it writes any of it.
                if self.request.dry_run
                    || !self.request.sub_resource.is_empty()
                    || self.options().is_workload_first(self.request)
                {
                    fault.blame = fault.blame.min(Blame::Passing);
                }
            }
            if !is_own || change.autoscaler.is_some() {
                fault.field = None;
            }
            faults.push(fault);
        }
        Ok(faults)
    }

    /// Looks up each further kind only if a verdict depends on it.
    fn related_to_workload(
        &self,
        change: &WorkloadChange<'a>,
        budgets: Vec<Budget<'a>>,
    ) -> LookupResult<RelatedObjects<'a>> {
        let new = &change.workload.new;
        let mut related = RelatedObjects {
            budgets,
            ..RelatedObjects::default()
        };
        if !new.is_scalable() {
            return Ok(related);
        }
        let is_partial = |budget: &Budget<'_>| {
            let pods = budget.selector.select(&new.pod_labels);
            !pods.is_all() && !pods.is_none()
        };
        // An integer `maxUnavailable` allows that many evictions, whoever else is in the pool.
        let is_pooled = |budget: &&Budget<'_>| {
            !matches!(budget.limit, Limit::MaxUnavailable(Amount::Count(1..))) || is_partial(budget)
        };
        let pooled: Vec<_> = related
            .budgets
            .iter()
            .filter(is_pooled)
            .map(|budget| &budget.selector)
            .collect();
        if !pooled.is_empty() {
            related.workloads =
                self.workloads_under(WorkloadKind::scalable(self.options()), &pooled)?;
            related
                .workloads
                .retain(|other| other.kind != new.kind || other.name() != new.name());
        }

        let size_matters = !pooled.is_empty()
            || related
                .budgets
                .iter()
                .any(|budget| budget.limit != Limit::ONE_AT_A_TIME);
        let is_covered = related
            .budgets
            .iter()
            .any(|budget| budget.selector.selects_any(&new.pod_labels));
        let floor_decides = |workload: &Workload<'_>| {
            (1..self.options().min_replicas).contains(&workload.replicas())
        };
        let may_be_missing = !is_covered
            && self.options().is_in_scope(new)
            && !hypershift::is_control_plane_component(&new.object)
            && self.may_report(missing_budget::RULE.id);
        let wants_floors = match change.autoscaler {
            Some(_) => !related.workloads.is_empty(),
            None => size_matters || (may_be_missing && change.workload.both().any(floor_decides)),
        };
        if wants_floors {
            related.autoscalers = self.lookups.autoscalers()?;
            related.autoscalers.retain(|other| {
                change
                    .autoscaler
                    .as_ref()
                    .is_none_or(|edit| edit.new.name != other.name)
            });
        }

        // The pods of Jobs and DaemonSets also decide whether a budget is too loose. Only an audit
        // pays for looking them up.
        let mut others = if self.request.is_end_state() && size_matters {
            let selectors: Vec<_> = related
                .budgets
                .iter()
                .map(|budget| &budget.selector)
                .collect();
            self.workloads_under(self.unscalable_kinds(), &selectors)?
        } else if may_need_daemon_set_pods(&change.after(&related)) {
            self.workloads_under([WorkloadKind::DaemonSet], &pooled)?
        } else {
            Vec::new()
        };
        related.workloads.append(&mut others);
        Ok(related)
    }

    fn is_denial_for_no_budget(&self, fault: &Fault) -> bool {
        let level = || {
            self.settings
                .common
                .weigh::<HaPdb>(fault.clone(), self.request, self.world)
                .map(|finding| finding.level)
        };
        let may_deny = !self.request.is_end_state() && self.request.sub_resource.is_empty();
        fault.rule == missing_budget::RULE.id && may_deny && level() == Some(Level::Deny)
    }

    /// Looks again for the workload's budget, because the cache behind lists may lack one that Helm
    /// has just written. A get finds a budget with a likely name at once. For any other name,
    /// nothing tells whether the cache is stale, so the list is repeated after a wait.
    fn fresh_budgets(&self, workload: &Workload<'_>) -> LookupResult<Vec<Budget<'a>>> {
        for name in likely_names(workload.name()) {
            let budget = self.lookups.budget(&name)?;
            if let Some(budget) =
                budget.filter(|budget| budget.selector.selects_any(&workload.pod_labels))
            {
                return Ok(vec![budget]);
            }
        }
        for pause in CACHE_RETRY_DELAYS {
            self.world.pause(pause);
            self.lookups.list_budgets()?;
            let budgets = self.lookups.budgets_over(&[&workload.pod_labels])?;
            if !budgets.is_empty() {
                return Ok(budgets);
            }
        }
        Ok(Vec::new())
    }

    /// Adds the budget that nearly matches to the message, from the list that was already fetched.
    fn explain_missing(&self, workload: &Workload<'_>, fault: &mut Fault) {
        // Another workload's budget that cannot be read takes away a hint, not the verdict.
        let budgets = self.lookups.all_budgets().unwrap_or_default();
        if let Some(miss) = NearMiss::find(workload, budgets.iter(), Candidates::Any) {
            missing_budget::name_near_miss(fault, &miss);
        }
    }
}
