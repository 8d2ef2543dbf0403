//! One namespace's workloads, budgets and autoscalers, and which budget covers which pods.

use std::collections::HashMap;
use std::ops::Range;

use super::autoscaler::Autoscaler;
use super::budget::Budget;
use super::index::SelectorIndex;
use super::labels::Labels;
use super::pods::PodSet;
use super::workload::{Size, Workload};
use crate::kubernetes::Selector;
use crate::policy::finding::{Action, Fault, Finding};

/// The objects that a snapshot is made of.
pub(super) struct NamespaceContents<'s> {
    pub workloads: Vec<&'s Workload<'s>>,
    pub budgets: Vec<&'s Budget<'s>>,
    pub autoscalers: Vec<&'s Autoscaler<'s>>,
}

/// A workload at the size that budgets are judged at.
#[derive(Clone, Copy)]
pub(super) struct Member<'s> {
    pub workload: &'s Workload<'s>,
    /// The autoscaler that sets the size: one that is paused at a replica count, or else the one
    /// with the lowest minimum. An HPA does not count while the workload is at zero.
    pub autoscaler: Option<&'s Autoscaler<'s>>,
}

impl Member<'_> {
    /// The workload at its `replicas`, whatever an autoscaler may make of it.
    pub fn as_written(self) -> Self {
        Self {
            autoscaler: None,
            ..self
        }
    }

    /// The number of pods that are certain to run.
    pub fn size(&self) -> u64 {
        match (self.autoscaler, self.workload.size) {
            (Some(autoscaler), _) => autoscaler.floor.into(),
            (None, Size::Replicas(pods) | Size::Unscalable(pods)) => pods.into(),
            (None, Size::Transient | Size::PerNode | Size::NoPods) => 0,
        }
    }

    /// How many of `pods` exist at that size.
    pub fn count(&self, pods: &PodSet) -> u64 {
        pods.count(&self.ordinals())
    }

    /// Whether any of `pods` exists, now or when a Job next runs.
    pub fn has_any(&self, pods: &PodSet) -> bool {
        match self.workload.size {
            Size::Replicas(_) => self.count(pods) > 0,
            Size::Unscalable(_) | Size::Transient | Size::PerNode => !pods.is_none(),
            Size::NoPods => false,
        }
    }

    fn ordinals(&self) -> Range<u64> {
        let first = u64::from(self.workload.first_ordinal);
        first..first + self.size()
    }
}

/// The pods that one selector picks, and the budgets that use it.
pub(super) struct Pool<'s> {
    pub selector: &'s Selector<'s>,
    pub budgets: Vec<&'s Budget<'s>>,
    /// The selected pods, all taken to be healthy.
    pub healthy: u64,
    /// The replicas of their controllers, whether selected or not.
    pub scale: u64,
    /// How many workloads have a healthy pod here.
    pub members: usize,
    /// The workload to name in messages. An autoscaled one is preferred, then one that has pods.
    pub example: Option<Member<'s>>,
    /// A Job, CronJob or DaemonSet with a pod here.
    pub unscalable: Option<&'s Workload<'s>>,
    /// Whether a Job or a CronJob adds pods for a time.
    pub transient: bool,
    /// Whether a DaemonSet adds an unknown number of pods.
    pub per_node: bool,
}

impl<'s> Pool<'s> {
    fn new(selector: &'s Selector<'s>) -> Self {
        Self {
            selector,
            budgets: Vec::new(),
            healthy: 0,
            scale: 0,
            members: 0,
            example: None,
            unscalable: None,
            transient: false,
            per_node: false,
        }
    }

    fn add(&mut self, member: Member<'s>, pods: &PodSet) {
        self.members += usize::from(member.size() > 0);
        self.healthy = self.healthy.saturating_add(member.count(pods));
        self.transient |= member.workload.size == Size::Transient;
        self.per_node |= member.workload.size == Size::PerNode;
        if member.workload.is_scalable() {
            self.scale = self.scale.saturating_add(member.size());
        } else {
            self.unscalable.get_or_insert(member.workload);
        }
        let rank = |member: Member<'_>| (member.autoscaler.is_some(), member.size() > 0);
        if self.example.is_none_or(|first| rank(first) < rank(member)) {
            self.example = Some(member);
        }
    }

    /// Whether Jobs or CronJobs have pods here, and nothing else does.
    pub fn has_only_jobs(&self) -> bool {
        self.unscalable.is_some() && self.healthy == 0 && !self.per_node
    }

    /// The pod owner that makes the disruption controller give up on this budget.
    pub fn unscalable_owner(&self, budget: &Budget<'_>) -> Option<&'s Workload<'s>> {
        self.unscalable.filter(|_| budget.limit.needs_scale())
    }

