//! The ClusterAdmissionPolicies that run our modules.

use std::fmt;

use fleetwarden_rules::kubernetes::Status;
use fleetwarden_rules::kubernetes::kinds::CLUSTER_ADMISSION_POLICY;
use fleetwarden_rules::{Configured, ContextAwareResource, Invalid, PolicyName, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::metadata::{ConditionList, Metadata};
use crate::{ObjectSource, Query, Unread};

/// One ClusterAdmissionPolicy.
#[derive(Debug)]
pub struct Installed {
    /// Which policy its module is.
    pub policy: PolicyName,
    object: Object,
}

/// How far a policy is rolled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RolloutStage {
    /// Only policy-server's log shows a denial.
    Monitor,
    /// A denial is a warning.
    Warn,
    /// A denial applies.
    Enforce,
}

#[derive(Debug, Deserialize)]
struct Object {
    metadata: Metadata,
    spec: Spec,
    #[serde(default)]
    status: PolicyStatus,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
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
    /// Each whose module has the name of one of our policies.
    pub fn all(source: &impl ObjectSource) -> Result<Vec<Self>, Unread> {
        let kind = &CLUSTER_ADMISSION_POLICY;
        if source.discover()?.find(kind.group, kind.name).is_none() {
            return Ok(Vec::new());
        }
        let objects: Vec<Object> = source.list(Query::all(kind))?;
        let ours = objects.into_iter().filter_map(|object| {
            let file = object.spec.module.rsplit('/').next()?;
            let policy = file.split([':', '@', '.']).next()?.parse().ok()?;
            Some(Self { policy, object })
        });
        Ok(ours.collect())
    }

    /// The object's name.
    pub fn name(&self) -> &str {
        &self.object.metadata.name
    }

    /// The policy with its settings.
    pub fn configured(&self) -> Result<Configured, Invalid> {
        self.policy.load(&self.settings())
    }

    /// Its settings, as JSON.
    pub(crate) fn settings(&self) -> String {
        self.object.spec.settings.to_string()
    }

    /// Whether both are one release's objects for one policy, and have a kind of write in common.
    pub(super) fn repeats(&self, other: &Self) -> bool {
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

    /// A line for each of its exemptions that has ended, or soon will.
    pub(super) fn ending_exemptions(&self, now: Timestamp) -> Vec<String> {
        fleetwarden_check::expiry_warnings(
            &format!("policies.{}.exempt", self.policy),
            &self.object.spec.settings["exempt"],
            now,
        )
    }

    /// As the chart's `rollout` calls it.
    pub fn stage(&self) -> RolloutStage {
        match self.object.spec.mode {
            _ if self.object.spec.settings["level"] == "warn" => RolloutStage::Warn,
            Some(Mode::Monitor) => RolloutStage::Monitor,
            _ => RolloutStage::Enforce,
        }
    }

    pub(super) fn server(&self) -> &str {
        self.object
            .spec
            .policy_server
            .as_deref()
            .unwrap_or("default")
    }

    pub(super) fn status(&self) -> &str {
        self.object
            .status
            .policy_status
            .as_deref()
            .unwrap_or("not set")
    }

    pub(crate) fn is_active(&self) -> bool {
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
            .map_or_else(condition, |it| it == "active")
    }

    pub(super) fn lookups(&self) -> &[ContextAwareResource] {
        &self.object.spec.context_aware_resources
    }

    pub(super) fn rules(&self) -> &[Rule] {
        &self.object.spec.rules
    }

    /// The rules from which the audit scanner takes its kinds.
    pub(super) fn creations(&self) -> impl Iterator<Item = &Rule> {
        let is_audited = self.object.spec.background_audit != Some(false);
        self.rules()
            .iter()
            .filter(move |it| is_audited && it.operations.iter().any(|it| it == "CREATE"))
    }

    /// Each `apiVersion` and resource that the scanner lists. It overlooks a rule with a `*`.
    pub(super) fn audited(&self) -> Vec<(String, &str)> {
        let mut all = Vec::new();
        for Rule {
            api_groups,
            api_versions,
            resources,
            ..
        } in self.creations()
        {
            if [api_groups, api_versions, resources]
                .into_iter()
                .flatten()
                .any(|it| it == "*")
            {
                continue;
            }
            for (group, version) in api_groups
                .iter()
                .flat_map(|group| api_versions.iter().map(move |it| (group, it)))
            {
                let api_version = format!("{group}/{version}")
                    .trim_start_matches('/')
                    .to_owned();
                all.extend(
                    resources
                        .iter()
                        .filter(|it| !it.contains('/'))
                        .map(|it| (api_version.clone(), &**it)),
                );
            }
        }
        all
    }
}

impl fmt::Display for RolloutStage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Monitor => "monitor",
            Self::Warn => "warn",
            Self::Enforce => "enforce",
        })
    }
}
