//! `report`: what `enforce` would refuse, from the API server's audit log and the audit scan.

mod event;
mod log;
mod loss;
mod refusal;
mod remedy;
mod scan;
mod tally;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::{DESTROYING_RULES, PolicyName, Timestamp};
use serde::Serialize;
use serde_json::Value;

pub use self::loss::Loss;
pub(super) use self::refusal::{Refusal, WEBHOOK_SUFFIX};
use self::tally::Tally;
pub use self::tally::{WriteOutcome, Writes};
use super::installed::{Installed, RolloutStage};
use super::{Answer, Coverage, ObjectSource, Unread};

/// Kubewarden names a webhook and a result after the policy's object, which the chart names after the policy.
fn policy_in(name: &str) -> Option<PolicyName> {
    let own = ["clusterwide-", "kw.cap."]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix))?;
    policy_named(own)
}

/// The policy that the chart has named an object after.
fn policy_named(name: &str) -> Option<PolicyName> {
    let words = format!("-{name}-");
    let places = PolicyName::ALL
        .iter()
        .filter_map(|policy| Some((words.rfind(&format!("-{policy}-"))?, *policy)));
    places.max().map(|(_, policy)| policy)
}

/// The audit logs and scan results that have been read so far.
#[derive(Debug, Default)]
pub struct Evidence {
    namespace: Option<String>,
    /// The extent of the audit logs, or `None` until one is read.
    log: Option<LogExtent>,
    writes: Tally,
    /// How many writes each policy answered.
    reached: BTreeMap<PolicyName, usize>,
    losses: Vec<Loss>,
    failing: BTreeMap<PolicyName, Vec<Failing>>,
    /// The installed policies, or `None` if no cluster was read.
    installed: Option<Vec<Installed>>,
    coverage: Coverage,
}

/// What the audit logs cover.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct LogExtent {
    /// The number of writes in the logs.
    pub writes: usize,
    /// The time of the first write.
    pub first: Option<Timestamp>,
    /// The time of the last write.
    pub last: Option<Timestamp>,
}

/// An object that the audit scan fails.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Failing {
    /// The rule, or `lookup-failed` if the scan could not judge the object.
    pub rule: String,
    /// The object.
    #[serde(flatten)]
    pub object: ObjectId,
}

/// The result of `report`.
#[derive(Debug, Serialize)]
pub struct Rollout {
    /// The installed policies, or all policies if no cluster was read.
    pub policies: Vec<PolicyReport>,
    /// The writes that destroyed something protected, and then those that would have.
    pub losses: Vec<Loss>,
    /// The only namespace that was counted, if there is one.
    pub namespace: Option<String>,
    /// The extent of the audit logs, or `None` if none was read.
    pub log: Option<LogExtent>,
    #[serde(flatten)]
    coverage: Coverage,
}

/// What one policy did, and would do.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct PolicyReport {
    /// The policy.
    pub policy: PolicyName,
    /// The policy's present stage, if a cluster was read.
    pub stage: Option<RolloutStage>,
    /// Whether Kubewarden reports the policy as active, if a cluster was read.
    pub active: Option<bool>,
    /// The number of writes in the logs that the policy answered.
    pub reached: usize,
    /// Whether `enforce` would have refused no further write, other than one that destroys
    /// something protected. It is `None` if the logs cannot tell.
    pub ready: Option<bool>,
    /// The counts of writes by rule, outcome, namespace and writer.
    pub writes: Vec<Writes>,
    /// The objects that the audit scan fails.
    pub failing: Vec<Failing>,
    /// The settings under which `enforce` would have refused nothing more, if it needs any.
    pub settings: Option<Value>,
}

impl Evidence {
    /// Starts with no evidence. If a namespace is given, the others are left out.
    pub fn about(namespace: Option<&str>) -> Self {
        Self {
            namespace: namespace.map(String::from),
            ..Self::default()
        }
    }

