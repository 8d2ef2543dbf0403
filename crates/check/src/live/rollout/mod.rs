//! `report`: what `enforce` would refuse, from the API server's audit log and the audit scan.

mod event;
mod log;
mod remedy;
mod scan;
mod tally;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;

use fleetwarden_rules::{PolicyName, Timestamp};
use serde::Serialize;
use serde_json::Value;

use self::tally::Tally;
pub use self::tally::{Outcome, Writes};
use super::doctor::{Installed, Stage};
use super::{Answer, Coverage, Source, Unread};
use crate::ObjectId;

/// Kubewarden names a webhook and a result after the policy's object, which the chart names after the policy.
fn policy_in(name: &str) -> Option<PolicyName> {
    let own = ["clusterwide-", "kw.cap."]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix))?;
    let words = format!("-{own}-");
    let places = PolicyName::ALL
        .iter()
        .filter_map(|it| Some((words.rfind(&format!("-{it}-"))?, *it)));
    places.max().map(|it| it.1)
}

/// What has been read so far.
#[derive(Debug, Default)]
pub struct Evidence {
    namespace: Option<String>,
    /// None until a log is read.
    log: Option<LogExtent>,
    writes: Tally,
    failing: BTreeMap<PolicyName, Vec<Failing>>,
    /// None unless a cluster said.
    stages: Option<BTreeMap<PolicyName, Stage>>,
    coverage: Coverage,
}

/// What the audit logs cover.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct LogExtent {
    /// How many writes they have.
    pub writes: usize,
    /// The time of the first.
    pub first: Option<Timestamp>,
    /// The time of the last.
    pub last: Option<Timestamp>,
}

/// An object that the audit scan fails.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Failing {
    /// The rule; `lookup-failed` where the scan could not judge.
    pub rule: String,
    /// The object.
    #[serde(flatten)]
    pub object: ObjectId,
}

/// The answer.
#[derive(Debug, Serialize)]
pub struct Rollout {
    /// Those that are installed or, where that is not known, all.
    pub policies: Vec<PolicyReport>,
    /// The only one that was counted, if there is one.
    pub namespace: Option<String>,
    /// None if no log was read.
    pub log: Option<LogExtent>,
    #[serde(flatten)]
    coverage: Coverage,
}

/// What one policy did, and would do.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct PolicyReport {
    /// Which.
    pub policy: PolicyName,
    /// Where it is today, if a cluster said.
    pub stage: Option<Stage>,
    /// Whether `enforce` would have refused nothing more. None if the logs cannot tell.
    pub ready: Option<bool>,
    /// By rule, outcome, namespace and writer.
    pub writes: Vec<Writes>,
    /// What the audit scan fails.
    pub failing: Vec<Failing>,
    /// The settings under which `enforce` would have refused nothing more, if it needs any.
    pub settings: Option<Value>,
}

impl Evidence {
    /// Nothing yet. With a namespace, what is in others is left out.
    pub fn about(namespace: Option<&str>) -> Self {
        Self {
            namespace: namespace.map(String::from),
            ..Self::default()
        }
    }

    /// Adds the installed policies, and the reports of the audit scan.
    pub fn read_cluster(&mut self, source: &impl Source) {
        let Some(discovery) = self.coverage.keep(source.discover()) else {
            return;
        };
        if let Some(installed) = self
            .coverage
            .keep(Installed::all(source))
            .filter(|it| !it.is_empty())
        {
            self.stages = Some(installed.iter().map(|it| (it.policy, it.stage())).collect());
        }
        self.failing = scan::failing(
            source,
            discovery,
            self.namespace.as_deref(),
            &mut self.coverage,
        );
    }

    /// Records something that could not be read.
    pub fn miss(&mut self, unread: Unread) {
        self.coverage.miss([unread]);
    }

    /// Adds a remark for the reader.
    pub fn note(&mut self, note: &str) {
        self.coverage.note(note);
    }

    /// Sums it up.
    pub fn answer(mut self) -> Rollout {
        match self.log {
            None => self.note(
                "only the audit log, given with --from, tells which policies can go to enforce",
            ),
            Some(LogExtent { writes: 0, .. }) => self.miss(Unread::new(
                "any write",
                "the audit log has none; check the audit policy",
            )),
            Some(_) => {}
        }
        let is_whole = self.log.is_some_and(|it| it.writes > 0) && !self.writes.has_gaps;
        let policies = PolicyName::ALL
            .iter()
            .filter(|it| !it.is_raw())
            .filter_map(|&policy| {
                let (writes, failing) = (
                    self.writes.of(policy),
                    self.failing.remove(&policy).unwrap_or_default(),
                );
                let stage = self.stages.as_ref().map(|it| it.get(&policy).copied());
                let has = |outcome| writes.iter().any(|it| it.outcome == outcome);
                let ready = if has(Outcome::WouldDeny) {
                    Some(false)
                } else {
                    (is_whole && !has(Outcome::Unjudged)).then_some(true)
                };
                (stage != Some(None) || !writes.is_empty() || !failing.is_empty()).then(|| {
                    PolicyReport {
                        policy,
                        stage: stage.flatten(),
                        ready,
                        settings: remedy::settings(&writes),
                        writes,
                        failing,
                    }
                })
            });
        Rollout {
            policies: policies.collect(),
            namespace: self.namespace,
            log: self.log,
            coverage: self.coverage,
        }
    }
}

impl Answer for Rollout {
    fn has_findings(&self) -> bool {
        let is_held = |it: &PolicyReport| {
            it.writes
                .iter()
                .any(|it| matches!(it.outcome, Outcome::WouldDeny | Outcome::Unjudged))
        };
        self.policies
            .iter()
            .any(|it| is_held(it) || !it.failing.is_empty())
    }

    fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    fn body(&self) -> String {
        text::of(self)
    }
}
