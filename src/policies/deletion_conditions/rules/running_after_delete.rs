//! `running-after-delete`: a VM that comes back while its machine is deleted.

use crate::conditions::model::{Edge, Names, Transitions};
use crate::policy::finding::{Action, Rule};

pub const RULE: Rule = Rule {
    id: "running-after-delete",
    default: Action::Deny,
    what: "A deleting AzureMachine or AWSMachine reports its VM as running again, after a delete \
           reason.",
    why: "The providers never write this. It hides a failing deletion from everything that reads \
          the condition, so the machine hangs or its VM leaks. Every move among the delete \
          reasons is normal, and passes.",
    example: "`VMRunning=False/Deleting` becomes `VMRunning=True`.",
    fix: "Keep the condition `False`, with a delete reason, until the object is gone.",
};

/// The state machine that both providers follow, each with its own reasons. Every reconcile starts
/// by writing `deleting`, so even `deleted` leads back to it.
pub const TRANSITIONS: Transitions = Transitions {
    id: text!(RULE.id),
    level: Some(RULE.default),
    edges: list![
        Edge {
            from: names!["running"],
            to: names![Edge::ANYWHERE],
        },
        Edge {
            from: DELETE_STATES,
            to: DELETE_STATES,
        },
    ],
    order: Names::NONE,
    fix: None,
};
const DELETE_STATES: Names = names!["deleting", "failed", "deleted"];