    /// Adds the installed policies, and the reports of the audit scan.
    pub fn read_cluster(&mut self, source: &impl ObjectSource) {
        let Some(discovery) = self.coverage.ok_or_record(source.discover()) else {
            return;
        };
        self.installed = self.coverage.ok_or_record(Installed::all(source));
        self.failing = scan::failing(
            source,
            discovery,
            self.namespace.as_deref(),
            &mut self.coverage,
        );
    }

    /// Records something that could not be read.
    pub fn add_unread(&mut self, unread: Unread) {
        self.coverage.add_unread([unread]);
    }

    /// Adds a remark for the reader.
    pub fn note(&mut self, note: &str) {
        self.coverage.note(note);
    }

    /// Turns the evidence into the report.
    pub fn answer(mut self) -> Rollout {
        match self.log {
            None if self.failing.is_empty() => self.add_unread(Unread::new(
                "anything that the policies did",
                "there is no result of an audit scan, and no audit log; give one with --from",
            )),
            None => self.note(
                "only the audit log, given with --from, tells which policies can go to enforce",
            ),
            Some(LogExtent { writes: 0, .. }) => self.add_unread(Unread::new(
                "any write",
                "the audit log has none; check the audit policy",
            )),
            Some(_) if self.reached.is_empty() && self.writes.is_empty() => {
                self.add_unread(Unread::new(
                    "any verdict",
                    "no write in the audit log reached a policy; run `fleetwarden doctor`",
                ))
            }
            Some(_) => {}
        }
        self.losses.sort_by_key(|loss| (!loss.happened, loss.time));
        let webhooks = PolicyName::ALL.iter().filter(|policy| !policy.is_raw());
        Rollout {
            policies: webhooks
                .filter_map(|&policy| self.report_on(policy))
                .collect(),
            losses: self.losses,
            namespace: self.namespace,
            log: self.log,
            coverage: self.coverage,
        }
    }

    /// Returns `None` for a policy that is not installed, and appears in no log or scan.
    fn report_on(&mut self, policy: PolicyName) -> Option<PolicyReport> {
        let writes = self.writes.of(policy);
        let failing = self.failing.remove(&policy).unwrap_or_default();
        let reached = self.reached.get(&policy).copied().unwrap_or_default();
        let objects = self
            .installed
            .as_ref()
            .map(|all| Vec::from_iter(all.iter().filter(|installed| installed.policy == policy)));
        let is_absent = objects.as_ref().is_some_and(Vec::is_empty);
        if is_absent && writes.is_empty() && failing.is_empty() {
            return None;
        }
        let active = (objects.as_ref())
            .map(|objects| !is_absent && objects.iter().all(|installed| installed.is_active()));

        // A deletion that a mark would have stopped is a reason to enforce the policy, and never to
        // exempt anyone.
        let guards_marks = policy == PolicyName::DeletionProtection;
        let blocks_enforce = |row: &Writes| {
            row.outcome == WriteOutcome::WouldDeny
                && !(guards_marks && DESTROYING_RULES.contains(&&*row.rule))
        };
        let judged_every_write = reached > 0
            && active != Some(false)
            && !self.writes.has_gaps
            && writes
                .iter()
                .all(|row| row.outcome != WriteOutcome::Unjudged);
        Some(PolicyReport {
            policy,
            stage: objects
                .iter()
                .flatten()
                .map(|installed| installed.stage())
                .max(),
            active,
            reached,
            ready: match writes.iter().any(blocks_enforce) {
                true => Some(false),
                false => judged_every_write.then_some(true),
            },
            settings: remedy::settings(&writes).filter(|_| !guards_marks),
            writes,
            failing,
        })
    }
}

impl Answer for Rollout {
    fn has_findings(&self) -> bool {
        let is_held = |report: &PolicyReport| {
            report.writes.iter().any(|row| {
                matches!(
                    row.outcome,
                    WriteOutcome::WouldDeny | WriteOutcome::Unjudged
                )
            })
        };
        self.policies.iter().any(|report| {
            is_held(report) || !report.failing.is_empty() || report.active == Some(false)
        })
    }

    fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    fn body(&self) -> String {
        text::of(self)
    }
}
