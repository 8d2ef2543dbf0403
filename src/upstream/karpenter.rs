//! Karpenter, which drains a Node before it lets that Node and its NodeClaim go.
//!
//! The sources are the API packages of kubernetes-sigs/karpenter and aws/karpenter-provider-aws.

use super::controllers::{Controller, Deployment};
use super::finalizers::Finalizer;
use super::{Project, Weight};
use crate::kubernetes::{Object, ObjectId, Status, kinds};

pub(super) const PROJECT: Project = Project {
    controllers: &[Controller {
        deployments: &[Deployment::Movable("karpenter")],
        removes: &[("karpenter.*", "*")],
        ..Controller::BLANK
    }],
    finalizers: &[
        Finalizer {
            kind: &kinds::NODE_CLAIM,
            name: TERMINATION,
            leaks: "the instance",
        },
        Finalizer {
            kind: &kinds::NODE,
            name: TERMINATION,
            leaks: "the instance, with its pods undrained",
        },
        Finalizer {
            kind: &kinds::EC2_NODE_CLASS,
            name: "karpenter.k8s.aws/termination",
            leaks: "the instance profile",
        },
    ],
    weigh: |condition| {
        (condition.type_ == DRAINED && condition.status != Status::True).then_some(Weight::Step)
    },
    ..Project::BLANK
};

const TERMINATION: &str = "karpenter.sh/termination";

/// The condition of a NodeClaim that is Unknown while its Node drains. The Node reports nothing.
pub const DRAINED: &str = "Drained";

/// The Node of a NodeClaim.
pub fn node_of(id: &ObjectId, claim: &Object<'_>) -> Option<ObjectId> {
    let name = (id.is(&kinds::NODE_CLAIM)).then(|| claim.str_at("status.nodeName"))??;
    Some(ObjectId::new(&kinds::NODE, "", &name))
}

/// The node class of a NodeClaim. The class's deletion waits for the claim, and does not delete it.
/// The `finalize` of each provider's controller for node classes.
pub fn class_of(id: &ObjectId, claim: &Object<'_>) -> Option<ObjectId> {
    let field = |key| claim.str_at(&format!("spec.nodeClassRef.{key}"));
    let group = id.is(&kinds::NODE_CLAIM).then(|| field("group"))??;
    Some(ObjectId::scoped(
        &group,
        &field("kind")?,
        "",
        &field("name")?,
    ))
}

/// Whether an object is a provider's node class, such as an EC2NodeClass.
pub fn is_node_class(id: &ObjectId) -> bool {
    id.group.starts_with("karpenter.") && id.kind.ends_with("NodeClass")
}
