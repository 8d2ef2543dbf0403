//! Gives a request that lacks a budget the one that its end state would be offered.

use std::collections::HashMap;

use fleetwarden_manifests::Inputs;
use fleetwarden_rules::{Certainty, Needs, Premise};

use crate::world::OfflineWorld;
use crate::{Config, Report, ReportedFinding};

/// Adds the offers. A module makes none, since an admission response has no room for one.
pub(super) fn add(inputs: &Inputs, config: &Config, world: &OfflineWorld<'_>, report: &mut Report) {
    let needs_offer =
        |finding: &ReportedFinding| finding.lacks_budget() && finding.snippet.is_none();
    if !report.findings.iter().any(needs_offer) {
        return;
    }
    let latest = inputs.latest_versions();
    let objects = Vec::from_iter(latest.values().map(|version| &*version.json));
    let mut offers = HashMap::new();
    for policy in config.policies_needing(Needs::Namespace) {
        for (id, findings) in latest.keys().zip(policy.survey(&objects, world)) {
            let mut findings = findings.into_iter();
            let lacking = findings
                .find(|finding| finding.certainty == Certainty::Assuming(Premise::AllBudgets));
            offers.extend(lacking.and_then(|finding| Some((id, finding.snippet?))));
        }
    }
    for finding in report
        .findings
        .iter_mut()
        .filter(|finding| needs_offer(finding))
    {
        finding.snippet = offers.get(&finding.object).cloned();
    }
}
