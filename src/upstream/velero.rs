//! Velero, which restores objects from a backup.
//!
//! The sources are in vmware-tanzu/velero.

/// The label of each object that a restore makes. `pkg/apis/velero/v1/labels_annotations.go`.
pub const RESTORE_LABEL: &str = "velero.io/restore-name";

/// Velero's users, as its own command, its chart and OpenShift's operator install it. Anyone could
/// give a ServiceAccount in another namespace the same name.
pub const USERS: [&str; 4] = [
    "system:serviceaccount:velero:velero",
    "system:serviceaccount:velero:velero-server",
    "system:serviceaccount:openshift-adp:velero",
    "system:serviceaccount:openshift-adp:velero-server",
];
