//! Completes a namespace with what its operators will make of their objects.

use super::inventory::Namespace;
use crate::kubernetes::kinds::DEPLOYMENT;
use crate::policies::ha_pdb::budget::Budget;
use crate::policies::ha_pdb::custom_kind::CustomKind;
use crate::policies::ha_pdb::kind::WorkloadKind;
use crate::policies::ha_pdb::workload::{Size, Workload};
use crate::policy::finding::Fault;
use crate::value::invalid::Invalid;
use crate::value::json::Json;

impl<'a> Namespace<'a> {
    /// Adds the pods and budgets that operators will create. Returns a fault for each object that
    /// cannot be judged, with its position in the input.
    pub fn add_operator_objects(&mut self) -> Vec<(usize, Fault)> {
        let mut faults = Vec::new();
        for index in 0..self.workloads.entries.len() {
            let Some((place, workload)) = self.workloads.entries.get(index) else {
                continue;
            };
            let (WorkloadKind::Custom(custom), place) = (workload.kind, *place) else {
                continue;
            };
            let mut workload = workload.clone();
            if workload.size == Size::NoPods {
                let fault = self.find_pods(&mut workload, custom);
                if let Some(fault) = fault.unwrap_or_else(|error| Some(Fault::malformed(&error))) {
                    faults.push((place.position, fault));
                    self.unreadable.pods.push(workload.pod_labels.clone());
                }
            }
            let object = &workload.object;
            let key = (
                custom.api_version.as_str(),
                custom.kind.as_str(),
                object.name.clone(),
            );
            if let Some(budget) =
                Budget::implied_by(&workload).filter(|_| !self.has_budget_of(&workload))
            {
                self.budgets.put(key, place, budget);
            }
            if let Some((_, entry)) = self.workloads.entries.get_mut(index) {
                *entry = workload;
            }
        }
        faults
    }

    /// Takes the pods from the Deployment that the workload refers to, or says why there are none.
    fn find_pods(
        &mut self,
        workload: &mut Workload<'a>,
        custom: &CustomKind,
    ) -> Result<Option<Fault>, Invalid> {
        let object = &workload.object;
        let reference = |key| match &custom.workload_ref {
            Some(path) => object.field(&format!("{path}.{key}"), Json::str),
            None => Ok(None),
        };
        let Some(name) = reference("name")? else {
            return Ok(Some(Fault::not_checked(
                match custom.is_sharded(object)? {
                    true => "its pods are in several shards",
                    false => "it has no pod template",
                },
            )));
        };
        let key = (DEPLOYMENT.group, DEPLOYMENT.name, name.clone());
        let Some(deployment) = self.workloads.get_mut(&key) else {
            let reason = format!("the input lacks Deployment {name}, which has its pod template");
            return Ok(Some(Fault::not_checked(reason)));
        };
        if reference("scaleDown")?.is_some_and(|when| when != "never") {
            deployment.size = Size::Replicas(0);
        }
        workload.pod_labels = deployment.pod_labels.clone();
        custom.add_labels(object, &mut workload.pod_labels)?;
        workload.size = Size::Replicas(custom.replicas(object)?);
        Ok(None)
    }

    /// Whether the input is a dump that holds the budget which the operator made for this workload.
    fn has_budget_of(&self, workload: &Workload<'_>) -> bool {
        let is_stored = !workload.object.metadata("uid").is_null();
        is_stored
            && self.budgets.entries.iter().any(|(_, budget)| {
                budget.selector.selects_any(&workload.pod_labels) && is_made_for(budget, workload)
            })
    }

    /// Whether [`Budget::implied_by`] stands for this budget, which is then judged by its status alone.
    pub fn has_implied_budget_for(&self, budget: &Budget<'_>) -> bool {
        let owners = budget.object.owners().unwrap_or_default();
        owners.iter().any(|owner| {
            self.budgets
                .has(&(&owner.api_version, &owner.kind, owner.name.clone()))
        })
    }
}

fn is_made_for(budget: &Budget<'_>, workload: &Workload<'_>) -> bool {
    let owners = budget.object.owners().unwrap_or_default();
    (owners.iter()).any(|owner| owner.kind == workload.kind.name() && owner.name == workload.name())
}
