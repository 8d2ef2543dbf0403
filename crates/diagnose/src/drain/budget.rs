//! A PodDisruptionBudget with its status, and the search for those that select a pod.

use fleetwarden_rules::kubernetes::kinds::POD_DISRUPTION_BUDGET;
use fleetwarden_rules::kubernetes::{Limit, ObjectId, Selector, sync_failure};
use fleetwarden_rules::upstream::operators::Operator;
use fleetwarden_rules::{Invalid, Json};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::pod::Pod;
use super::selector_index::SelectorIndex;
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

    pub fn selects(&self, pod: &Pod) -> bool {
        pod.metadata.namespace == self.metadata.namespace
            && pod.metadata.labels.are_selected_by(&self.selector)
    }

    /// The operator that steers drains with this budget.
    pub fn operator(&self) -> Option<Operator> {
        Operator::of_budget(&self.metadata.owner_references, &self.selector)
    }

    /// The name of what manages the budget, and would undo an edit.
    pub fn owner(&self) -> Option<String> {
        let controller = self.metadata.controller();
        (controller.map(|owner| format!("{} {}", owner.kind, owner.name)))
            .or_else(|| Some(self.operator()?.name().into()))
    }

    /// The status, if the controller has seen the present spec.
    pub fn current(&self) -> Option<&BudgetStatus> {
        (self.status.as_ref())
            .filter(|status| status.observed_generation >= self.metadata.generation)
    }
}

/// For each pod, the positions of the budgets that select it, in order.
pub(super) fn selecting_each(budgets: &[Budget], pods: &[Pod]) -> Vec<Vec<usize>> {
    let entries = (budgets.iter().zip(0..))
        .map(|(budget, position)| (&*budget.metadata.namespace, &budget.selector, position));
    let index = SelectorIndex::new(&Vec::from_iter(entries));
    let positions = pods.iter().map(|Pod { metadata, .. }| {
        let mut found = Vec::from_iter(index.selecting(&metadata.namespace, &metadata.labels));
        found.sort_unstable();
        found.dedup();
        found
    });
    positions.collect()
}
