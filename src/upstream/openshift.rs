//! OpenShift's own users.

use super::controllers::Account;

/// This controller deletes the machines that only mirror those of the Machine API, and strips their
/// finalizers. openshift/cluster-capi-operator, `pkg/controllers/machinesync`.
pub const MACHINE_MIRROR: Account = Account::Movable("openshift-cluster-api", "capi-controllers");

/// Globs for the `system:` users that OpenShift, k3s and HyperShift give to people.
pub const HUMAN_SYSTEM_USERS: [&str; 2] = ["system:admin", "system:*-break-glass:*"];
