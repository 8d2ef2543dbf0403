//! The preset kinds of operators, in the form that `workloadKinds` takes. Files are judged with all
//! of them.
//!
//! Admission knows a kind only if the settings name it, because each needs its CRD, a watch and
//! RBAC.

use std::sync::LazyLock;

use super::custom_kind::{AT_RUN_TIME, CustomKind, OperatorBudget};
use super::labels::{POD_INDEX, POD_NAME, REVISION_HASH};
use crate::kubernetes::kinds::{self, Kind, group_and_version};
use crate::upstream::argo_rollouts;
use crate::upstream::operators::cloudnative_pg;

const NAME: &str = "app.kubernetes.io/name";
const INSTANCE: &str = "app.kubernetes.io/instance";
const VERSION: &str = "app.kubernetes.io/version";
const COMPONENT: &str = "app.kubernetes.io/component";
const PART_OF: &str = "app.kubernetes.io/part-of";
const MANAGED_BY: &str = "app.kubernetes.io/managed-by";

/// The labels that a StatefulSet adds to its pods, for the operators that create one.
const STATEFUL_SET_LABELS: [(&str, &str); 3] = [
    (REVISION_HASH, AT_RUN_TIME),
    (POD_NAME, AT_RUN_TIME),
    (POD_INDEX, AT_RUN_TIME),
];

#[rustfmt::skip]
pub(super) static PRESETS: LazyLock<Vec<CustomKind>> = LazyLock::new(|| vec![
    // Argo Rollouts, `rollout/sync.go` and `rollout/ephemeralmetadata.go`.
    CustomKind {
        workload_ref: path("spec.workloadRef"),
        run_time_labels: ["canary.canary", "canary.stable", "blueGreen.active", "blueGreen.preview"]
            .map(|role| format!("spec.strategy.{role}Metadata.labels")).into(),
        ..preset(&kinds::ROLLOUT, &[(argo_rollouts::HASH_LABEL, AT_RUN_TIME)])
    },
    // Prometheus Operator, the `statefulset.go` of each kind.
    monitoring(&kinds::ALERTMANAGER, &[(NAME, "alertmanager"), ("alertmanager", "{name}")]),
    monitoring(&kinds::THANOS_RULER, &[(NAME, "thanos-ruler"), ("thanos-ruler", "{name}")]),
    CustomKind {
        shards: path("spec.shards"),
        ..monitoring(&kinds::PROMETHEUS, &[
            (NAME, "prometheus"), ("prometheus", "{name}"),
            ("operator.prometheus.io/name", "{name}"), ("operator.prometheus.io/shard", "0"),
        ])
    },
    // CloudNativePG, `pkg/specs`. It makes a budget for the primary and one for the replicas, and
    // moves the primary off a node that is drained. Together they keep one pod.
    CustomKind {
        replicas: path(cloudnative_pg::INSTANCES),
        labels: path("spec.inheritedMetadata.labels"),
        budget: Some(OperatorBudget { min_available: Some(1), enabled: path("spec.enablePDB"), ..OperatorBudget::default() }),
        ..preset(&kinds::POSTGRES_CLUSTER, &[
            ("cnpg.io/cluster", "{name}"), ("cnpg.io/podRole", "instance"),
            ("cnpg.io/instanceName", AT_RUN_TIME), (cloudnative_pg::ROLE_LABEL, AT_RUN_TIME), ("role", AT_RUN_TIME),
            (NAME, "postgresql"), (INSTANCE, "{name}"), (VERSION, AT_RUN_TIME),
            (COMPONENT, "database"), (MANAGED_BY, "cloudnative-pg"),
        ])
    },
    CustomKind {
        replicas: path("spec.instances"),
        labels: path("spec.template.metadata.labels"),
        ..preset(&kinds::POOLER, &[
            ("cnpg.io/poolerName", "{name}"), ("cnpg.io/podRole", "pooler"), ("cnpg.io/cluster", AT_RUN_TIME),
            (NAME, "postgresql"), (INSTANCE, AT_RUN_TIME), (COMPONENT, "pooler"), (MANAGED_BY, "cloudnative-pg"),
        ])
    },
    // Dragonfly Operator, `internal/resources/resources.go`.
    CustomKind {
        labels: path("spec.podMetadata.labels"),
        budget: Some(OperatorBudget { from_replicas: Some(2), limits: path("spec.pdb"), ..OperatorBudget::default() }),
        ..stateful(&kinds::DRAGONFLY, &[("app", "{name}"), (NAME, "dragonfly"), (PART_OF, "dragonfly"), ("role", AT_RUN_TIME)])
    },
    // RabbitMQ Cluster Operator, `internal/metadata/label.go`.
    CustomKind {
        labels: path("spec.override.statefulSet.spec.template.metadata.labels"),
        ..stateful(&kinds::RABBITMQ_CLUSTER, &[(NAME, "{name}"), (COMPONENT, "rabbitmq"), (PART_OF, "rabbitmq")])
    },
]);

pub(super) fn find(group: &str, kind: &str) -> Option<&'static CustomKind> {
    let is_same_kind = |preset: &&CustomKind| {
        preset.kind == kind && group_and_version(&preset.api_version).0 == group
    };
    PRESETS.iter().find(is_same_kind)
}

/// Fills in an entry of `workloadKinds` from its preset, if the entry only names the kind.
pub(super) fn complete(own: &mut CustomKind) {
    let Some(preset) = find(group_and_version(&own.api_version).0, &own.kind) else {
        return;
    };
    let has_default_labels_path = own.pod_labels_path() == CustomKind::default().pod_labels_path();
    if has_default_labels_path && own.added_labels.is_empty() && own.budget.is_none() {
        *own = CustomKind {
            api_version: own.api_version.clone(),
            plural: own.plural.take(),
            replicas: own.replicas.take().or(preset.replicas.clone()),
            ..preset.clone()
        };
    }
}

fn path(path: &str) -> Option<String> {
    Some(path.to_owned())
}

fn preset(kind: &Kind, added: &[(&str, &str)]) -> CustomKind {
    let added = added.iter().map(|&(key, value)| (key.into(), value.into()));
    CustomKind {
        api_version: kind.api_version().to_owned(),
        kind: kind.name.to_owned(),
        added_labels: added.collect(),
        ..CustomKind::default()
    }
}

fn stateful(kind: &Kind, added: &[(&str, &str)]) -> CustomKind {
    preset(kind, &[added, &STATEFUL_SET_LABELS].concat())
}

fn monitoring(kind: &Kind, added: &[(&str, &str)]) -> CustomKind {
    let common = [
        (INSTANCE, "{name}"),
        (MANAGED_BY, "prometheus-operator"),
        (VERSION, AT_RUN_TIME),
    ];
    CustomKind {
        labels: path("spec.podMetadata.labels"),
        ..stateful(kind, &[added, &common].concat())
    }
}
