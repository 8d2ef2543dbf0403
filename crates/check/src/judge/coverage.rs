//! What a survey of plain objects says nothing about.

use std::collections::HashSet;

use fleetwarden_manifests::{Manifest, Reason};
use fleetwarden_rules::PolicyName;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::upstream::deployers;

use crate::{Config, Report};

/// Whether a policy has rules for an object at rest. The others' are about a write, or a report.
pub fn judges_objects(policy: PolicyName) -> bool {
    !policy.is_raw()
        && !matches!(
            policy,
            PolicyName::FinalizerGuard | PolicyName::DeletionProtection
        )
}

/// A test of whether any of the `chosen` policies has a rule for an object at rest.
pub(super) fn has_rules(
    config: &Config,
    chosen: fn(PolicyName) -> bool,
) -> impl Fn(&Manifest) -> bool {
    let policies = config
        .policies()
        .filter(|it| chosen(it.name()) && judges_objects(it.name()));
    let policies =
        Vec::from_iter(policies.map(|it| (it.name(), it.name().registration(), it.own_kinds())));
    move |Manifest { id, json, .. }| {
        policies.iter().any(|(name, registration, own)| {
            // `stuck-deletion` is for any kind.
            (*name == PolicyName::DeletionConditions && json.contains("\"deletionTimestamp\":"))
                || registration.knows(&id.group, &id.kind)
                || own.iter().any(|it| it.matches(&id.group, &id.kind))
        })
    }
}

/// Lists in the report those of the surveyed objects that went unjudged.
pub(super) fn account_for(
    surveyed: &[&Manifest],
    rendered: &HashSet<ObjectId>,
    config: &Config,
    report: &mut Report,
) {
    let has_rules = has_rules(config, |_| true);
    report.judged_any |= !report.findings.is_empty() || surveyed.iter().any(|it| has_rules(it));
    for manifest in surveyed {
        let id = &manifest.id;
        if manifest.cluster.is_none() && rendered.contains(id) {
            continue;
        }
        if deployers::KINDS.iter().any(|kind| id.is(kind)) {
            report.unjudged.push(manifest.unjudged(Reason::NotRendered));
        } else if !report.judged_any {
            report.unjudged.push(manifest.unjudged(Reason::NoRule));
        }
    }
}
