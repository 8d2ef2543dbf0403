//! Names in Cluster API Provider KubeVirt (CAPK).

use super::*;

const SERVICE: NameRule = NameRule {
    kinds: kinds![KUBEVIRT_CLUSTER],
    when: list![PROVIDER_MANAGED],
    template: text!("{cluster}-lb"),
    becomes: text!("the API server's Service name"),
    source: text!("CAPK pkg/loadbalancer; kubernetes/kubernetes#29523"),
    ..BLANK
};

pub(super) const RULES: &[NameRule] = &[
    NameRule {
        id: Borrowed("kubevirt-service-name"),
        max_length: Some(63),
        characters: DNS_LABEL.characters,
        ..SERVICE
    },
    NameRule {
        id: Borrowed("kubevirt-service-name-digit-first"),
        level: Action::Warn,
        hint: text!("A digit there needs the feature gate RelaxedServiceNameValidation."),
        first: LOWERCASE,
        ..SERVICE
    },
    NameRule {
        id: Borrowed("kubevirt-machine-name"),
        kinds: kinds![KUBEVIRT_MACHINE],
        becomes: text!("a label value of the VirtualMachine"),
        source: text!("CAPK pkg/kubevirt/utils.go"),
        max_length: LABEL_LENGTH,
        ..BLANK
    },
];
