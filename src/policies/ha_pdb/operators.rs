//! The operators' kinds that files are judged with, in the form that `workloadKinds` takes.
//!
//! Admission knows one only if the settings name it: each needs its CRD, a watch and a grant.

use std::sync::LazyLock;

use super::custom_kind::{AT_RUN_TIME, CustomKind, OwnBudget};
use crate::kubernetes::kinds::{self, Kind, group_and_version};
use crate::upstream::argo_rollouts;

const NAME: &str = "app.kubernetes.io/name";
const INSTANCE: &str = "app.kubernetes.io/instance";
const VERSION: &str = "app.kubernetes.io/version";
const COMPONENT: &str = "app.kubernetes.io/component";
const PART_OF: &str = "app.kubernetes.io/part-of";
const MANAGED_BY: &str = "app.kubernetes.io/managed-by";

/// What a StatefulSet adds, for the operators that make one.
const OF_A_STATEFUL_SET: [(&str, &str); 3] = [
    ("controller-revision-hash", AT_RUN_TIME),
    (super::labels::POD_NAME, AT_RUN_TIME),
    (super::labels::POD_INDEX, AT_RUN_TIME),
];

#[rustfmt::skip]
pub(super) static PRESETS: LazyLock<Vec<CustomKind>> = LazyLock::new(|| vec![
    // Argo Rollouts, `rollout/sync.go` and `rollout/ephemeralmetadata.go`.
    CustomKind {
        workload_ref: path("spec.workloadRef"),
        run_time_labels: ["canary.canary", "canary.stable", "blueGreen.active", "blueGreen.preview"]
            .map(|role| format!("spec.strategy.{role}Metadata.labels")).into(),
        ..row(&kinds::ROLLOUT, &[(argo_rollouts::HASH_LABEL, AT_RUN_TIME)])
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
        replicas: path("spec.instances"),
        labels: path("spec.inheritedMetadata.labels"),
        budget: Some(OwnBudget { min_available: Some(1), enabled: path("spec.enablePDB"), ..OwnBudget::default() }),
        ..row(&kinds::POSTGRES_CLUSTER, &[
            ("cnpg.io/cluster", "{name}"), ("cnpg.io/podRole", "instance"),
            ("cnpg.io/instanceName", AT_RUN_TIME), ("cnpg.io/instanceRole", AT_RUN_TIME), ("role", AT_RUN_TIME),
            (NAME, "postgresql"), (INSTANCE, "{name}"), (VERSION, AT_RUN_TIME),
            (COMPONENT, "database"), (MANAGED_BY, "cloudnative-pg"),
        ])
    },
    CustomKind {
        replicas: path("spec.instances"),
        labels: path("spec.template.metadata.labels"),
        ..row(&kinds::POOLER, &[
            ("cnpg.io/poolerName", "{name}"), ("cnpg.io/podRole", "pooler"), ("cnpg.io/cluster", AT_RUN_TIME),
            (NAME, "postgresql"), (INSTANCE, AT_RUN_TIME), (COMPONENT, "pooler"), (MANAGED_BY, "cloudnative-pg"),
        ])
    },
    // Dragonfly Operator, `internal/resources/resources.go`.
    CustomKind {
        labels: path("spec.podMetadata.labels"),
        budget: Some(OwnBudget { from_replicas: Some(2), limits: path("spec.pdb"), ..OwnBudget::default() }),
        ..stateful(&kinds::DRAGONFLY, &[("app", "{name}"), (NAME, "dragonfly"), (PART_OF, "dragonfly"), ("role", AT_RUN_TIME)])
    },
    // RabbitMQ Cluster Operator, `internal/metadata/label.go`.
    CustomKind {
        labels: path("spec.override.statefulSet.spec.template.metadata.labels"),
        ..stateful(&kinds::RABBITMQ_CLUSTER, &[(NAME, "{name}"), (COMPONENT, "rabbitmq"), (PART_OF, "rabbitmq")])
    },
]);

pub(super) fn find(group: &str, kind: &str) -> Option<&'static CustomKind> {
    let is_it = |it: &&CustomKind| it.kind == kind && group_and_version(&it.api_version).0 == group;
    PRESETS.iter().find(is_it)
}

/// Gives an entry of the settings that only names a preset's kind the rest of that preset.
pub(super) fn complete(own: &mut CustomKind) {
    let Some(preset) = find(group_and_version(&own.api_version).0, &own.kind) else {
        return;
    };
    let is_usual = own.pod_labels_path() == CustomKind::default().pod_labels_path();
    if is_usual && own.added_labels.is_empty() && own.budget.is_none() {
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

fn row(kind: &Kind, added: &[(&str, &str)]) -> CustomKind {
    let added = added.iter().map(|&(key, value)| (key.into(), value.into()));
    CustomKind {
        api_version: kind.api_version().to_owned(),
        kind: kind.name.to_owned(),
        added_labels: added.collect(),
        ..CustomKind::default()
    }
}

fn stateful(kind: &Kind, added: &[(&str, &str)]) -> CustomKind {
    row(kind, &[added, &OF_A_STATEFUL_SET].concat())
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
