//! Input that could not be read. A finding that it may disprove is listed as not judged.

use std::collections::BTreeMap;

use fleetwarden_rules::{PolicyName, Premise};

use super::Inputs;
use crate::Report;
use crate::report::{Problem, Reason};

/// A text that holds an object which a premise is about has one of these words, in some case. Both
/// the kind and the API group are among them, since either may be the part that is broken.
const SIGNS: [(Premise, &[&str]); 2] = [
    (Premise::AllBudgets, &["disruptionbudget", "policy/v1"]),
    (
        Premise::AllPods,
        &["apps/v1", "autoscal", "instances", "keda.sh", "replica"],
    ),
];

/// For each premise, the first problem that puts it in doubt.
#[derive(Clone, Debug, Default)]
pub(crate) struct Doubts(BTreeMap<Premise, Problem>);

impl Doubts {
    pub fn add(&mut self, premise: Premise, problem: &Problem) {
        self.0.entry(premise).or_insert_with(|| problem.clone());
    }

    /// Adds the premises that an unread text may be about. Where there is no text, it adds all.
    pub fn add_unread(&mut self, text: Option<&str>, problem: &Problem) {
        let text = text.map(str::to_ascii_lowercase);
        for (premise, signs) in SIGNS {
            if (text.as_ref()).is_none_or(|text| signs.iter().any(|sign| text.contains(sign))) {
                self.add(premise, problem);
            }
        }
    }

    /// Lists as not judged each finding in the report on `inputs` whose premise is in doubt.
    pub fn withhold_findings(&self, inputs: &Inputs, report: &mut Report) {
        if self.0.is_empty() {
            return;
        }
        let objects = inputs.latest_versions();
        for finding in std::mem::take(&mut report.findings) {
            let object = objects
                .get(&finding.object)
                .map_or("", |version| &version.json);
            let doubt = Premise::of(&finding.rule, object)
                .filter(|_| finding.policy == PolicyName::HaPdb.as_str())
                .and_then(|premise| self.0.get(&premise));
            match doubt {
                Some(problem) => {
                    (report.unjudged).push(finding.into_unjudged(Reason::unread(problem)))
                }
                None => report.findings.push(finding),
            }
        }
    }
}

impl Inputs {
    /// Records a problem that has cost this text, or a text that is not known.
    pub(super) fn lose(&mut self, text: Option<&str>, problem: Problem) {
        self.doubts.add_unread(text, &problem);
        self.problems.push(problem);
    }
}
