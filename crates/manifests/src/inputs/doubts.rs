//! Input that could not be read. A finding that it may disprove is listed as not judged.

use std::collections::BTreeMap;

use fleetwarden_rules::Premise;

use crate::problem::Problem;

/// The words, in any case, that show an unread text to be relevant to a premise. Both the kind and
/// the API group are listed, since either may be the part that is broken.
const KEYWORDS: [(Premise, &[&str]); 2] = [
    (Premise::AllBudgets, &["disruptionbudget", "policy/v1"]),
    (
        Premise::AllPods,
        &["apps/v1", "autoscal", "instances", "keda.sh", "replica"],
    ),
];

/// For each premise, the first problem that puts it in doubt.
#[derive(Clone, Debug, Default)]
pub struct Doubts(BTreeMap<Premise, Problem>);

impl Doubts {
    /// Puts one premise in doubt.
    pub fn add(&mut self, premise: Premise, problem: &Problem) {
        self.0.entry(premise).or_insert_with(|| problem.clone());
    }

    /// Adds the premises that an unread text may be about. Where there is no text, it adds all.
    pub fn add_unread(&mut self, text: Option<&str>, problem: &Problem) {
        let text = text.map(str::to_ascii_lowercase);
        for (premise, keywords) in KEYWORDS {
            if (text.as_ref())
                .is_none_or(|text| keywords.iter().any(|keyword| text.contains(keyword)))
            {
                self.add(premise, problem);
            }
        }
    }

    /// The first problem that puts a premise in doubt, if any does.
    pub fn about(&self, premise: Premise) -> Option<&Problem> {
        self.0.get(&premise)
    }
}
