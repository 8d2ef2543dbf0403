//! The built-in gates. The first alternative that fits a removal decides.

use super::{
    known_controllers::{
        AWS, AZURE, CLUSTER_API, CONTROL_PLANE_OPERATOR, HYPERSHIFT, NAMESPACE_CONTROLLER,
    },
    rules::{
        early_removal, endpoint_orphaned_early, forced_destroy, orphaned_resources,
        removed_before_deletion, removed_for_move, removed_while_paused, unverified_remover,
    },
};
use crate::{
    conditions::{
        blank,
        model::{Alternative, Gate, Resource},
        states,
    },
    value::timestamp::Span,
};

pub const ALL: &[&Resource] = &[
    &AZURE_MACHINE,
    &AWS_MACHINE,
    &CLUSTER,
    &MACHINE,
    &HOSTED_CLUSTER,
    &NODE_POOL,
    &AWS_ENDPOINT_SERVICE,
    &NAMESPACE,
];

/// The alternative that lets a controller through.
macro_rules! controller {
    ($name:expr) => {
        Alternative {
            controller: Some(text!($name)),
            ..blank::ALTERNATIVE
        }
    };
}

/// The alternative that warns of whoever may be a controller, until the real one is configured.
macro_rules! unverified {
    ($controller:expr) => {
        Alternative {
            until_configured: Some(text!($controller)),
            ..unverified_remover::ALTERNATIVE
        }
    };
}

pub const HYPERSHIFT_FINALIZER: &str = "hypershift.openshift.io/finalizer";

const ONCE_COMPLETED: Alternative = Alternative {
    require: names!["completed"],
    ..blank::ALTERNATIVE
};

/// HyperShift, `hostedcluster/internal/platform/azure/azure.go`, for its orphaning.
const AZURE_MACHINE: Resource = Resource {
    gates: list![Gate {
        finalizer: text!("azuremachine.infrastructure.cluster.x-k8s.io"),
        leaks: Some(text!("the Azure VM, disks and NICs")),
        alternatives: list![
            // With the whole resource group going, it lets go while VMRunning is still Deleting.
            controller!(AZURE),
            removed_for_move::ALTERNATIVE,
            Alternative {
                exclusive: true,
                require: names!["tried"],
                min_age: Some(Span::minutes(10)),
                ..orphaned_resources::ALTERNATIVE
            },
            removed_before_deletion::ALTERNATIVE,
            unverified!(AZURE),
            Alternative {
                require: names!["deleted"],
                forbid: names!["part-remains"],
                ..blank::ALTERNATIVE
            },
        ],
        ..early_removal::GATE
    }],
    ..states::AZURE_MACHINE
};

/// HyperShift, `hostedcluster/internal/platform/aws/aws.go`, for its orphaning.
const AWS_MACHINE: Resource = Resource {
    // Deleted means only that termination was asked for, so no condition opens this gate.
    gates: list![Gate {
        finalizer: text!("awsmachine.infrastructure.cluster.x-k8s.io"),
        leaks: Some(text!("the EC2 instance")),
        alternatives: list![
            controller!(AWS),
            removed_for_move::ALTERNATIVE,
            // Without valid credentials the operator lets go at once, and means to.
            orphaned_resources::ALTERNATIVE,
            removed_before_deletion::ALTERNATIVE,
            unverified!(AWS),
        ],
        ..early_removal::GATE
    }],
    ..states::AWS_MACHINE
};

const CLUSTER: Resource = Resource {
    gates: list![Gate {
        finalizer: text!("cluster.cluster.x-k8s.io"),
        leaks: Some(text!("its machines and infrastructure")),
        alternatives: list![
            controller!(CLUSTER_API),
            removed_for_move::ALTERNATIVE,
            removed_before_deletion::ALTERNATIVE,
            unverified!(CLUSTER_API),
            ONCE_COMPLETED,
            removed_while_paused::ALTERNATIVE,
        ],
        ..early_removal::GATE
    }],
    ..states::CLUSTER
};

const MACHINE: Resource = Resource {
    gates: list![Gate {
        finalizer: text!("machine.cluster.x-k8s.io"),
        leaks: Some(text!("its instance and its Node")),
        alternatives: list![
            controller!(CLUSTER_API),
            removed_for_move::ALTERNATIVE,
            removed_before_deletion::ALTERNATIVE,
            unverified!(CLUSTER_API),
            ONCE_COMPLETED,
        ],
        ..early_removal::GATE
    }],
    ..states::MACHINE
};

const HOSTED_CLUSTER: Resource = Resource {
    gates: list![Gate {
        finalizer: text!(HYPERSHIFT_FINALIZER),
        leaks: Some(text!("its cloud resources")),
        alternatives: list![
            // A clean-up that was skipped or timed out lets the deletion go on.
            Alternative {
                require: names!["resources-remain"],
                ..orphaned_resources::ALTERNATIVE
            },
            controller!(HYPERSHIFT),
            removed_for_move::ALTERNATIVE,
            removed_before_deletion::ALTERNATIVE,
            forced_destroy::ALTERNATIVE,
            unverified!(HYPERSHIFT),
        ],
        ..early_removal::GATE
    }],
    ..states::HOSTED_CLUSTER
};

const NODE_POOL: Resource = Resource {
    gates: list![Gate {
        finalizer: text!(HYPERSHIFT_FINALIZER),
        leaks: Some(text!("its machines")),
        alternatives: list![
            controller!(HYPERSHIFT),
            removed_for_move::ALTERNATIVE,
            removed_before_deletion::ALTERNATIVE,
            unverified!(HYPERSHIFT),
        ],
        ..early_removal::GATE
    }],
    ..states::NODE_POOL
};

const AWS_ENDPOINT_SERVICE: Resource = Resource {
    gates: list![Gate {
        finalizer: text!("hypershift.openshift.io/control-plane-operator-finalizer"),
        leaks: Some(text!("the VPC endpoint and its DNS records")),
        alternatives: list![
            controller!(CONTROL_PLANE_OPERATOR),
            removed_for_move::ALTERNATIVE,
            Alternative {
                exclusive: true,
                min_age: Some(Span::minutes(10)),
                ..orphaned_resources::ALTERNATIVE
            },
            removed_before_deletion::ALTERNATIVE,
            Alternative {
                fix: Some(text!(
                    "If that is its controller, set controllers.controlPlaneOperator."
                )),
                ..unverified!(CONTROL_PLANE_OPERATOR)
            },
        ],
        ..endpoint_orphaned_early::GATE
    }],
    ..states::AWS_ENDPOINT_SERVICE
};

const NAMESPACE: Resource = Resource {
    // It is removed through `namespaces/finalize`.
    gates: list![Gate {
        finalizer: text!("kubernetes"),
        field: Some(text!("spec.finalizers")),
        leaks: Some(text!("the objects still in the namespace")),
        alternatives: list![
            controller!(NAMESPACE_CONTROLLER),
            removed_before_deletion::ALTERNATIVE,
            unverified!(NAMESPACE_CONTROLLER),
            Alternative {
                forbid: names!["blocked"],
                ..blank::ALTERNATIVE
            },
        ],
        ..early_removal::GATE
    }],
    ..states::NAMESPACE
};
