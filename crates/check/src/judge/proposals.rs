//! Suggests a PodDisruptionBudget for each request whose workload lacks one.

use std::collections::HashMap;

use fleetwarden_manifests::Inputs;
use fleetwarden_rules::{Certainty, Needs, Premise};

use crate::world::OfflineWorld;
use crate::{Config, Report, ReportedFinding};

/// Adds the snippet that the end state would get. A module suggests none, since an admission
/// response has no room for it.
pub(super) fn add(inputs: &Inputs, config: &Config, world: &OfflineWorld<'_>, report: &mut Report) {
    let needs_snippet =
        |finding: &ReportedFinding| finding.lacks_budget() && finding.snippet.is_none();
    if !report.findings.iter().any(needs_snippet) {
        return;
    }
    let latest = inputs.latest_versions();
    let objects = Vec::from_iter(latest.values().map(|version| &*version.json));
    let mut snippets = HashMap::new();
    for policy in config.policies_needing(Needs::Namespace) {
        for (id, findings) in latest.keys().zip(policy.survey(&objects, world)) {
            let mut findings = findings.into_iter();
            let lacking = findings
                .find(|finding| finding.certainty == Certainty::Assuming(Premise::AllBudgets));
            snippets.extend(lacking.and_then(|finding| Some((id, finding.snippet?))));
        }
    }
    for finding in report
        .findings
        .iter_mut()
        .filter(|finding| needs_snippet(finding))
    {
        finding.snippet = snippets.get(&finding.object).cloned();
    }
}
