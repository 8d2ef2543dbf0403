//! Which of a user's own rules the cases have made fire.

use std::collections::BTreeSet;

use fleetwarden_rules::{Configured, OwnKind, PolicyName};

use super::{Case, CaseOutcome};
use crate::config::Known;

/// The own rules of some settings, and what the cases under them have shown.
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
    pub fn expect(&mut self, policy: &Configured) {
        let presets = policy
            .name()
            .load("{}")
            .map(|it| it.explain())
            .unwrap_or_default();
        let own = policy
            .explain()
            .into_iter()
            .filter(|rule| presets.iter().all(|it| it.rule != rule.rule));
        self.own_kinds
            .extend(policy.own_kinds().into_iter().map(|it| (policy.name(), it)));
        self.own.extend(own.map(|it| (policy.name(), it.rule)));
    }

    /// Adds what a case has shown.
    pub fn record(&mut self, case: &Case, outcome: &CaseOutcome) {
        for step in &outcome.steps {
            self.fired.extend(
                step.findings
                    .iter()
                    .map(|(_, it)| (case.policy, it.rule.to_string())),
            );
        }
        let stored = case.cluster.iter().map(|(id, _)| id);
        let objects = stored.chain(outcome.steps.iter().flat_map(|step| &step.subject));
        self.kinds
            .extend(objects.map(|id| (id.group.clone(), id.kind.clone())));
    }

    /// A line for each kind in the settings that matches nothing, and each own rule that never fired.
    /// `copies` are the cases under other settings, which prove nothing about these.
    pub fn remarks(&self, copies: &Self) -> Vec<String> {
        let known = Known::with(self.kinds.iter().map(|(group, kind)| (&**group, &**kind)));
        let doubts = self
            .own_kinds
            .iter()
            .filter_map(|(policy, own)| known.doubt(*policy, own));
        let idle = self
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
        doubts.chain(idle).collect()
    }
}
