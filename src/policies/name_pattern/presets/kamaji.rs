//! Names in Kamaji and in its control plane provider.

use super::*;

const TENANT: NameRule = NameRule {
    source: text!("Kamaji internal/webhook/handlers/tcp_name.go"),
    max_length: Some(63),
    ..LETTER_FIRST_LABEL
};

pub(super) const RULES: &[NameRule] = &[
    // In another cluster, the provider names the TenantControlPlane by this object's UID.
    NameRule {
        id: Borrowed("kamaji-control-plane-name"),
        kinds: kinds![KAMAJI_CONTROL_PLANE],
        when: list![absent!("spec.deployment.externalClusterReference")],
        becomes: text!("the TenantControlPlane's name"),
        ..TENANT
    },
    NameRule {
        id: Borrowed("kamaji-tenant-name"),
        kinds: kinds![TENANT_CONTROL_PLANE],
        offline_only: true,
        becomes: text!("the API server's Service name"),
        ..TENANT
    },
];
