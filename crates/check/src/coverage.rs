//! What a survey of plain objects says nothing about.

use fleetwarden_rules::PolicyName;
use fleetwarden_rules::kinds::links::DEPLOYERS;

use crate::input::Manifest;
use crate::report::{Reason, Unjudged};
use crate::{Config, Report};

/// Lists in the report those of the surveyed objects that went unjudged.
pub(crate) fn account_for(surveyed: &[&Manifest], config: &Config, report: &mut Report) {
    let registrations: Vec<_> = config
        .policies()
        .map(|it| it.name().registration())
        .collect();
    let has_rules = |Manifest { id, json, .. }: &Manifest| {
        let mut policies = config.entries.iter().zip(&registrations);
        policies.any(|((policy, settings), registration)| match policy.name() {
            // Its rules are about a write, and a plain object is none.
            PolicyName::FinalizerGuard => false,
            // `stuck-deletion` is for any kind.
            PolicyName::DeletionConditions if json.contains("\"deletionTimestamp\":") => true,
            _ => registration.knows(&id.group, &id.kind) || settings.contains(&id.kind),
        })
    };
    report.judged_any |= !report.findings.is_empty() || surveyed.iter().any(|it| has_rules(it));
    for manifest in surveyed {
        let id = &manifest.id;
        if DEPLOYERS.iter().any(|it| it.is(&id.group, &id.kind)) {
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
