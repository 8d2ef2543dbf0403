title: Other finalizers and other edits are free
policy: finalizer-guard
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [example.com/backup, azuremachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: VMRunning, status: "True"}]}
steps:
  - patch: {<<: *it, metadata: {name: worker-1, labels: {team: a}}}
    user: alice@example.com
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: [azuremachine.infrastructure.cluster.x-k8s.io, example.com/backup]}}
    user: alice@example.com
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: [example.com/backup]}}
    user: alice@example.com
    expect:
      - {rule: early-removal, level: deny}
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: [azuremachine.infrastructure.cluster.x-k8s.io]}}
    user: alice@example.com
  - audit: *it
