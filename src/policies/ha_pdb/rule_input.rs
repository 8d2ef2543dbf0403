//! The input of a rule.

use super::budget::Budget;
use super::settings::HaPdbSettings;
use super::snapshot::{Cover, Member, Pool, Snapshot};
use super::workload::{Size, Workload};

/// The part of a namespace that a rule judges.
#[derive(Clone, Copy)]
pub enum RuleInput<'f, 's> {
    /// A workload, and the budgets over its pods.
    Workload(&'f Coverage<'f, 's>),
    /// A workload in a file that has no other fault and is yet to be installed, with its budgets.
    Install(&'f Coverage<'f, 's>),
    /// A budget's spec, alone. Judging it takes no look-up.
    Spec(&'f Budget<'s>),
    /// A budget, and the pods that it selects.
    Pool(&'f Budget<'s>, &'f Pool<'s>),
    /// A dumped budget's status, when its pool shows no fault.
    Status(&'f Budget<'s>, &'f Pool<'s>),
    /// A budget that a request deletes, and a workload that then lacks one.
    Removal(&'f Budget<'s>, &'f Workload<'s>),
}

/// The budgets over one workload.
pub struct Coverage<'f, 's> {
    pub member: Member<'s>,
    pub options: &'f HaPdbSettings,
    /// The pools that hold a pod of the workload when it is at its minimum size.
    pub at_floor: Vec<Cover<'f, 's>>,
    /// The other pools whose selector matches the workload's pods.
    above_floor: Vec<Cover<'f, 's>>,
}

impl<'f, 's> Coverage<'f, 's> {
    pub fn new(snapshot: &'f Snapshot<'s>, member: Member<'s>, options: &'f HaPdbSettings) -> Self {
        // The eviction of a finished pod asks no budget.
        let mut at_floor = match member.workload.size {
            Size::Unscalable(0) => Vec::new(),
            _ => snapshot.covers(&member.workload.pod_labels),
        };
        let above_floor = at_floor
            .extract_if(.., |cover| !member.has_any(&cover.pods))
            .collect();
        Self {
            member,
            options,
            at_floor,
            above_floor,
        }
    }

    /// The pools that hold one of the pods that `replicas` asks for.
    pub fn as_written(&self) -> Vec<&Cover<'f, 's>> {
        let covers = self.at_floor.iter().chain(&self.above_floor);
        covers
            .filter(|cover| self.member.as_written().has_any(&cover.pods))
            .collect()
    }
}
