//! A pod, as far as its eviction and its replacement depend on it.

use fleetwarden_rules::kubernetes::kinds::{self, Kind};
use fleetwarden_rules::kubernetes::{ObjectId, OwnerReference, Status};
use fleetwarden_rules::shorten;
use fleetwarden_rules::upstream::{argo_rollouts, controller_manager};
use serde::Deserialize;

use super::placement::PodSpec;
use crate::metadata::{ConditionList, Metadata};

/// The reasons for which a container would wait on any node.
const PERSISTENT_WAIT_REASONS: [&str; 6] = [
    "CrashLoopBackOff",
    "CreateContainerConfigError",
    "ErrImagePull",
    "ImagePullBackOff",
    "InvalidImageName",
    "RunContainerError",
];

/// The number of restarts after which an unready container is taken to be in a crash loop.
const CRASH_LOOP_RESTARTS: u64 = 3;

/// The owners of ReplicaSets, each with its hash label. A ReplicaSet's name is its owner's name,
/// `-` and that label's value.
const HASH_LABELS: [(&str, Kind); 2] = [
    (controller_manager::HASH_LABEL, kinds::DEPLOYMENT),
    (argo_rollouts::HASH_LABEL, kinds::ROLLOUT),
];

#[derive(Debug, Deserialize)]
pub(super) struct Pod {
    pub metadata: Metadata,
    #[serde(default)]
    pub spec: PodSpec,
    #[serde(default)]
    status: Health,
}

