//! A PodDisruptionBudget with its status, and the search for those that select a pod.

use std::collections::HashMap;

use fleetwarden_rules::kubernetes::kinds::POD_DISRUPTION_BUDGET;
use fleetwarden_rules::kubernetes::{Limit, ObjectId, Selector, sync_failure};
use fleetwarden_rules::{Invalid, Json};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::pod::Pod;
use crate::metadata::Metadata;

#[derive(Debug, Deserialize)]
#[serde(try_from = "ListedBudget")]
pub(super) struct Budget {
    pub metadata: Metadata,
    selector: Selector<'static>,
    pub limit: Limit,
    pub always_evicts_unhealthy: bool,
    pub status: Option<BudgetStatus>,
    /// The message that says why the controller could not count the budget's pods.
    pub sync_failure: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ListedBudget {
    #[serde(default)]
    api_version: String,
    metadata: Metadata,
    #[serde(default)]
    spec: Box<RawValue>,
    status: Option<BudgetStatus>,
}

impl TryFrom<ListedBudget> for Budget {
    type Error = Invalid;

    /// Reads the spec as `ha-pdb` does, so that the two agree on what a budget selects and allows.
    fn try_from(listed: ListedBudget) -> Result<Self, Invalid> {
        let spec = Json::from(&*listed.spec).members()?;
        let policy = spec.read("unhealthyPodEvictionPolicy", Json::str_or_empty)?;
        let conditions = listed.status.as_ref().map(|status| &*status.conditions);
        let sync_failure = sync_failure(conditions.map(Json::from).unwrap_or_default())?;
        Ok(Self {
            metadata: listed.metadata,
            selector: Selector::of_budget(&listed.api_version, spec.get("selector"))?.into_owned(),
            limit: Limit::read(&spec)?,
            always_evicts_unhealthy: policy == "AlwaysAllow",
            status: listed.status,
            sync_failure,
        })
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct BudgetStatus {
    pub observed_generation: i64,
    pub disruptions_allowed: i64,
    pub current_healthy: i64,
    pub desired_healthy: i64,
    pub expected_pods: i64,
    conditions: Box<RawValue>,
}

impl Budget {
    pub fn id(&self) -> ObjectId {
        ObjectId::new(
            &POD_DISRUPTION_BUDGET,
            &self.metadata.namespace,
            &self.metadata.name,
        )
    }

    /// The status, if the controller has seen the present spec.
    pub fn current(&self) -> Option<&BudgetStatus> {
        (self.status.as_ref())
            .filter(|status| status.observed_generation >= self.metadata.generation)
    }
}

/// A namespace, and a label that a pod there must have.
type Key<'a> = (&'a str, Option<(&'a str, &'a str)>);

/// The budgets, each indexed by its rarest label, so that a pod is compared with few of them.
pub(super) struct BudgetIndex<'a>(HashMap<Key<'a>, Vec<(usize, &'a Selector<'a>)>>);

impl<'a> BudgetIndex<'a> {
    pub fn new(budgets: &'a [Budget]) -> Self {
        // Each requirement that names values gives the keys of which a pod must have one.
        let demands = |budget: &'a Budget| {
            let terms = budget.selector.requirements().iter();
            terms.filter(|term| !term.wanted().is_empty()).map(|term| {
                let labels = term.wanted().iter().map(|value| (&*term.key, &**value));
                Vec::from_iter(labels.map(|label| (&*budget.metadata.namespace, Some(label))))
            })
        };
        let mut uses: HashMap<Key<'_>, usize> = HashMap::new();
        for key in budgets.iter().flat_map(demands).flatten() {
            *uses.entry(key).or_default() += 1;
        }
        let mut index: HashMap<_, Vec<_>> = HashMap::new();
        for (position, budget) in budgets.iter().enumerate() {
            let rarest = demands(budget)
                .min_by_key(|keys| keys.iter().filter_map(|key| uses.get(key)).sum::<usize>());
            for key in rarest.unwrap_or(vec![(&budget.metadata.namespace, None)]) {
                index
                    .entry(key)
                    .or_default()
                    .push((position, &budget.selector));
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
        let mut found = Vec::from_iter(
            near.filter(|(_, selector)| labels.are_selected_by(selector))
                .map(|(position, _)| *position),
        );
        found.sort_unstable();
        found.dedup();
        found
    }
}
