//! `shared-cloud-resources`: two clusters that a provider would give the same cloud resources.
//!
//! `upstream::claims` says what each object claims, and `conflict` compares two claims. `in_cluster`
//! and `in_files` find the objects to compare. `planned` warns of a Cluster whose ClusterClass has
//! yet to make them.

mod conflict;
pub mod in_cluster;
pub mod in_files;
pub mod planned;

use super::fields::owning_cluster;
use super::presets::Provider;
use super::settings::NameSettings;
use crate::kubernetes::kinds::{AWS_CLUSTER_ROLE_IDENTITY, Kind};
use crate::kubernetes::{GroupVersionKind, Object};
use crate::policy::finding::{Action, Rule};
use crate::policy::settings::Settings;
use crate::upstream::claims::{Claim, Cloud, aws, azure};
use crate::upstream::cluster_api::{CLUSTER_LABEL, MANAGED_BY_ANNOTATION};

pub const RULE: Rule = Rule {
    id: "shared-cloud-resources",
    default: Action::Deny,
    what: "A cluster on AWS or Azure would get the cloud resources of another.",
    why: "CAPA and CAPZ find a cluster's network, load balancer and resource group by name, whatever \
          its namespace, so deleting one such cluster deletes the other's. The rule only warns \
          unless both are known to be in one account and region. It never refuses an update, a \
          restore or `clusterctl move`, and leaves externally managed clusters alone.",
    example: "Two Clusters called `prod` in different namespaces, whose AWSClusters have the same \
              `region` and `identityRef`.",
    fix: "Give the cluster that does not exist yet another name. If both exist, move the workloads \
          of both to new clusters before you delete either.",
};

static CLOUDS: [(Provider, Cloud); 2] =
    [(Provider::Aws, aws::CLOUD), (Provider::Azure, azure::CLOUD)];

/// The kinds that the rule looks up, beside Cluster.
pub fn kinds() -> impl Iterator<Item = &'static Kind> {
    let claiming = CLOUDS.iter().flat_map(|(_, cloud)| cloud.kinds);
    claiming.chain([&AWS_CLUSTER_ROLE_IDENTITY])
}

/// The cloud and the row of a kind that claims resources, if the rule is on for it.
fn find_kind(
    group: &str,
    name: &str,
    settings: &Settings<NameSettings>,
) -> Option<(&'static Cloud, &'static Kind)> {
    let (provider, cloud, kind) = CLOUDS.iter().find_map(|(provider, cloud)| {
        let kind = cloud.kinds.into_iter().find(|kind| kind.is(group, name))?;
        Some((provider, cloud, kind))
    })?;
    let is_on = !settings.own.disable_presets.contains(provider)
        && settings.common.action(RULE.id, RULE.default) != Action::Off;
    is_on.then_some((cloud, kind))
}

/// An object of a kind that claims cloud resources.
#[derive(Clone, Copy)]
struct Claimant<'a> {
    cloud: &'static Cloud,
    kind: &'static Kind,
    object: &'a Object<'a>,
}

/// A claimant, with its Cluster and what it claims.
struct Party<'a> {
    claimant: Claimant<'a>,
    cluster: String,
    /// Whether nothing tells the Cluster's name, so that the object's own is assumed.
    assumes_cluster: bool,
    claim: Claim,
}

impl<'a> Claimant<'a> {
    /// Gives `None` if the rule does not apply to this object under these settings.
    fn of(
        kind: &GroupVersionKind<'_>,
        object: &'a Object<'a>,
        settings: &Settings<NameSettings>,
    ) -> Option<Self> {
        let (cloud, kind) = find_kind(&kind.group, &kind.name, settings)?;
        Self::new(cloud, kind, object)
    }

    /// Gives `None` for an externally managed object, for which the provider makes and deletes
    /// nothing, and for one that has no name yet.
    fn new(cloud: &'static Cloud, kind: &'static Kind, object: &'a Object<'a>) -> Option<Self> {
        let claims = !object.name.is_empty() && object.annotation(MANAGED_BY_ANNOTATION).is_none();
        claims.then_some(Self {
            cloud,
            kind,
            object,
        })
    }

    fn is(&self, namespace: &str, kind: &str, name: &str) -> bool {
        self.object.name == name && self.object.namespace == namespace && self.kind.name == kind
    }

    /// The Cluster's name, if the object itself tells it.
    #[cold]
    fn own_cluster(&self) -> Option<String> {
        let label = self
            .object
            .label(CLUSTER_LABEL)
            .filter(|name| !name.is_empty());
        let owner = || owning_cluster(self.object).ok().flatten();
        label.or_else(owner).map(String::from)
    }

    /// `referrer` is the name of the Cluster that refers to the object.
    #[cold]
    fn with_cluster(self, referrer: Option<&str>) -> Party<'a> {
        let known = referrer.map(String::from).or_else(|| self.own_cluster());
        let assumes_cluster = known.is_none();
        let cluster = known.unwrap_or_else(|| self.object.name.to_string());
        Party {
            claimant: self,
            claim: (self.cloud.claim)(self.kind, self.object, &cluster),
            cluster,
            assumes_cluster,
        }
    }
}

impl Party<'_> {
    /// Replaces the guess of the Cluster's name, if `cluster` refers to this object as its `part`.
    fn settle(&mut self, [namespace, kind, name]: &[String; 3], cluster: &str) {
        if self.assumes_cluster && self.claimant.is(namespace, kind, name) {
            *self = self.claimant.with_cluster(Some(cluster));
        }
    }
}
