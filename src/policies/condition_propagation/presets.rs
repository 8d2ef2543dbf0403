//! The built-in kinds, each with its related object and the rules that apply to the two.

use super::rules::{ready_while_remediation_blocked, remediation_cause_hidden};
use crate::conditions::model::{Related, Resource};
use crate::conditions::states;
use crate::kubernetes::kinds::MACHINE_HEALTH_CHECK;
use crate::upstream::hypershift;

pub const ALL: &[&Resource] = &[&NODE_POOL];

/// The source is HyperShift's `nodepool/capi.go`.
const NODE_POOL: Resource = Resource {
    // The health check is found by name, because the one for spot instances has the same annotation
    // and HyperShift never reads it. Both API versions keep RemediationAllowed in
    // `status.conditions`.
    related: Some(Related {
        api_versions: names![
            MACHINE_HEALTH_CHECK.api_versions[0],
            MACHINE_HEALTH_CHECK.api_versions[1]
        ],
        kind: text!(MACHINE_HEALTH_CHECK.name),
        namespace: Some(text!(hypershift::CONTROL_PLANE_NAMESPACE)),
        name: text!("{metadata.name}"),
        sources: list![],
        states: list![state!("blocked": "RemediationAllowed" = False)],
    }),
    // The operator writes no conditions on a deleting pool.
    invariants: list![
        ready_while_remediation_blocked::INVARIANT,
        remediation_cause_hidden::INVARIANT
    ],
    ..states::NODE_POOL
};
