//! The ClusterAdmissionPolicies that run our modules.

use fleetwarden_rules::kubernetes::Status;
use fleetwarden_rules::kubernetes::kinds::CLUSTER_ADMISSION_POLICY;
use fleetwarden_rules::{Configured, ContextAwareResource, Invalid, PolicyName, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::metadata::{ConditionList, Metadata};
use crate::{ObjectSource, Query, Unread};

/// A ClusterAdmissionPolicy that runs one of our modules.
#[derive(Debug)]
pub(super) struct Installed {
    /// The policy that the object's module implements.
    pub policy: PolicyName,
    object: ClusterAdmissionPolicy,
}

/// How far a policy is rolled out.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum RolloutStage {
    /// Only policy-server's log shows a denial.
    Monitor,
    /// A denial is a warning.
    Warn,
    /// A denial applies.
    Enforce,
}

#[derive(Debug, Deserialize)]
struct ClusterAdmissionPolicy {
    metadata: Metadata,
    spec: PolicySpec,
    #[serde(default)]
    status: PolicyStatus,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PolicySpec {
    module: String,
    policy_server: Option<String>,
    mode: Option<Mode>,
    background_audit: Option<bool>,
    rules: Vec<Rule>,
    context_aware_resources: Vec<ContextAwareResource>,
    settings: Value,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mode {
    Protect,
    Monitor,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Rule {
    pub api_groups: Vec<String>,
    pub api_versions: Vec<String>,
    pub resources: Vec<String>,
    pub operations: Vec<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PolicyStatus {
    policy_status: Option<String>,
    conditions: ConditionList,
}

impl Rule {
    fn overlaps(&self, other: &Self) -> bool {
        (&self.api_groups, &self.api_versions, &self.resources)
            == (&other.api_groups, &other.api_versions, &other.resources)
            && self
                .operations
                .iter()
                .any(|operation| other.operations.contains(operation))
    }
}

impl Installed {
    /// Lists the ClusterAdmissionPolicies whose module has the name of one of our policies.
    pub fn all(source: &impl ObjectSource) -> Result<Vec<Self>, Unread> {
        let kind = &CLUSTER_ADMISSION_POLICY;
        if source.discover()?.find(kind.group, kind.name).is_none() {
            return Ok(Vec::new());
        }
        let objects: Vec<ClusterAdmissionPolicy> = source.list(Query::all(kind))?;
        let ours = objects.into_iter().filter_map(|object| {
            let file = object.spec.module.rsplit('/').next()?;
            let policy = file.split([':', '@', '.']).next()?.parse().ok()?;
            Some(Self { policy, object })
        });
        Ok(ours.collect())
    }

    pub fn name(&self) -> &str {
        &self.object.metadata.name
    }

    /// The policy with its settings.
    pub fn configured(&self) -> Result<Configured, Invalid> {
        self.policy.load(&self.settings())
    }

    /// The policy's settings, as JSON.
    pub fn settings(&self) -> String {
        self.object.spec.settings.to_string()
    }

    /// Whether a setting is a list that has this entry.
    pub(super) fn lists(&self, (setting, entry): (&str, &str)) -> bool {
        let entries = self.object.spec.settings[setting].as_array();
        entries.is_some_and(|entries| entries.iter().any(|listed| listed == entry))
    }

    /// Whether both are one release's objects for one policy, and have a kind of write in common.
    pub fn duplicates(&self, other: &Self) -> bool {
        let [release, other_release] = [self, other].map(|installed| {
            installed
                .object
                .metadata
                .labels
                .get("app.kubernetes.io/instance")
        });
        let is_repeated = |rule: &Rule| other.rules().iter().any(|other| rule.overlaps(other));
        self.policy == other.policy
            && release == other_release
            && self.rules().iter().any(is_repeated)
    }

    /// A line for each of the policy's exemptions that has ended, or soon will.
    pub fn ending_exemptions(&self, now: Timestamp) -> Vec<String> {
        fleetwarden_check::expiry_warnings(
            &format!("policies.{}.exempt", self.policy),
            &self.object.spec.settings["exempt"],
            now,
        )
    }

    /// The policy's stage, as the chart's value `rollout` names it.
    pub fn stage(&self) -> RolloutStage {
        match self.object.spec.mode {
            _ if self.object.spec.settings["level"] == "warn" => RolloutStage::Warn,
            Some(Mode::Monitor) => RolloutStage::Monitor,
            _ => RolloutStage::Enforce,
        }
    }

    pub fn server(&self) -> &str {
        self.object
            .spec
            .policy_server
            .as_deref()
            .unwrap_or("default")
    }

    pub fn status(&self) -> &str {
        self.object
            .status
            .policy_status
            .as_deref()
            .unwrap_or("not set")
    }

    pub fn is_active(&self) -> bool {
        let status = &self.object.status;
        let condition = || {
            status
                .conditions
                .read()
                .with_status("PolicyActive", Status::True)
                .is_some()
        };
        status
            .policy_status
            .as_deref()
            .map_or_else(condition, |phase| phase == "active")
    }

    pub fn lookups(&self) -> &[ContextAwareResource] {
        &self.object.spec.context_aware_resources
    }

    pub fn rules(&self) -> &[Rule] {
        &self.object.spec.rules
    }

    /// The rules from which the audit scanner takes its kinds.
    pub fn audited_rules(&self) -> impl Iterator<Item = &Rule> {
        let is_audited = self.object.spec.background_audit != Some(false);
        self.rules().iter().filter(move |rule| {
            is_audited
                && rule
                    .operations
                    .iter()
                    .any(|operation| operation == "CREATE")
        })
    }

    /// Each `apiVersion` and resource that the scanner lists. It overlooks a rule with a `*`.
    pub fn audited(&self) -> Vec<(String, &str)> {
        let mut audited = Vec::new();
        for rule in self.audited_rules() {
            let lists = [&rule.api_groups, &rule.api_versions, &rule.resources];
            if lists.into_iter().flatten().any(|entry| entry == "*") {
                continue;
            }
            let resources = rule.resources.iter().filter(|name| !name.contains('/'));
            for group in &rule.api_groups {
                for version in &rule.api_versions {
                    let api_version = format!("{group}/{version}");
                    let api_version = api_version.trim_start_matches('/');
                    audited.extend(
                        resources
                            .clone()
                            .map(|name| (api_version.to_owned(), &**name)),
                    );
                }
            }
        }
        audited
    }
}
