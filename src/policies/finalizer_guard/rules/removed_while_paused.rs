//! `removed-while-paused`: a paused Cluster that is handed over.

use crate::conditions::blank;
use crate::conditions::model::Alternative;
use crate::policy::finding::{Action, Rule};

pub const RULE: Rule = Rule {
    id: "removed-while-paused",
    default: Action::Warn,
    what: "A person removes the finalizer of a deleting Cluster that has `spec.paused`, or of \
           its infrastructure, control plane or pools.",
    why: "Cluster API never finishes the deletion of a paused Cluster, so this is how one is \
          handed over with its cloud resources intact. Its machines keep their own finalizers.",
    example: "The last step of the Azure provider's migration to AzureASOManagedControlPlane.",
    fix: "Check that something else now manages the cloud resources. To delete them, unpause \
          the Cluster instead.",
};

/// The source is the Azure provider's `docs/book/src/managed/asomanagedcluster.md`.
pub const ALTERNATIVE: Alternative = Alternative {
    require: names!["spec-paused"],
    id: Some(text!(RULE.id)),
    fix: Some(text!("Check that something else now manages them.")),
    ..blank::WARNING
};
