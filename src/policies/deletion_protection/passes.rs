//! The writes that are never judged, as the module sees them and as the API server does.

use super::{
    item::Item,
    links::{CONTROL_PLANE_LABELS, ETCD_CLAIM_PREFIX, TOPOLOGY_LABEL},
    mark::CONVENTIONS,
    role::Role,
};
use crate::{
    admission::{
        controllers::{FLEET_CONTROLLERS, HOSTED_CONTROLLERS, SERVICE_ACCOUNT},
        request::Request,
    },
    kubernetes::kinds::{AZURE_CLUSTER, links::MOVE_ANNOTATION},
    policy::cel::{self, Cel},
};

/// These controllers, like Cluster API's and HyperShift's, delete only what follows from a request
/// that was judged. A refusal would leave that deletion hanging, with nobody to read it.
const KUBERNETES_CONTROLLERS: [&str; 3] = [
    "system:kube-controller-manager",
    "system:serviceaccount:kube-system:namespace-controller",
    "system:serviceaccount:kube-system:generic-garbage-collector",
];

/// The same holds for the controllers of the other cluster managers.
const OTHER_CONTROLLERS: [&str; 2] = [
    "system:serviceaccount:hive:hive-controllers",
    "system:serviceaccount:cattle-system:rancher",
];

/// The accounts through which people delete in Argo CD's interface.
const ARGO_CD: [&str; 2] = [
    "system:serviceaccount:*:argocd-*",
    "system:serviceaccount:*:openshift-gitops-*",
];

pub fn is_by_controller(request: &Request<'_>) -> bool {
    request.is_by(&KUBERNETES_CONTROLLERS)
        || request.is_by_fleet_controller()
        || request.is_by(&OTHER_CONTROLLERS)
}

/// Whether the writer copies labels from another object, and cannot choose others.
pub fn copies_labels(request: &Request<'_>) -> bool {
    is_by_controller(request) || request.is_through(&["clusterctl"])
}

/// Whether a DELETE passes whatever its object's marks are.
pub fn always(request: &Request<'_>) -> bool {
    is_by_controller(request) || request.object.annotation(MOVE_ANNOTATION).is_some()
}

/// Whether the object of a DELETE may be a part of a cluster that must stay.
pub fn concerns_a_cluster(request: &Request<'_>, target: &Item) -> bool {
    match target.role {
        // Each control plane provider replaces machines and templates under an account of its own.
        Role::Machine | Role::Template => {
            request.is_by(&ARGO_CD) || !request.is_by(&[format!("{SERVICE_ACCOUNT}*")])
        }
        Role::VolumeClaim => target.id.name.starts_with(ETCD_CLAIM_PREFIX),
        _ => true,
    }
}

/// True of each DELETE of an object with this role that can have a finding.
pub fn can_concern_a_cluster(role: Role) -> Cel {
    let has_label =
        |key: &str| Cel::test(format!("oldObject.?metadata.?labels[?'{key}'].hasValue()"));
    let is_by_person = Cel::any([
        Cel::test(format!(
            "!request.userInfo.username.startsWith('{SERVICE_ACCOUNT}')"
        )),
        Cel::test(cel::matches_any(cel::USER, ARGO_CD)),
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
                AZURE_CLUSTER.group
            )),
        ),
        _ => Cel::TRUE,
    }
}

/// False of a DELETE of a deleting object, and of one that passes [`always`].
pub fn is_judged_deletion() -> Cel {
    let hosted = format!(
        "'^{SERVICE_ACCOUNT}' + request.?namespace.orValue('') + ':({})$'",
        HOSTED_CONTROLLERS.join("|")
    );
    let controllers = [
        &KUBERNETES_CONTROLLERS[..],
        &FLEET_CONTROLLERS,
        &OTHER_CONTROLLERS,
    ]
    .concat();
    let moved = cel::select(&format!("metadata.annotations[\"{MOVE_ANNOTATION}\"]"));
    Cel::all([
        Cel::test("!has(oldObject.metadata.deletionTimestamp)"),
        Cel::test(format!("!oldObject{moved}.hasValue()")),
        Cel::test(format!("!{}", cel::matches_any(cel::USER, controllers))),
        Cel::test(format!("!request.userInfo.username.matches({hosted})")),
    ])
}

/// False of the writes that always pass, whatever their kind.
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
