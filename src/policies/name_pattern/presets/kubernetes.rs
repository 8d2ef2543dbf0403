//! Names in Kubernetes' own kinds. The API server checks all but the first, so those are offline
//! only.

use super::*;

const SERVICE: NameRule = NameRule {
    kinds: kinds![SERVICE],
    offline_only: true,
    becomes: text!("a DNS label"),
    source: text!("kubernetes/kubernetes#29523"),
    ..BLANK
};

pub(super) const RULES: &[NameRule] = &[
    NameRule {
        id: Borrowed("statefulset-name"),
        kinds: kinds![STATEFUL_SET],
        template: text!("{name}-{random:10}"),
        becomes: text!("the pods' controller-revision-hash label"),
        source: text!("kubernetes/kubernetes#64023"),
        max_length: Some(63),
        ..BLANK
    },
    NameRule {
        id: Borrowed("statefulset-name-dots"),
        kinds: kinds![STATEFUL_SET],
        offline_only: true,
        becomes: text!("the stem of its pods' host names"),
        source: text!("Kubernetes pkg/apis/apps/validation"),
        characters: DNS_LABEL.characters,
        ..BLANK
    },
    NameRule {
        id: Borrowed("cronjob-name"),
        kinds: kinds![CRON_JOB],
        offline_only: true,
        becomes: text!("the stem of its Jobs' names"),
        source: text!("kubernetes/kubernetes#52967"),
        max_length: Some(52),
        ..BLANK
    },
    NameRule {
        id: Borrowed("job-name"),
        kinds: kinds![JOB],
        offline_only: true,
        when: list![is_not!("spec.manualSelector", "true")],
        becomes: text!("the pods' job-name label"),
        source: text!("kubernetes/kubernetes#52967"),
        max_length: Some(63),
        ..BLANK
    },
    NameRule {
        id: Borrowed("indexed-job-name"),
        kinds: kinds![JOB],
        offline_only: true,
        when: list![is!("spec.completionMode", "Indexed")],
        template: text!("{name}-{lastIndex:spec.completions}"),
        becomes: text!("the last pod's host name"),
        source: text!("Kubernetes pkg/apis/batch/validation"),
        max_length: Some(63),
        ..DNS_LABEL
    },
    NameRule {
        id: Borrowed("service-name"),
        max_length: Some(63),
        characters: DNS_LABEL.characters,
        first: DNS_LABEL.first,
        last: DNS_LABEL.last,
        ..SERVICE
    },
    NameRule {
        id: Borrowed("service-name-digit-first"),
        level: Action::Warn,
        hint: text!("A digit there needs the feature gate RelaxedServiceNameValidation."),
        first: LOWERCASE,
        ..SERVICE
    },
];
