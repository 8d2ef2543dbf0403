//! The built-in gates. The first alternative that fits a removal decides.

use super::rules::{
    early_removal, endpoint_orphaned_early, forced_destroy, orphaned_resources,
    removed_before_deletion, removed_for_move, removed_while_paused, unverified_remover,
};
use crate::conditions::model::{Alternative, Gate, Resource};
use crate::conditions::{blank, states};
use crate::upstream::{aws, azure, cluster_api, controller_manager, hypershift};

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

const ONCE_COMPLETED: Alternative = Alternative {
    require: names!["completed"],
    ..blank::ALTERNATIVE
};

/// The source for the orphaning is HyperShift's `hostedcluster/internal/platform/azure/azure.go`.
const AZURE_MACHINE: Resource = Resource {
    gates: list![Gate {
        finalizer: text!(azure::MACHINE_FINALIZER.name),
        leaks: Some(text!(azure::MACHINE_FINALIZER.leaks)),
        alternatives: list![
            // When the whole resource group is deleted, the controller removes the finalizer while
            // VMRunning is still Deleting.
            controller!(azure::CONTROLLER),
            removed_for_move::ALTERNATIVE,
            Alternative {
                require: names!["tried"],
                min_age: Some(hypershift::ORPHANS_AFTER),
                ..orphaned_resources::ALTERNATIVE
            },
            // Since openshift/hypershift#9403 the operator also orphans a machine whose provider
            // cannot start, and so has written no delete reason at all.
            Alternative {
                exclusive: true,
                forbid: names!["ready-failed"],
                min_age: Some(hypershift::ORPHANS_AFTER),
                ..orphaned_resources::ALTERNATIVE
            },
            removed_before_deletion::ALTERNATIVE,
            unverified!(azure::CONTROLLER),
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

/// The source for the orphaning is HyperShift's `hostedcluster/internal/platform/aws/aws.go`.
const AWS_MACHINE: Resource = Resource {
    // Deleted means only that termination was asked for, so no condition opens this gate.
    gates: list![Gate {
        finalizer: text!(aws::MACHINE_FINALIZER.name),
        leaks: Some(text!(aws::MACHINE_FINALIZER.leaks)),
        alternatives: list![
            controller!(aws::CONTROLLER),
            removed_for_move::ALTERNATIVE,
            // Without valid credentials the operator removes the finalizer at once, on purpose.
            orphaned_resources::ALTERNATIVE,
            removed_before_deletion::ALTERNATIVE,
            unverified!(aws::CONTROLLER),
        ],
        ..early_removal::GATE
    }],
    ..states::AWS_MACHINE
};

const CLUSTER: Resource = Resource {
    gates: list![Gate {
        finalizer: text!(cluster_api::CLUSTER_FINALIZER.name),
        leaks: Some(text!(cluster_api::CLUSTER_FINALIZER.leaks)),
        alternatives: list![
            controller!(cluster_api::CONTROLLER),
            removed_for_move::ALTERNATIVE,
            removed_before_deletion::ALTERNATIVE,
            unverified!(cluster_api::CONTROLLER),
            ONCE_COMPLETED,
            removed_while_paused::ALTERNATIVE,
        ],
        ..early_removal::GATE
    }],
    ..states::CLUSTER
};

const MACHINE: Resource = Resource {
    gates: list![Gate {
        finalizer: text!(cluster_api::MACHINE_FINALIZER.name),
        leaks: Some(text!(cluster_api::MACHINE_FINALIZER.leaks)),
        alternatives: list![
            controller!(cluster_api::CONTROLLER),
            removed_for_move::ALTERNATIVE,
            removed_before_deletion::ALTERNATIVE,
            unverified!(cluster_api::CONTROLLER),
            ONCE_COMPLETED,
        ],
        ..early_removal::GATE
    }],
    ..states::MACHINE
};

const HOSTED_CLUSTER: Resource = Resource {
    gates: list![Gate {
        finalizer: text!(hypershift::HOSTED_CLUSTER_FINALIZER.name),
        leaks: Some(text!(hypershift::HOSTED_CLUSTER_FINALIZER.leaks)),
        alternatives: list![
            // A clean-up that was skipped or timed out lets the deletion go on.
            Alternative {
                require: names!["resources-remain"],
                ..orphaned_resources::ALTERNATIVE
            },
            controller!(hypershift::OPERATOR),
            removed_for_move::ALTERNATIVE,
            removed_before_deletion::ALTERNATIVE,
            forced_destroy::ALTERNATIVE,
            unverified!(hypershift::OPERATOR),
        ],
        ..early_removal::GATE
    }],
    ..states::HOSTED_CLUSTER
};

const NODE_POOL: Resource = Resource {
    gates: list![Gate {
        finalizer: text!(hypershift::NODE_POOL_FINALIZER.name),
        leaks: Some(text!(hypershift::NODE_POOL_FINALIZER.leaks)),
        alternatives: list![
            controller!(hypershift::OPERATOR),
            removed_for_move::ALTERNATIVE,
            removed_before_deletion::ALTERNATIVE,
            unverified!(hypershift::OPERATOR),
        ],
        ..early_removal::GATE
    }],
    ..states::NODE_POOL
};

const AWS_ENDPOINT_SERVICE: Resource = Resource {
    gates: list![Gate {
        finalizer: text!(hypershift::ENDPOINT_SERVICE_FINALIZER.name),
        leaks: Some(text!(hypershift::ENDPOINT_SERVICE_FINALIZER.leaks)),
        alternatives: list![
            controller!(hypershift::CONTROL_PLANE_OPERATOR),
            removed_for_move::ALTERNATIVE,
            Alternative {
                exclusive: true,
                min_age: Some(hypershift::ORPHANS_AFTER),
                ..orphaned_resources::ALTERNATIVE
            },
            removed_before_deletion::ALTERNATIVE,
            Alternative {
                fix: Some(text!(
                    "If that is its controller, set controllers.controlPlaneOperator."
                )),
                ..unverified!(hypershift::CONTROL_PLANE_OPERATOR)
            },
        ],
        ..endpoint_orphaned_early::GATE
    }],
    ..states::AWS_ENDPOINT_SERVICE
};

const NAMESPACE: Resource = Resource {
    // This finalizer is removed through the subresource `namespaces/finalize`.
    gates: list![Gate {
        finalizer: text!(controller_manager::NAMESPACE_FINALIZER.name),
        field: Some(text!(controller_manager::NAMESPACE_FINALIZERS)),
        leaks: Some(text!(controller_manager::NAMESPACE_FINALIZER.leaks)),
        alternatives: list![
            controller!(controller_manager::NAMESPACE_CONTROLLER),
            removed_before_deletion::ALTERNATIVE,
            unverified!(controller_manager::NAMESPACE_CONTROLLER),
            Alternative {
                forbid: names!["blocked"],
                ..blank::ALTERNATIVE
            },
        ],
        ..early_removal::GATE
    }],
    ..states::NAMESPACE
};
