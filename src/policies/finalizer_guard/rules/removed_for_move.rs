//! `removed-for-move`: the last step of `clusterctl move`.

use crate::conditions::blank;
use crate::conditions::model::Alternative;
use crate::policy::finding::{Action, Rule};
use crate::upstream::cluster_api::MOVE_ANNOTATION;

pub const RULE: Rule = Rule {
    id: "removed-for-move",
    default: Action::Warn,
    what: "A finalizer is removed from an object annotated \
           `clusterctl.cluster.x-k8s.io/delete-for-move`.",
    why: "`clusterctl move` does this after copying the object. Anyone who may patch the object \
          can set the annotation, so each use is recorded.",
    example: "`clusterctl move` to another management cluster.",
    fix: "Check that the target cluster has the object.",
};

/// `clusterctl move` annotates the object, deletes it and then empties its finalizers, as the user
/// who runs the command. The source is Cluster API's `cmd/clusterctl/client/cluster/mover.go`.
pub const ALTERNATIVE: Alternative = Alternative {
    annotation: Some(text!(MOVE_ANNOTATION)),
    id: Some(text!(RULE.id)),
    fix: Some(text!(
        "Check that the target of clusterctl move has the object."
    )),
    ..blank::WARNING
};
