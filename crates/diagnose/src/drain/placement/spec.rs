//! The part of a pod's spec that the scheduler reads.

use fleetwarden_rules::kubernetes::Selector;
use fleetwarden_rules::{Invalid, Json};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::node_rules::{NodeSelection, NodeSelector, Tolerations};
use super::resources::Resources;
use crate::metadata::Labels;

const DEFAULT_SCHEDULER: &str = "default-scheduler";

#[derive(Debug, Default, Deserialize)]
#[serde(from = "ListedSpec")]
pub struct PodSpec {
    pub node_name: String,
    /// The names of the pod's PersistentVolumeClaims, which differ among a StatefulSet's pods.
    pub claims: Box<[String]>,
    pub needs: Needs,
}

/// What a pod needs of a node. The pods of one template need the same.
#[derive(Debug, Default, PartialEq)]
pub struct Needs {
    pub has_other_scheduler: bool,
    pub priority: i32,
    pub never_preempts: bool,
    pub requests: Resources,
    pub nodes: NodeSelection,
    pub tolerations: Tolerations,
    pub affinity: Box<[AffinityTerm]>,
    pub anti_affinity: Box<[AffinityTerm]>,
    /// The constraints with `DoNotSchedule`.
    pub spread: Box<[SpreadConstraint]>,
}

/// A required term of a pod's affinity or anti-affinity. The API server has already merged its
/// `matchLabelKeys` into the selector.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AffinityTerm {
    #[serde(default)]
    pub label_selector: ReadSelector,
    #[serde(default)]
    pub namespaces: Box<[String]>,
    pub namespace_selector: Option<ReadSelector>,
    pub topology_key: String,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SpreadConstraint {
    pub max_skew: u32,
    pub topology_key: String,
    when_unsatisfiable: WhenUnsatisfiable,
    #[serde(default)]
    pub label_selector: ReadSelector,
    #[serde(default)]
    pub match_label_keys: Box<[String]>,
    pub min_domains: Option<usize>,
    pub node_affinity_policy: Option<InclusionPolicy>,
    pub node_taints_policy: Option<InclusionPolicy>,
}

#[derive(Debug, PartialEq, Deserialize)]
enum WhenUnsatisfiable {
    DoNotSchedule,
    ScheduleAnyway,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum InclusionPolicy {
    Honor,
    Ignore,
}

/// A label selector. One that is left out selects nothing.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(try_from = "Box<RawValue>")]
pub struct ReadSelector(pub Selector<'static>);

impl Default for ReadSelector {
    fn default() -> Self {
        Self(Selector::Nothing)
    }
}

impl TryFrom<Box<RawValue>> for ReadSelector {
    type Error = Invalid;

    fn try_from(text: Box<RawValue>) -> Result<Self, Invalid> {
        Ok(Self(Selector::read(Json::from(&*text))?.into_owned()))
    }
}

impl ReadSelector {
    pub fn selects_all(&self) -> bool {
        self.0 == Selector::All(Vec::new())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ListedSpec {
    node_name: String,
    scheduler_name: String,
    priority: i32,
    preemption_policy: String,
    containers: Vec<Container>,
    init_containers: Vec<Container>,
    resources: Requirements,
    overhead: Resources,
    node_selector: Labels,
    tolerations: Tolerations,
    affinity: Affinity,
    topology_spread_constraints: Vec<SpreadConstraint>,
    volumes: Vec<Volume>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Container {
    resources: Requirements,
    restart_policy: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Requirements {
    requests: Resources,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Affinity {
    node_affinity: Required<Option<NodeSelector>>,
    pod_affinity: Required<Box<[AffinityTerm]>>,
    pod_anti_affinity: Required<Box<[AffinityTerm]>>,
}

#[derive(Default, Deserialize)]
struct Required<T> {
    #[serde(default, rename = "requiredDuringSchedulingIgnoredDuringExecution")]
    required: T,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Volume {
    persistent_volume_claim: Option<ClaimSource>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ClaimSource {
    claim_name: String,
}

impl ListedSpec {
    /// The pod's requests as the scheduler adds them up: k8s.io/component-helpers, `PodRequests` in
    /// `resource/helpers.go`.
    fn requests(&self) -> Resources {
        let mut running = Resources::one_pod();
        let mut starting = Resources::default();
        for container in &self.init_containers {
            if container.restart_policy == "Always" {
                running.add(&container.resources.requests);
            } else {
                let mut beside_sidecars = running.clone();
                beside_sidecars.add(&container.resources.requests);
                starting.merge(&beside_sidecars, i64::max);
            }
        }
        for container in &self.containers {
            running.add(&container.resources.requests);
        }
        running.merge(&starting, i64::max);
        running.merge(&self.resources.requests, |_, of_pod| of_pod);
        running.add(&self.overhead);
        running
    }
}

impl From<ListedSpec> for PodSpec {
    fn from(spec: ListedSpec) -> Self {
        let requests = spec.requests();
        let claims = (spec.volumes.into_iter())
            .filter_map(|volume| Some(volume.persistent_volume_claim?.claim_name));
        let spread = (spec.topology_spread_constraints.into_iter())
            .filter(|spread| spread.when_unsatisfiable == WhenUnsatisfiable::DoNotSchedule);
        Self {
            node_name: spec.node_name,
            claims: claims.collect(),
            needs: Needs {
                has_other_scheduler: !["", DEFAULT_SCHEDULER].contains(&&*spec.scheduler_name),
                priority: spec.priority,
                never_preempts: spec.preemption_policy == "Never",
                requests,
                nodes: NodeSelection {
                    labels: spec.node_selector,
                    affinity: spec.affinity.node_affinity.required,
                },
                tolerations: spec.tolerations,
                affinity: spec.affinity.pod_affinity.required,
                anti_affinity: spec.affinity.pod_anti_affinity.required,
                spread: spread.collect(),
            },
        }
    }
}
