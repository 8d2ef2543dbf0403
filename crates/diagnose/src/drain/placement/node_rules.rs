//! What a pod or a volume asks of a node's labels, and what a node's taints ask of a pod.
//!
//! The source is k8s.io/component-helpers, `scheduling/corev1`.

use std::fmt;

use serde::Deserialize;

use crate::drain::node::Node;
use crate::metadata::Labels;

/// A pod's `nodeSelector` and its required node affinity.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeSelection {
    pub labels: Labels,
    pub affinity: Option<NodeSelector>,
}

impl NodeSelection {
    pub fn matches(&self, node: &Node) -> bool {
        let has = |(key, value)| node.metadata.labels.get(key) == Some(value);
        self.labels.iter().all(has)
            && (self.affinity.as_ref()).is_none_or(|affinity| affinity.matches(node))
    }

    /// Whether only nodes that are named can match, so that no new node will.
    pub fn names_nodes(&self, like: &Node) -> bool {
        self.labels.iter().any(|(key, _)| like.is_named_by(key))
            || (self.affinity.as_ref()).is_some_and(|affinity| affinity.names_nodes(like))
    }
}

/// Terms of which a node must match one.
#[derive(Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct NodeSelector {
    node_selector_terms: Box<[Term]>,
}

#[derive(Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Term {
    match_expressions: Box<[Requirement]>,
    /// The requirements on `metadata.name`, the only field that may be named.
    match_fields: Box<[Requirement]>,
}

#[derive(Debug, PartialEq, Eq, Hash, Deserialize)]
struct Requirement {
    key: String,
    operator: Operator,
    #[serde(default)]
    values: Box<[String]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
enum Operator {
    In,
    NotIn,
    Exists,
    DoesNotExist,
    Gt,
    Lt,
}

impl NodeSelector {
    fn matches(&self, node: &Node) -> bool {
        self.node_selector_terms.iter().any(|term| {
            let name = Some(&*node.metadata.name);
            term.matches_labels(node) && term.match_fields.iter().all(|field| field.allows(name))
        })
    }

    /// Whether a volume with this affinity can be used on a node. Its fields are not compared.
    pub fn reaches(&self, node: &Node) -> bool {
        (self.node_selector_terms.iter()).any(|term| term.matches_labels(node))
    }

    /// Whether each term lists nodes by a label that differs from node to node, as it does on `like`.
    pub fn names_nodes(&self, like: &Node) -> bool {
        let lists = |requirement: &&Requirement| requirement.operator == Operator::In;
        self.node_selector_terms.iter().all(|term| {
            let mut labels = term.match_expressions.iter().filter(lists);
            labels.any(|label| like.is_named_by(&label.key))
                || term.match_fields.iter().any(|field| lists(&field))
        })
    }
}

impl Term {
    fn matches_labels(&self, node: &Node) -> bool {
        let is_empty = self.match_expressions.is_empty() && self.match_fields.is_empty();
        let holds = |label: &Requirement| label.allows(node.metadata.labels.get(&label.key));
        !is_empty && self.match_expressions.iter().all(holds)
    }
}

impl Requirement {
    fn allows(&self, found: Option<&str>) -> bool {
        let is_listed = || self.values.iter().any(|value| Some(&**value) == found);
        let numbers = || {
            let [found, bound] = [found?, self.values.first()?].map(str::parse::<i64>);
            found.ok().zip(bound.ok())
        };
        match self.operator {
            Operator::In => is_listed(),
            Operator::NotIn => !is_listed(),
            Operator::Exists => found.is_some(),
            Operator::DoesNotExist => found.is_none(),
            Operator::Gt => numbers().is_some_and(|(found, bound)| found > bound),
            Operator::Lt => numbers().is_some_and(|(found, bound)| found < bound),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(default)]
pub struct Taint {
    pub key: String,
    value: String,
    effect: Effect,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
enum Effect {
    /// A toleration that names no effect tolerates all.
    #[default]
    #[serde(rename = "")]
    Any,
    NoSchedule,
    PreferNoSchedule,
    NoExecute,
}

#[derive(Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Toleration {
    key: String,
    operator: Comparison,
    value: String,
    effect: Effect,
    toleration_seconds: Option<i64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
enum Comparison {
    #[default]
    #[serde(alias = "")]
    Equal,
    /// `Exists`. The comparisons of numbers are taken to hold too, which can only find more room.
    #[serde(other)]
    AnyValue,
}

/// A pod's tolerations.
#[derive(Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub struct Tolerations(Box<[Toleration]>);

impl Tolerations {
    /// Whether the pod can be scheduled to a node that is cordoned.
    pub fn allow_cordon(&self) -> bool {
        self.allow("node.kubernetes.io/unschedulable", "", Effect::NoSchedule)
    }

    /// The first of a node's taints that keeps the pod off it.
    pub fn first_obstacle<'n>(&self, node: &'n Node) -> Option<&'n Taint> {
        node.spec.taints.iter().find(|taint| {
            matches!(taint.effect, Effect::NoSchedule | Effect::NoExecute)
                && !self.allow(&taint.key, &taint.value, taint.effect)
        })
    }

    /// Whether neither a cordon nor a taint keeps the pod off a node.
    pub fn allow_node(&self, node: &Node) -> bool {
        (!node.spec.unschedulable || self.allow_cordon()) && self.first_obstacle(node).is_none()
    }

    /// Whether Kubernetes deletes the pod for one of its node's taints, now or after a while. It
    /// asks no budget. Kubernetes, `pkg/controller/tainteviction`.
    pub fn run_out_on(&self, node: &Node) -> bool {
        node.spec.taints.iter().any(|taint| {
            taint.effect == Effect::NoExecute
                && (self.find(&taint.key, &taint.value, taint.effect))
                    .is_none_or(|toleration| toleration.toleration_seconds.is_some())
        })
    }

    fn allow(&self, key: &str, value: &str, effect: Effect) -> bool {
        self.find(key, value, effect).is_some()
    }

    fn find(&self, key: &str, value: &str, effect: Effect) -> Option<&Toleration> {
        self.0.iter().find(|toleration| {
            (toleration.effect == Effect::Any || toleration.effect == effect)
                && (toleration.key.is_empty() || toleration.key == key)
                && (toleration.operator == Comparison::AnyValue || toleration.value == value)
        })
    }
}

/// A taint prints in the syntax of `kubectl taint`.
impl fmt::Display for Taint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { key, value, effect } = self;
        let sign = if value.is_empty() { "" } else { "=" };
        write!(f, "{key}{sign}{value}:{effect:?}")
    }
}
