//! What can hold one deleting object. Each file knows one family of holds.

mod cluster;
mod condition;
mod controller;
mod credentials;
mod machine;
mod name;
mod namespace;

use fleetwarden_rules::Weight;
use fleetwarden_rules::kinds::{HOSTED_CLUSTER, HOSTED_CONTROL_PLANE};

pub(super) use self::cluster::pause;
pub(super) use self::controller::Deployment;
use super::item::Item;
use super::objects::Objects;
use super::{Cause, Question};
use crate::live::Source;

/// What a hold may look at.
pub(super) struct Scene<'a, S> {
    objects: &'a Objects<'a, S>,
    question: &'a Question<'a>,
    names: name::Refusals,
}

impl<'a, S: Source> Scene<'a, S> {
    pub fn new(objects: &'a Objects<'a, S>, question: &'a Question<'a>) -> Self {
        let names = name::Refusals::among(objects, question.now);
        Self {
            objects,
            question,
            names,
        }
    }
}

/// The causes that lie with `item` itself. If it `waits` for other objects, whose causes are
/// `below`, most of its conditions only say that.
pub(super) fn own<S: Source>(
    item: &Item,
    waits: bool,
    below: &mut Vec<Cause>,
    scene: &Scene<'_, S>,
) -> Vec<Cause> {
    // With no controller, its conditions are stale.
    let mut causes = Vec::from_iter(controller::down(item, scene));
    causes.extend(namespace::failures(item, waits, scene));
    if causes.is_empty() {
        let gone = (!waits).then(|| cluster::gone(item, scene)).flatten();
        causes = gone
            .or_else(|| cluster::hook(item))
            .map_or_else(|| machine::step(item, scene), |it| vec![it]);
    }
    let hold = item.hold();
    let lacks_credentials = hold
        .as_ref()
        .is_some_and(|it| it.weight == Weight::Credentials);
    if item.id.is(&HOSTED_CLUSTER) && lacks_credentials {
        // Its control plane has the same conditions, or only their symptom.
        below.retain(|it| !it.object.is(&HOSTED_CONTROL_PLANE) || controller::is_its(it));
        causes.extend(hold.map(|hold| condition::quoted(item, &hold, scene)));
    } else if causes.is_empty() && !waits {
        let specific = credentials::gone(item, scene)
            .or_else(|| scene.names.cause(item))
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

/// What its conditions add to a cause that they do not show.
fn last_words(item: &Item) -> String {
    let hold = item.hold().filter(|it| it.weight >= Weight::Failure);
    hold.map_or(String::new(), |hold| format!(" It last reported {hold}."))
}
