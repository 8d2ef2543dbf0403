//! What a survey of plain objects says nothing about.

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

/// Kinds that have rules, and that no webhook is registered for.
const OFFLINE_ONLY: [(&str, &str); 2] = [
    ("", "Service"),
    ("operators.coreos.com", "ClusterServiceVersion"),
];

/// Lists in the report those of the surveyed objects that went unjudged.
pub(crate) fn account_for(surveyed: &[&Manifest], config: &Config, report: &mut Report) {
    let scopes: Vec<_> = config.policies().map(|it| Scope::of(it.name())).collect();
    let has_rules = |Manifest { id, json, .. }: &Manifest| {
        // `stuck-deletion` is for any kind.
        json.contains("\"deletionTimestamp\":")
            || is_among(&OFFLINE_ONLY, id)
            || scopes.iter().any(|scope| scope.knows(id))
            || config
                .entries
                .iter()
                .any(|(_, settings)| settings.contains(&id.kind))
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
