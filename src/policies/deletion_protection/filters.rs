//! The writes that are never judged, as the module sees them and as the API server does.

use super::mark::CONVENTIONS;
use super::summary::{CONTROL_PLANE_LABELS, ObjectSummary};
use crate::admission::request::Request;
use crate::policy::cel::{self, Cel};
use crate::upstream::argo_cd;
use crate::upstream::cluster_api::{self, MOVE_ANNOTATION, TOPOLOGY_LABEL};
use crate::upstream::controllers::{Controllers, SERVICE_ACCOUNT};
use crate::upstream::hypershift::ETCD_CLAIM_PREFIX;
use crate::upstream::role::Role;

/// Whether a controller of Kubernetes or of a cluster manager sends the request. These delete only
/// what follows from a request that was already judged. A refusal would leave that deletion
/// hanging, and nobody would read it.
pub fn is_by_controller(request: &Request<'_>) -> bool {
    request.is_by_controller(Controllers::All)
}

/// Whether the writer copies labels from another object, and cannot choose others.
pub fn copies_labels(request: &Request<'_>) -> bool {
    is_by_controller(request) || request.is_through(&[cluster_api::CLUSTERCTL])
}

/// Whether a DELETE passes whatever its object's marks are.
pub fn is_always_allowed(request: &Request<'_>) -> bool {
    is_by_controller(request) || cluster_api::is_moved(&request.object)
}

/// Whether the object of a DELETE may be a part of a cluster that must stay.
pub fn concerns_a_cluster(request: &Request<'_>, target: &ObjectSummary) -> bool {
    match target.role {
        // Each control plane provider replaces machines and templates under an account of its own.
        Role::Machine | Role::Template => {
            request.is_by(&argo_cd::USERS) || !request.is_by(&[format!("{SERVICE_ACCOUNT}*")])
        }
        Role::VolumeClaim => target.id.name.starts_with(ETCD_CLAIM_PREFIX),
        _ => true,
    }
}

/// CEL that is true for each DELETE of an object with this role that can have a finding.
pub fn can_concern_a_cluster(role: Role) -> Cel {
    let has_label =
        |key: &str| Cel::test(format!("oldObject.?metadata.?labels[?'{key}'].hasValue()"));
    let is_by_person = Cel::any([
        Cel::test(format!(
            "!request.userInfo.username.startsWith('{SERVICE_ACCOUNT}')"
        )),
        Cel::test(cel::matches_any(cel::USER, argo_cd::USERS)),
    ]);
    match role {
        Role::Machine => Cel::all([Cel::any(CONTROL_PLANE_LABELS.map(has_label)), is_by_person]),
        Role::Template => Cel::all([has_label(TOPOLOGY_LABEL), is_by_person]),
        Role::VolumeClaim => Cel::test(format!(
            "oldObject.metadata.name.startsWith('{ETCD_CLAIM_PREFIX}')"
        )),
        Role::AzureResource => Cel::exists(
            "oldObject.metadata.?ownerReferences.orValue([])",
            "owner",
            Cel::test(format!(
                "owner.apiVersion.startsWith('{}/')",
                cluster_api::INFRASTRUCTURE_GROUP.group
            )),
        ),
        _ => Cel::TRUE,
    }
}

/// CEL that is false for the DELETE of a terminating object, and for one that [`is_always_allowed`] accepts.
pub fn is_judged_deletion() -> Cel {
    let hosted = format!(
        "'^{SERVICE_ACCOUNT}' + request.?namespace.orValue('') + ':({})$'",
        Vec::from_iter(Controllers::All.hosted_accounts()).join("|")
    );
    let controllers = Controllers::All.user_globs();
    let moved = cel::select(&format!("metadata.annotations[\"{MOVE_ANNOTATION}\"]"));
    Cel::all([
        Cel::test("!has(oldObject.metadata.deletionTimestamp)"),
        Cel::test(format!("!oldObject{moved}.hasValue()")),
        Cel::test(format!(
            "!{}",
            cel::matches_any(cel::USER, controllers.iter().map(String::as_str))
        )),
        Cel::test(format!("!request.userInfo.username.matches({hosted})")),
    ])
}

/// CEL that is false for the writes that always pass, whatever their kind.
pub fn can_refuse() -> Cel {
    let is_marked = Cel::any(CONVENTIONS.iter().map(|mark| mark.is_on_in_cel("object")));
    let by_operation = [
        ("UPDATE", Cel::is_live()),
        ("CREATE", is_marked),
        ("DELETE", is_judged_deletion()),
    ];
    Cel::any(by_operation.map(|(operation, test)| {
        Cel::all([
            Cel::test(format!("request.operation == '{operation}'")),
            test,
        ])
    }))
}
