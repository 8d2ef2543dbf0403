//! What can block one deleting object. Each file covers one family of causes.

mod azure;
mod cloud;
mod cluster;
mod condition;
mod controller;
mod credentials;
mod dependency;
mod hosted;
mod karpenter;
mod machine;
mod moved;
mod name;
mod namespace;
mod ownerless;
mod status;
mod stripped;

use fleetwarden_rules::kubernetes::kinds::{HOSTED_CLUSTER, HOSTED_CONTROL_PLANE, NAMESPACE};
use fleetwarden_rules::upstream::{Hold, StatusError, Weight, cluster_api};

pub(super) use self::cluster::pause;
#[cfg(test)]
pub(super) use self::name::SENT_IN_A_DELETE;
use super::cause::Reason;
use super::item::Item;
use super::objects::Objects;
use super::{Cause, Question};
use crate::ObjectSource;

/// The data from which the causes are worked out.
pub(super) struct Context<'a, S> {
    objects: &'a Objects<'a, S>,
    question: &'a Question<'a>,
    names: name::RefusedNames,
    moves: moved::Moves,
}

impl<'a, S: ObjectSource> Context<'a, S> {
    pub fn new(objects: &'a Objects<'a, S>, question: &'a Question<'a>) -> Self {
        let names = name::RefusedNames::among(objects, question.now);
        Self {
            objects,
            question,
            names,
            moves: moved::Moves::among(objects),
        }
    }

    /// Whether an object has been deleting for long enough to be stuck.
    pub fn is_overdue(&self, item: &Item) -> bool {
        item.deletion_timestamp
            .is_some_and(|since| self.question.is_overdue(since))
    }
}

/// The causes in `item` itself. If it `waits` for other objects, whose causes are `below`, most of
/// its conditions only repeat that it waits.
pub(super) fn own<S: ObjectSource>(
    item: &Item,
    waits: bool,
    below: &mut Vec<Cause>,
    context: &Context<'_, S>,
) -> Vec<Cause> {
    // Any other advice would make a controller, or the reader, delete what now runs in another
    // cluster.
    if context.moves.include(item) {
        return vec![moved::cause(item)];
    }
    // No controller has work left on such an object, so its conditions are only a record.
    if let Some(cause) = hosted::unfinished_destroy(item) {
        return vec![cause];
    }
    // If the controller is down, the object's conditions are stale.
    let mut causes = Vec::from_iter(controller::down(item, context));
    causes.extend(namespace::failures(item, waits, context));
    let hold = azure::overwritten_failure(item, context).or_else(|| item.hold());
    if causes.is_empty() && !waits {
        let gone = cluster::gone(item, context)
            .or_else(|| stripped::machine_set(item, context))
            .or_else(|| dependency::owner(item, context))
            .or_else(|| dependency::infrastructure(item, context));
        causes.extend(gone);
        // A paused controller leaves the conditions of its last step as they were.
        let is_paused = hold
            .as_ref()
            .is_some_and(|hold| hold.weight == Weight::Pause);
        if causes.is_empty() && !is_paused {
            causes = cluster::hook(item)
                .map_or_else(|| machine::waits(item, context), |hook| vec![hook]);
        }
    }
    if causes.is_empty() {
        causes = ownerless::remaining(item, context);
    }
    if let Some(hold) = hold
        .as_ref()
        .filter(|hold| waits && says_more(item, hold, below))
    {
        // A HostedCluster's control plane has the same conditions, or only their symptom.
        below.retain(|cause| {
            !cause.object.is(&HOSTED_CONTROL_PLANE) || cause.reason == Reason::ControllerDown
        });
        causes.push(condition::quoted(item, hold, context));
    } else if causes.is_empty() && !waits {
        let specific = credentials::gone(item, context)
            .or_else(|| context.names.cause(item, hold.as_ref()?))
            .or_else(|| cloud::failure_in_events(item, hold.as_ref(), context))
            .or_else(|| karpenter::drain(item, context))
            .or_else(|| karpenter::class_in_use(item, context))
            .or_else(|| dependency::kubeconfig(item, context))
            .or_else(|| namespace::content(item))
            .or_else(|| stripped::namespace(item))
            .or_else(|| condition::part_not_in_dump(item, hold.as_ref(), context))
            .or_else(|| status::failed_deletion(item, hold.as_ref(), context))
            .or_else(|| beyond_conditions(item, hold.as_ref(), context));
        causes.push(match (specific, hold) {
            (Some(cause), _) => cause,
            (None, Some(hold)) => condition::quoted(item, &hold, context),
            (None, None) => condition::unexplained(item, context),
        });
    }
    causes
}

/// The likeliest cause for an object whose conditions say nothing of its deletion. What its
/// controller has reported elsewhere comes before what is only inferred.
fn beyond_conditions<S: ObjectSource>(
    item: &Item,
    hold: Option<&Hold>,
    context: &Context<'_, S>,
) -> Option<Cause> {
    if hold.is_some_and(|hold| hold.weight > Weight::Aside) || item.finalizers().is_empty() {
        return None;
    }
    cloud::warning(item, context)
        .or_else(|| status::error(item, context))
        .or_else(|| controller::not_found(item, context))
        .or_else(|| ownerless::deleting(item, context))
        .or_else(|| hosted::pool_without_cluster(item, context))
        .or_else(|| dependency::bootstrap_secret(item, context))
}

/// Whether the condition of an object that waits tells what the causes below it do not.
fn says_more(item: &Item, hold: &Hold, below: &[Cause]) -> bool {
    let only_waits = item.id.is(&NAMESPACE) || hold.type_ == cluster_api::DELETING;
    let is_unexplained = !below.is_empty()
        && below
            .iter()
            .all(|cause| cause.reason == Reason::Unexplained);
    (hold.weight == Weight::Credentials && item.id.is(&HOSTED_CLUSTER))
        || (is_unexplained && hold.weight >= Weight::Step && !only_waits)
}

/// A sentence that quotes the object's last failure, if its status reports one.
fn last_reported(item: &Item) -> String {
    let hold = item.hold().filter(|hold| hold.weight >= Weight::Failure);
    let failure = (hold.map(|hold| hold.to_string()))
        .or_else(|| Some(StatusError::of(item.object())?.to_string()));
    failure.map_or(String::new(), |failure| {
        format!(" It last reported {failure}.")
    })
}
