//! `ready-while-remediation-blocked`: a NodePool that looks healthy while auto-repair has stopped.

use crate::conditions::blank;
use crate::conditions::model::{Invariant, Lifecycle};
use crate::policy::finding::{Action, Rule};

pub const RULE: Rule = Rule {
    id: "ready-while-remediation-blocked",
    default: Action::Deny,
    what: "A NodePool is `Ready=True` while its MachineHealthCheck has \
           `RemediationAllowed=False`. Admission only warns.",
    why: "Auto-repair has stopped, and nothing that watches the NodePool can tell. The health \
          check changes first, and a denial would freeze the pool's whole status, so only the \
          audit scan and `fleetwarden check` fail on it.",
    example: "`Ready=True` beside `RemediationAllowed=False/TooManyUnhealthy`.",
    fix: "Repair the unhealthy machines; deleting one destroys its local data. If `Ready` stays `True`, the pool is paused or \
          the HyperShift operator is too old to report this.",
};

pub const INVARIANT: Invariant = Invariant {
    id: text!(RULE.id),
    level: Some(RULE.default),
    eventual: true,
    lifecycle: Some(Lifecycle::Live),
    when: names!["ready", "ignited", "auto-repair"],
    forbid: names!["blocked"],
    fix: Some(text!(
        "Auto-repair has stopped: fix the unhealthy machines."
    )),
    ..blank::INVARIANT
};
