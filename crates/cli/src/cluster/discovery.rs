//! Finds the kinds that a cluster serves. kube-rs's own discovery gives up at the first broken API.

use fleetwarden_diagnose::{Discovery, Resource, Unread};
use fleetwarden_rules::kubernetes::kinds::Scope;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{APIGroup, APIGroupList, APIResourceList};

use super::request::JSON;
use super::{Cluster, list};

pub fn read(cluster: &Cluster) -> Result<Discovery, Unread> {
    crate::progress::set_message(&cluster.progress, "reading the list of kinds".into());
    let groups = cluster
        .runtime
        .block_on(cluster.get::<APIGroupList>("/apis", JSON));
    let groups = groups
        .map_err(|failure| Unread::new("the cluster", failure))?
        .groups;
    let versions = Vec::from_iter(
        ["v1".to_owned()]
            .into_iter()
            .chain(groups.into_iter().flat_map(versions)),
    );
    let ask = async |version: &String| {
        cluster
            .get::<APIResourceList>(&list::prefix(version), JSON)
            .await
    };

    let mut discovery = Discovery::default();
    for (api_version, answer) in versions
        .iter()
        .zip(cluster.run_all(versions.iter().map(ask)))
    {
        let served =
            answer.map_err(|failure| discovery.unread.push(Unread::new(api_version, failure)));
        let served = served.into_iter().flat_map(|list| list.resources);
        let listable = served.filter(|resource| {
            !resource.name.contains('/') && resource.verbs.iter().any(|verb| verb == "list")
        });
        discovery
            .resources
            .extend(listable.map(|resource| Resource {
                api_version: api_version.clone(),
                kind: resource.kind,
                plural: resource.name,
                scope: if resource.namespaced {
                    Scope::Namespaced
                } else {
                    Scope::Cluster
                },
            }));
    }
    Ok(discovery)
}

/// The group's versions, with the preferred one first.
fn versions(mut group: APIGroup) -> impl Iterator<Item = String> {
    group
        .versions
        .sort_by_key(|version| Some(version) != group.preferred_version.as_ref());
    group
        .versions
        .into_iter()
        .map(|version| version.group_version)
}
