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
pub(super) use self::refusal::Refusal;
use self::tally::Tally;
pub use self::tally::{Outcome, Writes};
use super::doctor::{Installed, RolloutStage};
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
    /// How many writes each policy answered.
    reached: BTreeMap<PolicyName, usize>,
    losses: Vec<Loss>,
    failing: BTreeMap<PolicyName, Vec<Failing>>,
    /// None unless a cluster said.
    installed: Option<Vec<Installed>>,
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
    /// The writes that destroyed something protected, and then those that would have.
    pub losses: Vec<Loss>,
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
    pub stage: Option<RolloutStage>,
    /// Whether Kubewarden has put it in force, if a cluster said.
    pub active: Option<bool>,
    /// How many writes in the logs it answered.
    pub reached: usize,
    /// Whether `enforce` would have refused nothing more, but for what destroys something protected. None if the logs cannot tell.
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
    pub fn read_cluster(&mut self, source: &impl ObjectSource) {
        let Some(discovery) = self.coverage.keep(source.discover()) else {
            return;
        };
        self.installed = self.coverage.keep(Installed::all(source));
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
            None if self.failing.is_empty() => self.miss(Unread::new(
                "anything that the policies did",
                "there is no result of an audit scan, and no audit log; give one with --from",
            )),
            None => self.note(
                "only the audit log, given with --from, tells which policies can go to enforce",
            ),
            Some(LogExtent { writes: 0, .. }) => self.miss(Unread::new(
                "any write",
                "the audit log has none; check the audit policy",
            )),
            Some(_) if self.reached.is_empty() && self.writes.is_empty() => self.miss(Unread::new(
                "any verdict",
                "no write in the audit log reached a policy; run `fleetwarden doctor`",
            )),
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

    /// None for a policy that the cluster lacks, and that has left no trace.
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

        // What a mark would have saved is a reason to enforce it, and never to exempt anyone.
        let guards_marks = policy == PolicyName::DeletionProtection;
        let holds_back = |row: &Writes| {
            row.outcome == Outcome::WouldDeny
                && !(guards_marks && DESTROYING_RULES.contains(&&*row.rule))
        };
        let was_seen_at_work = reached > 0
            && active != Some(false)
            && !self.writes.has_gaps
            && writes.iter().all(|row| row.outcome != Outcome::Unjudged);
        Some(PolicyReport {
            policy,
            stage: objects
                .iter()
                .flatten()
                .map(|installed| installed.stage())
                .max(),
            active,
            reached,
            ready: match writes.iter().any(holds_back) {
                true => Some(false),
                false => was_seen_at_work.then_some(true),
            },
            settings: remedy::settings(&writes).filter(|_| !guards_marks),
            writes,
            failing,
        })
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
            .any(|it| is_held(it) || !it.failing.is_empty() || it.active == Some(false))
    }

    fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    fn body(&self) -> String {
        text::of(self)
    }
}
