//! `unrecognised-state`: a move to a state that no state machine knows.

use crate::policy::finding::{Action, Rule};

pub const RULE: Rule = Rule {
    id: "unrecognised-state",
    default: Action::Warn,
    what: "While deleting, a condition leaves a known state for one that no rule describes, or \
           vanishes.",
    why: "Whatever waits on the known reasons, such as HyperShift's orphaning or finalizer-guard, \
          no longer sees the deletion. It may just be a newer controller, so this only warns.",
    example: "`VMRunning=False/Deleting` becomes `VMRunning=False/Creating`.",
    fix: "Keep the delete reason until the object is gone.",
};
