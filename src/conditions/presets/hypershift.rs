//! HostedCluster, NodePool and AWSEndpointService.
//!
//! Source: HyperShift, `hostedcluster/hostedcluster_controller.go`, `nodepool/capi.go` and
//! `manifests/manifests.go`, all under `hypershift-operator/controllers`.

use super::{
    BEFORE_DELETION, CONTROL_PLANE_OPERATOR, FOR_MOVE, HYPERSHIFT, ORPHANING, blank, rules,
};
use crate::{
    conditions::model::{
        Alternative, Gate, Invariant, Kind, Related, Resource, Scalar, Stage, State,
    },
    timestamp::Span,
};

const GROUP: &str = "hypershift.openshift.io";
const FINALIZER: &str = "hypershift.openshift.io/finalizer";

pub const HOSTED_CLUSTER: Resource = Resource {
    kind: Kind {
        group: text!(GROUP),
        name: text!("HostedCluster"),
    },
    states: list![state!("resources-remain": "CloudResourcesDestroyed" = False)],
    held_by: names!["resources-remain"],
    gates: list![Gate {
        finalizer: text!(FINALIZER),
        leaks: Some(text!("its cloud resources")),
        alternatives: list![
            // A clean-up that was skipped or timed out lets the deletion go on.
            Alternative {
                require: names!["resources-remain"],
                ..ORPHANING
            },
            controller!(HYPERSHIFT),
            FOR_MOVE,
            BEFORE_DELETION,
            // HyperShift, `cmd/cluster/core/destroy.go`. It names no field manager, and kubectl
            // always does.
            Alternative {
                keeps: Some(text!("openshift.io/destroy-cluster")),
                except_field_managers: names!["kubectl*"],
                id: Some(text!(rules::FORCED_DESTROY.id)),
                ..blank::WARNING
            },
            unverified!(HYPERSHIFT),
        ],
        ..blank::GATE
    }],
    ..blank::RESOURCE
};

pub const NODE_POOL: Resource = Resource {
    kind: Kind {
        group: text!(GROUP),
        name: text!("NodePool"),
    },
    states: list![
        state!("ready": "Ready" = True),
        state!("not-ready": "Ready" = False),
        // Until both hold, the operator keeps no health check.
        state!("ignited": "ReachedIgnitionEndpoint" = True),
        State {
            name: text!("auto-repair"),
            field: Some(text!("spec.management.autoRepair")),
            equals: Some(Scalar::Bool(true)),
            ..blank::STATE
        },
    ],
    // By name, because the spot health check has the same annotation and is never consulted.
    // Both versions keep RemediationAllowed in `status.conditions`.
    related: Some(Related {
        api_versions: names!["cluster.x-k8s.io/v1beta1", "cluster.x-k8s.io/v1beta2"],
        kind: text!("MachineHealthCheck"),
        namespace: Some(text!("{metadata.namespace}-{spec.clusterName|dashed}")),
        name: text!("{metadata.name}"),
        sources: list![],
        states: list![state!("blocked": "RemediationAllowed" = False)],
    }),
    // The operator writes no conditions on a deleting pool.
    invariants: list![
        Invariant {
            id: text!(rules::READY_WHILE_REMEDIATION_BLOCKED.id),
            level: Some(rules::READY_WHILE_REMEDIATION_BLOCKED.default),
            eventual: true,
            stage: Some(Stage::Live),
            when: names!["ready", "ignited", "auto-repair"],
            forbid: names!["blocked"],
            fix: Some(text!(
                "Auto-repair has stopped: fix the unhealthy machines."
            )),
            ..blank::INVARIANT
        },
        Invariant {
            id: text!(rules::REMEDIATION_CAUSE_HIDDEN.id),
            level: Some(rules::REMEDIATION_CAUSE_HIDDEN.default),
            eventual: true,
            stage: Some(Stage::Live),
            when: names!["not-ready", "ignited", "auto-repair", "blocked"],
            same_reason: names!["not-ready", "blocked"],
            fix: Some(text!(
                "Auto-repair has stopped: fix the unhealthy machines."
            )),
            ..blank::INVARIANT
        },
    ],
    gates: list![Gate {
        finalizer: text!(FINALIZER),
        leaks: Some(text!("its machines")),
        alternatives: list![
            controller!(HYPERSHIFT),
            FOR_MOVE,
            BEFORE_DELETION,
            unverified!(HYPERSHIFT),
        ],
        ..blank::GATE
    }],
    ..blank::RESOURCE
};

pub const ENDPOINT_SERVICE: Resource = Resource {
    kind: Kind {
        group: text!(GROUP),
        name: text!("AWSEndpointService"),
    },
    gates: list![Gate {
        id: text!(rules::ENDPOINT_ORPHANED_EARLY.id),
        level: Some(rules::ENDPOINT_ORPHANED_EARLY.default),
        finalizer: text!("hypershift.openshift.io/control-plane-operator-finalizer"),
        leaks: Some(text!("the VPC endpoint and its DNS records")),
        alternatives: list![
            controller!(CONTROL_PLANE_OPERATOR),
            FOR_MOVE,
            Alternative {
                exclusive: true,
                min_age: Some(Span::minutes(10)),
                ..ORPHANING
            },
            BEFORE_DELETION,
            Alternative {
                fix: Some(text!(
                    "If that is its controller, set controllers.controlPlaneOperator."
                )),
                ..unverified!(CONTROL_PLANE_OPERATOR)
            },
        ],
        ..blank::GATE
    }],
    ..blank::RESOURCE
};
