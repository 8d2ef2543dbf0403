//! What can hold one deleting object. Each file knows one family of holds.

mod cluster;
mod condition;
mod controller;
mod credentials;
mod karpenter;
mod machine;
mod moved;
mod name;
mod namespace;

use fleetwarden_rules::kubernetes::kinds::{HOSTED_CLUSTER, HOSTED_CONTROL_PLANE, NAMESPACE};
use fleetwarden_rules::upstream::{Hold, Weight, cluster_api};

pub(super) use self::cluster::pause;
pub(super) use self::controller::Deployment;
#[cfg(test)]
pub(super) use self::name::SENT_IN_A_DELETE;
use super::cause::Reason;
use super::item::Item;
use super::objects::Objects;
use super::{Cause, Question};
use crate::ObjectSource;

/// What a hold may look at.
pub(super) struct Scene<'a, S> {
    objects: &'a Objects<'a, S>,
    question: &'a Question<'a>,
    names: name::Refusals,
    moves: moved::Moves,
}

impl<'a, S: ObjectSource> Scene<'a, S> {
    pub fn new(objects: &'a Objects<'a, S>, question: &'a Question<'a>) -> Self {
        let names = name::Refusals::among(objects, question.now);
        Self {
            objects,
            question,
            names,
            moves: moved::Moves::among(objects),
        }
    }

    /// Whether an object has been deleting for long enough to be stuck.
    pub fn is_overdue(&self, item: &Item) -> bool {
        item.deleted
            .is_some_and(|since| self.question.is_overdue(since))
    }
}

/// The causes that lie with `item` itself. If it `waits` for other objects, whose causes are
/// `below`, most of its conditions only say that.
pub(super) fn own<S: ObjectSource>(
    item: &Item,
    waits: bool,
    below: &mut Vec<Cause>,
    scene: &Scene<'_, S>,
) -> Vec<Cause> {
    // Any other advice would have a controller, or the reader, delete what runs on elsewhere.
    if scene.moves.include(item) {
        return vec![moved::cause(item)];
    }
    // With no controller, its conditions are stale.
    let mut causes = Vec::from_iter(controller::down(item, scene));
    causes.extend(namespace::failures(item, waits, scene));
    let hold = item.hold();
    if causes.is_empty() && !waits {
        causes.extend(cluster::gone(item, scene));
        // A paused controller leaves the conditions of its last step as they were.
        let is_paused = hold
            .as_ref()
            .is_some_and(|hold| hold.weight == Weight::Pause);
        if causes.is_empty() && !is_paused {
            causes =
                cluster::hook(item).map_or_else(|| machine::waits(item, scene), |hook| vec![hook]);
        }
    }
    if let Some(hold) = hold
        .as_ref()
        .filter(|it| waits && says_more(item, it, below))
    {
        // A HostedCluster's control plane has the same conditions, or only their symptom.
        below.retain(|it| {
            !it.object.is(&HOSTED_CONTROL_PLANE) || it.reason == Reason::ControllerDown
        });
        causes.push(condition::quoted(item, hold, scene));
    } else if causes.is_empty() && !waits {
        let specific = credentials::gone(item, scene)
            .or_else(|| scene.names.cause(item))
            .or_else(|| karpenter::drain(item, scene))
            .or_else(|| namespace::content(item))
            .or_else(|| condition::unseen_part(item, hold.as_ref(), scene));
        causes.push(match (specific, hold) {
            (Some(cause), _) => cause,
            (None, Some(hold)) => condition::quoted(item, &hold, scene),
            (None, None) => condition::unexplained(item, scene),
        });
    }
    causes
}

/// Whether the condition of an object that waits tells what the causes below it do not.
fn says_more(item: &Item, hold: &Hold, below: &[Cause]) -> bool {
    let only_waits = item.id.is(&NAMESPACE) || hold.type_ == cluster_api::DELETING;
    let is_mute = !below.is_empty() && below.iter().all(|it| it.reason == Reason::Unexplained);
    (hold.weight == Weight::Credentials && item.id.is(&HOSTED_CLUSTER))
        || (is_mute && hold.weight >= Weight::Step && !only_waits)
}

/// What its conditions add to a cause that they do not show.
fn last_reported(item: &Item) -> String {
    let hold = item.hold().filter(|it| it.weight >= Weight::Failure);
    hold.map_or(String::new(), |hold| format!(" It last reported {hold}."))
}
