//! Finds the objects whose type is a typo of one that the rules know. No rule would judge them.
//!
//! Most API groups have kinds that the table lacks, so only a difference that two real types would
//! not have counts as a typo.

use std::collections::{HashMap, HashSet};

use fleetwarden_rules::kubernetes::kinds::{self, CUSTOM_RESOURCE_DEFINITION, Kind, plural};
use fleetwarden_rules::upstream::cluster_api;
use serde_json::Value;

use super::{Inputs, Manifest};
use crate::object::text;
use crate::problem::Problem;
use crate::read::Document;

/// A shorter word is often one letter away from another real one, as `eks` is from `ecs`.
const SHORTEST_WORD: usize = 6;

/// The groups in which providers have their kinds.
const PROVIDER_GROUPS: [&str; 2] = [
    cluster_api::CONTROL_PLANE_GROUP.group,
    cluster_api::INFRASTRUCTURE_GROUP.group,
];

/// Older releases of the providers served these kinds in these groups.
#[rustfmt::skip]
const FORMER_TYPES: [(&str, &str); 4] = [
    ("infrastructure.cluster.x-k8s.io", "AWSManagedControlPlane"),
    ("exp.infrastructure.cluster.x-k8s.io", "AzureMachinePool"),
    ("exp.infrastructure.cluster.x-k8s.io", "AzureManagedControlPlane"),
    ("exp.infrastructure.cluster.x-k8s.io", "AzureManagedMachinePool"),
];

impl Inputs {
    /// Each object with a misspelt type, and the problem that gives the spelling that was meant.
    pub fn near_misses(&self) -> Vec<(&Manifest, Problem)> {
        let versions = self.events.iter().map(|event| &event.version);
        let mut meant_by_type = HashMap::new();
        let mut suspects = Vec::new();
        for manifest in self.manifests.iter().chain(versions) {
            let (group, kind) = (&*manifest.id.group, &*manifest.id.kind);
            let meant = (meant_by_type.entry((group, kind))).or_insert_with(|| meant(group, kind));
            suspects.extend(meant.map(|meant| (manifest, meant)));
        }
        if suspects.is_empty() {
            return Vec::new();
        }
        let real = self.real_types();
        let typos = suspects
            .into_iter()
            .filter(|(Manifest { id, json, .. }, _)| {
                let is_stored = Document::field(json, "metadata.uid").is_some();
                !is_stored && !real.contains(&(id.group.clone(), id.kind.clone()))
            });
        typos
            .map(|(manifest, meant)| (manifest, problem(manifest, meant)))
            .collect()
    }

    /// The groups and kinds that the cluster serves, or that the input defines.
    fn real_types(&self) -> HashSet<(String, String)> {
        let manifests = self.manifests.iter();
        let definitions = manifests.filter(|manifest| manifest.id.is(&CUSTOM_RESOURCE_DEFINITION));
        let defined = definitions.map(|definition| {
            let definition: Value = serde_json::from_str(&definition.json).unwrap_or_default();
            let field = |path| text(&definition, path).to_owned();
            (field("/spec/group"), field("/spec/names/kind"))
        });
        defined.chain(self.served.iter().cloned()).collect()
    }
}

fn problem(manifest: &Manifest, meant: &Kind) -> Problem {
    let (field, written, right) = if manifest.id.group == meant.group {
        ("kind", &manifest.id.kind, meant.name)
    } else {
        ("apiVersion", &manifest.id.group, meant.group)
    };
    let cause = format!(
        "{field}: `{written}` is not known; did you mean `{right}`? If it is right as it is, add its CustomResourceDefinition to the input"
    );
    Problem::new(manifest.written.locate(field), &cause)
}

/// The known kind of which an unknown type is a typo.
fn meant(group: &str, kind: &str) -> Option<&'static Kind> {
    if Kind::find(group, kind).is_some() {
        return None;
    }
    kinds::ALL.iter().find(|known| {
        (known.group == group && is_typo_of_kind(kind, known.name))
            || (known.name == kind
                && (is_typo_of_group(group, known.group) || is_misplaced(group, known)))
    })
}

