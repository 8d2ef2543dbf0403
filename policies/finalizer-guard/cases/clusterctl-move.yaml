title: clusterctl move annotates, deletes and then empties the finalizers
policy: finalizer-guard
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
    status: {conditions: [{type: VMRunning, status: "True"}]}
  - <<: *it
    metadata:
      name: one-step
      finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "True"}]}
steps:
  - patch: {<<: *it, metadata: {name: worker-1, annotations: {clusterctl.cluster.x-k8s.io/delete-for-move: ""}}}
    user: alice@example.com
  - delete: *it
    user: alice@example.com
  - update: {<<: *it, metadata: {name: worker-1, deletionTimestamp: 2026-01-01T00:00:00Z, annotations: {clusterctl.cluster.x-k8s.io/delete-for-move: ""}}}
    old:
      <<: *it
      metadata:
        name: worker-1
        deletionTimestamp: 2026-01-01T00:00:00Z
        annotations: {clusterctl.cluster.x-k8s.io/delete-for-move: ""}
        finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]
      status: {conditions: [{type: VMRunning, status: "True"}]}
    user: alice@example.com
    expect:
      - {rule: removed-for-move, level: warn}
  # The annotation must be there before the removal.
  - patch: {<<: *it, metadata: {name: one-step, finalizers: null, annotations: {clusterctl.cluster.x-k8s.io/delete-for-move: ""}}}
    user: alice@example.com
    expect:
      - {rule: early-removal, level: deny}
