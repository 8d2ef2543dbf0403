//! The controller that owns a finalizer, and whether it runs.

use fleetwarden_rules::glob;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::DEPLOYMENT;
use serde::Deserialize;

use super::{Scene, last_words};
use crate::metadata::Metadata;
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;
use crate::{Extent, Source};

/// clusterctl gives each provider's Deployment this label, with a value such as `infrastructure-aws`.
const PROVIDER_LABEL: &str = "cluster.x-k8s.io/provider";

/// Globs for a finalizer and for `group/Kind`, and the Deployment that removes it there, as
/// upstream names it. The first row that fits counts. `{}` is the object's own namespace.
#[rustfmt::skip]
const OWNERS: &[(&str, &str, &[&str])] = &[
    ("hypershift.openshift.io/control-plane-operator-finalizer", "*", &["{}/control-plane-operator"]),
    ("hypershift.openshift.io/azure-private-link-service", "*", &["{}/control-plane-operator"]),
    ("hypershift.openshift.io/azure-pls-endpoint-cleanup", "*", &["{}/control-plane-operator"]),
    ("hypershift.openshift.io/gcp-psc-customer", "*", &["{}/control-plane-operator"]),
    ("hypershift.openshift.io/karpenter-*", "*", &["{}/karpenter-operator"]),
    ("hypershift.openshift.io/finalizer", "*/HostedControlPlane", &["{}/control-plane-operator"]),
    ("hypershift.openshift.io/*", "*", &["hypershift/operator"]),
    ("*cluster.x-k8s.io*", "cluster.x-k8s.io/*", &["{}/cluster-api", "*/capi-controller-manager"]),
    ("*cluster.x-k8s.io*", "*/KubeadmControlPlane", &["*/capi-kubeadm-control-plane-controller-manager"]),
    ("*cluster.x-k8s.io*", "*/AWS*", &["{}/capi-provider", "*/capa-controller-manager"]),
    ("*cluster.x-k8s.io*", "*/ROSA*", &["*/capa-controller-manager"]),
    ("*cluster.x-k8s.io*", "*/Azure*", &["{}/capi-provider", "*/capz-controller-manager"]),
    ("*cluster.x-k8s.io*", "*/GCP*", &["{}/capi-provider", "*/capg-controller-manager"]),
    ("*cluster.x-k8s.io*", "*/VSphere*", &["*/capv-controller-manager"]),
    ("*cluster.x-k8s.io*", "infrastructure.*", &["{}/capi-provider"]),
    ("serviceoperator.azure.com/*", "*", &["*/azureserviceoperator-controller-manager"]),
    ("hive.openshift.io/*", "*", &["*/hive-controllers"]),
    ("karpenter.*", "*", &["*/karpenter"]),
    ("*.metal3.io", "metal3.io/*", &["*/baremetal-operator-controller-manager"]),
];

#[derive(Debug, Deserialize)]
pub struct Deployment {
    metadata: Metadata,
    #[serde(default)]
    spec: Wanted,
    #[serde(default)]
    status: Ready,
}

#[derive(Debug, Default, Deserialize)]
struct Wanted {
    replicas: Option<u32>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Ready {
    ready_replicas: u32,
}

impl Deployment {
    pub fn id(&self) -> ObjectId {
        ObjectId::new(&DEPLOYMENT, &self.metadata.namespace, &self.metadata.name)
    }

    /// Whether its label is that of the provider whose kinds start like this one.
    fn provides(&self, item: &Item) -> bool {
        let provider = self.metadata.labels.get(PROVIDER_LABEL).unwrap_or_default();
        let (role, name) = provider.rsplit_once('-').unwrap_or_default();
        !name.is_empty()
            && item.id.group.contains(&role.replace('-', ""))
            && item.id.kind.to_ascii_lowercase().starts_with(name)
    }
}

/// Where the controller of a finalizer would be.
fn places(item: &Item, finalizer: &str) -> impl Iterator<Item = String> {
    let kind = format!("{}/{}", item.id.group, item.id.kind);
    let row = OWNERS
        .iter()
        .find(|row| glob(row.0, finalizer) && glob(row.1, &kind));
    row.into_iter()
        .flat_map(|row| row.2)
        .map(|it| it.replace("{}", &item.id.namespace))
}

/// The Deployments that may own a finalizer.
pub fn of<'s, S: Source>(
    item: &Item,
    finalizer: &str,
    scene: &Scene<'s, S>,
) -> Vec<&'s Deployment> {
    let is_providers = item.is_of_cluster_api() && finalizer.contains("cluster.x-k8s.io");
    let all = || scene.objects.deployments().unwrap_or_default().iter();
    let at = |place: String| {
        let (namespace, name) = place.split_once('/').unwrap_or_default();
        Vec::from_iter(
            all().filter(|it| it.metadata.name == name && glob(namespace, &it.metadata.namespace)),
        )
    };
    let named = places(item, finalizer).map(at).find(|it| !it.is_empty());
    (named.or_else(|| is_providers.then(|| all().filter(|it| it.provides(item)).collect())))
        .unwrap_or_default()
}

pub fn down<S: Source>(item: &Item, scene: &Scene<'_, S>) -> Option<Cause> {
    item.finalizers().into_iter().find_map(|finalizer| {
        let owners = of(item, finalizer, scene);
        let Some(first) = owners.first() else {
            return gone(item, finalizer, scene);
        };
        owners
            .iter()
            .all(|it| it.status.ready_replicas == 0)
            .then(|| {
                let id = first.id();
                let message = format!(
                    "The controller of finalizer {finalizer}, {id}, has no ready replica.{}",
                    last_words(item)
                );
                let fix = match first.spec.replicas {
                    Some(0) => format!("Find out why it was stopped: once it runs, it carries out every deletion that waits for it. If that is meant: kubectl scale {} --replicas 1", id.for_kubectl()),
                    _ => format!("Repair it: kubectl describe {}", id.for_kubectl()),
                };
                Cause::new(&item.id, Reason::ControllerDown, message, fix)
            })
    })
}

/// A hosted control plane's controllers run in its namespace, and go with that.
fn gone<S: Source>(item: &Item, finalizer: &str, scene: &Scene<'_, S>) -> Option<Cause> {
    let namespace = &item.id.namespace;
    let place = places(item, finalizer).find(|it| it.starts_with(&format!("{namespace}/")))?;
    let is_certain = S::EXTENT == Extent::Cluster && scene.objects.hosted.contains_key(namespace);
    (is_certain && scene.objects.deployments().is_some()).then(|| {
        let message = format!(
            "The controller of finalizer {finalizer}, Deployment {place}, is gone.{}",
            last_words(item)
        );
        let fix =
            "Read the log of HyperShift's operator, which brings that Deployment back unless the hosted cluster is paused or deleting.";
        Cause::new(&item.id, Reason::ControllerDown, message, fix).or_remove_finalizers(item)
    })
}
