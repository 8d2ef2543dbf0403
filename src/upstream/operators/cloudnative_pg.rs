//! CloudNativePG, whose budget for a cluster's primary never allows an eviction.
//!
//! Once the primary's node is cordoned, the operator promotes a ready replica on a node that is
//! not. Unless an instance has failed, it first waits until all are ready and no replica shares the
//! primary's node. The old primary then loses the label that the budget selects.
//!
//! The sources are `pkg/specs/poddisruptionbudget.go` and `internal/controller/replicas.go` in
//! cloudnative-pg/cloudnative-pg.

use super::Label;
use crate::kubernetes::kinds::POSTGRES_CLUSTER;

pub(super) const GROUP: &str = POSTGRES_CLUSTER.group;

/// The label that says whether an instance is the primary. `pkg/utils/labels_annotations.go`.
pub(crate) const ROLE_LABEL: &str = "cnpg.io/instanceRole";

pub(super) const PRIMARY: Label = (ROLE_LABEL, "primary");

/// `config/manager/manager.yaml`.
pub(super) const OPERATOR: Label = ("app.kubernetes.io/name", "cloudnative-pg");

/// The field of a Cluster that counts the primary and its replicas.
pub const INSTANCES: &str = "spec.instances";

/// The annotation, with its value, that makes the operator leave a Cluster alone.
/// `internal/controller/cluster_controller.go`.
pub const RECONCILIATION_DISABLED: (&str, &str) = ("cnpg.io/reconciliationLoop", "disabled");
