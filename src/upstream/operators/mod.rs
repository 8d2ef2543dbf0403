//! The operators that hold a pod back from a drain, mostly with a PodDisruptionBudget that allows
//! no eviction, until they have moved the pod or its work themselves.

pub mod cloudnative_pg;
pub mod kubevirt;
pub mod longhorn;
pub mod rook;
pub mod strimzi;

use crate::kubernetes::{OwnerReference, Selector};

/// The key and the value of a label.
pub type Label = (&'static str, &'static str);

/// An operator that takes part in a drain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// CloudNativePG switches a primary over.
    CloudNativePg,
    /// KubeVirt migrates a virtual machine.
    KubeVirt,
    /// Longhorn releases an instance manager.
    Longhorn,
    /// Rook lets the OSDs of one failure domain go.
    Rook,
    /// Strimzi rolls a Kafka pod that its Drain Cleaner has annotated.
    Strimzi,
}

impl Operator {
    /// Every such operator.
    pub const ALL: [Self; 5] = [
        Self::CloudNativePg,
        Self::KubeVirt,
        Self::Longhorn,
        Self::Rook,
        Self::Strimzi,
    ];

    /// The operator that manages a budget with these owners and this selector.
    pub fn of_budget(owners: &[OwnerReference<'_>], selector: &Selector<'_>) -> Option<Self> {
        let by_owner = owners.iter().find_map(|owner| match owner.group() {
            cloudnative_pg::GROUP => Some(Self::CloudNativePg),
            kubevirt::GROUP => Some(Self::KubeVirt),
            rook::GROUP => Some(Self::Rook),
            strimzi::GROUP => Some(Self::Strimzi),
            _ => None,
        });
        let (key, value) = longhorn::INSTANCE_MANAGER;
        let mut terms = selector.requirements().iter();
        let is_longhorns = terms.any(|term| term.key == key && term.wanted() == [value]);
        by_owner.or(is_longhorns.then_some(Self::Longhorn))
    }

    /// The project's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::CloudNativePg => "CloudNativePG",
            Self::KubeVirt => "KubeVirt",
            Self::Longhorn => "Longhorn",
            Self::Rook => "Rook",
            Self::Strimzi => "Strimzi",
        }
    }

    /// The label of the pods that the operator holds back.
    pub fn held_pods(self) -> Label {
        match self {
            Self::CloudNativePg => cloudnative_pg::PRIMARY,
            Self::KubeVirt => kubevirt::LAUNCHER,
            Self::Longhorn => longhorn::INSTANCE_MANAGER,
            Self::Rook => rook::OSD,
            Self::Strimzi => strimzi::KAFKA,
        }
    }

    /// The label of the pods in which the operator itself runs.
    pub fn own_pods(self) -> Label {
        match self {
            Self::CloudNativePg => cloudnative_pg::OPERATOR,
            Self::KubeVirt => kubevirt::CONTROLLER,
            Self::Longhorn => longhorn::MANAGER,
            Self::Rook => rook::OPERATOR,
            Self::Strimzi => strimzi::OPERATOR,
        }
    }
}
