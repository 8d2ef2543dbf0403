//! The requests that change a workload's size from outside: `/scale`, and an HPA.

use super::lookups::LookupResult;
use super::{OldAndNew, Review};
use crate::kubernetes::count;
use crate::policies::ha_pdb::autoscaler::Autoscaler;
use crate::policies::ha_pdb::kind::WorkloadKind;
use crate::policies::ha_pdb::workload::{Size, Workload};
use crate::policy::finding::Fault;

impl Review<'_> {
    pub(super) fn scaled(&self, faults: &mut Vec<Fault>) -> LookupResult<()> {
        let resource = &self.request.resource;
        let mut kinds = WorkloadKind::scalable(self.options());
        let Some(kind) =
            kinds.find(|kind| kind.group() == resource.group && kind.has_plural(&resource.name))
        else {
            return Ok(());
        };
        // A Scale omits `spec.replicas` when it is zero.
        let replicas = self.read(|scale| Ok(scale.field("spec.replicas", count)?.unwrap_or(0)))?;
        if replicas.old == Some(replicas.new) {
            return Ok(());
        }
        // A Scale has no labels and no template.
        let Some(parent) = self
            .lookups
            .workload(kind, &self.request.object.name)?
            .filter(Workload::is_scalable)
        else {
            return Ok(());
        };
        let resized = |replicas| Workload {
            size: Size::Replicas(replicas),
            ..parent.clone()
        };
        let workload = OldAndNew {
            new: resized(replicas.new),
            old: replicas.old.map(resized),
        };
        self.workload_changed(workload, None, faults)
    }

    pub(super) fn autoscaler_written(&self, faults: &mut Vec<Fault>) -> LookupResult<()> {
        let autoscaler = self.read(Autoscaler::read_hpa)?;
        let OldAndNew { new, old } = &autoscaler;
        // In an end state, every finding is on a workload or a budget.
        if self.request.is_end_state() || old.as_ref() == Some(new) {
            return Ok(());
        }
        let Some(kind) = WorkloadKind::scalable(self.options())
            .find(|&kind| new.target_kind == kind.name() && new.may_target(kind))
        else {
            return Ok(());
        };
        let Some(target) = self.lookups.workload(kind, &new.target_name)? else {
            return Ok(());
        };
        let workload = OldAndNew {
            old: Some(target.clone()),
            new: target,
        };
        self.workload_changed(workload, Some(autoscaler), faults)
    }
}
