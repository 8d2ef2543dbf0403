//! What a run found. Each output format is a file of its own.

mod baseline;
mod closing_line;
mod github;
mod json;
mod junit;
mod markdown;
mod plan;
mod redact;
mod rename;
mod sarif;
mod setters;
mod short;
mod targets;
#[cfg(test)]
mod tests;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use fleetwarden_manifests::{Edit, Inputs, Location, Problem, Reason, Unjudged};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{CLUSTER_SERVICE_VERSION, DEPLOYMENT};
use fleetwarden_rules::{Certainty, Explanation, Finding, Level, PolicyName, Premise};

pub use self::baseline::Baseline;
pub use self::json::pretty;
pub(crate) use self::plan::{Change, ChangeKind, Measure};
pub use self::redact::hidden;
pub use self::text::Colour;
use crate::deployed::Deployed;
use crate::{Clock, Config, Inventory};

/// How a run ends, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RunStatus {
    /// Everything was checked, and nothing fails.
    Passed,
    /// Everything was checked, and something fails.
    Failed,
    /// Something could not be read or checked.
    Incomplete,
}

/// What fails a run. A level alone stands for findings from that level up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FailOn {
    /// The lowest level of a finding that fails the run.
    pub level: Level,
    /// Whether an object that was not judged fails the run.
    pub unjudged: bool,
}

impl From<Level> for FailOn {
    fn from(level: Level) -> Self {
        let unjudged = false;
        Self { level, unjudged }
    }
}

/// The result of a run.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// How many objects, requests and watch events were checked.
    pub checked: usize,
    /// How many files in folders were not about Kubernetes objects.
    pub(crate) skipped: usize,
    /// How many findings a baseline left out.
    pub(crate) baselined: usize,
    /// How many entries of a baseline matched no finding.
    pub(crate) stale: usize,
    /// What was not checked, and a baseline accepts.
    pub(crate) accepted: Vec<Unjudged>,
    /// The changes to clusters and pools, if two revisions were compared.
    pub(crate) changes: Option<Vec<Change>>,
    /// Whether targets that a change does not reach were left out.
    pub(crate) omits_targets: bool,
    /// The findings, by input and line.
    pub findings: Vec<ReportedFinding>,
    /// What could not be read or checked, by input and line.
    pub problems: Vec<Problem>,
    /// What was read and not judged, by input and line.
    pub unjudged: Vec<Unjudged>,
    /// Whether a rule applied to anything.
    pub judged_any: bool,
    /// Notes on how the input was interpreted.
    pub notes: Vec<String>,
    /// The names of the targets that were rendered.
    pub targets: Vec<String>,
    /// The manual's entry for each policy and rule.
    pub(crate) rules: BTreeMap<(&'static str, String), Explanation>,
    /// The groups and names of the kinds that the input has.
    pub(crate) kinds: BTreeSet<(String, String)>,
    /// The objects of each cluster, once [`Self::keep_objects_of`] has been called.
    pub deployed: Vec<Deployed>,
    /// The objects that each deployer applies. It is `None` unless the objects are kept.
    pub(crate) inventories: Option<Vec<Inventory>>,
}

/// A finding, with the object it is about and where that was written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReportedFinding {
    /// The name of the policy.
    pub policy: &'static str,
    /// The rule's id.
    pub rule: String,
    /// The finding's level.
    pub level: Level,
    /// Whether the object's waiver has turned a denial into this warning.
    pub is_waived: bool,
    /// What the rule assumes about the input. It is `None` if the objects that the rule saw prove
    /// the fault.
    pub(crate) premise: Option<Premise>,
    /// What the cause repeats of the input.
    pub(crate) quote: Quote,
    /// Whether the text format shows this rule's warnings as one.
    pub(crate) is_grouped: bool,
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub fix: String,
    /// What to do instead if the old revision has the same fault.
    pub(crate) fix_if_deployed: Option<String>,
    /// YAML that repairs the fault.
    pub snippet: Option<String>,
    /// Whether a wrapper sends the object to another cluster, where a repair must go too.
    pub is_wrapped: bool,
    /// Whether the finding is about a deletion that a change would cause.
    pub(crate) is_on_deletion: bool,
    /// The edit of the source text that repairs the fault, if one value is enough.
    pub edit: Option<Edit>,
    /// The object at fault.
    pub object: ObjectId,
    /// The field at fault.
    pub location: Location,
    /// The values files, patches and substitutions that have set the values at fault.
    pub set_at: Vec<Location>,
    /// For an adapter's task config, the smallest state that shows the fault.
    pub state: Option<String>,
    /// The rendered targets that have the fault.
    pub targets: Vec<String>,
}

