//! Gives a request that lacks a budget the one that its end state would be offered.

use std::collections::HashMap;

use fleetwarden_manifests::Inputs;
use fleetwarden_rules::{MISSING_BUDGET, PolicyName};

use crate::world::OfflineWorld;
use crate::{Config, Report, ReportedFinding};

/// A module offers none, since an admission response has no room for one.
pub(super) fn add(inputs: &Inputs, config: &Config, world: &OfflineWorld<'_>, report: &mut Report) {
    let lacks = |it: &ReportedFinding| it.rule == MISSING_BUDGET && it.snippet.is_none();
    let policy = config.policies().find(|it| it.name() == PolicyName::HaPdb);
    let Some(policy) = policy.filter(|_| report.findings.iter().any(lacks)) else {
        return;
    };
    let latest = inputs.latest_versions();
    let found = policy.survey(&Vec::from_iter(latest.values().map(|it| &*it.json)), world);
    let offers = latest.keys().zip(found).filter_map(|(id, findings)| {
        Some((
            id,
            findings
                .into_iter()
                .find(|it| it.rule == MISSING_BUDGET)?
                .snippet?,
        ))
    });
    let offers = HashMap::<_, _>::from_iter(offers);
    for finding in report.findings.iter_mut().filter(|it| lacks(it)) {
        finding.snippet = offers.get(&finding.object).cloned();
    }
}
