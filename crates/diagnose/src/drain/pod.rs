//! A pod, as far as its eviction depends on it.

use fleetwarden_rules::kubernetes::kinds::{self, Kind};
use fleetwarden_rules::kubernetes::{ObjectId, OwnerReference, Status};
use fleetwarden_rules::shorten;
use fleetwarden_rules::upstream::{argo_rollouts, controller_manager};
use serde::Deserialize;

use crate::metadata::{ConditionList, Metadata};

/// A container that waits for one of these would do so on any node.
const LASTING: [&str; 6] = [
    "CrashLoopBackOff",
    "CreateContainerConfigError",
    "ErrImagePull",
    "ImagePullBackOff",
    "InvalidImageName",
    "RunContainerError",
];

/// An unready container with so many restarts is taken to be in a crash loop.
const CRASH_LOOP: u64 = 3;

/// The label by which each of these names its ReplicaSets: its own name, `-` and the label's value.
const HASH_LABELS: [(&str, Kind); 2] = [
    (controller_manager::HASH_LABEL, kinds::DEPLOYMENT),
    (argo_rollouts::HASH_LABEL, kinds::ROLLOUT),
];

#[derive(Debug, Deserialize)]
pub(super) struct Pod {
    pub metadata: Metadata,
    #[serde(default)]
    spec: Spec,
    #[serde(default)]
    status: Health,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    node_name: String,
}

/// What is kept of the status.
#[derive(Debug, Default, Deserialize)]
#[serde(from = "PodStatus")]
struct Health {
    phase: Phase,
    is_ready: bool,
    /// Why it is not ready, if it says, as words that follow "is".
    trouble: Option<String>,
    is_lasting: bool,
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
    init_container_statuses: Vec<Container>,
    container_statuses: Vec<Container>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Container {
    name: String,
    ready: bool,
    restart_count: u64,
    state: ContainerState,
}

#[derive(Default, Deserialize)]
struct ContainerState {
    waiting: Option<Detail>,
    terminated: Option<Detail>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Detail {
    reason: String,
    exit_code: i64,
}

impl Container {
    /// What is wrong with it, and whether that would be so on any node.
    fn trouble(&self) -> Option<(String, bool)> {
        let Self {
            name,
            ready,
            restart_count,
            state,
        } = self;
        let crashed = state.terminated.as_ref().filter(|it| it.exit_code != 0);
        match state.waiting.as_ref().or(crashed) {
            Some(Detail { reason, .. }) => Some((
                format!("in {reason} (container {name})"),
                crashed.is_some() || LASTING.contains(&&**reason),
            )),
            // It runs for a moment between two crashes.
            None if !ready && state.terminated.is_none() && *restart_count >= CRASH_LOOP => Some((
                format!("not ready after {restart_count} restarts (container {name})"),
                true,
            )),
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
        let stopped = containers.find_map(Container::trouble);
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
            is_lasting: stopped.as_ref().is_some_and(|it| it.1),
            trouble: (stopped.map(|it| it.0))
                .or_else(|| explained("PodScheduled", "not scheduled"))
                .or_else(|| explained("Ready", "not ready")),
        }
    }
}

impl Pod {
    pub fn id(&self) -> ObjectId {
        ObjectId::new(&kinds::POD, &self.metadata.namespace, &self.metadata.name)
    }

    /// Empty until it is scheduled.
    pub fn node(&self) -> &str {
        &self.spec.node_name
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.status.phase, Phase::Succeeded | Phase::Failed)
    }

    pub fn is_terminating(&self) -> bool {
        self.metadata.deletion_timestamp.is_some()
    }

    /// As the disruption controller counts.
    pub fn is_healthy(&self) -> bool {
        self.status.is_ready && !self.is_terminating() && !self.is_finished()
    }

    /// Whether the eviction API lets it go without a look at the budgets.
    pub fn ignores_budgets(&self) -> bool {
        self.is_finished() || self.is_terminating() || self.status.phase == Phase::Pending
    }

    /// Whether kubectl leaves it on the node.
    pub fn is_left_alone(&self) -> bool {
        self.metadata.annotations.mirror.is_some()
            || (self.is_of(&kinds::DAEMON_SET) && !self.is_finished())
    }

    /// Whether its owner has no `/scale`, which fails a budget that needs one.
    pub fn is_unscalable(&self) -> bool {
        self.is_of(&kinds::JOB) || self.is_of(&kinds::DAEMON_SET)
    }

    pub fn is_of(&self, kind: &Kind) -> bool {
        self.owner().is_some_and(|it| it.kind == kind.name)
    }

    pub fn owner(&self) -> Option<&OwnerReference<'static>> {
        self.metadata.controller()
    }

    /// Whether its eviction brings a new pod that becomes ready.
    pub fn comes_back_healthy(&self) -> bool {
        let is_over = self.is_finished() || self.is_terminating();
        self.owner().is_some() && !is_over && (self.status.is_ready || !self.status.is_lasting)
    }

    /// Its controller.
    pub fn owner_id(&self) -> Option<ObjectId> {
        self.owner().map(|owner| owner.id(&self.metadata.namespace))
    }

    /// The owner of its ReplicaSet, where the names tell.
    pub fn deployment(&self) -> Option<ObjectId> {
        let set = self.owner().filter(|_| self.is_of(&kinds::REPLICA_SET))?;
        HASH_LABELS.iter().find_map(|(label, kind)| {
            let name = set.name.strip_suffix(self.metadata.labels.get(label)?)?;
            Some(ObjectId::new(
                kind,
                &self.metadata.namespace,
                name.strip_suffix('-')?,
            ))
        })
    }

    /// Why it is not healthy: "web-1 on worker-2 is in CrashLoopBackOff (container web)".
    pub fn trouble(&self) -> String {
        let state = match (&self.status.trouble, self.status.phase) {
            _ if self.is_terminating() => "terminating",
            (Some(trouble), _) => trouble,
            (None, Phase::Pending) => "pending",
            (None, _) => "not ready",
        };
        match self.node() {
            "" => format!("{} is {state}", self.metadata.name),
            node => format!("{} on {node} is {state}", self.metadata.name),
        }
    }
}
