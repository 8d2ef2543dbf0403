//! Names in Rancher.

use super::*;

pub(super) const RULES: &[NameRule] = &[NameRule {
    id: Borrowed("rancher-cluster-name"),
    kinds: kinds![RANCHER_CLUSTER],
    becomes: text!("the name of a Fleet cluster and a label value"),
    source: text!("rancher/webhook pkg/resources/provisioning.cattle.io/v1/cluster"),
    min_length: Some(2),
    max_length: Some(63),
    ..DNS_LABEL
}];
