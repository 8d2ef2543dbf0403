//! Names in Karpenter, which labels each NodeClaim with its pool and its node class.

use super::*;

const LABEL_VALUE: NameRule = NameRule {
    kinds: kinds![KARPENTER_NODE_POOL],
    becomes: text!("a label value of each NodeClaim"),
    source: text!("Karpenter pkg/controllers/provisioning/scheduling/nodeclaimtemplate.go"),
    max_length: LABEL_LENGTH,
    ..BLANK
};

pub(super) const RULES: &[NameRule] = &[
    NameRule {
        id: Borrowed("karpenter-node-pool-name"),
        ..LABEL_VALUE
    },
    NameRule {
        id: Borrowed("karpenter-node-class-name"),
        field: texts!["spec.template.spec.nodeClassRef.name"],
        hint: text!("The node class needs that name too."),
        ..LABEL_VALUE
    },
];
