//! Tracks which of a user's own rules the cases have triggered.

use std::collections::BTreeSet;

use fleetwarden_rules::{Configured, OwnKind, PolicyName};

use super::{Case, CaseOutcome};
use crate::config::KnownKinds;

/// The rules that a user's settings define, and which of them the cases have triggered.
#[derive(Debug, Default)]
pub struct RuleCoverage {
    own: BTreeSet<(PolicyName, String)>,
    own_kinds: Vec<(PolicyName, OwnKind)>,
    fired: BTreeSet<(PolicyName, String)>,
    /// The groups and names of the kinds in the cases.
    kinds: BTreeSet<(String, String)>,
}

impl RuleCoverage {
    /// Adds the rules that these settings define.
    pub fn add_rules_of(&mut self, policy: &Configured) {
        let presets = policy
            .name()
            .load("{}")
            .map(|configured| configured.explain())
            .unwrap_or_default();
        let own = policy
            .explain()
            .into_iter()
            .filter(|rule| presets.iter().all(|preset| preset.rule != rule.rule));
        self.own_kinds.extend(
            policy
                .own_kinds()
                .into_iter()
                .map(|kind| (policy.name(), kind)),
        );
        self.own.extend(own.map(|rule| (policy.name(), rule.rule)));
    }

    /// Adds what a case has shown.
    pub fn record(&mut self, case: &Case, outcome: &CaseOutcome) {
        for step in &outcome.steps {
            self.fired.extend(
                step.findings
                    .iter()
                    .map(|(_, finding)| (case.policy, finding.rule.to_string())),
            );
        }
        let stored = case.cluster.iter().map(|(id, _)| id);
        let objects = stored.chain(outcome.steps.iter().flat_map(|step| &step.subject));
        self.kinds
            .extend(objects.map(|id| (id.group.clone(), id.kind.clone())));
    }

    /// A warning for each kind in the settings that matches nothing, and for each user's rule that
    /// never fired. `copies` covers the cases that ran under other settings, which prove nothing
    /// about these.
    pub fn warnings(&self, copies: &Self) -> Vec<String> {
        let known = KnownKinds::with(self.kinds.iter().map(|(group, kind)| (&**group, &**kind)));
        let unknown_kinds = self
            .own_kinds
            .iter()
            .filter_map(|(policy, own)| known.warning_for(*policy, own));
        let never_fired = self
            .own
            .difference(&self.fired)
            .map(|key @ (policy, rule)| {
                let copy = copies.fired.contains(key).then_some(
                    ", but for a copy under its own `settings`; take those out to test this one",
                );
                format!(
                    "no case made the rule {rule} of {policy} fire{}",
                    copy.unwrap_or_default()
                )
            });
        unknown_kinds.chain(never_fired).collect()
    }
}