/// What a finding's cause repeats of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quote {
    /// The cause has values that may change while the fault stays the same.
    Values,
    /// The cause has the bad name in quotes, so another cause is another fault.
    Name,
    /// The cause has a condition's message, which is shown whole.
    Message,
}

impl ReportedFinding {
    pub(crate) fn new(
        policy: PolicyName,
        finding: Finding,
        object: ObjectId,
        location: Location,
    ) -> Self {
        let checks = policy.checks();
        let is_waived = finding.is_waived();
        Self {
            premise: match finding.certainty {
                Certainty::Assuming(premise) => Some(premise),
                Certainty::Proven | Certainty::NotChecked(_) => None,
            },
            quote: if checks.quotes_names {
                Quote::Name
            } else if checks.rules_quoting_messages.contains(&&*finding.rule) {
                Quote::Message
            } else {
                Quote::Values
            },
            is_grouped: checks.grouped_rules.contains(&&*finding.rule),
            is_waived,
            fix_if_deployed: finding.fix_if_deployed,
            snippet: finding.snippet,
            ..Self::outside_modules(
                (policy.as_str(), &finding.rule),
                finding.level,
                finding.cause,
                finding.fix,
                object,
                location,
            )
        }
    }

    /// A finding of a rule that no module has, given with the name that stands for its policy.
    pub(crate) fn outside_modules(
        (policy, rule): (&'static str, &str),
        level: Level,
        cause: String,
        fix: String,
        object: ObjectId,
        location: Location,
    ) -> Self {
        Self {
            policy,
            rule: rule.to_owned(),
            level,
            is_waived: false,
            premise: None,
            quote: Quote::Values,
            is_grouped: false,
            cause,
            fix,
            fix_if_deployed: None,
            snippet: None,
            is_wrapped: false,
            is_on_deletion: false,
            edit: None,
            object,
            location,
            set_at: Vec::new(),
            state: None,
            targets: Vec::new(),
        }
    }

    /// Whether the message of an earlier finding on this object is about the same part of it. Each
    /// Deployment of a ClusterServiceVersion has faults of its own, and only the message names it.
    pub(crate) fn is_about_same_part(&self, earlier: &str) -> bool {
        fn deployment(message: &str) -> Option<&str> {
            let mut words = message
                .split(' ')
                .skip_while(|word| *word != DEPLOYMENT.name);
            Some(words.nth(1)?.trim_end_matches([',', '.']))
        }
        !self.object.is(&CLUSTER_SERVICE_VERSION)
            || deployment(earlier).is_none_or(|name| deployment(&self.cause) == Some(name))
    }

    /// Whether the finding is that a workload has no budget, which more input could disprove.
    pub fn lacks_budget(&self) -> bool {
        self.premise == Some(Premise::AllBudgets)
    }

    /// Turns a finding that the input can neither prove nor disprove into an entry of `unjudged`.
    pub(crate) fn into_unjudged(self, reason: Reason) -> Unjudged {
        Unjudged {
            object: self.object,
            location: self.location,
            reason,
        }
    }

    /// `[rule-id]`, the cause and the fix, as a module words it.
    pub fn message(&self) -> String {
        format!("[{}] {} {}", self.rule, self.cause, self.fix)
    }
}

impl Report {
    /// How the run ends.
    pub fn status(&self, fail_on: impl Into<FailOn>) -> RunStatus {
        let FailOn { level, unjudged } = fail_on.into();
        if !self.problems.is_empty() {
            RunStatus::Incomplete
        } else if self.findings.iter().any(|finding| finding.level >= level)
            || (unjudged && !self.unjudged.is_empty())
        {
            RunStatus::Failed
        } else {
            RunStatus::Passed
        }
    }

