//! The deletions that always pass, as the module sees them and as the API server does.

use crate::{
    admission::request::Request,
    kinds::links::MOVE_ANNOTATION,
    policy::cel::{self, Cel},
};

/// Those who delete only what follows from a request that was judged. A refusal would leave that
/// deletion hanging, with nobody to read it. Installers move the providers to other namespaces.
const FOLLOWERS: [&str; 12] = [
    "system:kube-controller-manager",
    "system:serviceaccount:kube-system:namespace-controller",
    "system:serviceaccount:kube-system:generic-garbage-collector",
    "system:serviceaccount:*:cap?-manager",
    "system:serviceaccount:*:cap?-controller-manager",
    "system:serviceaccount:*:capi-kubeadm-control-plane-manager",
    "system:serviceaccount:*:capi-controllers",
    "system:serviceaccount:*:capi-provider",
    "system:serviceaccount:*:control-plane-operator",
    "system:serviceaccount:*:azureserviceoperator-default",
    "system:serviceaccount:hypershift:operator",
    "system:serviceaccount:hive:hive-controllers",
];

/// For a DELETE of an object that is not deleting yet.
pub fn always(request: &Request<'_>) -> bool {
    request.is_by(&FOLLOWERS) || request.object.annotation(MOVE_ANNOTATION).is_some()
}

/// False of a write to a deleting object or a Machine, and of a DELETE that passes [`always`].
pub fn can_refuse() -> Cel {
    let users = FOLLOWERS.join("|").replace('*', ".*").replace('?', ".");
    let moved = cel::select(&format!("metadata.annotations[\"{MOVE_ANNOTATION}\"]"));
    let is_judged = Cel::all([
        Cel::test(format!("!oldObject{moved}.hasValue()")),
        Cel::test(format!("!request.userInfo.username.matches('^({users})$')")),
    ]);
    Cel::all([
        Cel::test("!has(oldObject.metadata.deletionTimestamp)"),
        Cel::test(
            "!(request.kind.kind.endsWith('Machine') && request.kind.group.endsWith('cluster.x-k8s.io'))",
        ),
        Cel::any([Cel::test("request.operation != 'DELETE'"), is_judged]),
    ])
}
