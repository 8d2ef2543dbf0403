//! A PodDisruptionBudget with its status, and the search for those that select a pod.

use std::collections::HashMap;

use fleetwarden_rules::kubernetes::kinds::POD_DISRUPTION_BUDGET;
use fleetwarden_rules::{Amount, LabelSelector, Limit};
use serde::Deserialize;

use super::pod::Pod;
use crate::ObjectId;
use crate::live::metadata::{Condition, Conditions, Metadata, Status};

#[derive(Debug, Deserialize)]
pub(super) struct Budget {
    pub metadata: Metadata,
    #[serde(default)]
    spec: Spec,
    pub status: Option<Numbers>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    selector: Option<LabelSelector>,
    min_available: Option<Amount>,
    max_unavailable: Option<Amount>,
    unhealthy_pod_eviction_policy: UnhealthyPolicy,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
enum UnhealthyPolicy {
    AlwaysAllow,
    #[default]
    #[serde(other)]
    IfHealthyBudget,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Numbers {
    pub observed_generation: i64,
    pub disruptions_allowed: i64,
    pub current_healthy: i64,
    pub desired_healthy: i64,
    pub expected_pods: i64,
    conditions: Conditions,
}

impl Budget {
    pub fn id(&self) -> ObjectId {
        ObjectId::new(
            &POD_DISRUPTION_BUDGET,
            &self.metadata.namespace,
            &self.metadata.name,
        )
    }

    pub fn limit(&self) -> Limit {
        match (self.spec.min_available, self.spec.max_unavailable) {
            (_, Some(amount)) => Limit::MaxUnavailable(amount),
            (Some(amount), None) => Limit::MinAvailable(amount),
            (None, None) => Limit::Neither,
        }
    }

    pub fn always_evicts_unhealthy(&self) -> bool {
        self.spec.unhealthy_pod_eviction_policy == UnhealthyPolicy::AlwaysAllow
    }

    /// Its status, if the controller has seen its present spec.
    pub fn current(&self) -> Option<&Numbers> {
        (self.status.as_ref()).filter(|it| it.observed_generation >= self.metadata.generation)
    }

    /// Says why the controller could not count its pods.
    pub fn sync_failure(&self) -> Option<&Condition> {
        let refusal = self
            .status
            .as_ref()?
            .conditions
            .with("DisruptionAllowed", Status::False);
        refusal.filter(|it| it.reason == "SyncFailed")
    }

    fn selector(&self) -> Option<&LabelSelector> {
        self.spec
            .selector
            .as_ref()
            .filter(|it| it.validate().is_ok())
    }
}

/// A namespace, and a label that a pod there must have.
type Key<'a> = (&'a str, Option<(&'a str, &'a str)>);

/// Each budget under its rarest label, so that a pod is compared with few.
pub(super) struct Index<'a>(HashMap<Key<'a>, Vec<(usize, &'a LabelSelector)>>);

impl<'a> Index<'a> {
    pub fn new(budgets: &'a [Budget]) -> Self {
        // For each demand, the keys of which a pod must have one.
        let demands = |budget: &'a Budget| {
            let demands = budget
                .selector()
                .into_iter()
                .flat_map(LabelSelector::demands);
            demands.map(|(key, values)| {
                Vec::from_iter(
                    values
                        .iter()
                        .map(|it| (&*budget.metadata.namespace, Some((key, &**it)))),
                )
            })
        };
        let mut uses: HashMap<Key<'_>, usize> = HashMap::new();
        for key in budgets.iter().flat_map(demands).flatten() {
            *uses.entry(key).or_default() += 1;
        }
        let mut index: HashMap<_, Vec<_>> = HashMap::new();
        for (at, budget) in budgets.iter().enumerate() {
            let rarest = demands(budget)
                .min_by_key(|keys| keys.iter().filter_map(|it| uses.get(it)).sum::<usize>());
            for key in rarest.unwrap_or(vec![(&budget.metadata.namespace, None)]) {
                index
                    .entry(key)
                    .or_default()
                    .extend(budget.selector().map(|it| (at, it)));
            }
        }
        Self(index)
    }

    /// The positions of the budgets that select a pod, in order.
    pub fn selecting(&self, pod: &'a Pod) -> Vec<usize> {
        let Metadata {
            namespace, labels, ..
        } = &pod.metadata;
        let keys = labels.iter().map(Some).chain([None]);
        let near = keys
            .filter_map(|label| self.0.get(&(&**namespace, label)))
            .flatten();
        let mut found = Vec::from_iter(near.filter(|it| labels.fit(it.1)).map(|it| it.0));
        found.sort_unstable();
        found.dedup();
        found
    }
}
