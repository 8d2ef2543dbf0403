title: A paused Cluster is handed over, as in the Azure provider's migration
policy: finalizer-guard
define:
  - &it {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &held {finalizers: [cluster.cluster.x-k8s.io]}
cluster:
  - {<<: *it, metadata: {<<: *held, name: migrated}}
  - {<<: *it, metadata: {<<: *held, name: running}, spec: {paused: false}}
steps:
  - patch: {<<: *it, metadata: {name: migrated}, spec: {paused: true}}
  - delete: {<<: *it, metadata: {name: migrated}}
  - patch: {<<: *it, metadata: {name: migrated, finalizers: null}}
    fieldManager: kubectl-patch
    expect: [{rule: removed-while-paused, level: warn, says: spec.paused=true}]
  # Pausing in the same request is not enough.
  - delete: {<<: *it, metadata: {name: running}}
  - patch: {<<: *it, metadata: {name: running, finalizers: null}, spec: {paused: true}}
    expect: [{rule: early-removal, level: deny, says: DeletionCompleted}]