    /// The budget's `status.disruptionsAllowed` with every pod healthy.
    pub fn allowed(&self, budget: &Budget<'_>) -> u64 {
        match self.unscalable_owner(budget) {
            Some(_) => 0,
            None => budget.limit.allowed(self.healthy, self.scale),
        }
    }
}

/// The part of one workload that is in one pool.
pub(super) struct Cover<'p, 's> {
    pub pool: &'p Pool<'s>,
    pub pods: PodSet,
}

pub(super) struct Snapshot<'s> {
    pub members: Vec<Member<'s>>,
    /// Budgets with equal selectors share a pool, which is worked out once.
    pub pools: Vec<Pool<'s>>,
    index: SelectorIndex<'s>,
}

impl<'s> Snapshot<'s> {
    pub fn new(contents: &NamespaceContents<'s>) -> Self {
        let mut snapshot = Self::empty(contents);
        snapshot.fill(usize::MAX);
        snapshot
    }

    /// Builds the snapshot, or returns a fault if over `limit` pairs of a workload and a selector
    /// may match. The time to judge grows with those pairs.
    pub fn within(limit: usize, contents: &NamespaceContents<'s>) -> Result<Self, Box<Fault>> {
        let mut snapshot = Self::empty(contents);
        if snapshot.fill(limit) {
            return Ok(snapshot);
        }
        let cause = format!(
            "Not checked: in this namespace over {limit} pairs of a workload and a budget may match."
        );
        let fix = "Give each budget a label under matchLabels.";
        Err(Fault::new(Finding::LOOKUP_FAILED, Action::Warn, cause, fix).into())
    }

    fn empty(contents: &NamespaceContents<'s>) -> Self {
        let pools = empty_pools(&contents.budgets);
        Self {
            members: members(contents),
            index: SelectorIndex::new(pools.iter().map(|pool| pool.selector)),
            pools,
        }
    }

    /// Puts the members into their pools. Returns false if there are over `limit` pairs.
    fn fill(&mut self, limit: usize) -> bool {
        let mut pairs = 0_usize;
        for &member in &self.members {
            let candidates = self.index.candidates(&member.workload.pod_labels);
            pairs = pairs.saturating_add(candidates.len());
            if pairs > limit {
                return false;
            }
            for position in candidates {
                let Some(pool) = self.pools.get_mut(position) else {
                    continue;
                };
                let pods = pool.selector.select(&member.workload.pod_labels);
                if member.has_any(&pods) {
                    pool.add(member, &pods);
                }
            }
        }
        true
    }

    /// The pools whose selector matches pods with these labels, at any size. They are computed on
    /// each call, so that memory stays linear however many budgets overlap.
    pub fn covers(&self, labels: &Labels<'_>) -> Vec<Cover<'_, 's>> {
        self.index
            .candidates(labels)
            .into_iter()
            .filter_map(|position| self.pools.get(position))
            .map(|pool| Cover {
                pool,
                pods: pool.selector.select(labels),
            })
            .filter(|cover| !cover.pods.is_none())
            .collect()
    }

    pub fn budgets(&self) -> impl Iterator<Item = (&'s Budget<'s>, &Pool<'s>)> {
        self.pools
            .iter()
            .flat_map(|pool| pool.budgets.iter().map(move |&budget| (budget, pool)))
    }
}

fn members<'s>(contents: &NamespaceContents<'s>) -> Vec<Member<'s>> {
    let mut by_target: HashMap<_, Vec<_>> = HashMap::with_capacity(contents.autoscalers.len());
    for &autoscaler in &contents.autoscalers {
        let target = (&*autoscaler.target_kind, &*autoscaler.target_name);
        by_target.entry(target).or_default().push(autoscaler);
    }
    let member = |workload: &'s Workload<'s>| {
        let named = by_target.get(&(workload.kind.name(), workload.name()));
        let driving = named
            .into_iter()
            .flatten()
            .filter(|autoscaler| autoscaler.drives(workload));
        Member {
            workload,
            autoscaler: driving
                .min_by_key(|autoscaler| (!autoscaler.is_paused, autoscaler.floor))
                .copied(),
        }
    };
    contents.workloads.iter().copied().map(member).collect()
}

fn empty_pools<'s>(budgets: &[&'s Budget<'s>]) -> Vec<Pool<'s>> {
    let mut pools = Vec::new();
    let mut positions = HashMap::with_capacity(budgets.len());
    for &budget in budgets {
        let position = *positions.entry(&budget.selector).or_insert_with(|| {
            pools.push(Pool::new(&budget.selector));
            pools.len() - 1
        });
        if let Some(pool) = pools.get_mut(position) {
            pool.budgets.push(budget);
        }
    }
    pools
}
