//! Names that the cloud refuses, on a delete as on a create.

use std::collections::HashMap;

use fleetwarden_check::{Clock, Cluster, OfflineWorld};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::upstream::Hold;
use fleetwarden_rules::upstream::cluster_api::was_provisioned;
use fleetwarden_rules::{Finding, Level, PolicyName, Timestamp};
use serde_json::json;

use crate::ObjectSource;
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;
use crate::stuck::objects::Objects;

/// The rules on a name by which a provider asks the cloud to delete the object's own resource. The
/// other names are of parts, which go with their whole, or are only sent in a create.
pub const SENT_IN_A_DELETE: [&str; 20] = [
    "aks-cluster-name",
    "aks-node-pool-name",
    "aks-resource-group",
    "aso-cluster-name",
    "aso-node-pool-name",
    "aso-resource-group",
    "azure-resource-group",
    "azure-vm-name",
    "crossplane-aks-cluster-name",
    "crossplane-aks-node-pool-name",
    "crossplane-eks-cluster-name",
    "crossplane-eks-node-group-name",
    "crossplane-gke-cluster-name",
    "crossplane-gke-node-pool-name",
    "eks-cluster-name",
    "eks-fargate-profile-name",
    "eks-node-group-name",
    "gcp-instance-name",
    "gke-cluster-name",
    "gke-node-pool-name",
];

/// A field that `azure-resource-group` also judges, though it names the resource group of a part.
const NETWORK_GROUP: &str = "spec.networkSpec.vnet.resourceGroup";

/// The findings of [`SENT_IN_A_DELETE`] that would have denied each object, had it been new.
pub struct RefusedNames(HashMap<ObjectId, Finding>);

impl RefusedNames {
    pub fn among<S: ObjectSource>(objects: &Objects<'_, S>, now: Timestamp) -> Self {
        let registration = PolicyName::NamePattern.registration();
        let known = objects.items.values().filter(|item| {
            item.id.group.contains('.') && registration.knows(&item.id.group, &item.id.kind)
        });
        let mut cluster = Cluster::default();
        for mut new in known.filter_map(|item| item.object().to_value().ok()) {
            json_patch::merge(&mut new, &json!({"metadata": {"deletionTimestamp": null}}));
            cluster.store(&new);
        }
        let (ids, texts): (Vec<_>, Vec<_>) = cluster.iter().unzip();
        let world = OfflineWorld {
            cluster: &cluster,
            clock: Clock::Present(now),
        };
        let findings = PolicyName::NamePattern
            .load("{}")
            .map(|policy| policy.survey(&texts, &world));
        let refused = ids
            .into_iter()
            .zip(findings.unwrap_or_default())
            .filter_map(|(id, findings)| {
                let stops_delete = |finding: &Finding| {
                    finding.level == Level::Deny
                        && SENT_IN_A_DELETE.contains(&&*finding.rule)
                        && finding.field.as_deref() != Some(NETWORK_GROUP)
                };
                Some((id.clone(), findings.into_iter().find(stops_delete)?))
            });
        Self(refused.collect())
    }

    pub fn cause(&self, item: &Item, hold: &Hold) -> Option<Cause> {
        let Finding { rule, cause, .. } = self.0.get(&item.id)?;
        if !hold.weight.is_failure()
            || hold.cloud_error().is_some()
            || was_provisioned(item.object())
        {
            return None;
        }
        let message = format!(
            "The cloud refuses its name, so no retry can succeed: [{rule}] {cause} It last reported {hold}."
        );
        let fix = "Check in the cloud that nothing has that name, and list what else was made for this object. Other clusters may share its resource group or network.";
        Some(Cause::new(&item.id, Reason::NameRefused, message, fix).with_finalizer_removal(item))
    }
}
