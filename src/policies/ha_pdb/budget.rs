//! A PodDisruptionBudget, in policy/v1 or policy/v1beta1.

use std::fmt;

use super::workload::Workload;
use crate::kubernetes::kinds::POD_DISRUPTION_BUDGET;
use crate::kubernetes::{Limit, Object, Selector, count};
use crate::value::invalid::Invalid;
use crate::value::json::Json;
use crate::value::text;

pub(super) const KIND: &str = POD_DISRUPTION_BUDGET.name;
pub(super) const UNHEALTHY_POLICY: &str = "spec.unhealthyPodEvictionPolicy";

#[derive(Debug, Clone)]
pub(super) struct Budget<'a> {
    pub object: Object<'a>,
    pub selector: Selector<'a>,
    pub limit: Limit,
    pub always_evicts_unhealthy: bool,
    /// Whether an operator has yet to create this budget. `object` is then the operator's custom
    /// resource.
    pub is_implied: bool,
}

impl<'a> Budget<'a> {
    pub fn read(object: Object<'a>) -> Result<Self, Invalid> {
        let spec = object.spec()?;
        let selector = Selector::of_budget(&object.api_version, spec.get("selector"))?;
        let limit = Limit::read(&spec)?;
        let always_evicts_unhealthy = is_always_allow(spec.get("unhealthyPodEvictionPolicy"))
            .map_err(|error| error.within(UNHEALTHY_POLICY))?;
        Ok(Self {
            object,
            selector,
            limit,
            always_evicts_unhealthy,
            is_implied: false,
        })
    }

    /// The budget that the workload's operator makes, if it makes one.
    pub fn implied_by(workload: &Workload<'a>) -> Option<Self> {
        Some(Self {
            limit: workload.operator_limit?,
            object: workload.object.clone(),
            selector: Selector::All(workload.pod_labels.as_requirements().collect()),
            always_evicts_unhealthy: true,
            is_implied: true,
        })
    }

    pub fn name(&self) -> &str {
        &self.object.name
    }

    /// Whether the status is up to date and allows an eviction. Under an integer `minAvailable`
    /// that proves nothing: the controller then counts pods, so a rollout's surge pod looks like a
    /// spare.
    pub fn is_known_to_allow_an_eviction(&self) -> bool {
        let number = |path| self.object.field(path, count).ok().flatten();
        let generation = number("metadata.generation");
        self.limit.needs_scale()
            && generation.is_some()
            && number("status.observedGeneration") == generation
            && number("status.disruptionsAllowed") > Some(0)
            && number("status.expectedPods")
                > Some(number("status.desiredHealthy").unwrap_or(u32::MAX))
    }

    /// Whether the budget blocks every eviction, whichever pods it selects.
    pub fn always_blocks(&self) -> bool {
        self.limit.blocks_at_every_size() && self.selector != Selector::Nothing
    }

    /// Whether admission refuses the budget without looking at its pods. An end state must then
    /// report it too.
    pub fn is_refused_outright(&self) -> bool {
        self.always_blocks() && self.object.owners().unwrap_or_default().is_empty()
    }
}

fn is_always_allow(policy: Json<'_>) -> Result<bool, Invalid> {
    match policy.str()?.as_deref() {
        Some("AlwaysAllow") => Ok(true),
        None | Some("IfHealthyBudget") => Ok(false),
        Some(other) => Err(text::unknown(
            "value",
            other,
            &["AlwaysAllow", "IfHealthyBudget"],
        )),
    }
}

/// The names that a workload's budget most often has.
pub(super) fn likely_names(workload: &str) -> [String; 2] {
    [workload.to_owned(), [workload, "-pdb"].concat()]
}

impl fmt::Display for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_implied {
            true => f.write_str("The budget that its operator makes"),
            false => write!(f, "{KIND} {}", self.name()),
        }
    }
}
