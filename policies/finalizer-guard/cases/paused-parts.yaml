title: The parts of a paused, deleting Cluster are handed over with it
policy: finalizer-guard
define:
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane}
  - &going {deletionTimestamp: 2025-12-31T23:00:00Z, finalizers: [azuremanagedcontrolplane.infrastructure.cluster.x-k8s.io]}
cluster:
  - {<<: *cluster, metadata: {<<: *going, name: paused}, spec: {paused: true}}
  - {<<: *cluster, metadata: {<<: *going, name: running}}
  - {<<: *it, metadata: {<<: *going, name: a, labels: {cluster.x-k8s.io/cluster-name: paused}}}
  - {<<: *it, metadata: {<<: *going, name: b, labels: {cluster.x-k8s.io/cluster-name: running}}}
steps:
  - patch: {<<: *it, metadata: {name: a, finalizers: null}}
    expect: [{rule: removed-while-paused, level: warn}]
  - patch: {<<: *it, metadata: {name: b, finalizers: null}}
    expect: [{rule: finalizer-stripped, level: deny}]
