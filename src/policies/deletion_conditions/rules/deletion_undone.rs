//! `deletion-undone`: a status that calls a deletion off.

use crate::conditions::model::{Edge, Names, Transitions};
use crate::policy::finding::{Action, Rule};

pub const RULE: Rule = Rule {
    id: "deletion-undone",
    default: Action::Deny,
    what: "A deleting Cluster or Machine turns its `Deleting` condition from `True` to `False`.",
    why: "Kubernetes cannot call a deletion off, so the status is wrong. A paused object that \
          merely stays `False` passes.",
    example: "`Deleting=True/DrainingNode` becomes `Deleting=False/NotDeleting`.",
    fix: "Keep `Deleting` at `True` once the object has a `deletionTimestamp`.",
};

pub const TRANSITIONS: Transitions = Transitions {
    id: text!(RULE.id),
    level: Some(RULE.default),
    edges: list![Edge {
        from: names!["not-deleting"],
        to: names!["deleting", Edge::ANYWHERE],
    }],
    order: Names::NONE,
    fix: Some(text!(
        "Keep Deleting True: a deletion cannot be called off."
    )),
};
