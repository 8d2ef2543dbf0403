//! Argo CD.
//!
//! The sources are in argoproj/argo-cd.

use super::{Hold, Weight};
use crate::kubernetes::Object;
use crate::value::json::Json;

/// The field manager of a sync.
pub const FIELD_MANAGER: &str = "argocd-controller";

/// Globs for the accounts through which people delete in Argo CD's interface, also as OpenShift
/// installs it.
pub const USERS: [&str; 2] = [
    "system:serviceaccount:*:argocd-*",
    "system:serviceaccount:*:openshift-gitops-*",
];

/// An Application's conditions have no status: one whose type ends in `Error` is there only while
/// it holds. `pkg/apis/application/v1alpha1/types.go`.
pub(super) fn error(object: &Object<'_>) -> Option<Hold> {
    let entries = object.field("status.conditions", Json::items).ok()?;
    let errors = entries.filter_map(|entry| {
        let entry = entry.members().ok()?;
        let type_ = entry.get("type").str().ok()??;
        let message = entry.get("message").str_or_empty().unwrap_or_default();
        (entry.get("status").is_null() && type_.ends_with("Error")).then(|| Hold {
            weight: Weight::Failure,
            type_: type_.into(),
            status: None,
            reason: String::new(),
            message: message.into(),
        })
    });
    errors.min_by_key(|error| !error.type_.contains("Delet"))
}
