//! The budget that was probably meant for a workload, and the one term that keeps it from matching.

use std::fmt;

use super::budget::{Budget, likely_names};
use super::labels::{LabelValue, Labels};
use super::workload::Workload;
use crate::kubernetes::{LabelTest, Requirement};
use crate::value::text;

pub(super) enum NearMiss<'n> {
    Label {
        budget: &'n Budget<'n>,
        requirement: &'n Requirement<'n>,
        found: Option<&'n LabelValue<'n>>,
        on_workload: bool,
        /// Whether the budget may be the correct one for another workload.
        is_doubtful: bool,
    },
    Namespace(&'n Budget<'n>),
}

/// The budgets among which a near miss is sought.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Candidates {
    /// Budgets that select no pod, so each was meant for some workload.
    Unused,
    /// All budgets of the namespace, most of which serve other workloads.
    Any,
}

impl<'n> NearMiss<'n> {
    pub fn find(
        workload: &'n Workload<'n>,
        budgets: impl Iterator<Item = &'n Budget<'n>>,
        candidates: Candidates,
    ) -> Option<Self> {
        let names = likely_names(workload.name());
        let own_labels = Labels::read(workload.object.metadata("labels")).unwrap_or_default();
        let ranked = budgets.filter_map(|budget| {
            let requirements = budget.selector.requirements();
            let mut failing = requirements
                .iter()
                .filter(|requirement| requirement.select(&workload.pod_labels).is_none());
            let requirement = failing.next().filter(|_| failing.next().is_none())?;
            let found = workload.pod_labels.get(&requirement.key);
            let on_workload = own_labels.get(&requirement.key).is_some()
                && requirement.select(&own_labels).is_all();
            let named = names.iter().any(|name| name == budget.name());
            let is_likely_meant = named
                || on_workload
                || found.is_some_and(|found| {
                    candidates == Candidates::Unused || is_typo(requirement, found)
                });
            let likely = is_likely_meant || requirements.len() > 1;
            // The name settles ties, since a list's order is not fixed.
            let rank = (
                named,
                on_workload,
                requirements.len(),
                std::cmp::Reverse(budget.name()),
            );
            likely.then_some((
                rank,
                Self::Label {
                    budget,
                    requirement,
                    found,
                    on_workload,
                    is_doubtful: candidates == Candidates::Any && !is_likely_meant,
                },
            ))
        });
        ranked.max_by_key(|(rank, _)| *rank).map(|(_, miss)| miss)
    }

    pub fn fix(&self) -> &'static str {
        match self {
            Self::Label {
                on_workload: true, ..
            } => "Put that label on the pod template",
            Self::Label {
                is_doubtful: true, ..
            } => "Correct that label if the budget is for these pods",
            Self::Label { .. } => "Correct that label",
            Self::Namespace(_) => "Move that budget",
        }
    }
}

fn is_typo(requirement: &Requirement<'_>, found: &LabelValue<'_>) -> bool {
    match (&requirement.test, found) {
        (LabelTest::Equals(wanted), LabelValue::Fixed(found)) => {
            text::nearest(wanted, &[&text::shorten(found, 63)]).is_some()
        }
        _ => false,
    }
}

impl fmt::Display for NearMiss<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Namespace(budget) => {
                write!(
                    f,
                    "Budget {} would match, but is in namespace {}.",
                    budget.name(),
                    budget.object.namespace
                )
            }
            Self::Label {
                budget,
                requirement,
                found,
                ..
            } => {
                let key = &requirement.key;
                write!(f, "Budget {} needs {requirement}, but ", budget.name())?;
                match found {
                    None => write!(f, "the pods have no label {key}."),
                    Some(LabelValue::Fixed(value)) => write!(f, "the pods have {key}={value}."),
                    Some(LabelValue::Ordinal(prefix)) => {
                        write!(f, "the pods have {key}={prefix}<ordinal>.")
                    }
                    Some(LabelValue::AtRunTime) => f.write_str("that label is set at run time."),
                    Some(LabelValue::Generated) => {
                        f.write_str("each rollout gives that label a new value.")
                    }
                }
            }
        }
    }
}