fn is_typo_of_kind(written: &str, known: &str) -> bool {
    // Providers share their groups, and their acronyms may differ in one letter alone.
    let capitals = known.bytes().take_while(u8::is_ascii_uppercase).count();
    let (written, lower) = (written.to_ascii_lowercase(), known.to_ascii_lowercase());
    let acronym = lower.get(..capitals.saturating_sub(1)).unwrap_or_default();
    written == lower
        || written == plural(known)
        || (known.len() >= SHORTEST_WORD
            && written.starts_with(acronym)
            && is_one_edit_away(&written, &lower))
}

fn is_typo_of_group(written: &str, known: &str) -> bool {
    let service = known.split('.').next().unwrap_or_default();
    let is_distinct = service.len() >= SHORTEST_WORD || written.split('.').next() == Some(service);
    known.contains('.') && is_distinct && is_one_edit_away(written, known)
}

/// Whether a provider's kind is written in another of Cluster API's groups, which never had it.
fn is_misplaced(written: &str, known: &Kind) -> bool {
    PROVIDER_GROUPS.contains(&known.group)
        && cluster_api::has_group(written)
        && !FORMER_TYPES.contains(&(written, known.name))
}

/// Whether one letter is wrong, missing or extra, or two are swapped.
fn is_one_edit_away(written: &str, known: &str) -> bool {
    written.len().abs_diff(known.len()) <= 1 && strsim::osa_distance(written, known) == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROVIDERS: &str = "infrastructure.cluster.x-k8s.io";

    #[test]
    fn a_typo_is_known_by_its_case_its_plural_or_one_letter() {
        for (group, kind, right) in [
            (
                PROVIDERS,
                "AzureManagedControlplane",
                kinds::AZURE_MANAGED_CONTROL_PLANE,
            ),
            (PROVIDERS, "AwsCluster", kinds::AWS_CLUSTER),
            (PROVIDERS, "AWSMachnie", kinds::AWS_MACHINE),
            (PROVIDERS, "AzreMachine", kinds::AZURE_MACHINE),
            ("cluster.x-k8s.io", "CLUSTER", kinds::CLUSTER),
            (
                "cluster.x-k8s.io",
                "MachineDeployments",
                kinds::MACHINE_DEPLOYMENT,
            ),
            ("cluster.x-k8.io", "Cluster", kinds::CLUSTER),
            ("hive.openshfit.io", "SyncSet", kinds::SYNC_SET),
            ("", "namespace", kinds::NAMESPACE),
        ] {
            assert_eq!(meant(group, kind), Some(&right), "{group}/{kind}");
        }
    }

    #[test]
    fn a_kind_of_a_provider_in_another_group_of_cluster_api_is_a_typo() {
        for (group, right) in [
            (
                "controlplane.cluster.x-k8s.io",
                kinds::AZURE_MANAGED_CONTROL_PLANE,
            ),
            ("cluster.x-k8s.io", kinds::AWS_CLUSTER),
            (PROVIDERS, kinds::KUBEADM_CONTROL_PLANE),
        ] {
            assert_eq!(meant(group, right.name), Some(&right), "{group}");
        }
    }

    #[test]
    fn a_type_that_the_table_only_lacks_is_no_typo() {
        for (group, kind) in [
            (PROVIDERS, "AWSMachinePool"),
            (PROVIDERS, "AzureManagedCluster"),
            (PROVIDERS, "AWSManagedControlPlane"),
            ("exp.infrastructure.cluster.x-k8s.io", "AzureMachinePool"),
            ("exp.cluster.x-k8s.io", "MachinePool"),
            ("multicluster.x-k8s.io", "AWSCluster"),
            (PROVIDERS, "OCICluster"),
            (PROVIDERS, "AKSCluster"),
            (PROVIDERS, "HCPMachine"),
            ("controlplane.cluster.x-k8s.io", "RKE2ControlPlane"),
            ("cluster.k8s.io", "MachineDeployment"),
            ("ecs.aws.upbound.io", "Cluster"),
            ("karpenter.sh", "NodePool"),
            ("keda.sh", "ScaledJob"),
            ("policy.open-cluster-management.io", "PolicySet"),
            ("", "PersistentVolume"),
        ] {
            assert_eq!(meant(group, kind), None, "{group}/{kind}");
        }
    }
}
