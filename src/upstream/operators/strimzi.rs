//! Strimzi, whose Drain Cleaner answers the eviction of a Kafka pod by having the operator roll it.
//!
//! The Drain Cleaner's webhook annotates the pod, and refuses the eviction with 500. In its legacy
//! mode it leaves the refusal to a budget that allows no eviction. While it is down, the budget
//! alone decides.
//!
//! The sources are `src/main/java/io/strimzi/ValidatingWebhook.java` and `install/kubernetes` in
//! strimzi/drain-cleaner.

use super::Label;

pub(super) const GROUP: &str = "kafka.strimzi.io";

pub(super) const KAFKA: Label = ("strimzi.io/kind", "Kafka");

/// `install/cluster-operator` in strimzi/strimzi-kafka-operator.
pub(super) const OPERATOR: Label = ("strimzi.io/kind", "cluster-operator");

/// The label of the Drain Cleaner's pods.
pub const DRAIN_CLEANER: Label = ("app", "strimzi-drain-cleaner");

/// The annotation that makes the operator roll a pod.
pub const ROLL_ANNOTATION: &str = "strimzi.io/manual-rolling-update";

/// The label that names the component of a Kafka cluster that a pod belongs to.
pub const COMPONENT_LABEL: &str = "strimzi.io/name";

/// Whether the Drain Cleaner acts on the pods that have this value of [`COMPONENT_LABEL`].
pub fn is_rolled(component: &str) -> bool {
    component.ends_with("-kafka") || component.ends_with("-zookeeper")
}