    /// Keeps the objects that this report is on, so that they can be compared or listed later.
    pub fn keep_objects_of(&mut self, inputs: &Inputs) {
        self.deployed = Deployed::all(&inputs.applied().manifests);
        self.inventories = Some(Vec::new());
    }

    /// Adds an error if the run checked nothing and left something out. Call it on the report of a
    /// whole run, since any part may have checked something.
    pub fn refuse_if_nothing_checked(&mut self) {
        if self.judged_any || !self.problems.is_empty() {
            return;
        }
        let left_out = self
            .unjudged
            .iter()
            .chain(&self.accepted)
            .find(|entry| entry.reason.is_omission());
        self.problems.extend(left_out.map(|entry| {
            let cause = format!(
                "nothing was checked, and {} was left out, since {}",
                entry.object, entry.reason
            );
            Problem::new(entry.location.clone(), &cause)
        }));
    }

    /// Merges reports on the same inputs, or on other parts of one repository. If any of them
    /// judged something, objects that no rule applies to are no longer listed.
    pub fn include(&mut self, others: impl IntoIterator<Item = Self>) {
        self.merge(others);
        if self.judged_any {
            self.unjudged.retain(|entry| entry.reason != Reason::NoRule);
        }
    }

    /// Adds the reports of inputs that were judged on their own.
    pub fn merge(&mut self, others: impl IntoIterator<Item = Self>) {
        for other in others {
            self.checked += other.checked;
            self.skipped += other.skipped;
            self.baselined += other.baselined;
            self.stale += other.stale;
            self.omits_targets |= other.omits_targets;
            self.judged_any |= other.judged_any;
            self.unjudged.extend(other.unjudged);
            self.accepted.extend(other.accepted);
            if let Some(changes) = other.changes {
                self.changes.get_or_insert_default().extend(changes);
            }
            self.findings.extend(other.findings);
            self.problems.extend(other.problems);
            self.notes.extend(other.notes);
            self.targets.extend(other.targets);
            self.rules.extend(other.rules);
            self.kinds.extend(other.kinds);
            self.deployed.extend(other.deployed);
            if let Some(inventories) = other.inventories {
                self.inventories.get_or_insert_default().extend(inventories);
            }
        }
        self.normalize();
    }

    /// Adds a note for each warning about the settings. Call it on the report of a whole run, since
    /// a kind may be in any part.
    pub fn add_config_warnings(&mut self, config: &Config, clock: Clock) {
        let kinds = self.kinds.iter().map(|(group, kind)| (&**group, &**kind));
        self.notes.extend(config.warnings(kinds, clock.now()));
    }

    pub(crate) fn describe_rules(&mut self, config: &Config) {
        for policy in config.policies() {
            for rule in policy
                .explain()
                .into_iter()
                .chain(PolicyName::explain_common())
            {
                self.rules
                    .insert((policy.name().as_str(), rule.rule.clone()), rule);
            }
        }
    }

    /// Shortens long values, sorts each list, and drops duplicates.
    pub(crate) fn normalize(&mut self) {
        self.cut_long_values();
        self.findings.sort_by(|left, right| {
            (left.location.order(), left.policy, &left.rule).cmp(&(
                right.location.order(),
                right.policy,
                &right.rule,
            ))
        });
        // One wrapper may send an object to several clusters.
        self.findings.dedup_by(|left, right| {
            (&left.location, &left.object, left.policy, &left.targets)
                == (&right.location, &right.object, right.policy, &right.targets)
                && left.message() == right.message()
        });
        // Every policy that reads a malformed field reports it.
        self.problems
            .sort_by(|left, right| left.location.order().cmp(&right.location.order()));
        self.problems.dedup_by(|left, right| {
            left.location.order() == right.location.order()
                && (left.location.excerpt.is_some() || left.cause == right.cause)
        });
        self.unjudged.sort_by(|left, right| {
            (left.location.order(), &left.object).cmp(&(right.location.order(), &right.object))
        });
        (self.unjudged).dedup_by(|left, right| {
            (left.location.order(), &left.object, &left.reason)
                == (right.location.order(), &right.object, &right.reason)
        });
        if let Some(changes) = &mut self.changes {
            changes.sort_by(|left, right| left.order().cmp(&right.order()));
        }
        self.notes.sort();
        self.notes.dedup();
    }
}
