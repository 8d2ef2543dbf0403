//! Warns the writer of a Cluster whose ClusterClass may give it the resources of another.
//!
//! A patch may set the account and the region, so only the objects that the class makes show a
//! conflict. Their denial reaches Cluster API's controller, and not the Cluster's writer.

use super::super::lookups::creation_order;
use super::super::survey::references;
use super::in_cluster::Search;
use super::{RULE, find_kind};
use crate::kubernetes::Object;
use crate::kubernetes::kinds::group_and_version;
use crate::policy::finding::{Action, Fault};
use crate::upstream::cluster_api::topology::Planned;
use crate::value::placeholder;

/// The fault of the search's Cluster, for which its class will make the `planned` objects.
#[cold]
pub fn judge(search: &Search<'_>, planned: &[Planned<'_>]) -> Option<Fault> {
    let (request, settings) = (search.request, search.settings);
    let cluster = &request.object;
    let (cloud, kind) = planned
        .iter()
        .find_map(|part| find_kind(group_and_version(&part.api_version).0, &part.kind, settings))?;
    if cluster.name.is_empty()
        || placeholder::is_open(&cluster.name)
        || (settings.common).exempts(Some(RULE.id), cluster, request, search.world)
    {
        return None;
    }
    let may_hold = |other: &Object<'_>| {
        let parts = Vec::from_iter(references(other));
        if parts.is_empty() {
            // Of two Clusters that both wait for their objects, the later one is reported.
            return !request.is_end_state() || creation_order(other) < creation_order(cluster);
        }
        (parts.iter()).any(|[_, part, _]| cloud.kinds.iter().any(|kind| kind.name == part))
    };
    let mut holder = None;
    let listed = search.each_cluster(&mut |other| {
        if other.name == cluster.name && other.namespace != cluster.namespace && may_hold(other) {
            holder = Some(other.namespace.to_string());
        }
    });
    if let Err(failure) = listed {
        return Some(*failure);
    }
    let cause = format!(
        "Cluster {}/{} has the same name. If both are in one {} and region they would share cloud resources, and Cluster API may be denied this one's {}.",
        holder?, cluster.name, cloud.account_noun, kind.name
    );
    let fix = "Give the Cluster that does not exist yet another name.";
    Some(Fault {
        default: Action::Warn,
        ..RULE.fault(cause, fix).at("metadata.name")
    })
}
