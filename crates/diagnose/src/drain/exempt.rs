//! The config file's exemptions, applied to a drain as `ha-pdb` applies them to its findings.

use fleetwarden_check::{Config, expiry_warnings};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::{
    BLOCKED_NOW, BLOCKS_DRAIN, Exemption, OUTAGE_RULES, OVERLAPPING_BUDGETS, PINS_SINGLE_REPLICA,
    PolicyName, Timestamp,
};
use serde::{Deserialize, Serialize};

use super::pod::Pod;
use super::state::State;
use super::{Blocker, Culprit, Drain, Urgency};
use crate::metadata::Labels;

/// The exemptions that hold for drains.
#[derive(Debug, Default)]
pub struct Exemptions {
    entries: Vec<Exemption>,
    /// What the reader should know of the exemptions, such as that one has ended.
    pub notes: Vec<String>,
}

/// The findings of a drain that an exemption covers. They do not fail the run.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Exempt {
    /// The pods that still block the drain.
    pub blockers: Vec<Blocker>,
    /// The workloads that lose every ready replica.
    pub outages: Vec<ObjectId>,
    /// The pods that no controller recreates.
    pub unowned: Vec<ObjectId>,
}

impl Exempt {
    pub(super) fn len(&self) -> usize {
        self.blockers.len() + self.outages.len() + self.unowned.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl Exemptions {
    /// Takes the top-level `exempt` and that of `ha-pdb`. `excludedNamespaces` says only where no
    /// policy is asked, and a drain hangs there as anywhere else.
    pub fn of(config: &Config, now: Timestamp) -> Self {
        let (written, policy) = (config.written(), PolicyName::HaPdb.as_str());
        let lists = [
            ("exempt".to_owned(), &written["exempt"]),
            (
                format!("policies.{policy}.exempt"),
                &written["policies"][policy]["exempt"],
            ),
        ];
        let mut exemptions = Self::default();
        for (path, list) in lists {
            // The config was validated when it was read, so only an absent list fails here.
            let entries = Vec::<Exemption>::deserialize(list).unwrap_or_default();
            exemptions
                .entries
                .extend(entries.into_iter().filter(|entry| {
                    let is_about_writers = entry.users.is_some() || entry.groups.is_some();
                    !is_about_writers && entry.until.as_ref().is_none_or(|last| now <= last.0)
                }));
            exemptions.notes.extend(expiry_warnings(&path, list, now));
        }
        exemptions
    }

    /// Moves the findings that are exempt to `drain.exempt`. The outcome stays as it is.
    pub(super) fn apply(&self, drain: &mut Drain, state: &State<'_>) {
        if self.entries.is_empty() {
            return;
        }
        let pods = Vec::from_iter(state.evictable(&drain.name));
        let find = |namespace: &str, name: &str| {
            let is_named =
                |pod: &Pod| pod.metadata.namespace == namespace && pod.metadata.name == name;
            pods.iter().find(|(pod, _)| is_named(pod))
        };
        let blockers = drain.blockers.extract_if(.., |blocker| {
            find(&blocker.namespace, &blocker.pod)
                .is_some_and(|(pod, budgets)| self.covers_blocker(blocker, pod, budgets, state))
        });
        let outages = drain.outages.extract_if(.., |workload| {
            let mut replicas = (pods.iter().map(|(pod, _)| pod))
                .filter(|pod| state.workload(pod).as_ref() == Some(workload));
            replicas.any(|pod| {
                (OUTAGE_RULES.iter())
                    .any(|rule| self.covers(Some(rule), workload, &pod.metadata.labels))
            })
        });
        let unowned = drain.unowned.extract_if(.., |id| {
            find(&id.namespace, &id.name)
                .is_some_and(|(pod, _)| self.covers(None, id, &pod.metadata.labels))
        });
        drain.exempt = Exempt {
            blockers: blockers.collect(),
            outages: outages.collect(),
            unowned: unowned.collect(),
        };
    }

    fn covers_blocker(
        &self,
        blocker: &Blocker,
        pod: &Pod,
        budgets: &[usize],
        state: &State<'_>,
    ) -> bool {
        // Whoever exempts a rule accepts the budget, and not that what it waits for never comes.
        if blocker.why.culprit != Culprit::Budget || budgets.is_empty() {
            return self.covers(None, &pod.id(), &pod.metadata.labels);
        }
        budgets.iter().all(|&position| {
            let selected = state.budget_pods(position);
            let rule = match blocker.why.urgency {
                _ if budgets.len() > 1 => OVERLAPPING_BUDGETS,
                Urgency::BrokenNow => BLOCKED_NOW,
                Urgency::ByDesign if selected.scaled == 1 => PINS_SINGLE_REPLICA,
                Urgency::ByDesign => BLOCKS_DRAIN,
            };
            let budget = selected.budget;
            self.covers(Some(rule), &budget.id(), &budget.metadata.labels)
        })
    }

    /// Whether an entry covers an object. With no rule, only an entry that covers every rule does.
    fn covers(&self, rule: Option<&str>, id: &ObjectId, labels: &Labels) -> bool {
        let label = |key: &str| labels.get(key).map(Into::into);
        (self.entries.iter()).any(|entry| entry.selects(rule, &id.namespace, &id.name, label))
    }
}
