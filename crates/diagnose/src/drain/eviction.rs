//! The evictions of one budget's pods from one node.
//!
//! kubectl sends them all at once, and repeats those that get 429. So a pod stays only if the budget
//! still refuses it once all that can go have gone, and their replacements are ready.
//! Kubernetes, `pkg/registry/core/pod/storage/eviction.go`.

use super::budget::{Budget, BudgetStatus};
use super::pod::Pod;

/// A budget, and what is known of all the pods that it selects.
pub(super) struct BudgetPods<'a> {
    pub budget: &'a Budget,
    /// The pods that should be healthy and are not.
    pub unhealthy: Vec<&'a Pod>,
    /// The pods of Jobs and DaemonSets.
    pub unscalable: Vec<&'a Pod>,
    pub healthy: u64,
    pub finished: i64,
    /// The number of pods with a scalable owner, which is about how many those owners want.
    pub scaled: u64,
}

/// The result of evicting a budget's pods from one node.
pub(super) struct Evictions<'a> {
    /// The number of healthy pods that may be evicted before any is replaced.
    pub at_once: i64,
    pub staying: Vec<&'a Pod>,
    /// The healthy pods that were evicted and have no owner to replace them.
    pub lost: Vec<&'a Pod>,
    /// The budget's counts after the evictions.
    pub counts: Counts,
}

/// When the pods whose replacements will not start are evicted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    /// The worst order for the drain.
    StrandedFirst,
    /// The best order, in which a pod that stays would stay in any other.
    StrandedLast,
}

/// The counts in a budget's status, which each eviction changes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    pub healthy: i64,
    pub desired: i64,
    pub expected: i64,
    /// Whether the controller allows no eviction, however many pods are healthy.
    pub is_frozen: bool,
}

impl<'a> BudgetPods<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            budget,
            unhealthy: Vec::new(),
            unscalable: Vec::new(),
            healthy: 0,
            finished: 0,
            scaled: 0,
        }
    }

    pub fn add(&mut self, pod: &'a Pod) {
        if pod.is_unscalable() {
            self.unscalable.push(pod);
        } else if pod.owner().is_some() && !pod.is_finished() && !pod.is_terminating() {
            self.scaled += 1;
        }
        if pod.is_healthy() {
            self.healthy += 1;
        } else if pod.is_finished() {
            self.finished += 1;
        } else {
            self.unhealthy.push(pod);
        }
    }

    /// Evicts `pods` from `node`. `exempt` are the budget's pods there whose eviction does not ask the budget.
    pub fn evict(&self, node: &str, pods: Vec<&'a Pod>, exempt: &[&Pod]) -> Evictions<'a> {
        self.evict_while(node, pods, exempt, |_| false, Order::StrandedLast)
    }

    /// The same, while the replacements of some pods cannot start.
    pub fn evict_while(
        &self,
        node: &str,
        mut pods: Vec<&'a Pod>,
        exempt: &[&Pod],
        is_stranded: impl Fn(&Pod) -> bool,
        order: Order,
    ) -> Evictions<'a> {
        let is_replaced = |pod: &Pod| pod.comes_back_healthy() && !is_stranded(pod);
        let mut counts = self.counts(node);
        let at_once = counts.allowed();
        for pod in exempt {
            counts.remove(pod, is_replaced(pod));
        }
        // Evictions come in any order. For the pods without an owner this takes the worst: they go
        // first.
        pods.sort_by_key(|pod| {
            let is_late = (is_stranded(pod) && pod.is_healthy()) == (order == Order::StrandedLast);
            (pod.owner().is_some() || !pod.is_healthy(), is_late)
        });
        let mut lost = Vec::new();
        while let Some(next) = pods
            .iter()
            .position(|pod| self.allows_eviction(pod, counts))
        {
            let pod = pods.remove(next);
            counts.remove(pod, is_replaced(pod));
            lost.extend(Some(pod).filter(|pod| pod.is_healthy() && pod.owner().is_none()));
        }
        Evictions {
            at_once,
            staying: pods,
            lost,
            counts,
        }
    }

    fn allows_eviction(&self, pod: &Pod, counts: Counts) -> bool {
        let is_met = counts.healthy >= counts.desired && counts.desired > 0;
        counts.allowed() > 0
            || (!pod.is_healthy() && (is_met || self.budget.always_evicts_unhealthy))
    }

    fn counts(&self, node: &str) -> Counts {
        let leaves = |pod: &&Pod| pod.is_finished() && pod.node() == node;
        let recovers = !self.unscalable.is_empty() && self.unscalable.iter().all(leaves);
        if self.budget.sync_failure.is_some() && recovers {
            return self.recounted();
        }
        let Some(status) = &self.budget.status else {
            return Counts {
                is_frozen: true,
                ..Counts::default()
            };
        };
        let BudgetStatus {
            disruptions_allowed: allowed,
            current_healthy: healthy,
            desired_healthy: desired,
            ..
        } = *status;
        let is_withheld = allowed <= 0 && (healthy > desired || status.expected_pods == 0);
        Counts {
            healthy: if allowed > 0 {
                desired.saturating_add(allowed)
            } else {
                healthy
            },
            desired,
            expected: status.expected_pods,
            is_frozen: is_withheld
                || self.budget.current().is_none()
                || self.budget.sync_failure.is_some(),
        }
    }

    /// The status that the controller writes once the finished pods that caused `SyncFailed` are
    /// gone.
    fn recounted(&self) -> Counts {
        let spare = self.budget.limit.allowed(self.scaled, self.scaled);
        let [healthy, desired, expected] = [self.healthy, self.scaled - spare, self.scaled]
            .map(|count| i64::try_from(count).unwrap_or(i64::MAX));
        Counts {
            healthy,
            desired,
            expected,
            is_frozen: expected == 0,
        }
    }
}

impl Counts {
    fn allowed(self) -> i64 {
        if self.is_frozen {
            0
        } else {
            self.healthy.saturating_sub(self.desired).max(0)
        }
    }

    fn remove(&mut self, pod: &Pod, is_replaced: bool) {
        if !self.is_frozen {
            let change = i64::from(is_replaced) - i64::from(pod.is_healthy());
            self.healthy = self.healthy.saturating_add(change);
        }
    }
}