/// The part of a pod's status that is kept in memory.
#[derive(Debug, Default, Deserialize)]
#[serde(from = "PodStatus")]
struct Health {
    phase: Phase,
    is_ready: bool,
    /// Why the pod is not ready, if its status says, as words that follow "is".
    unready_reason: Option<String>,
    is_persistent: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
enum Phase {
    Pending,
    Succeeded,
    Failed,
    #[default]
    #[serde(other)]
    Running,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PodStatus {
    phase: Phase,
    conditions: ConditionList,
    init_container_statuses: Vec<ContainerStatus>,
    container_statuses: Vec<ContainerStatus>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ContainerStatus {
    name: String,
    ready: bool,
    restart_count: u64,
    state: ContainerState,
}

#[derive(Default, Deserialize)]
struct ContainerState {
    waiting: Option<StateDetail>,
    terminated: Option<StateDetail>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct StateDetail {
    reason: String,
    exit_code: i64,
}

impl ContainerStatus {
    /// What is wrong with the container, and whether that would be so on any node.
    fn unready_reason(&self) -> Option<(String, bool)> {
        let Self {
            name,
            ready,
            restart_count,
            state,
        } = self;
        let crashed = state
            .terminated
            .as_ref()
            .filter(|state| state.exit_code != 0);
        match state.waiting.as_ref().or(crashed) {
            Some(StateDetail { reason, .. }) => Some((
                format!("in {reason} (container {name})"),
                crashed.is_some() || PERSISTENT_WAIT_REASONS.contains(&&**reason),
            )),
            // A crashing container runs for a moment between two crashes.
            None if !ready
                && state.terminated.is_none()
                && *restart_count >= CRASH_LOOP_RESTARTS =>
            {
                Some((
                    format!("not ready after {restart_count} restarts (container {name})"),
                    true,
                ))
            }
            None => None,
        }
    }
}

impl From<PodStatus> for Health {
    fn from(status: PodStatus) -> Self {
        let mut containers = status
            .init_container_statuses
            .iter()
            .chain(&status.container_statuses);
        let stopped = containers.find_map(ContainerStatus::unready_reason);
        let conditions = status.conditions.read();
        let explained = |type_, word| {
            let found = conditions.with_status(type_, Status::False)?;
            let said = [found.message(), found.reason.clone()]
                .into_iter()
                .find(|text| !text.is_empty())?;
            Some(format!("{word} ({})", shorten(&said, 300)))
        };
        Self {
            phase: status.phase,
            is_ready: conditions.with_status("Ready", Status::True).is_some(),
            is_persistent: stopped
                .as_ref()
                .is_some_and(|(_, is_persistent)| *is_persistent),
            unready_reason: (stopped.map(|(reason, _)| reason))
                .or_else(|| explained("PodScheduled", "not scheduled"))
                .or_else(|| explained("Ready", "not ready")),
        }
    }
}

impl Pod {
    pub fn id(&self) -> ObjectId {
        ObjectId::new(&kinds::POD, &self.metadata.namespace, &self.metadata.name)
    }

    /// The name of the pod's node, which is empty until the pod is scheduled.
    pub fn node(&self) -> &str {
        &self.spec.node_name
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.status.phase, Phase::Succeeded | Phase::Failed)
    }

    pub fn is_terminating(&self) -> bool {
        self.metadata.deletion_timestamp.is_some()
    }

    /// Whether the disruption controller counts the pod as healthy.
    pub fn is_healthy(&self) -> bool {
        self.status.is_ready && !self.is_terminating() && !self.is_finished()
    }

    /// Whether the eviction API evicts the pod without checking any budget.
    pub fn ignores_budgets(&self) -> bool {
        self.is_finished() || self.is_terminating() || self.status.phase == Phase::Pending
    }

    /// Whether `kubectl drain` leaves the pod on the node: kubectl, `pkg/drain/filters.go`.
    pub fn is_skipped_by_drain(&self) -> bool {
        self.metadata.annotations.mirror.is_some()
            || (self.daemon_set().is_some() && !self.is_finished())
    }

    /// The name of the pod's DaemonSet. A kind of that name in another API group is not one.
    pub fn daemon_set(&self) -> Option<&str> {
        let (owner, kind) = (self.owner()?, kinds::DAEMON_SET);
        (owner.kind == kind.name && owner.api_version == kind.api_version()).then_some(&owner.name)
    }

    /// Whether the pod still takes its room when those below `priority` have been preempted.
    pub fn outlasts(&self, priority: i32) -> bool {
        !self.is_finished() && !self.is_terminating() && self.spec.needs.priority >= priority
    }

    /// Whether the pod's replacement has the same spec. An operator may write another.
    pub fn is_made_from_template(&self) -> bool {
        let kinds = [kinds::REPLICA_SET, kinds::STATEFUL_SET, kinds::JOB];
        kinds.iter().any(|kind| self.is_owned_by(kind))
    }

    /// Whether the pod's owner has no `/scale`, which fails a budget that needs one.
    pub fn is_unscalable(&self) -> bool {
        self.is_owned_by(&kinds::JOB) || self.is_owned_by(&kinds::DAEMON_SET)
    }

    pub fn is_owned_by(&self, kind: &Kind) -> bool {
        self.owner().is_some_and(|owner| owner.kind == kind.name)
    }

    pub fn owner(&self) -> Option<&OwnerReference<'static>> {
        self.metadata.controller()
    }

    /// Whether evicting the pod brings a new pod that becomes ready.
    pub fn comes_back_healthy(&self) -> bool {
        let is_over = self.is_finished() || self.is_terminating();
        self.owner().is_some() && !is_over && (self.status.is_ready || !self.status.is_persistent)
    }

    /// The id of the pod's controller.
    pub fn owner_id(&self) -> Option<ObjectId> {
        self.owner().map(|owner| owner.id(&self.metadata.namespace))
    }

    /// The owner of the pod's ReplicaSet, if the ReplicaSet's name shows it.
    pub fn deployment(&self) -> Option<ObjectId> {
        let set = self
            .owner()
            .filter(|_| self.is_owned_by(&kinds::REPLICA_SET))?;
        HASH_LABELS.iter().find_map(|(label, kind)| {
            let name = set.name.strip_suffix(self.metadata.labels.get(label)?)?;
            Some(ObjectId::new(
                kind,
                &self.metadata.namespace,
                name.strip_suffix('-')?,
            ))
        })
    }

    /// Why the pod is not healthy: "web-1 on worker-2 is in CrashLoopBackOff (container web)".
    pub fn unready_reason(&self) -> String {
        let state = match (&self.status.unready_reason, self.status.phase) {
            _ if self.is_terminating() => "terminating",
            (Some(unready_reason), _) => unready_reason,
            (None, Phase::Pending) => "pending",
            (None, _) => "not ready",
        };
        match self.node() {
            "" => format!("{} is {state}", self.metadata.name),
            node => format!("{} on {node} is {state}", self.metadata.name),
        }
    }
}
