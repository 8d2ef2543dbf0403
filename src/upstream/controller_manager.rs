//! Kubernetes' own controllers, which run in kube-controller-manager.
//!
//! The sources are in kubernetes/kubernetes, under `pkg/controller`.

use super::controllers::{Account, Controller};
use super::finalizers::Finalizer;
use super::role::Role;
use super::{Hold, Project, Weight};
use crate::kubernetes::{Condition, Status, kinds};

pub(super) const PROJECT: Project = Project {
    kinds: &[
        (&kinds::NAMESPACE, Role::Namespace),
        (&kinds::CUSTOM_RESOURCE_DEFINITION, Role::Definition),
        (&kinds::PERSISTENT_VOLUME_CLAIM, Role::VolumeClaim),
    ],
    controllers: &[
        Controller {
            setting: Some(NAMESPACE_CONTROLLER),
            accounts: &[Account::Fixed(NAMESPACE_USER), Account::Fixed(SHARED_USER)],
            ..Controller::BLANK
        },
        Controller {
            accounts: &[Account::Fixed(GARBAGE_COLLECTOR_USER)],
            ..Controller::BLANK
        },
    ],
    finalizers: &[NAMESPACE_FINALIZER],
    weigh,
    good_when_false: &["Namespace*"],
    ..Project::BLANK
};

pub(crate) const NAMESPACE_CONTROLLER: &str = "namespace";

const NAMESPACE_USER: &str = "system:serviceaccount:kube-system:namespace-controller";
const GARBAGE_COLLECTOR_USER: &str = "system:serviceaccount:kube-system:generic-garbage-collector";

/// Without `--use-service-account-credentials`, every controller runs as this user.
const SHARED_USER: &str = "system:kube-controller-manager";

/// The users who delete an object because its namespace or its owner is gone.
pub(crate) const CASCADING_DELETE_USERS: [&str; 3] =
    [NAMESPACE_USER, GARBAGE_COLLECTOR_USER, SHARED_USER];

/// The list that holds a Namespace's finalizer `kubernetes`. Only `namespaces/finalize` writes it.
pub(crate) const NAMESPACE_FINALIZERS: &str = "spec.finalizers";

pub(crate) const NAMESPACE_FINALIZER: Finalizer = Finalizer {
    kind: &kinds::NAMESPACE,
    name: "kubernetes",
    leaks: "the objects still in the namespace",
};

/// The label of a Deployment's pods whose value ends the name of their ReplicaSet. `deployment/sync.go`.
pub const HASH_LABEL: &str = "pod-template-hash";

/// The finalizer that holds a PersistentVolumeClaim while a pod uses it. `volume/pvcprotection`.
pub const CLAIM_FINALIZER: &str = "kubernetes.io/pvc-protection";

/// The finalizer that holds a PersistentVolume while it is bound. `volume/pvprotection`.
pub const VOLUME_FINALIZER: &str = "kubernetes.io/pv-protection";

// A Namespace's conditions are True while they block it. `namespace/deletion/status_condition_utils.go`.
pub(crate) const DISCOVERY_FAILURE: &str = "NamespaceDeletionDiscoveryFailure";
pub(crate) const PARSING_FAILURE: &str = "NamespaceDeletionGroupVersionParsingFailure";
pub(crate) const CONTENT_FAILURE: &str = "NamespaceDeletionContentFailure";
pub(crate) const FINALIZERS_REMAINING: &str = "NamespaceFinalizersRemaining";
pub(crate) const CONTENT_REMAINING: &str = "NamespaceContentRemaining";

fn weigh(condition: &Condition<'_>) -> Option<Weight> {
    let weight = match &*condition.type_ {
        DISCOVERY_FAILURE | PARSING_FAILURE | CONTENT_FAILURE => Weight::DeletionFailure,
        FINALIZERS_REMAINING => Weight::Step,
        CONTENT_REMAINING => Weight::Progress,
        _ => return None,
    };
    (condition.status == Status::True).then_some(weight)
}

/// Whether a Namespace's hold says that an API did not answer.
pub fn is_discovery_failure(hold: &Hold) -> bool {
    hold.type_ == DISCOVERY_FAILURE
}

/// Whether a Namespace's hold is only the wait for a pod, which the controller words as a failure.
/// `namespace/deletion/namespaced_resources_deleter.go`.
pub fn is_wait_for_content(hold: &Hold) -> bool {
    hold.message.contains("unexpected items still remain")
}
