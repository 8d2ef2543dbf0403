//! `unverified-remover`: a removal by someone who may be the controller.

use crate::conditions::blank;
use crate::conditions::model::Alternative;
use crate::policy::finding::{Action, Rule};
use crate::upstream::openshift::HUMAN_SYSTEM_USERS;

pub const RULE: Rule = Rule {
    id: "unverified-remover",
    default: Action::Warn,
    what: "A ServiceAccount or `system:` user that is not a known controller removes a finalizer, \
           and `controllers` does not say who its controller is.",
    why: "It may be the real controller under another name or in another namespace, and denying \
          that would stop every deletion.",
    example: "The ServiceAccount `infra:azure` releases an AzureMachine.",
    fix: "List the controller's users under `controllers`. Everyone else then falls under \
          `early-removal`, or `endpoint-orphaned-early`.",
};

/// The warning for a user who may be a controller: any of Kubernetes' `system:` users, but for
/// those that OpenShift, k3s and HyperShift give to people.
pub const ALTERNATIVE: Alternative = Alternative {
    users: names!["system:*"],
    except_users: names![HUMAN_SYSTEM_USERS[0], HUMAN_SYSTEM_USERS[1]],
    id: Some(text!(RULE.id)),
    ..blank::WARNING
};
