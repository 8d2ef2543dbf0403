//! `remediation-cause-hidden`: a NodePool that does not say that auto-repair has stopped.

use crate::conditions::blank;
use crate::conditions::model::{Invariant, Lifecycle};
use crate::policy::finding::{Action, Rule};

pub const RULE: Rule = Rule {
    id: "remediation-cause-hidden",
    default: Action::Warn,
    what: "A NodePool is `Ready=False` for another reason than its blocked MachineHealthCheck \
           gives.",
    why: "The pool seems to be waiting for machines that auto-repair will never replace.",
    example: "`Ready=False/WaitingForAvailableMachines` beside \
              `RemediationAllowed=False/TooManyUnhealthy`.",
    fix: "Repair the unhealthy machines. Deleting one destroys its local data, and cures no cause that they share.",
};

pub const INVARIANT: Invariant = Invariant {
    id: text!(RULE.id),
    level: Some(RULE.default),
    eventual: true,
    lifecycle: Some(Lifecycle::Live),
    when: names!["not-ready", "ignited", "auto-repair", "blocked"],
    same_reason: names!["not-ready", "blocked"],
    fix: Some(text!(
        "Auto-repair has stopped: fix the unhealthy machines."
    )),
    ..blank::INVARIANT
};
