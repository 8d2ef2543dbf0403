//! The controller that owns a finalizer, and whether it runs.

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::NAMESPACE;
use fleetwarden_rules::upstream::{cluster_api, controllers, hypershift};

use super::{Context, last_reported};
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::deployment::Deployment;
use crate::stuck::item::Item;
use crate::{Extent, ObjectSource};

/// The Deployments that may own a finalizer.
pub fn of<'s, S: ObjectSource>(
    item: &Item,
    finalizer: &str,
    context: &Context<'s, S>,
) -> Vec<&'s Deployment> {
    let all = || context.objects.deployments().unwrap_or_default().iter();
    let places = controllers::deployments(&item.id, finalizer).iter();
    let mut named =
        places.map(|place| {
            Vec::from_iter(all().filter(|found| {
                place.is(&found.metadata.namespace, &found.metadata.name, &item.id)
            }))
        });
    let is_labelled = |found: &&Deployment| {
        let provider = found.metadata.labels.get(cluster_api::PROVIDER_LABEL);
        provider.is_some_and(|provider| cluster_api::is_provider_of(provider, &item.id))
    };
    // The Deployments are listed only if one of them may be the owner.
    let labelled = || {
        cluster_api::has_finalizer(&item.id.group, finalizer)
            .then(|| all().filter(is_labelled).collect())
    };
    (named.find(|found| !found.is_empty()).or_else(labelled)).unwrap_or_default()
}

pub fn down<S: ObjectSource>(item: &Item, context: &Context<'_, S>) -> Option<Cause> {
    item.finalizers().iter().find_map(|finalizer| {
        let owners = of(item, finalizer, context);
        let Some(first) = owners.first() else {
            return gone(item, finalizer, context);
        };
        owners
            .iter()
            .all(|owner| owner.status.ready_replicas == 0)
            .then(|| {
                let id = first.id();
                let message = format!(
                    "The controller of finalizer {finalizer}, {id}, has no ready replica.{}",
                    last_reported(item)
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
fn gone<S: ObjectSource>(item: &Item, finalizer: &str, context: &Context<'_, S>) -> Option<Cause> {
    let namespace = &item.id.namespace;
    let name = controllers::deployments(&item.id, finalizer)
        .iter()
        .find_map(|place| match place {
            controllers::Deployment::Hosted(name) => Some(name),
            _ => None,
        })?;
    let is_certain = S::EXTENT == Extent::Cluster && context.objects.hosted.contains_key(namespace);
    (is_certain && context.objects.deployments().is_some()).then(|| {
        let message = format!(
            "The controller of finalizer {finalizer}, Deployment {namespace}/{name}, is gone.{}",
            last_reported(item)
        );
        let fix =
            "Read the log of HyperShift's operator, which brings that Deployment back unless the hosted cluster is paused or deleting.";
        Cause::new(&item.id, Reason::ControllerDown, message, fix).with_finalizer_removal(item)
    })
}

/// Where the controller of a finalizer would be, if the source shows that no Deployment runs it.
pub fn missing<S: ObjectSource>(
    item: &Item,
    finalizer: &str,
    context: &Context<'_, S>,
) -> Option<controllers::Deployment> {
    use controllers::Deployment::{Fixed, Hosted, Movable};

    let namespace = &item.id.namespace;
    let is_hosted = item.id.group == hypershift::GROUP
        || context.objects.hosted.contains_key(namespace)
        || context.objects.has_hosted_control_plane(namespace)
        || hypershift::node_pool_of(item.object()).is_some();
    let mut places = controllers::deployments(&item.id, finalizer).iter();
    let place = *places.find(|place| is_hosted || !matches!(place, Hosted(_)))?;
    let all = context.objects.deployments()?;
    // A dump with the Deployments of two namespaces is taken to have those of all.
    let is_whole = S::EXTENT == Extent::Cluster
        || (all.iter()).any(|other| other.metadata.namespace != all[0].metadata.namespace);
    // An installer may move a controller, and Helm adds the release to its name.
    let may_be_it = |found: &Deployment| match place {
        Fixed(_, name) => found.metadata.name == name,
        Movable(name) => found.metadata.name.contains(name),
        Hosted(_) => false,
    };
    let is_found = all.iter().any(may_be_it) || !of(item, finalizer, context).is_empty();
    (is_whole && !is_found).then_some(place)
}

/// The cause for an object whose controller has no Deployment. That is no proof, since a controller
/// may have another name, or run outside the cluster.
pub fn not_found<S: ObjectSource>(item: &Item, context: &Context<'_, S>) -> Option<Cause> {
    let (finalizer, place) = item.finalizers().into_iter().find_map(|finalizer| {
        let place = missing(item, &finalizer, context)?;
        Some((finalizer, place))
    })?;
    let message = format!(
        "The controller of finalizer {finalizer} seems to be gone: there is no Deployment {}.",
        place.name()
    );
    let namespace = ObjectId::new(&NAMESPACE, "", &item.id.namespace);
    let is_terminating =
        (context.objects.items.get(&namespace)).is_some_and(|found| found.is_deleting());
    let fix = match place {
        controllers::Deployment::Hosted(_) if is_terminating => {
            "It ran in this namespace, which is being deleted and so takes no new Deployment. Delete in the cloud what this object stands for, and then remove the finalizer."
        }
        controllers::Deployment::Hosted(_) => {
            "It ran in this namespace. Restore it from a backup, or else delete in the cloud what this object stands for, and then remove the finalizer."
        }
        _ => {
            "If it runs under another name or outside this cluster, read its log. Otherwise find out why it was removed, and install it again: once it runs, it carries out every deletion that waits for it."
        }
    };
    Some(Cause::new(&item.id, Reason::ControllerDown, message, fix).with_finalizer_removal(item))
}
