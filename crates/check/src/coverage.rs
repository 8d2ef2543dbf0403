//! What a survey of plain objects says nothing about.

use fleetwarden_rules::PolicyName;

use crate::input::Manifest;
use crate::report::{Reason, Unjudged};
use crate::scope::Scope;
use crate::{Config, ObjectId, Report};

/// Kinds that stand for other manifests, by group and kind.
const DEPLOYERS: [(&str, &str); 4] = [
    ("argoproj.io", "Application"),
    ("argoproj.io", "ApplicationSet"),
    ("helm.toolkit.fluxcd.io", "HelmRelease"),
    ("kustomize.toolkit.fluxcd.io", "Kustomization"),
];

/// Kinds that a policy has rules for, and no webhook.
const OFFLINE_ONLY: [(PolicyName, (&str, &str)); 2] = [
    (PolicyName::NamePattern, ("", "Service")),
    (
        PolicyName::HaPdb,
        ("operators.coreos.com", "ClusterServiceVersion"),
    ),
];

/// Lists in the report those of the surveyed objects that went unjudged.
pub(crate) fn account_for(surveyed: &[&Manifest], config: &Config, report: &mut Report) {
    let judges = |policy: PolicyName, Manifest { id, json, .. }: &Manifest| match policy {
        // Its rules are about a write, and a plain object is none.
        PolicyName::FinalizerGuard => false,
        // `stuck-deletion` is for any kind.
        PolicyName::DeletionConditions if json.contains("\"deletionTimestamp\":") => true,
        _ => Scope::of(policy).knows(id) || OFFLINE_ONLY.contains(&(policy, (&id.group, &id.kind))),
    };
    let has_rules = |manifest: &Manifest| {
        config.entries.iter().any(|(policy, settings)| {
            let policy = policy.name();
            judges(policy, manifest)
                || (policy != PolicyName::FinalizerGuard && settings.contains(&manifest.id.kind))
        })
    };
    report.judged_any |= !report.findings.is_empty() || surveyed.iter().any(|it| has_rules(it));
    for manifest in surveyed {
        if is_among(&DEPLOYERS, &manifest.id) {
            report
                .unjudged
                .push(Unjudged::new(manifest, Reason::NotRendered));
        } else if !report.judged_any {
            report
                .unjudged
                .push(Unjudged::new(manifest, Reason::NoRule));
        }
    }
}

fn is_among(kinds: &[(&str, &str)], id: &ObjectId) -> bool {
    kinds.contains(&(&id.group, &id.kind))
}
