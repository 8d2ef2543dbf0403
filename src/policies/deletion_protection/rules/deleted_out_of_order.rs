//! `deleted-out-of-order`: a part of an unprotected cluster goes before the cluster.

use crate::policies::deletion_protection::WriteContext;
use crate::policies::deletion_protection::summary::ObjectSummary;
use crate::policy::finding::{Action, Fault, Rule};
use crate::upstream::role::Role;

pub const RULE: Rule = Rule {
    id: "deleted-out-of-order",
    default: Action::Warn,
    what: "The infrastructure cluster or control plane of a live, unprotected cluster is deleted.",
    why: "Cluster API deletes workers, then the control plane, then the infrastructure. Out of \
          that order, machines lose their network or their API server, and their deletion can \
          hang.",
    example: "`kubectl delete azurecluster prod`, while the Cluster `prod` lives.",
    fix: "Keep the part. If the whole cluster is to go, delete the Cluster, and let its controller delete the parts.",
};

pub(super) fn check(write: &WriteContext<'_>, ancestors: &[ObjectSummary]) -> Option<Fault> {
    let target = write.target;
    let cluster = ancestors
        .iter()
        .rfind(|parent| parent.role == Role::Cluster)?;
    let is_needed = matches!(target.role, Role::Infrastructure | Role::ControlPlane);
    is_needed.then(|| {
        RULE.fault(
            format!("{target} is deleted while {cluster} still needs it."),
            format!(
                "Delete the {} instead, if the whole cluster is to go.",
                cluster.id.kind
            ),
        )
    })
}
