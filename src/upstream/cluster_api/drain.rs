//! Which pods Cluster API evicts from a Machine's node, in what order, and whether a rollout adds a
//! Machine first.
//!
//! Cluster API, `core/reconcilers/machine/drain/{drain,filters}.go`.

use std::borrow::Cow;

use serde::Deserialize;

use super::CONTROL_PLANE_GROUP;
use crate::kubernetes::kinds::{KUBEADM_CONTROL_PLANE, MACHINE_DEPLOYMENT};
use crate::kubernetes::{LabelSelector, Object, ObjectId};
use crate::value::invalid::Invalid;
use crate::value::json;

/// The kind of a [`DrainRule`], in Cluster API's own group.
pub const RULE_KIND: &str = "MachineDrainRule";

/// The label by which a pod chooses its own [`Behavior`]. It comes before every rule.
pub const POD_LABEL: &str = "cluster.x-k8s.io/drain";

const DEPLOYMENT_LABEL: &str = "cluster.x-k8s.io/deployment-name";

/// The paths of a rollout's strategy: in v1beta2, and in v1beta1 for a MachineDeployment and for a
/// control plane.
const STRATEGY_FIELDS: [&str; 3] = [
    "spec.rollout.strategy",
    "spec.strategy",
    "spec.rolloutStrategy",
];

/// A function that gives the value of one of an object's labels.
pub type LabelLookup<'a> = &'a dyn Fn(&str) -> Option<Cow<'a, str>>;

/// What a drain does with a pod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "behavior")]
pub enum Behavior {
    /// The pod is evicted.
    Drain {
        /// The eviction waits until every pod of a lower order is gone.
        #[serde(default)]
        order: i32,
    },
    /// The pod stays, and ends with the Machine.
    Skip,
    /// The pod is not evicted, and the drain waits for it at order 0. The controller does not read
    /// the pod's phase, so it waits until the pod is deleted.
    WaitCompleted,
}

impl Behavior {
    /// The behavior of a pod that has no label and matches no rule.
    pub const DEFAULT: Self = Self::Drain { order: 0 };

    /// The behavior that a value of [`POD_LABEL`] asks for. An unknown value is ignored.
    pub fn of_label(value: &str) -> Option<Self> {
        if value.eq_ignore_ascii_case("Skip") {
            return Some(Self::Skip);
        }
        let is_waiting = (value.replacen('-', "", 1)).eq_ignore_ascii_case("WaitCompleted");
        is_waiting.then_some(Self::WaitCompleted)
    }

    /// The order at which the drain needs the pod gone, unless it skips the pod.
    pub fn order(self) -> Option<i32> {
        match self {
            Self::Drain { order } => Some(order),
            Self::Skip => None,
            Self::WaitCompleted => Some(0),
        }
    }
}

/// The spec of a MachineDrainRule. Of the rules in a Machine's namespace, the first by name that
/// selects both the Machine and a pod decides for that pod.
#[derive(Debug, Deserialize)]
pub struct DrainRule {
    /// What the drain does with the selected pods.
    pub drain: Behavior,
    #[serde(default)]
    machines: Vec<MachineSelector>,
    #[serde(default)]
    pods: Vec<PodSelector>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct MachineSelector {
    selector: LabelSelector,
    cluster_selector: LabelSelector,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PodSelector {
    selector: LabelSelector,
    namespace_selector: LabelSelector,
}

impl DrainRule {
    /// Reads a MachineDrainRule. One that is invalid stops every drain in its namespace.
    pub fn read(rule: &Object<'_>) -> Result<Self, Invalid> {
        rule.field("spec", |spec| {
            let rule: Self = json::from_str(spec.text())?;
            let of_machines =
                (rule.machines.iter()).flat_map(|entry| [&entry.selector, &entry.cluster_selector]);
            let of_pods =
                (rule.pods.iter()).flat_map(|entry| [&entry.selector, &entry.namespace_selector]);
            (of_machines.chain(of_pods)).try_for_each(LabelSelector::validate)?;
            Ok(rule)
        })
    }

    /// Whether the rule holds for a Machine of this Cluster.
    pub fn selects_machine(&self, machine: &Object<'_>, cluster: &Object<'_>) -> bool {
        self.machines.is_empty()
            || self.machines.iter().any(|entry| {
                entry.selector.matches(|key| machine.label(key))
                    && entry.cluster_selector.matches(|key| cluster.label(key))
            })
    }

    /// Whether the rule holds for a pod with these labels, in a Namespace with those.
    pub fn selects_pod<'a>(&self, pod: LabelLookup<'a>, namespace: LabelLookup<'a>) -> bool {
        self.pods.is_empty()
            || (self.pods.iter()).any(|entry| {
                entry.selector.matches(pod) && entry.namespace_selector.matches(namespace)
            })
    }

    /// Whether the rule asks about the labels of Namespaces.
    pub fn reads_namespaces(&self) -> bool {
        (self.pods.iter()).any(|entry| entry.namespace_selector != LabelSelector::default())
    }
}

/// The MachineDeployment or the control plane whose rollout replaces a Machine.
pub fn rolled_out_by(machine: &Object<'_>) -> Option<ObjectId> {
    if let Some(name) = machine.label(DEPLOYMENT_LABEL) {
        return Some(ObjectId::new(
            &MACHINE_DEPLOYMENT,
            &machine.namespace,
            &name,
        ));
    }
    let owner = machine.controller().ok()??.id(&machine.namespace);
    (owner.group == CONTROL_PLANE_GROUP.group).then_some(owner)
}

/// Whether the rollout of a MachineDeployment or a control plane adds a Machine before it drains
/// one. A percentage rounds up, and the webhooks of Cluster API's own kinds default `maxSurge` to 1.
/// `machinedeployment/mdutil/util.go`, and `webhooks/admission` of the core and of kubeadm.
pub fn surges(pool: &Object<'_>) -> bool {
    let field = |name: &str| {
        let values = STRATEGY_FIELDS.map(|strategy| pool.at(&format!("{strategy}.{name}")));
        values.into_iter().flatten().find(|value| !value.is_null())
    };
    let is_rolling = field("type").is_none_or(|name| name.text() == r#""RollingUpdate""#);
    is_rolling
        && match field("rollingUpdate.maxSurge") {
            Some(amount) => {
                (amount.text().trim_matches(['"', '%']).parse()).is_ok_and(|amount: u32| amount > 0)
            }
            None => pool.is(&MACHINE_DEPLOYMENT) || pool.is(&KUBEADM_CONTROL_PLANE),
        }
}
