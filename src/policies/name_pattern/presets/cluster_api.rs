//! Names in Cluster API itself. The rules for a machine's name are in each cloud's file.

use super::*;

pub(super) const RULES: &[NameRule] = &[NameRule {
    id: Borrowed("capi-label-value"),
    kinds: kinds![CLUSTER, MACHINE_DEPLOYMENT],
    becomes: text!("a label value"),
    source: text!("Cluster API core/webhooks/admission"),
    max_length: Some(63),
    ..BLANK
}];
